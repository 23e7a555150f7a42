import HoldallCore
import HoldallFormats
import HoldallSystem

/// One backup in a store.
package struct Snapshot: Sendable {
    private static let magic: [UInt8] = ByteReader.storeMagic("HASNAP")

    let name: Digest
    package let manifest: Manifest
    /// The bundle id, or what stands in for it.
    package let app: String
    /// A Simulator's UDID, or empty.
    package let device: String
    /// By the machine's clock, whatever time the user gave the snapshot.
    let began: Timestamp
    let listing: ChunkTree

    package var id: String { name.description }
    package var shortID: String { String(id.prefix(8)) }
    package var isComplete: Bool { manifest.problems.isEmpty }

    static func encode(manifest: Manifest, app: String, device: String, began: Timestamp, listing: ChunkTree) -> [UInt8]
    {
        var bytes: [UInt8] = magic
        bytes.append(manifest: manifest)
        bytes.append(text: app)
        bytes.append(text: device)
        bytes.append(timestamp: began)
        listing.encode(into: &bytes)
        return bytes
    }

    init(_ bytes: [UInt8]) throws {
        var reader: ByteReader = try ByteReader(bytes, after: Self.magic)
        name = Digest(of: bytes)
        (manifest, app, device) = try (reader.manifest(), reader.text(), reader.text())
        (began, listing) = try (reader.timestamp(), ChunkTree(&reader))
    }

    /// Calls `body` with each entry and, for a file, its content. `visit` is given each chunk of the listing itself.
    func forEachRecord(
        in reader: ChunkReader, visit: (Int) -> Void = { _ in }, _ body: (Entry, ChunkTree?) throws -> Void
    ) throws {
        // Paths differ, so no chunk of a listing stands in it twice.
        var seen: Set<Int> = []
        var count: Int = 0
        for chunk in try listing.chunks(in: reader, most: reader.index.chunkCount, visit: visit) {
            guard seen.insert(chunk).inserted else { throw FormatError("its listing repeats itself") }
            visit(chunk)
            var records: ByteReader = ByteReader(Array(try reader.readOnce(chunk)))
            while !records.isAtEnd {
                var entry: Entry = try records.entry()
                if entry.kind == .file {
                    (entry.locator, entry.changeStamp) = try (records.signedVarint(), records.signedVarint())
                }
                try body(entry, entry.kind == .file ? ChunkTree(&records) : nil)
                count += 1
            }
            try Limits.check(itemCount: count)
        }
    }
}
