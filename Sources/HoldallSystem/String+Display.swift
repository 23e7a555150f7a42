extension String {
    /// Text that is safe on a terminal: control characters and bytes that are not UTF-8 become `\xNN`.
    package init(escaping bytes: [UInt8]) {
        if bytes.allSatisfy({ (0x20..<0x7F).contains($0) }) {
            self.init(decoding: bytes, as: UTF8.self)
            return
        }
        self.init()
        var parser: UTF8.ForwardParser = UTF8.ForwardParser()
        var input: IndexingIterator<[UInt8]> = bytes.makeIterator()
        var position: Int = 0
        while true {
            let length: Int
            var shown: Unicode.Scalar?
            switch parser.parseScalar(from: &input) {
            case .emptyInput: return
            case .error(let count): length = count
            case .valid(let encoded):
                length = encoded.count
                let scalar: Unicode.Scalar = UTF8.decode(encoded)
                if scalar.properties.generalCategory != .control, !scalar.properties.isBidiControl { shown = scalar }
            }
            if let shown {
                unicodeScalars.append(shown)
            } else {
                for byte in bytes[position..<position + length] { self += "\\x" + String(hex: [byte]) }
            }
            position += length
        }
    }

    package init(hex bytes: [UInt8]) {
        let digits: [UInt8] = Array("0123456789abcdef".utf8)
        self.init(decoding: bytes.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] }, as: UTF8.self)
    }

    /// This text with control characters made visible.
    package var escaped: String { String(escaping: Array(utf8)) }

    package func leftPadded(to width: Int, with filler: Character = " ") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }

    package func rightPadded(to width: Int) -> String {
        self + String(repeating: " ", count: Swift.max(0, width - count))
    }

    /// The candidate that this text is probably a slip for.
    package func nearest(among candidates: [String]) -> String? {
        let typed: [Character] = Array(lowercased().prefix(100))
        let scored: [(name: String, distance: Int)] = candidates.map {
            ($0, Self.editDistance(typed, Array($0.lowercased())))
        }
        let best: (name: String, distance: Int)? = scored.min { $0.distance < $1.distance }
        if let best, best.distance <= (typed.count > 4 ? 2 : 1) { return best.name }
        return typed.count < 3 ? nil : candidates.first { $0.lowercased().starts(with: typed) }
    }

    /// Two neighbours that are swapped count as one slip.
    private static func editDistance(_ left: [Character], _ right: [Character]) -> Int {
        var (earlier, row): ([Int], [Int]) = ([], Array(0...right.count))
        for (position, character) in left.enumerated() {
            var next: [Int] = [position + 1]
            for (column, other) in right.enumerated() {
                var cost: Int = Swift.min(
                    row[column + 1] + 1, next[column] + 1, row[column] + (character == other ? 0 : 1))
                if position > 0, column > 0, character == right[column - 1], other == left[position - 1] {
                    cost = Swift.min(cost, earlier[column - 1] + 1)
                }
                next.append(cost)
            }
            (earlier, row) = (row, next)
        }
        return row[right.count]
    }
}

extension Int {
    /// With thousands separators: `132,802`.
    package var grouped: String {
        var text: String = ""
        for (place, digit) in String(magnitude).reversed().enumerated() {
            text = String(digit) + (place > 0 && place.isMultiple(of: 3) ? "," : "") + text
        }
        return self < 0 ? "-" + text : text
    }

    /// `1 file`, `2,000 files`.
    package func counting(_ noun: String, plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
    }

    /// A sum that stops at the largest integer, for sizes that a damaged file may declare.
    package func addingClamped(_ other: Int) -> Int {
        let (sum, overflow): (Int, Bool) = addingReportingOverflow(other)
        return overflow ? (other > 0 ? .max : .min) : sum
    }
}
