import HoldallCoding
import HoldallFormats
import HoldallSystem
import HoldallToolSupport

/// Reads chunks from a store's packs, and checks each against its name.
struct ChunkReader: Sendable {
    static let absent: FormatError = FormatError("the store lacks a part of it")

    let store: Store
    let index: ChunkIndex
    private let recentBlocks: RecentCache<Int, [UInt8]> = RecentCache(capacity: 48)

    init(_ store: Store, index: ChunkIndex) {
        self.store = store
        self.index = index
    }

    func chunk(named digest: Digest) throws -> Int {
        guard let chunk = index.chunk(digest) else { throw Self.absent }
        return chunk
    }

    /// Reads a chunk. The last few blocks are cached, so reading in about the order of storage is fast.
    func read(_ chunk: Int) throws -> ArraySlice<UInt8> {
        let block = index.block(of: chunk)
        return try checked(chunk, in: recentBlocks.value(for: block) { try expand(block) })
    }

    /// Reads a chunk that is needed only once. Its block leaves the cache after the block's last chunk.
    func readOnce(_ chunk: Int) throws -> ArraySlice<UInt8> {
        let block = index.block(of: chunk)
        defer { if chunk == index.blocks[block].chunks.last { recentBlocks.forget(block) } }
        return try read(chunk)
    }

    /// Reads and decompresses the block at this position of the index. Its chunks are not checked yet.
    ///
    /// The bytes after the first `limit` may be left out.
    func expand(_ position: Int, limit: Int = .max) throws -> [UInt8] {
        let block = index.blocks[position]
        guard let file = try unlessMissing({ try store.root.openFile(path(ofBlock: position)) }) else {
            throw FormatError("\(path(ofBlock: position)) is missing")
        }
        let stored = try [UInt8](filling: block.stored.count) {
            try file.read(into: $0, at: block.stored.lowerBound)
        }
        guard stored.count == block.stored.count else { throw FormatError("\(path(ofBlock: position)) is cut short") }
        guard block.isDeflated else { return stored }
        let size = index.expandedSize(of: block)
        // The error is replaced by one that names the pack.
        guard let bytes = try? stored.withUnsafeBytes({ try Deflate.expand($0, size: size, limit: limit) }) else {
            throw damage(inBlock: position)
        }
        return bytes
    }

    /// Returns a chunk's part of its expanded block. Throws if that does not match the chunk's name.
    private func checked(_ chunk: Int, in block: [UInt8]) throws -> ArraySlice<UInt8> {
        let bytes = block[index.range(of: chunk)]
        guard bytes.withUnsafeBytes(Digest.init(of:)) == index.digest(of: chunk) else {
            throw damage(inBlock: index.block(of: chunk))
        }
        return bytes
    }

    private func path(ofBlock position: Int) -> BytePath {
        Store.Area.packs.path(of: index.packs[index.blocks[position].pack].name)
    }

    func damage(inBlock position: Int) -> FormatError { FormatError("\(path(ofBlock: position)) is damaged") }
}
