import HoldallFormats
import HoldallSystem

/// Something that the audit could not check, so that its silence is not taken for a pass.
package struct Unchecked: Sendable {
    package enum Kind: String, Sendable {
        case keychain, flags, content, group, infoPlist, protection
        case damaged, encrypted, tooLarge, missingContent, unreadable
    }

    package let kind: Kind
    package var path: BytePath?
    /// A whole sentence.
    package var message: String

    init(_ kind: Kind, path: BytePath? = nil, _ message: String) {
        (self.kind, self.path, self.message) = (kind, path, message)
    }

    package var json: JSON {
        (path.map { JSON.fields(path: $0, [:]) } ?? .object([]))
            .adding(["kind": .string(kind.rawValue), "message": .string(message)])
    }
}
