import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// Starts a snapshot's large files from the target's versions, so that only the chunks that differ are unpacked.
///
/// A chunk counts if the old file has it in the same place, as it does if a database changed or a log grew. It stays
/// where it is in a clone, and is otherwise copied. Either way, the bytes that were hashed are the bytes that are staged.
struct FilePatcher: Sendable {
    /// One chunk of a file.
    private typealias Part = (range: Range<Int>, chunk: Int)

    /// Neighbouring chunks of a file that one worker compares.
    private struct Stretch: Sendable {
        let file: Int
        let path: BytePath
        let isCloned: Bool
        let parts: ArraySlice<Part>

        var range: Range<Int> {
            parts[parts.startIndex].range.lowerBound..<parts[parts.endIndex - 1].range.upperBound
        }
    }

    /// A smaller file lies in about one block of the store, which has to be unpacked anyway.
    private static let smallestFile: Int = 2 * OpenBlock.fullSize
    private static let stretchSize: Int = 2 << 20

    let source: SnapshotSource
    let trees: ReusedTrees
    let writer: TreeWriter
    let tracker: ProgressTracker

    /// Begins what it can of the files at these positions of the source's listing.
    ///
    /// - Returns: For each file that was begun, whether each of its chunks is in place.
    func begin(_ files: [Int]) throws -> [Int: [Bool]] {
        let stretches = try files.flatMap(begin(file:))
        let results = try Pipeline.map(stretches, jobs: tracker.jobs) { try compare($0) }
        return zip(stretches, results).reduce(into: [:]) { $0[$1.0.file, default: []] += $1.1 }
    }

    /// Stages the file at its full size if it has an old version, and returns what is to be compared.
    private func begin(file: Int) throws -> [Stretch] {
        let wanted = source.listing.entries[file]
        guard wanted.size >= Self.smallestFile, let path = wanted.path.relative(to: trees.prefix),
            let old = trees.oldListing[path], old.kind == .file, old.size >= Self.smallestFile,
            let chunks = try unlessDamaged({ try source.chunks(of: wanted) }), chunks.count > 1
        else { return [] }
        try tracker.checkCancellation()
        let isCloned = try trees.cloner.clone(path, from: trees.old, to: trees.staged, for: wanted) != nil
        if isCloned {
            let clone = try trees.staged.openForWriting(path)
            try clone.resize(to: wanted.size)
            try clone.close()
        } else {
            try writer.begin(wanted)
        }
        var end = 0
        let parts: [Part] = chunks.map { chunk in
            let start = end
            end += source.reader.index.range(of: chunk).count
            return (start..<end, chunk)
        }
        return parts.batches(upTo: Self.stretchSize, weight: \.range.count).map {
            Stretch(file: file, path: path, isCloned: isCloned, parts: $0)
        }
    }

    /// Leaves each part right or all zeros, and returns which are right.
    private func compare(_ stretch: Stretch) throws -> [Bool] {
        let wanted = source.listing.entries[stretch.file]
        let start = stretch.range.lowerBound
        let found: [UInt8]? = try attemptShortcut {
            let file = try (stretch.isCloned ? trees.staged : trees.old).openFile(stretch.path)
            return try [UInt8](filling: stretch.range.count) { try file.read(into: $0, at: start) }
        }
        let ranges = stretch.parts.map { $0.range.lowerBound - start..<$0.range.upperBound - start }
        return try (found ?? []).withUnsafeBytes { found in
            let digests = Digest.each(of: ranges.filter { $0.upperBound <= found.count }, in: found)
            let isRight = zip(0..., stretch.parts).map { position, part in
                position < digests.count && digests[position] == source.reader.index.digest(of: part.chunk)
            }
            let right = Self.joined(zip(ranges, isRight).filter(\.1).map(\.0))
            if stretch.isCloned {
                // Delivery skips runs of zeros, so no old byte may stay where a chunk is still to come.
                let stale = zip(ranges, isRight).filter { range, isRight in
                    !isRight && !(range.upperBound <= found.count && found[bytes: range].isAllZero)
                }
                try erase(Self.joined(stale.map(\.0)), in: stretch)
            } else {
                for range in right {
                    try writer.write(wanted, part: found[bytes: range], at: start + range.lowerBound)
                }
            }
            try tracker.advance(by: right.reduce(0) { $0 + $1.count })
            return isRight
        }
    }

    private func erase(_ ranges: [Range<Int>], in stretch: Stretch) throws {
        guard !ranges.isEmpty else { return }
        let clone = try trees.staged.openForWriting(stretch.path)
        for range in ranges {
            try [UInt8](repeating: 0, count: range.count).withUnsafeBytes {
                try clone.write($0, at: stretch.range.lowerBound + range.lowerBound)
            }
        }
        try clone.close()
    }

    /// Makes one range of those that touch, so that they take one write.
    private static func joined(_ ranges: [Range<Int>]) -> [Range<Int>] {
        ranges.reduce(into: []) { joined, range in
            guard let last = joined.last, last.upperBound == range.lowerBound else { return joined.append(range) }
            joined[joined.count - 1] = last.lowerBound..<range.upperBound
        }
    }
}
