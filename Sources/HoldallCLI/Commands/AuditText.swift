import HoldallAudit
import HoldallCore
import HoldallSystem

/// An audit for a person at a terminal: sizes first, and the verdict last, where the eye rests.
struct AuditText {
    private static let findingsPerRule: Int = 10
    private static let examplesShown: Int = 3
    private static let uncheckedShown: Int = 12
    private static let indent: String = "    "

    let report: AuditReport
    let style: Style
    let width: Int

    var lines: [String] {
        let sections: [[String]] = [
            [title] + [report.caveat].compactMap { $0 }, sizes, titled("By place", places),
            titled("Largest in the backup", largest),
            titled("Findings", findings), titled("Not checked", unchecked), [verdict],
        ]
        return Array(sections.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private var title: String {
        let name: String = report.info.name.description
        return report.info.identifier.map { style.bold($0.escaped) + "  " + style.dim(name) } ?? style.bold(name)
    }

    private var sizes: [String] {
        let totals: Totals = report.totals
        // The marks differ too, so that the bar reads without colour.
        let parts: [(label: String, mark: String, tally: Tally, fate: Fate)] = [
            ("backed up", "█", totals.backedUp, Fate(.included)), ("left out", "▒", totals.deviceOnly, Fate(.flagged)),
            ("purgeable", "░", totals.purgeable, Fate(.caches)),
        ]
        let cells: [Int] = Self.shares(of: min(width - 4, 60), among: parts.map(\.tally.bytes))
        let bar: String = zip(parts, cells).map { paint(String(repeating: $0.mark, count: $1), $0.fate) }.joined()
        var legend: [String] = parts.map {
            "  \(paint($0.mark, $0.fate)) \($0.label.rightPadded(to: 9))  "
                + "\(style.bold(size($0.tally)))  \(count($0.tally))"
        }
        let budget: String = report.budget.map { ", of a budget of \(ByteSize.text($0))" } ?? ""
        legend[0] += style.dim("  (\(totals.backedUp.bytes.counting("byte"))\(budget))")
        return (bar.isEmpty ? [] : ["  " + bar]) + legend
    }

    private var places: [String] {
        let names: [String] = report.totals.places.map { $0.path.isEmpty ? "(top level)" : $0.path.description }
        let nameWidth: Int = min(names.map(\.count).max() ?? 0, 48)
        let countWidth: Int = report.totals.places.map { count($0.tally).count }.max() ?? 0
        return zip(report.totals.places, names).map { place, name in
            let fate: Fate = Fate(place.reason)
            let why: String =
                fate.isBackedUp ? "backed up" : fate.isPurgeable ? "purgeable" : "left out: \(place.reason.summary)"
            return "  \(size(place.tally))  \(name.rightPadded(to: nameWidth))  "
                + style.dim(count(place.tally).rightPadded(to: countWidth)) + "  " + paint(why, fate)
        }
    }

    private var largest: [String] {
        report.totals.largest.map { portion in
            let percent: Int = Int((100 * Double(portion.tally.bytes) / Double(report.totals.backedUp.bytes)).rounded())
            let share: String = style.dim((percent == 0 ? "<1%" : "\(percent)%").leftPadded(to: 4))
            let suffix: String = portion.tally.files > 1 ? "/  " + style.dim(count(portion.tally)) : ""
            return "  \(size(portion.tally))  \(share)  \(portion.path)\(suffix)"
        }
    }

    private var findings: [String] {
        var seen: [RuleName: Int] = [:]
        var blocks: [[String]] = []
        let fresh: [Finding] = report.findings.filter { !$0.isKnown }
        for finding in fresh {
            seen[finding.rule, default: 0] += 1
            if seen[finding.rule, default: 0] <= Self.findingsPerRule { blocks.append(block(finding)) }
        }
        for rule in RuleName.allCases where seen[rule, default: 0] > Self.findingsPerRule {
            blocks.append([more(seen[rule, default: 0] - Self.findingsPerRule, of: " of \(rule.rawValue)")])
        }
        return Array(blocks.joined(separator: [""]))
    }

    private func block(_ finding: Finding) -> [String] {
        let place: String = finding.path.isEmpty ? "" : "  \(finding.path)"
        let extent: String = finding.tally.files > 1 ? style.dim("  (\(finding.tally))") : ""
        let heading: String =
            "  \(paint(finding.severity.rawValue, finding.severity)) "
            + "\(style.bold(finding.rule.rawValue))\(place)\(extent)"
        var fix: [String] = ("Fix: " + finding.fix.escaped).wrapped(to: width - Self.indent.count)
        fix[0] = style.green("Fix:") + fix[0].dropFirst("Fix:".count)
        let body: [String] =
            finding.message.escaped.wrapped(to: width - Self.indent.count) + examples(of: finding) + fix
        return [heading] + body.map { Self.indent + $0 }
    }

    /// Where to look, for a finding that names only a folder.
    private func examples(of finding: Finding) -> [String] {
        guard finding.examples.count > 1, finding.rule != .overBudget else { return [] }
        return finding.examples.prefix(Self.examplesShown).map { style.dim("· \($0.relative(to: finding.path) ?? $0)") }
    }

    private var unchecked: [String] {
        let shown: [String] = report.notChecked.prefix(Self.uncheckedShown).flatMap { item in
            let text: String = (item.path.map { "\($0): " } ?? "") + item.message.escaped
            return text.wrapped(to: width - Self.indent.count).enumerated().map {
                style.dim(($0 == 0 ? "  - " : Self.indent) + $1)
            }
        }
        let rest: Int = report.notChecked.count - Self.uncheckedShown
        return shown + (rest > 0 ? [more(rest, of: "")] : [])
    }

    private var verdict: String {
        let gravest: Severity? = report.findings.filter { !$0.isKnown }.map(\.severity).max()
        return style.bold(gravest.map { paint(report.verdict + ".", $0) } ?? style.green(report.verdict + "."))
    }

    private func titled(_ title: String, _ body: [String]) -> [String] {
        body.isEmpty ? [] : [style.bold(title)] + body
    }
    private func size(_ tally: Tally) -> String { ByteSize.text(tally.bytes).leftPadded(to: 7) }
    private func count(_ tally: Tally) -> String { tally.files.counting("file") }

    private func more(_ count: Int, of subject: String) -> String {
        style.dim("  … and \(count.grouped) more\(subject); --format json or html has them all.")
    }

    private func paint(_ text: String, _ fate: Fate) -> String {
        fate.isBackedUp ? style.green(text) : fate.isPurgeable ? style.yellow(text) : style.blue(text)
    }

    private func paint(_ text: String, _ severity: Severity) -> String {
        severity == .error ? style.red(text) : severity == .warning ? style.yellow(text) : style.blue(text)
    }

    /// Divides the cells by weight, with at least one for every weight above zero.
    private static func shares(of cells: Int, among weights: [Int]) -> [Int] {
        let total: Double = weights.reduce(0) { $0 + Double($1) }
        var shares: [Int] = weights.map { $0 == 0 ? 0 : max(1, Int(Double($0) / total * Double(cells))) }
        if total > 0, let widest = shares.indices.max(by: { shares[$0] < shares[$1] }) {
            shares[widest] += cells - shares.reduce(0, +)
        }
        return shares
    }
}
