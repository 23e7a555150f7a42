import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// Adds a snapshot to a store.
///
/// Workers hash chunks, drop the known ones and compress the rest. One thread writes the packs and the listing.
package final class SnapshotWriter: ItemConsumer, @unchecked Sendable {
    /// A batch of small items that a worker has cut and hashed.
    package struct Packed: Sendable {
        fileprivate var new: NewChunks = NewChunks()
        /// The items without their bytes, each with the place of its chunks in `names`.
        fileprivate var items: [(item: ReadItem, chunks: Range<Int>)] = []
        fileprivate var names: [Digest] = []
    }

    /// A multiple of a database's chunk size, so that the chunker copies nothing between its pieces.
    private static let pieceSize: Int = 1 << 20

    package let canRetract: Bool = true
    private let plan: BackupPlan
    private let index: ChunkIndex
    /// Whether the store may hold files that Holdall 1.0 cut.
    private let hasEvenChunks: Bool
    private let unchanged: UnchangedFiles
    private let claimedChunks: Locked<DigestTable> = Locked(DigestTable())
    private let newIndex: IndexWriter
    private let contentPacks: PackWriter
    private let listingPacks: PackWriter
    /// The encoded entries of the listing's current chunk.
    private var records: [UInt8] = []
    /// False if the files are about to be replaced. Their inodes and change times would then only fill the store.
    private var recordsStamps: Bool = true
    private var recordCount: Int = 0
    private var listingChunks: [Digest] = []
    private var hardLinkedContents: [BytePath: ChunkTree] = [:]

    /// Writes a snapshot.
    ///
    /// - Parameters:
    ///   - plan: What to back up.
    ///   - path: The store, which is made if the folder is absent or empty.
    ///   - rescans: Whether to read every file, even one that looks unchanged.
    ///   - tracker: Receives the progress, and can cancel the backup.
    package static func write(
        _ plan: BackupPlan, to path: BytePath, rescans: Bool, tracker: ProgressTracker
    ) throws -> BackupReport {
        let store = try Store(at: path, for: .add, tracker: tracker)
        try store.prepareForWriting()
        let series = plan.manifest.series(from: plan.origin)
        let last = try SnapshotList(of: store).lastWritten(from: plan.origin, preferring: series)
        var stored = try Self.store(plan, in: store, evidence: .snapshot(rescans ? nil : last), tracker: tracker)
        stored.report.snapshotID = try store.add(snapshot: stored.content.encoded).description
        return stored.report
    }

    /// Makes all that a snapshot needs durable, and returns the snapshot without adding it.
    static func store(
        _ plan: BackupPlan, in store: Store, evidence: UnchangedFiles.Evidence, tracker: ProgressTracker
    ) throws -> (content: Snapshot.Content, report: BackupReport) {
        var index = try ChunkIndex(of: store, keepsWrongSizedPacks: false)
        let adopted = try index.adoptUnindexedPacks(in: store, tracker: tracker)
        let unchanged = try UnchangedFiles(
            by: evidence, listing: plan.source.listing, reader: ChunkReader(store, index: index))
        Host.releaseFreeMemory()

        let writer = SnapshotWriter(plan, store: store, index: index, unchanged: unchanged)
        if case .comparison = evidence { writer.recordsStamps = false }
        for pack in adopted { try writer.newIndex.add(index.record(of: pack)) }
        let began = Timestamp.now
        try writer.record(plan.source.listing.root, content: nil)
        let manifest = try plan.read(into: writer, tracker: tracker)
        tracker.begin("Syncing")
        let (listing, storedBytes) = try writer.finish(in: store)
        try tracker.checkCancellation()

        let content = Snapshot.Content(manifest: manifest, origin: plan.origin, began: began, listing: listing)
        // The snapshot's file is stored twice, since it has a spare.
        let report = BackupReport(
            fileTotals: manifest.fileTotals, storedBytes: storedBytes + 2 * content.encoded.count,
            problems: manifest.problems)
        return (content, report)
    }

    private init(_ plan: BackupPlan, store: Store, index: ChunkIndex, unchanged: UnchangedFiles) {
        self.plan = plan
        self.index = index
        hasEvenChunks = index.hasChunk(ofSize: Chunker.evenChunkSize)
        self.unchanged = unchanged
        newIndex = IndexWriter(store)
        contentPacks = PackWriter(store, kind: .content, level: plan.options.level, index: newIndex)
        listingPacks = PackWriter(store, kind: .listing, level: plan.options.level, index: newIndex)
    }

    package func holdsContent(of entry: Entry) -> Bool { unchanged.holds(entry) }

    package func pack(_ items: [ReadItem]) -> Packed {
        var packed = Packed()
        var run = Chunker.Run()
        for item in items {
            let start = run.chunkCount
            guard case .bytes(let bytes) = item.content else {
                packed.items.append((item, start..<start))
                continue
            }
            var chunker = makeChunker(for: item.entry)
            run.append(chunker.cut(bytes, isLast: true))
            packed.items.append((ReadItem(entry: item.entry, content: .bytes([])), start..<run.chunkCount))
        }
        packed.names = hash(run, collectingNewIn: &packed.new)
        packed.new.sealIfWorthwhile(level: plan.options.level)
        return packed
    }

    package func commit(_ packed: Packed) throws {
        try contentPacks.add(packed.new)
        for (item, chunks) in packed.items {
            switch item.content {
            case .none: try record(item.entry, content: nil)
            case .bytes:
                try record(item.entry, content: ChunkTree(Array(packed.names[chunks]), store: storeListingChunk))
            case .sameAs(let first): try record(item.entry, content: hardLinkedContents[first])
            case .alreadyHeld: try record(item.entry, content: unchanged.content(of: item.entry))
            }
        }
    }

    package func stream(_ file: LargeFile, through pipeline: Pipeline) throws {
        let entry = file.entry
        var chunker = makeChunker(for: entry)
        var chunks: [Digest] = []
        var bytesRead = 0
        while let piece = try file.next(Self.pieceSize) {
            bytesRead += piece.count
            let run = chunker.cut(piece, isLast: bytesRead == entry.size)
            try pipeline.submit { [self] in
                var new = NewChunks()
                let names = hash(run, collectingNewIn: &new)
                new.sealIfWorthwhile(level: plan.options.level)
                return (names, new)
            } then: { [self] (names: [Digest], new: NewChunks) in
                chunks += names
                // The chunks are written even if the file is taken back, since other files may already count on them.
                try contentPacks.add(new)
            }
        }
        guard try file.isKept() else { return }
        pipeline.then { [self] in
            try record(entry, content: ChunkTree(chunks, store: storeListingChunk))
        }
    }

    private func makeChunker(for entry: Entry) -> Chunker {
        guard hasEvenChunks else { return Chunker(for: entry, in: plan.source.listing) }
        return Chunker(for: entry, in: plan.source.listing, isStored: hasChunk)
    }

    private func hasChunk(_ digest: Digest) -> Bool { index.chunk(digest) != nil }

    /// Returns the names of a run's chunks, and adds those that the store lacks to `new`.
    private func hash(_ run: Chunker.Run, collectingNewIn new: inout NewChunks) -> [Digest] {
        run.mapChunks { chunk, digest in
            if claim(digest) { new.add(chunk, digest: digest, level: plan.options.level) }
            return digest
        }
    }

    /// Returns true to the one caller that must store this chunk.
    private func claim(_ digest: Digest) -> Bool {
        !hasChunk(digest) && claimedChunks.withLock { $0.insert(digest) }
    }

    /// Appends an entry to the snapshot's listing.
    private func record(_ entry: Entry, content: ChunkTree?) throws {
        records.append(entry: entry)
        if let content {
            // A stored source's locators are no inodes, and would only keep equal listings from being shared.
            let changeStamp = recordsStamps ? entry.changeStamp : 0
            records.append(signedVarint: changeStamp == 0 ? 0 : entry.locator)
            records.append(signedVarint: changeStamp)
            content.encode(into: &records)
            if entry.linkGroup != 0 { hardLinkedContents[entry.path] = content }
        }
        recordCount += 1
        let bits = Digest(of: entry.path.bytes).leadingBits
        if ChunkTree.endsChunk(after: bits, itemCount: recordCount) || records.count >= OpenBlock.fullSize {
            try endListingChunk()
        }
    }

    private func endListingChunk() throws {
        if !records.isEmpty { listingChunks.append(try storeListingChunk(records)) }
        records.removeAll(keepingCapacity: true)
        recordCount = 0
    }

    private func storeListingChunk(_ bytes: [UInt8]) throws -> Digest {
        let digest = Digest(of: bytes)
        if claim(digest) { try bytes.withUnsafeBytes { try listingPacks.add($0, digest: digest) } }
        return digest
    }

    /// Makes all that the snapshot will need durable: packs, then the index.
    private func finish(in store: Store) throws -> (listing: ChunkTree, storedBytes: Int) {
        try endListingChunk()
        let listing = try ChunkTree(listingChunks, store: storeListingChunk)
        try contentPacks.finish()
        try listingPacks.finish()
        guard newIndex.size > 0 else {
            // The index that this snapshot counts on may be from a backup that was killed before it synced the folder.
            try store.folder(.index).sync()
            return (listing, 0)
        }
        try newIndex.publish()
        return (listing, contentPacks.writtenBytes + listingPacks.writtenBytes + newIndex.size)
    }
}
