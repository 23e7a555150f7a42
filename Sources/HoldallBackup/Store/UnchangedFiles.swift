import HoldallCore
import HoldallFormats
import HoldallSystem

/// The files of the last snapshot that need not be read again, with their content.
struct UnchangedFiles: Sendable {
    /// A file stamped this close to a backup could be written again without its times changing.
    private static let settlingSeconds: Int = 2

    private var stamps: DigestTable = DigestTable()
    private var starts: [Int] = []
    private var trees: [UInt8] = []

    init() {}

    /// Damage to the last snapshot only means that more is read.
    init(since last: Snapshot, listing: Listing, reader: ChunkReader) throws {
        let unsure: Set<BytePath> = Set(last.manifest.problems.map(\.path))
        let settled: Int = last.began.seconds.addingClamped(-Self.settlingSeconds)
        _ = try unlessDamaged {
            try last.forEachRecord(in: reader) { entry, content in
                guard let content, entry.changeStamp != 0,
                    max(entry.changeStamp / 1_000_000_000, entry.modified.seconds) < settled,
                    !unsure.contains(entry.path), !Self.isWrittenThroughMemory(entry, in: listing),
                    try unlessDamaged({ try content.chunks(ofFileSized: entry.size, in: reader) }) != nil
                else { return }
                stamps.append(Self.stamp(of: entry))
                starts.append(trees.count)
                content.encode(into: &trees)
            }
        }
    }

    func holds(_ entry: Entry) -> Bool { !starts.isEmpty && stamps.position(of: Self.stamp(of: entry)) != nil }

    func content(of entry: Entry) throws -> ChunkTree {
        guard let position = stamps.position(of: Self.stamp(of: entry)) else { throw ChunkReader.absent }
        var reader: ByteReader = try ByteReader(trees, at: starts[position])
        return try ChunkTree(&reader)
    }

    /// Realm, LMDB and MMKV write through mmap, which can change no time at all. The capture itself always rereads SQLite.
    static func isWrittenThroughMemory(_ entry: Entry, in listing: Listing) -> Bool {
        let path: BytePath = entry.path
        if path.hasSuffix(".realm") || path.hasSuffix(".mdb") || path.hasSuffix(".mmkv") || path.hasSuffix(".crc") {
            return true
        }
        // MMKV's files are whole pages, with a `.crc` file beside them.
        return entry.size.isMultiple(of: 4096)
            && (listing[path.withSuffix(".crc")] != nil || path.components.contains("mmkv"))
    }

    private static func stamp(of entry: Entry) -> Digest {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(entry.path.bytes.count + 48)
        bytes.append(varint: entry.size)
        bytes.append(timestamp: entry.modified)
        bytes.append(signedVarint: entry.changeStamp)
        bytes.append(signedVarint: entry.locator)
        bytes += entry.path.bytes
        return Digest(of: bytes)
    }
}
