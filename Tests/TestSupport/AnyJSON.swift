import Foundation

/// JSON as Foundation reads it, comparable with literals: `#expect(report["backedUp"]["files"] == 6)`.
package enum AnyJSON: Decodable, Hashable, Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([AnyJSON])
    case object([String: AnyJSON])

    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self =
            try value.decodeNil()
            ? .null
            : (try? .bool(value.decode(Bool.self))) ?? (try? .number(value.decode(Double.self)))
                ?? (try? .string(value.decode(String.self))) ?? (try? .array(value.decode([AnyJSON].self)))
                ?? .object(value.decode([String: AnyJSON].self))
    }

    package subscript(key: String) -> AnyJSON {
        if case .object(let members) = self { members[key] ?? .null } else { .null }
    }
    package var elements: [AnyJSON] { if case .array(let elements) = self { elements } else { [] } }
    package var text: String { if case .string(let text) = self { text } else { "" } }
    package var integer: Int { if case .number(let number) = self { Int(number) } else { -1 } }
}

extension AnyJSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringLiteral,
    ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    package init(booleanLiteral value: Bool) { self = .bool(value) }
    package init(integerLiteral value: Int) { self = .number(Double(value)) }
    package init(stringLiteral value: String) { self = .string(value) }
    package init(arrayLiteral elements: AnyJSON...) { self = .array(elements) }
    package init(dictionaryLiteral members: (String, AnyJSON)...) {
        self = .object(Dictionary(uniqueKeysWithValues: members))
    }
}
