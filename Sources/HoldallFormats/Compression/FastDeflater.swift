/// A greedy DEFLATE compressor, several times as fast as zlib's quickest level and no larger.
///
/// It finds matches; `BlockWriter` encodes them. A match is always confirmed byte by byte, so the hash table
/// affects only the size of the output.
struct FastDeflater: ~Copyable {
    private static let hashBits: UInt32 = 15
    private static let shortestMatch: Int = 4
    private static let longestMatch: Int = 258
    private static let windowSize: Int = 32768
    private static let blockSize: Int = 96 << 10
    /// The bytes at the end that are left as literals, so that no wide load passes the buffer.
    private static let margin: Int = 16

    private let input: UnsafeRawPointer
    private let count: Int
    /// For each hash of four bytes, the low 16 bits of the last two positions that had it.
    private let recent: UnsafeMutablePointer<UInt32>

    /// Appends blocks, none of them final, that end on a byte boundary.
    static func compress(_ bytes: UnsafeRawBufferPointer, into output: inout [UInt8]) {
        guard let start = bytes.baseAddress else { return }
        let matcher: FastDeflater = FastDeflater(input: start, count: bytes.count)
        var writer: BlockWriter = BlockWriter(largestBlock: min(bytes.count, blockSize + longestMatch + margin))
        var position: Int = 0
        while position < bytes.count {
            let block: BlockWriter.Block = writer.startBlock()
            let (end, matchCount): (Int, Int) = matcher.fill(block, from: position)
            writer.write(block, matchCount: matchCount, source: bytes[bytes: position..<end], into: &output)
            position = end
        }
        writer.finish(into: &output)
    }

    private init(input: UnsafeRawPointer, count: Int) {
        (self.input, self.count) = (input, count)
        recent = .allocate(capacity: 1 << Self.hashBits)
        recent.initialize(repeating: 0, count: 1 << Self.hashBits)
    }

    deinit { recent.deallocate() }

    /// Finds the matches of one block and counts its symbols. Returns where the block ends.
    private func fill(_ block: BlockWriter.Block, from start: Int) -> (end: Int, matchCount: Int) {
        let lastSearched: Int = count - Self.margin
        let searchEnd: Int = min(start + Self.blockSize, lastSearched)
        var (position, literalStart, matchCount): (Int, Int, Int) = (start, start, 0)
        while position < searchEnd {
            let word: UInt32 = load(position)
            let candidates: UInt32 = remember(position, word: word)
            let reach: Int = min(position, Self.windowSize)
            let limit: Int = min(Self.longestMatch, lastSearched &+ 8 &- position)
            var distance: Int = Int(UInt16(truncatingIfNeeded: UInt32(truncatingIfNeeded: position) &- candidates))
            var length: Int = matchLength(at: position, word: word, distance: distance, reach: reach, limit: limit)
            if length < 32 {
                let older: Int = Int(
                    UInt16(truncatingIfNeeded: UInt32(truncatingIfNeeded: position) &- (candidates &>> 16)))
                let other: Int = matchLength(at: position, word: word, distance: older, reach: reach, limit: limit)
                if other > length { (length, distance) = (other, older) }
            }
            if length == 0 {
                block.countLiteral(UInt8(truncatingIfNeeded: word))
                position &+= 1
                continue
            }
            block.record(matchCount, literals: position &- literalStart, length: length, distance: distance)
            matchCount &+= 1
            // Positions deep inside a long match are rarely worth finding again.
            let end: Int = position &+ length
            var inside: Int = length > 24 ? end &- 8 : position &+ 1
            while inside < end {
                _ = remember(inside, word: load(inside))
                inside &+= 1
            }
            (position, literalStart) = (end, end)
        }
        guard position >= lastSearched else { return (position, matchCount) }
        for index in position..<count { block.countLiteral(input.load(fromByteOffset: index, as: UInt8.self)) }
        return (count, matchCount)
    }

    @inline(__always)
    private func load<Word: FixedWidthInteger & BitwiseCopyable>(_ position: Int) -> Word {
        Word(littleEndian: (input + position).loadUnaligned(as: Word.self))
    }

    /// Notes the position, and returns the two before it that had the same hash.
    @inline(__always)
    private func remember(_ position: Int, word: UInt32) -> UInt32 {
        let slot: UnsafeMutablePointer<UInt32> =
            recent + Int(truncatingIfNeeded: (word &* 0x9E37_79B1) &>> (32 &- Self.hashBits))
        let before: UInt32 = slot.pointee
        slot.pointee = before &<< 16 | UInt32(truncatingIfNeeded: position) & 0xFFFF
        return before
    }

    /// 0 where the distance is out of reach or fewer than four bytes agree.
    @inline(__always)
    private func matchLength(at position: Int, word: UInt32, distance: Int, reach: Int, limit: Int) -> Int {
        guard UInt(bitPattern: distance &- 1) < UInt(bitPattern: reach), load(position &- distance) == word else {
            return 0
        }
        var length: Int = Self.shortestMatch
        while length < limit {
            let difference: UInt64 = load(position &+ length) ^ load(position &+ length &- distance)
            length &+= difference.trailingZeroBitCount &>> 3
            if difference != 0 { break }
        }
        return min(length, limit)
    }
}
