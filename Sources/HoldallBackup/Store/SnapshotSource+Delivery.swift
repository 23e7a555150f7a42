import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

extension SnapshotSource: BulkSource {
    /// One place where a chunk goes.
    private struct Use: Sendable {
        let chunk: UInt32
        let file: UInt32
        let offset: Int
    }

    /// A worker takes this much of neighbouring blocks at a time, so that two workers are seldom in the same file.
    private static let bytesPerBatch: Int = 2 << 20

    func deliver(_ files: [Int], to sink: any ContentSink, tracker: ProgressTracker) throws {
        try deliver(files, to: sink, begun: [:], tracker: tracker)
    }

    /// Delivers block by block. Each block is expanded once, however scattered the files that it serves have become.
    ///
    /// `begun` has the files that the sink has begun already, and says for each of their chunks whether it is in place.
    func deliver(_ files: [Int], to sink: any ContentSink, begun: [Int: [Bool]], tracker: ProgressTracker) throws {
        let damagedFiles = Locked<Set<Int>>([])
        @Sendable func report(_ file: Int, _ error: FormatError) throws {
            if damagedFiles.withLock({ $0.insert(file).inserted }) { try sink.damaged(listing.entries[file], error) }
        }
        var uses: [Use] = []
        uses.reserveCapacity(files.count)
        var filesInParts: [Int] = []
        for file in files {
            try tracker.checkCancellation()
            let entry = listing.entries[file]
            do {
                let chunks = try chunks(of: entry)
                if chunks.isEmpty {
                    try sink.write(entry, whole: UnsafeRawBufferPointer(start: nil, count: 0))
                } else if chunks.count > 1 {
                    if begun[file] == nil { try sink.begin(entry) }
                    filesInParts.append(file)
                }
                var offset = 0
                let isInPlace = begun[file]
                for (position, chunk) in chunks.enumerated() {
                    if isInPlace?[position] != true {
                        uses.append(Use(chunk: UInt32(chunk), file: UInt32(file), offset: offset))
                    }
                    offset += reader.index.range(of: chunk).count
                }
            } catch let error as FormatError {
                try report(file, error)
            }
        }
        uses.sort { ($0.chunk, $0.file, $0.offset) < ($1.chunk, $1.file, $1.offset) }
        let batches = groupByBlock(uses).batches(upTo: Self.bytesPerBatch, weight: blockSize)
        _ = try Pipeline.map(batches, jobs: tracker.jobs) { batch in
            for blocks in batch.batches(upTo: Digest.batchSize, weight: blockSize) {
                try deliver(Array(blocks.joined()), to: sink, tracker: tracker, report: report)
            }
        }
        for file in filesInParts where !damagedFiles.current.contains(file) { try sink.finish(listing.entries[file]) }
    }

    private func groupByBlock(_ sortedUses: [Use]) -> [ArraySlice<Use>] {
        var groups: [ArraySlice<Use>] = []
        var rest = sortedUses[...]
        while let first = rest.first {
            let end = reader.index.blocks[reader.index.block(of: Int(first.chunk))].chunks.upperBound
            let group = rest.prefix { $0.chunk < end }
            groups.append(group)
            rest.removeFirst(group.count)
        }
        return groups
    }

    private func blockSize(of uses: ArraySlice<Use>) -> Int {
        let index = reader.index
        return index.expandedSize(of: index.blocks[index.block(of: Int(uses[uses.startIndex].chunk))])
    }

    /// Expands a few blocks, and writes their chunks to all their places.
    private func deliver(
        _ uses: [Use], to sink: any ContentSink, tracker: ProgressTracker,
        report: (Int, FormatError) throws -> Void
    ) throws {
        let checked = try CheckedChunks(uses.map { Int($0.chunk) }, from: reader)
        var rest = uses[...]
        while let first = rest.popFirst() {
            let entry = listing.entries[Int(first.file)]
            var size = reader.index.range(of: Int(first.chunk)).count
            let isOnlyChunk = size == entry.size
            do {
                let start = try checked[Int(first.chunk)].get().lowerBound
                // Chunks that follow each other in both the blocks and the file make one write.
                while let next = rest.first, next.file == first.file, next.offset == first.offset + size,
                    case .success(let range) = checked[Int(next.chunk)], range.lowerBound == start + size
                {
                    size += range.count
                    rest.removeFirst()
                }
                try checked.bytes[start..<start + size].withUnsafeBytes { part in
                    if isOnlyChunk {
                        try sink.write(entry, whole: part)
                    } else {
                        try sink.write(entry, part: part, at: first.offset)
                    }
                }
            } catch let error as FormatError {
                try report(Int(first.file), error)
            }
            try tracker.advance(by: size)
        }
    }
}
