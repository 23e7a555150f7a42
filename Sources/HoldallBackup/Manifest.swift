import HoldallCore
import HoldallFormats
import HoldallSystem

/// What an archive or snapshot says about itself.
package struct Manifest: Sendable {
    package var identifier: String?
    package let kind: ContainerKind
    package let isFiltered: Bool
    package let time: Timestamp
    package let tally: Tally
    /// Empty for a complete backup.
    package let problems: [Problem]

    func describe(_ name: BytePath, origin: SourceInfo.Origin) -> SourceInfo {
        var info: SourceInfo = SourceInfo(name: name, origin: origin)
        (info.identifier, info.kind, info.isFiltered) = (identifier, kind, isFiltered)
        (info.time, info.problems) = (time, problems)
        return info
    }
}

// The encodings below are part of both stored formats; see docs/archive-format.md.

extension ByteReader {
    mutating func manifest() throws -> Manifest {
        let identifier: String = try text()
        guard let kind = ContainerKind(rawValue: try byte()) else {
            throw FormatError("it names an unknown kind of container")
        }
        return try Manifest(
            identifier: identifier.isEmpty ? nil : identifier, kind: kind, isFiltered: byte() != 0, time: timestamp(),
            tally: Tally(files: varint(), bytes: varint()),
            problems: (0..<count(bytesEach: 2)).map { _ in Problem(BytePath(bytes: try sized()), try text()) })
    }

    mutating func timestamp() throws -> Timestamp { try Timestamp(seconds: signedVarint(), nanoseconds: varint()) }

    mutating func entry() throws -> Entry {
        let path: BytePath = BytePath(bytes: try sized())
        let kindAndTraits: UInt8 = try byte()
        guard let kind = ItemKind(rawValue: kindAndTraits & 3), kind != .other else {
            throw FormatError("it lists an unknown kind of item")
        }
        var entry: Entry = try Entry(path: path, kind: kind, mode: UInt16(varint() & 0o7777), modified: timestamp())
        entry.traits = Entry.Traits(rawValue: kindAndTraits >> 2).intersection([.sidecar, .flaggedBySidecar])
        if kind == .file { (entry.size, entry.linkGroup) = try (varint(), UInt32(truncatingIfNeeded: varint())) }
        if kind == .symlink { entry.linkTarget = BytePath(bytes: try sized()) }
        entry.attributes = try (0..<count(bytesEach: 3)).map { _ in
            try Attribute(name: BytePath(bytes: sized()), value: sized())
        }
        return entry
    }
}

extension [UInt8] {
    mutating func append(manifest: Manifest) {
        append(text: manifest.identifier ?? "")
        append(manifest.kind.rawValue)
        append(manifest.isFiltered ? 1 : 0)
        append(timestamp: manifest.time)
        append(varint: manifest.tally.files)
        append(varint: manifest.tally.bytes)
        append(varint: manifest.problems.count)
        for problem in manifest.problems {
            append(sized: problem.path.bytes)
            append(text: problem.message)
        }
    }

    mutating func append(timestamp: Timestamp) {
        append(signedVarint: timestamp.seconds)
        append(varint: Int(timestamp.nanoseconds))
    }

    mutating func append(entry: Entry) {
        append(sized: entry.path.bytes)
        append(entry.kind.rawValue | entry.traits.rawValue << 2)
        append(varint: Int(entry.mode))
        append(timestamp: entry.modified)
        if entry.kind == .file {
            append(varint: entry.size)
            append(varint: Int(entry.linkGroup))
        }
        if entry.kind == .symlink { append(sized: entry.linkTarget.bytes) }
        append(varint: entry.attributes.count)
        for attribute in entry.attributes {
            append(sized: attribute.name.bytes)
            append(sized: attribute.value)
        }
    }
}
