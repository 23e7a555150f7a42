import HoldallCoding
import HoldallFormats
import HoldallSystem
import HoldallToolSupport

/// Copies chosen chunks into new packs and writes one new index, for prune and repair.
struct Repacking {
    /// The result of repacking. The new index is durable, so the old files can go.
    struct Outcome {
        fileprivate let store: Store
        fileprivate let newIndex: Digest
        fileprivate let newPacks: Set<Digest>

        /// Removes the old index files before the packs, so that no index ever names a pack that is gone.
        ///
        /// A new file may have the name of an old one, and then stays.
        func removeOldFiles(packs: [Digest], index: [Digest], with remove: (BytePath) throws -> Void) throws {
            for name in index where name != newIndex { try remove(Store.Area.index.path(of: name)) }
            try store.folder(.index).sync()
            for name in packs where !newPacks.contains(name) { try remove(Store.Area.packs.path(of: name)) }
            try store.folder(.packs).sync()
        }
    }

    let reader: ChunkReader
    let tracker: ProgressTracker

    /// Writes the new packs and the new index, and removes nothing.
    ///
    /// - Parameters:
    ///   - kept: The packs that the new index names as they are.
    ///   - old: The packs to copy chunks from.
    ///   - isWanted: Whether to copy the chunk with this number.
    func run(keeping kept: [ChunkIndex.Pack], rewriting old: [ChunkIndex.Pack], where isWanted: (Int) -> Bool) throws
        -> Outcome
    {
        let index = reader.index
        let newIndex = IndexWriter(reader.store)
        for pack in kept { try newIndex.add(index.record(of: pack)) }
        var newPacks: Set<Digest> = []
        tracker.begin("Rewriting packs", totalBytes: old.reduce(0) { $0.addingClamped($1.size) })
        for kind in PackKind.allCases {
            let writer = PackWriter(reader.store, kind: kind, level: Deflate.defaultLevel, index: newIndex)
            try Pipeline.run(jobs: tracker.jobs) { pipeline in
                for position in old.filter({ $0.kind == kind }).flatMap(\.blocks) {
                    try tracker.advance(by: index.blocks[position].stored.count)
                    let wanted = index.blocks[position].chunks.filter(isWanted)
                    guard !wanted.isEmpty else { continue }
                    try pipeline.submit { [reader] in
                        try Self.copy(wanted, in: reader)
                    } then: {
                        try writer.add($0)
                    }
                }
            }
            try writer.finish()
            newPacks.formUnion(writer.names)
        }
        return Outcome(store: reader.store, newIndex: try newIndex.publish(), newPacks: newPacks)
    }

    private static func copy(_ chunks: [Int], in reader: ChunkReader) throws -> NewChunks {
        let checked = try CheckedChunks(chunks, from: reader)
        var new = NewChunks()
        for chunk in chunks {
            try checked.bytes[checked[chunk].get()].withUnsafeBytes {
                new.remainder.add($0, digest: reader.index.digest(of: chunk))
            }
        }
        new.sealIfWorthwhile(level: Deflate.defaultLevel)
        return new
    }
}
