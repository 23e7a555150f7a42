import HoldallFormats
import HoldallSystem

/// The property list at a container's root, which says whose it is.
package struct ContainerMetadata: Sendable {
    private static let dataClass: Int = 2
    private static let groupClass: Int = 7

    package let identifier: String?
    package let isGroup: Bool

    package init(identifier: String?, isGroup: Bool) {
        self.identifier = identifier
        self.isGroup = isGroup
    }

    package init(_ list: PropertyList) {
        self.init(
            identifier: list["MCMMetadataIdentifier"]?.text,
            isGroup: list["MCMMetadataContentClass"]?.integer == Self.groupClass)
    }

    /// Nil where the folder has none. A failed read is an error: taken for an app, a group would lose its root files.
    package init?(in directory: Directory) throws {
        guard
            let list = try directory.propertyList(ContainerLayout.metadataFile)
                ?? directory.propertyList(ContainerLayout.macMetadataFile)
        else { return nil }
        self.init(list)
    }

    package var encoded: [UInt8] {
        var members: [String: PropertyList] = [
            "MCMMetadataContentClass": .integer(isGroup ? Self.groupClass : Self.dataClass),
            "MCMMetadataUUID": .string(Self.randomUUID()),
        ]
        members["MCMMetadataIdentifier"] = identifier.map(PropertyList.string)
        return PropertyList.dictionary(members).xml
    }

    package static func randomUUID() -> String {
        var bytes: [UInt8] = (0..<16).map { _ in UInt8.random(in: 0...255) }
        (bytes[6], bytes[8]) = (bytes[6] & 0x0F | 0x40, bytes[8] & 0x3F | 0x80)
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { String(hex: Array(bytes[$0])).uppercased() }.joined(
            separator: "-")
    }
}
