import HoldallSystem

/// A property list value. Foundation's decoder cannot read the UIDs of keyed archives.
package enum PropertyList: Equatable, Sendable {
    case string(String)
    case data([UInt8])
    case integer(Int)
    case real(Double)
    case bool(Bool)
    case date(Timestamp)
    /// A reference inside a keyed archive.
    case uid(Int)
    case array([PropertyList])
    case dictionary([String: PropertyList])

    static let deepestNesting: Int = 128
    static let tooDeep: FormatError = FormatError("values are nested over \(deepestNesting) deep", code: .limitExceeded)

    /// Reads the binary form, or XML in any Unicode encoding. An error quotes no content.
    package init(parsing bytes: [UInt8]) throws {
        if bytes.starts(with: BinaryPropertyList.magic) {
            var parser: BinaryPropertyList = try BinaryPropertyList(bytes)
            self = try parser.root()
        } else {
            var parser: XMLPropertyList = XMLPropertyList(text: SavedText.utf8(bytes))
            self = try parser.root()
        }
    }

    package var text: String? { if case .string(let text) = self { text } else { nil } }
    package var bytes: [UInt8]? { if case .data(let bytes) = self { bytes } else { nil } }
    package var integer: Int? { if case .integer(let number) = self { number } else { nil } }
    package var elements: [PropertyList]? { if case .array(let elements) = self { elements } else { nil } }
    package var members: [String: PropertyList]? { if case .dictionary(let members) = self { members } else { nil } }
    package subscript(key: String) -> PropertyList? { members?[key] }

    /// A yes or no as people write it: a boolean, a number, or `YES`.
    package var truth: Bool? {
        switch self {
        case .bool(let value): value
        case .integer(let number): number != 0
        case .string(let text):
            ["yes": true, "true": true, "1": true, "no": false, "false": false, "0": false][text.lowercased()]
        default: nil
        }
    }

    /// The strings of an array, where a bare string counts as an array of one.
    package var strings: [String] { (elements ?? [self]).compactMap(\.text) }

    /// A whole XML document.
    package var xml: [UInt8] {
        let lines: [String] =
            [
                #"<?xml version="1.0" encoding="UTF-8"?>"#,
                #"<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#,
                #"<plist version="1.0">"#,
            ] + xmlLines + ["</plist>", ""]
        return Array(lines.joined(separator: "\n").utf8)
    }

    private var xmlLines: [String] {
        func element(_ name: String, _ text: String) -> [String] {
            let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
            return ["<\(name)>" + text.unicodeScalars.map { entities[$0] ?? String($0) }.joined() + "</\(name)>"]
        }
        func group(_ name: String, _ lines: [String]) -> [String] {
            ["<\(name)>"] + lines.map { "\t" + $0 } + ["</\(name)>"]
        }
        switch self {
        case .string(let text): return element("string", text)
        case .data(let bytes): return element("data", Base64.encode(bytes))
        case .integer(let number): return element("integer", String(number))
        case .real(let number): return element("real", String(number))
        case .bool(let value): return ["<\(value)/>"]
        case .date(let time): return element("date", time.iso8601)
        case .uid(let index): return PropertyList.dictionary(["CF$UID": .integer(index)]).xmlLines
        case .array(let elements): return group("array", elements.flatMap(\.xmlLines))
        case .dictionary(let members):
            return group(
                "dict", members.sorted { $0.key < $1.key }.flatMap { element("key", $0.key) + $0.value.xmlLines })
        }
    }
}
