import HoldallCoding
import HoldallContainer
import HoldallFormats
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// Writes a backup as one `.tar.gz`.
///
/// `pack` runs on the workers and changes no state. Everything else runs on one thread.
package final class ArchiveWriter: ItemConsumer, @unchecked Sendable {
    /// A batch of small items that a worker has turned into compressed members.
    package struct Packed: Sendable {
        /// Where an item's content lies.
        fileprivate enum Place: Sendable {
            case nowhere
            /// `member` counts from the first of this batch, and `digest` is a position in `digests`.
            case inline(member: Int, offset: Int, digest: Int)
            case sameAs(BytePath)
        }

        fileprivate var members: [ArchiveMember] = []
        fileprivate var items: [(entry: Entry, place: Place)] = []
        fileprivate var digests: [Digest] = []
    }

    package let canRetract: Bool
    private let output: File
    private let level: Int
    private var size: Int = 0
    /// Flushes a file early. It is nil for a stream.
    private let writeback: Writeback?
    private var memberLengths: [Int] = []
    private var index: ArchiveIndexWriter = ArchiveIndexWriter()
    private var hardLinkedLocations: [BytePath: ArchiveLocation] = [:]

    /// Writes the archive to a file. A partial archive never replaces a complete one, and goes beside it instead.
    package static func write(
        _ plan: BackupPlan, to path: OutputPath, tracker: ProgressTracker
    ) throws -> BackupReport {
        try path.write(mode: 0o600) { file in
            var report = try ArchiveWriter(file, canRetract: path.present != .other, plan: plan)
                .run(plan, tracker: tracker)
            tracker.begin("Syncing")
            try tracker.checkCancellation()
            if !report.problems.isEmpty, path.present == .file, try isComplete(archiveAt: path.resolved) == true {
                report.divertedTo = try placeForPartial(beside: path.resolved)
            }
            return report
        } otherName: {
            $0.divertedTo?.name
        }
    }

    /// Whether the archive at `path` is complete. Returns nil if no intact Holdall archive is there.
    private static func isComplete(archiveAt path: BytePath) throws -> Bool? {
        guard let bytes = try unlessMissing({ try FileBytes(File.open(path)) }) else { return nil }
        return try unlessDamaged { try ArchiveSource.readIndex(bytes).manifest.problems.isEmpty }
    }

    /// Returns `notes.partial.tar.gz` for `notes.tar.gz`. Only an earlier partial archive may be replaced there.
    private static func placeForPartial(beside path: BytePath) throws -> BytePath {
        let ending = [".tar.gz", ".tgz"].first(where: path.hasSuffix) ?? ""
        let place = BytePath(bytes: path.bytes.dropLast(ending.bytes.count)).withSuffix(".partial").withSuffix(ending)
        guard try FileStatus.of(place) == nil || isComplete(archiveAt: place) == false else {
            throw HoldallError(
                .refused, "replace", path, cause: "the new archive is partial, and \(place) is taken too",
                next: "Choose another name.")
        }
        return place
    }

    /// Streams to a pipe, or to a file that the shell opened.
    package static func write(_ plan: BackupPlan, to stream: File, tracker: ProgressTracker) throws -> BackupReport {
        let report = try ArchiveWriter(stream, canRetract: false, plan: plan).run(plan, tracker: tracker)
        if try stream.status().kind == .file { try stream.sync() }
        return report
    }

    private init(_ output: File, canRetract: Bool, plan: BackupPlan) {
        self.output = output
        self.canRetract = canRetract
        level = plan.options.level
        writeback = canRetract ? Writeback(output) : nil
    }

    private func run(_ plan: BackupPlan, tracker: ProgressTracker) throws -> BackupReport {
        try write(ArchiveFrame.start)
        try writeTar(ArchiveFrame.label(plan.manifest))
        // The root is only in the index. In the tar, it would change the folder that tar unpacks into.
        index.add(plan.source.listing.root, at: nil)
        let manifest = try plan.read(into: self, tracker: tracker)
        try writeTar(ArchiveMember(.tarEnd, content: TarWriter.endMarker, level: level))
        try writeIndex(for: manifest)
        try writeback?.finish()
        return BackupReport(fileTotals: manifest.fileTotals, storedBytes: size, problems: manifest.problems)
    }

    /// Writes the index, and the last member, which points to it.
    private func writeIndex(for manifest: Manifest) throws {
        let indexOffset = size
        var hasher = SHA256()
        for part in index.finish(manifest: manifest, memberLengths: memberLengths) {
            hasher.update(part)
            for payload in part.batches(of: ArchiveMember.largestPayload) {
                try write(ArchiveMember(.index, payload: Array(payload)))
            }
        }
        try write(ArchiveFrame.end(indexOffset: indexOffset, indexDigest: hasher.finish()))
    }

    package func pack(_ items: [ReadItem]) -> Packed {
        var packed = Packed()
        var tar: [UInt8] = []
        tar.reserveCapacity(ArchiveMember.pieceSize * 5 / 4)
        var contents: [Range<Int>] = []
        func endMember() {
            packed.digests += tar.withUnsafeBytes { Digest.each(of: contents, in: $0) }
            packed.members.append(ArchiveMember(.items, content: tar, level: level))
            tar.removeAll(keepingCapacity: true)
            contents = []
        }
        for item in items {
            if tar.count > 2 * ArchiveMember.pieceSize { endMember() }
            var member = TarMember(item.entry)
            var place: Packed.Place = .nowhere
            if case .sameAs(let first) = item.content {
                member.isHardLink = true
                member.linkTarget = first
                place = .sameAs(first)
            }
            TarWriter.appendHeader(for: member, to: &tar)
            if case .bytes(let bytes) = item.content {
                let digest = packed.digests.count + contents.count
                place = .inline(member: packed.members.count, offset: tar.count, digest: digest)
                contents.append(tar.count..<tar.count + bytes.count)
                tar += bytes
                tar.append(zeros: TarMember.padding(after: bytes.count))
            }
            packed.items.append((item.entry, place))
        }
        if !tar.isEmpty { endMember() }
        return packed
    }

    package func commit(_ packed: Packed) throws {
        for (entry, place) in packed.items {
            switch place {
            case .nowhere: index.add(entry, at: nil)
            case .sameAs(let first): index.add(entry, at: hardLinkedLocations[first])
            case .inline(let member, let offset, let digest):
                let location = ArchiveLocation(
                    member: UInt32(memberLengths.count + member), offset: UInt32(offset), digest: packed.digests[digest]
                )
                record(entry, at: location)
            }
        }
        for member in packed.members { try writeTar(member) }
    }

    package func stream(_ file: LargeFile, through pipeline: Pipeline) throws {
        var header: [UInt8] = []
        TarWriter.appendHeader(for: TarMember(file.entry), to: &header)
        // This remembers where the file starts, so that it can be taken back.
        var before: (size: Int, members: Int) = (0, 0)
        pipeline.then { [self] in
            before = (size, memberLengths.count)
            try writeTar(ArchiveMember(.items, content: header, level: level))
        }
        let hasher = PieceHasher()
        for number in 0... {
            guard var piece = try file.next(ArchiveMember.pieceSize, spare: TarMember.blockSize) else { break }
            let count = piece.count
            piece.append(zeros: TarMember.padding(after: count))
            try pipeline.submit { [piece, level] in
                let member = ArchiveMember(.piece, content: piece, level: level)
                return (member, hasher.add(piece[..<count], number: number) ? nil : piece[..<count])
            } then: { [self] (member: ArchiveMember, unhashed: ArraySlice<UInt8>?) in
                if let unhashed { hasher.add(unhashed, number: number) }
                try writeTar(member)
            }
        }
        let isKept = try file.isKept()
        pipeline.then { [self, entry = file.entry] in
            if isKept {
                record(entry, at: ArchiveLocation(member: UInt32(before.members + 1), offset: 0, digest: hasher.digest))
            } else {
                try output.resize(to: before.size)
                size = before.size
                memberLengths.removeSubrange(before.members...)
            }
        }
    }

    private func record(_ entry: Entry, at location: ArchiveLocation) {
        index.add(entry, at: location)
        if entry.linkGroup != 0 { hardLinkedLocations[entry.path] = location }
    }

    private func writeTar(_ member: ArchiveMember) throws {
        memberLengths.append(member.bytes.count)
        try write(member)
    }

    private func write(_ member: ArchiveMember) throws {
        try member.write(to: output, at: size)
        size += member.bytes.count
        try writeback?.advance(to: size)
    }
}

extension TarMember {
    fileprivate init(_ entry: Entry) {
        self.init(path: entry.path, kind: entry.kind, mode: entry.mode, modified: entry.modified)
        size = entry.size
        linkTarget = entry.linkTarget
        attributes = entry.attributes
    }
}
