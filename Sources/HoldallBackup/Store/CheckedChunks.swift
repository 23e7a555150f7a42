import HoldallCoding
import HoldallSystem

/// Some chunks of a store, expanded into one buffer and checked against their names together, which is quicker.
struct CheckedChunks {
    /// The chunks' blocks, one after the other. A block may lack what follows its last chunk.
    private(set) var bytes: [UInt8] = []
    private var ranges: [Int: Result<Range<Int>, FormatError>] = [:]

    /// Reads the chunks. They must be in ascending order, so that each block is expanded once, and may repeat.
    init(_ chunks: [Int], from reader: ChunkReader) throws {
        let index = reader.index
        var unchecked: [(chunk: Int, range: Range<Int>)] = []
        var rest = chunks[...]
        while let first = rest.first {
            let block = index.block(of: first)
            let neighbours = rest.prefix { index.block(of: $0) == block }
            rest.removeFirst(neighbours.count)
            let end = index.range(of: neighbours.last ?? first).upperBound
            let start = try catchingDamage { append(try reader.expand(block, limit: end)) }
            for chunk in neighbours where chunk != unchecked.last?.chunk {
                let range = index.range(of: chunk)
                let place = start.map { $0 + range.lowerBound..<$0 + range.upperBound }
                ranges[chunk] = place
                if case .success(let range) = place { unchecked.append((chunk, range)) }
            }
        }
        let digests = bytes.withUnsafeBytes { Digest.each(of: unchecked.map(\.range), in: $0) }
        for (chunk, digest) in zip(unchecked.lazy.map(\.chunk), digests) where digest != index.digest(of: chunk) {
            ranges[chunk] = .failure(reader.damage(inBlock: index.block(of: chunk)))
        }
    }

    /// Where a chunk lies in `bytes`, or what is wrong with it.
    subscript(chunk: Int) -> Result<Range<Int>, FormatError> { ranges[chunk] ?? .failure(ChunkReader.absent) }

    /// Returns where the block starts. The first block is taken over without a copy.
    private mutating func append(_ block: [UInt8]) -> Int {
        let start = bytes.count
        if start == 0 {
            bytes = block
        } else {
            bytes.reserveCapacity(Digest.batchSize)
            bytes += block
        }
        return start
    }
}
