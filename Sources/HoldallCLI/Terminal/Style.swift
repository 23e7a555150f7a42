import HoldallSystem

/// Colour, on a terminal and unless `NO_COLOR` is set.
struct Style: Sendable {
    static let plain: Style = Style(isColoured: false)

    let isColoured: Bool

    func bold(_ text: String) -> String { paint(text, 1) }
    func dim(_ text: String) -> String { paint(text, 2) }
    func red(_ text: String) -> String { paint(text, 31) }
    func green(_ text: String) -> String { paint(text, 32) }
    func yellow(_ text: String) -> String { paint(text, 33) }
    func blue(_ text: String) -> String { paint(text, 34) }

    private func paint(_ text: String, _ code: Int) -> String {
        isColoured && !text.isEmpty ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}

extension Style {
    init(for stream: File) {
        isColoured = stream.isTerminal && Host.variable("NO_COLOR") == nil && Host.variable("TERM") != "dumb"
    }
}

extension String {
    /// Broken at spaces into lines of at most `width` characters, where the words allow.
    func wrapped(to width: Int) -> [String] {
        var lines: [String] = []
        for word in split(separator: " ") {
            if let last = lines.last, last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines
    }
}
