import HoldallToolSupport

/// The command table as `holdall.1`, in mdoc.
enum ManualPage {
    private static let date: String = "December 25, 2026"

    static var lines: [String] {
        var lines: [String] = [
            #".\" Written by `holdall help --man`; edit the command table instead."#,
            ".Dd \(date)", ".Dt HOLDALL 1", ".Os", ".Sh NAME", ".Nm holdall", ".Nd \(HelpText.tagline)",
            ".Sh SYNOPSIS", ".Nm", ".Ar command", ".Op Ar argument ...", ".Nm", ".Fl -version",
            ".Sh DESCRIPTION",
        ]
        lines += paragraphs(ManualProse.description) + [".Pp", "A SOURCE is any of:"] + list(HelpText.sources)
        lines.append(".Sh COMMANDS")
        for command in CommandTable.all {
            lines += [".Ss \(escaped(command.synopsis))\\&"] + paragraphs([command.summary + "."] + command.details)
            if !command.options.isEmpty { lines += list(command.options.map { ($0.synopsis, $0.help) }) }
            if !command.examples.isEmpty {
                lines += [".Bd -literal -offset indent"] + command.examples.map { "holdall " + escaped($0) } + [".Ed"]
            }
        }
        lines += [".Sh ENVIRONMENT"] + list(ManualProse.environment)
        lines += [".Sh EXIT STATUS"] + list(ExitStatus.allCases.map { (String($0.rawValue), $0.meaning) })
        lines += [".Pp"] + paragraphs(ManualProse.signals)
        // Not `.Xr`, which lint checks against the pages that happen to be installed.
        lines += [".Sh SEE ALSO", ".Sy tar Ns (1) ,", ".Sy holdall-policy Ns (5)"]
        return lines + [".Sh CAVEATS"] + paragraphs(ManualProse.caveats)
    }

    private static func list(_ rows: [(String, String)]) -> [String] {
        [".Bl -tag -width Ds"] + rows.flatMap { [".It Li \\&\(escaped($0))"] + paragraphs([$1]) } + [".El"]
    }

    private static func paragraphs(_ texts: [String]) -> [String] {
        Array(texts.map(sentenceLines).joined(separator: [".Pp"]))
    }

    /// Each sentence starts a line, as mdoc asks; text in backquotes is bold.
    private static func sentenceLines(_ paragraph: String) -> [String] {
        let marked = escaped(paragraph).split(separator: "`", omittingEmptySubsequences: false).enumerated()
            .map { $0.isMultiple(of: 2) ? String($1) : "\\fB\($1)\\fR" }.joined()
        var sentences: [[Substring]] = [[]]
        for word in marked.split(separator: " ") {
            sentences[sentences.count - 1].append(word)
            if word.hasSuffix(".") || word.hasSuffix("?") { sentences.append([]) }
        }
        return sentences.flatMap { $0.joined(separator: " ").wrapped(to: 76) }.map {
            $0.hasPrefix(".") || $0.hasPrefix("'") ? "\\&" + $0 : $0
        }
    }

    private static func escaped(_ text: String) -> String {
        let escapes: [Character: String] = ["\\": "\\e", "-": "\\-", "\"": "\\(dq", "'": "\\(aq", "…": "..."]
        return text.map { escapes[$0] ?? String($0) }.joined()
    }
}
