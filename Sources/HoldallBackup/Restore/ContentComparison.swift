import HoldallCoding
import HoldallContainer
import HoldallFormats
import HoldallSources
import HoldallSystem

/// A source that knows the hashes of its files, so that a file on disk can be compared without decompressing anything.
protocol HashedSource: Source {
    /// The sizes and hashes of the consecutive parts of a file, or nil if they are not known.
    func hashedParts(of entry: Entry) throws -> [(size: Int, digest: Digest)]?
}

extension ArchiveSource: HashedSource {
    func hashedParts(of entry: Entry) -> [(size: Int, digest: Digest)]? {
        locations[entry.locator].digest.map { [(entry.size, $0)] }
    }
}

extension SnapshotSource: HashedSource {
    func hashedParts(of entry: Entry) throws -> [(size: Int, digest: Digest)]? {
        try unlessDamaged { try chunks(of: entry) }?.map {
            (reader.index.range(of: $0).count, reader.index.digest(of: $0))
        }
    }
}

/// Tells whether files on disk hold what a source's files do. Each thread needs its own, for the sake of its buffers.
///
/// Parts of many files are hashed together, so a file is only known to be equal once `finish` has not named it.
final class ContentComparison {
    /// Small enough to stay in the processor's cache between reading and comparing.
    private static let pieceSize: Int = 256 << 10

    private let source: any Source
    private let hashedSource: (any HashedSource)?
    private let tracker: ProgressTracker
    private let found: UnsafeMutableRawBufferPointer = .allocate(
        byteCount: max(pieceSize, Digest.batchSize), alignment: 16)
    private let expected: UnsafeMutableRawBufferPointer = .allocate(byteCount: pieceSize, alignment: 16)
    /// The parts in `found` that are not hashed yet.
    private var unchecked: [(file: Int, range: Range<Int>, digest: Digest)] = []
    private var differentFiles: Set<Int> = []

    init(source: any Source, tracker: ProgressTracker) {
        self.source = source
        self.tracker = tracker
        hashedSource = source as? any HashedSource
    }

    deinit {
        found.deallocate()
        expected.deallocate()
    }

    /// Reads a newly opened file, which is of the size of the source's file at `index`.
    ///
    /// - Returns: False if it is known by now that the two differ.
    func mayBeEqual(_ file: File, toFileAt index: Int) throws -> Bool {
        let entry = source.listing.entries[index]
        guard let hashedSource else { return try hasSameBytes(file, as: entry) }
        guard let parts = try hashedSource.hashedParts(of: entry) else { return false }
        for (size, digest) in parts {
            if size > found.count - (unchecked.last?.range.upperBound ?? 0) {
                try tracker.checkCancellation()
                checkParts()
                if differentFiles.contains(index) { return false }
            }
            if size > found.count {
                guard try self.digest(ofNext: size, in: file) == digest else { return false }
                continue
            }
            let start = unchecked.last?.range.upperBound ?? 0
            let range = start..<start + size
            guard try file.read(into: UnsafeMutableRawBufferPointer(rebasing: found[range])) == size else {
                return false
            }
            unchecked.append((index, range, digest))
        }
        return true
    }

    /// Returns the files that have turned out to differ.
    func finish() -> Set<Int> {
        checkParts()
        return differentFiles
    }

    private func checkParts() {
        let digests = Digest.each(of: unchecked.map(\.range), in: UnsafeRawBufferPointer(found))
        for (part, digest) in zip(unchecked, digests) where digest != part.digest { differentFiles.insert(part.file) }
        unchecked.removeAll(keepingCapacity: true)
    }

    private func hasSameBytes(_ file: File, as entry: Entry) throws -> Bool {
        guard let location = source.liveLocation(of: entry.path) else {
            return try hasSameBytes(file, as: source.open(entry), size: entry.size)
        }
        let original = try location.directory.openFile(location.path)
        // A live database is only consistent if it is read under its locks, together with its sidecars.
        guard DatabaseFiles.database(ofSidecar: entry.path) == nil,
            DatabaseFiles.sidecars(of: entry.path).allSatisfy({ source.listing[$0] == nil }),
            try !SQLiteDatabase.hasMagic(FileBytes(original).read(upTo: SQLiteDatabase.magic.count, at: 0)),
            try hasSameBytes(file, as: original, size: entry.size)
        else { return false }
        let status = try original.status()
        return status.changeStamp == entry.changeStamp && status.modified == entry.modified
    }

    /// Hashes the next bytes of a file. Returns nil if it has fewer.
    private func digest(ofNext size: Int, in file: File) throws -> Digest? {
        var hasher = SHA256()
        for start in stride(from: 0, to: size, by: Self.pieceSize) {
            let piece = UnsafeMutableRawBufferPointer(rebasing: found.prefix(min(size - start, Self.pieceSize)))
            try tracker.checkCancellation()
            guard try file.read(into: piece) == piece.count else { return nil }
            hasher.update(UnsafeRawBufferPointer(piece))
        }
        return hasher.finish()
    }

    private func hasSameBytes(_ file: File, as stream: any ByteStream, size: Int) throws -> Bool {
        for start in stride(from: 0, to: size, by: Self.pieceSize) {
            try tracker.checkCancellation()
            let theirs = UnsafeMutableRawBufferPointer(rebasing: expected.prefix(size - start))
            let ours = UnsafeMutableRawBufferPointer(rebasing: found.prefix(theirs.count))
            guard try file.read(into: ours) == ours.count, try stream.read(into: theirs) == theirs.count,
                UnsafeRawBufferPointer(ours).hasSameBytes(as: UnsafeRawBufferPointer(theirs))
            else { return false }
        }
        // Reaching the end makes a source check its checksum.
        return try stream.read(upTo: 1).isEmpty
    }
}
