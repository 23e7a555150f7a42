import HoldallSystem

/// When a file can be read on a locked device. Off a device Holdall only records the class; it encrypts nothing.
public enum ProtectionClass: Int, Sendable, CaseIterable {
    /// Readable only while the device is unlocked.
    case complete = 1
    /// Readable while unlocked, or if already open; can be created while locked.
    case completeUnlessOpen
    /// Readable after the first unlock since boot. The default on iOS.
    case completeUntilFirstUserAuthentication
    /// Always readable.
    case unprotected

    package static let attributeName: BytePath = "dev.holdall.protection"

    /// Apple's name for the class.
    package var name: String {
        switch self {
        case .complete: "complete"
        case .completeUnlessOpen: "completeUnlessOpen"
        case .completeUntilFirstUserAuthentication: "completeUntilFirstUserAuthentication"
        case .unprotected: "none"
        }
    }

    /// Holdall's own attribute, which holds the class's number as one ASCII digit.
    package var attribute: Attribute { Attribute(name: Self.attributeName, value: Array(String(rawValue).utf8)) }

    package init?(among attributes: [Attribute]) {
        guard let match = Self.allCases.first(where: { !attributes.isEmpty && attributes.contains($0.attribute) })
        else { return nil }
        self = match
    }
}

extension Entry {
    package var protection: ProtectionClass? { ProtectionClass(among: attributes) }
}
