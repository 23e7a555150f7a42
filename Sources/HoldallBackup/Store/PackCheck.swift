import HoldallCoding
import HoldallSystem
import HoldallToolSupport

/// Checks every pack against its name, and every indexed chunk against its own.
struct PackCheck {
    private(set) var damagedPacks: [Digest] = []
    private(set) var damagedChunks: Set<Int> = []

    /// With `trustsPackHashes`, the chunks of a pack that matches its name are not expanded, which is far quicker.
    init(_ reader: ChunkReader, trustsPackHashes: Bool = false, tracker: ProgressTracker) throws {
        let store = reader.store
        let index = reader.index
        let indexed: [Digest: ChunkIndex.Pack] = Dictionary(index.packs.map { ($0.name, $0) }) { first, _ in first }
        let names = try store.names(in: .packs)
        tracker.begin("Verifying", totalBytes: index.packs.reduce(0) { $0.addingClamped($1.size) })
        let findings: [(isIntact: Bool, chunks: [Int])] = try Pipeline.map(names, jobs: tracker.jobs) { name in
            let matchesName = try store.isIntact(pack: name, tracker: tracker)
            if matchesName, trustsPackHashes { return (true, []) }
            let damaged: [Int] = try (indexed[name]?.blocks ?? 0..<0).flatMap { position in
                let chunks = index.blocks[position].chunks
                let checked = try CheckedChunks(Array(chunks), from: reader)
                return chunks.filter { if case .failure = checked[$0] { true } else { false } }
            }
            return (matchesName && damaged.isEmpty, damaged)
        }
        damagedPacks = zip(names, findings).filter { !$1.isIntact }.map(\.0)
        damagedChunks = Set(findings.flatMap(\.chunks))
    }
}
