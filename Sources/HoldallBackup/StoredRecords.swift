import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem

// The encodings below are part of both stored formats; see docs/archive-format.md.

extension ByteReader {
    private static let storedTraits: Entry.Traits = [.sidecar, .flaggedBySidecar]

    mutating func manifest() throws -> Manifest {
        let identifier = try text()
        guard let kind = ContainerKind(rawValue: try byte()) else {
            throw FormatError("it names an unknown kind of container")
        }
        return try Manifest(
            identifier: identifier.isEmpty ? nil : identifier, kind: kind, isFiltered: byte() != 0, time: timestamp(),
            fileTotals: FileTotals(files: varint(), bytes: varint()),
            problems: (0..<count(bytesEach: 2)).map { _ in Problem(BytePath(bytes: try sized()), try text()) })
    }

    /// Reads the fields that end a snapshot and the head of an index, if they are there.
    mutating func readScope(into manifest: inout Manifest) throws {
        guard !isAtEnd else { return }
        let flagScope: ExclusionFlag.Scope = try byte() == 0 ? .subtree : .item
        let omitted = try (0..<count()).map { _ in BytePath(bytes: try sized()) }
        let groups = try (0..<count()).map { _ in try text() }
        manifest.scope = BackupScope(omitted: omitted, flagScope: flagScope, groups: groups)
        manifest.passedOverGroups = try (0..<count()).map { _ in try text() }
        let device = try text()
        manifest.device = device.isEmpty ? nil : device
    }

    mutating func timestamp() throws -> Timestamp { try Timestamp(seconds: signedVarint(), nanoseconds: varint()) }

    mutating func entry() throws -> Entry {
        let path = BytePath(bytes: try sized())
        // The low two bits hold the kind, and the others hold the traits.
        let kindAndTraits = try byte()
        guard let kind = ItemKind(rawValue: kindAndTraits & 3), kind != .other else {
            throw FormatError("it lists an unknown kind of item")
        }
        var entry = try Entry(path: path, kind: kind, mode: UInt16(varint() & 0o7777), modified: timestamp())
        entry.traits = Entry.Traits(rawValue: kindAndTraits >> 2).intersection(Self.storedTraits)
        if kind == .file {
            entry.size = try varint()
            entry.linkGroup = UInt32(truncatingIfNeeded: try varint())
        }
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
        append(varint: manifest.fileTotals.files)
        append(varint: manifest.fileTotals.bytes)
        append(varint: manifest.problems.count)
        for problem in manifest.problems {
            append(sized: problem.path.bytes)
            append(text: problem.message)
        }
    }

    mutating func append(scopeOf manifest: Manifest) {
        guard let scope = manifest.scope else { return }
        append(scope.flagScope == .subtree ? 0 : 1)
        for list in [scope.omitted, scope.groups.map { BytePath($0) }, manifest.passedOverGroups.map { BytePath($0) }] {
            append(varint: list.count)
            for item in list { append(sized: item.bytes) }
        }
        append(text: manifest.device ?? "")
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
