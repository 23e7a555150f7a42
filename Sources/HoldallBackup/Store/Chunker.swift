import HoldallCoding
import HoldallContainer
import HoldallFormats
import HoldallSystem

/// Cuts one file into chunks. A chunk may span the pieces in which the file is read.
///
/// The thread that reads the file passes each piece in order. The costly hashing of the resulting runs is left to the
/// workers.
struct Chunker {
    /// Whole chunks of one file, or of several.
    struct Run: Sendable {
        fileprivate var bytes: [UInt8] = []
        /// Each chunk's range, and its name if cutting has had to work that out.
        fileprivate var chunks: [(range: Range<Int>, digest: Digest?)] = []

        var chunkCount: Int { chunks.count }

        /// Adds the chunks of another run, since many are hashed faster together.
        mutating func append(_ other: Run) {
            guard !bytes.isEmpty else {
                self = other
                return
            }
            let start = bytes.count
            bytes += other.bytes
            chunks += other.chunks.lazy.map { (start + $0.lowerBound..<start + $0.upperBound, $1) }
        }

        func mapChunks<Value>(_ transform: (UnsafeRawBufferPointer, Digest) -> Value) -> [Value] {
            bytes.withUnsafeBytes { bytes in
                var digests = Digest.each(of: chunks.filter { $0.digest == nil }.map(\.range), in: bytes)[...]
                return chunks.map { range, digest in transform(bytes[bytes: range], digest ?? digests.removeFirst()) }
            }
        }
    }

    private enum Method {
        case whole
        case pages
        /// At even distances, as Holdall 1.0 cut. It lasts for as long as the store has the resulting chunks.
        case asStored
        case byContent
    }

    /// A database changes a few pages at a time, so small chunks let snapshots share more of it.
    static let databaseChunkSize: Int = 16 << 10
    /// A file of up to this size is one chunk. Holdall 1.0 cut larger ones into chunks of this size.
    static let evenChunkSize: Int = 256 << 10
    /// Every chunk of a store takes memory, so the rest of a very large file gets larger ones.
    private static let startOfCoarseChunks: Int = 128 << 20

    private let entry: Entry
    private let listing: Listing
    private let isStored: ((Digest) -> Bool)?
    /// It is nil until the first piece has decided.
    private var method: Method?
    /// The size of the chunks so far.
    private var offset: Int = 0
    /// The start of a chunk that the previous piece did not finish.
    private var carriedBytes: [UInt8] = []

    /// - Parameter isStored: Says whether the store has a chunk. Pass it if the store has any of `evenChunkSize`.
    init(for entry: Entry, in listing: Listing, isStored: ((Digest) -> Bool)? = nil) {
        self.entry = entry
        self.listing = listing
        self.isStored = isStored
    }

    /// Takes the next piece of the file, and returns the chunks that are now complete.
    mutating func cut(_ piece: [UInt8], isLast: Bool) -> Run {
        method = method ?? chooseMethod(firstPiece: piece)
        let bytes = carriedBytes.isEmpty ? piece : carriedBytes + piece
        var run = Run(bytes: bytes)
        var start = 0
        bytes.withUnsafeBytes { bytes in
            while start < bytes.count, let (size, digest) = nextChunk(in: bytes[bytes: start..<bytes.count], isLast) {
                run.chunks.append((start..<start + size, digest))
                start += size
                offset += size
            }
        }
        carriedBytes = Array(bytes[start...])
        return run
    }

    /// Finds the chunk that starts `rest`. The result is nil if that takes the next piece too.
    private mutating func nextChunk(in rest: UnsafeRawBufferPointer, _ isLast: Bool) -> (size: Int, digest: Digest?)? {
        let lastSize = isLast ? rest.count : nil
        let size: Int?
        switch method {
        case .whole, nil:
            size = lastSize
        case .pages:
            size = rest.count >= Self.databaseChunkSize ? Self.databaseChunkSize : lastSize
        case .byContent:
            let cut: ContentDefinedCut = offset < Self.startOfCoarseChunks ? .fine : .coarse
            size = cut.chunkSize(in: rest) ?? lastSize
        case .asStored:
            guard let size = rest.count >= Self.evenChunkSize ? Self.evenChunkSize : lastSize else { return nil }
            let digest = Digest(of: rest[bytes: 0..<size])
            if isStored?(digest) == true { return (size, digest) }
            method = .byContent
            return nextChunk(in: rest, isLast)
        }
        return size.map { ($0, nil) }
    }

    private func chooseMethod(firstPiece: [UInt8]) -> Method {
        guard entry.size > Self.databaseChunkSize else { return .whole }
        if SQLiteDatabase.hasMagic(firstPiece) || UnchangedFiles.isWrittenThroughMemory(entry, in: listing) {
            return .pages
        }
        if entry.size <= Self.evenChunkSize { return .whole }
        return isStored == nil ? .byContent : .asStored
    }
}
