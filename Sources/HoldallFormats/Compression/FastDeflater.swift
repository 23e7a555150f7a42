import HoldallSystem

/// A greedy DEFLATE compressor, several times as fast as zlib's quickest level and about as small.
///
/// It finds matches; `BlockWriter` encodes them. A match is always confirmed byte by byte, so the hash table
/// affects only the size of the output.
struct FastDeflater: ~Copyable {
    private static let hashBits: UInt64 = 15
    private static let shortestMatch: Int = 4
    private static let longestMatch: Int = 258
    private static let windowSize: Int = 32768
    private static let blockSize: Int = 96 << 10
    /// The bytes at the end that are not searched, so that no wide load passes the buffer.
    private static let margin: Int = 16

    private let input: UnsafeRawPointer
    private let count: Int
    /// For each hash, the low 16 bits of the last position that had it.
    private let recent: UnsafeMutablePointer<UInt16>

    /// Appends blocks, none of them final, that end on a byte boundary.
    static func compress(_ bytes: UnsafeRawBufferPointer, into output: inout [UInt8]) {
        guard let start = bytes.baseAddress else { return }
        let matcher = FastDeflater(input: start, count: bytes.count)
        var writer = BlockWriter(largestBlock: min(bytes.count, blockSize + longestMatch + margin))
        var position = 0
        while position < bytes.count {
            let block = writer.startBlock()
            let (end, matchCount) = matcher.fill(block, from: position)
            writer.write(block, matchCount: matchCount, source: bytes[bytes: position..<end], into: &output)
            position = end
        }
        writer.finish(into: &output)
    }

    private init(input: UnsafeRawPointer, count: Int) {
        self.input = input
        self.count = count
        recent = .allocate(capacity: 1 << Self.hashBits)
        recent.initialize(repeating: 0, count: 1 << Self.hashBits)
    }

    deinit { recent.deallocate() }

    /// Finds the matches of one block and counts its symbols. Returns where the block ends.
    private func fill(_ block: BlockWriter.Block, from start: Int) -> (end: Int, matchCount: Int) {
        let lastSearched = count - Self.margin
        let searchEnd = min(start + Self.blockSize, lastSearched)
        var position = start
        var literalStart = start
        var matchCount = 0
        while position < searchEnd {
            let word: UInt64 = load(position)
            let distance = remember(position)
            let isInReach = UInt(bitPattern: distance &- 1) < UInt(bitPattern: min(position, Self.windowSize))
            // One test for both reasons to fail spares the processor a branch that it cannot foresee.
            let earlier: UInt64 = load(position &- (isInReach ? distance : 0))
            let difference: UInt64 = (word ^ earlier) | (isInReach ? 0 : 1)
            guard UInt32(truncatingIfNeeded: difference) == 0 else {
                block.countLiteral(UInt8(truncatingIfNeeded: word))
                position &+= 1
                continue
            }
            let length = matchLength(
                at: position, distance: distance, limit: min(Self.longestMatch, lastSearched &+ 4 &- position))
            block.record(matchCount, literals: position &- literalStart, length: length, distance: distance)
            matchCount &+= 1
            // The ends of a match are most worth finding again, and a fixed number of positions needs no branch.
            remember(position &+ 1)
            remember(position &+ 2)
            remember(position &+ 3)
            position &+= length
            remember(position &- 3)
            remember(position &- 2)
            remember(position &- 1)
            literalStart = position
        }
        guard position >= lastSearched else { return (position, matchCount) }
        for index in position..<count { block.countLiteral(input.load(fromByteOffset: index, as: UInt8.self)) }
        return (count, matchCount)
    }

    @inline(__always)
    private func load<Word: FixedWidthInteger & BitwiseCopyable>(_ position: Int) -> Word {
        Word(littleEndian: (input + position).loadUnaligned(as: Word.self))
    }

    /// Notes the position, and returns the distance to the last one that had the same hash.
    ///
    /// The hash is of five bytes. With four, matches that gain little would crowd out the longer ones.
    @inline(__always)
    @discardableResult
    private func remember(_ position: Int) -> Int {
        let hash: UInt64 = (load(position) &* 0xB185_EBCA_8700_0000) &>> (64 &- Self.hashBits)
        let slot: UnsafeMutablePointer<UInt16> = recent + Int(truncatingIfNeeded: hash)
        let distance = UInt16(truncatingIfNeeded: position) &- slot.pointee
        slot.pointee = UInt16(truncatingIfNeeded: position)
        return Int(distance)
    }

    /// The length of a match whose first four bytes are known to agree.
    @inline(__always)
    private func matchLength(at position: Int, distance: Int, limit: Int) -> Int {
        var length = Self.shortestMatch
        while true {
            let difference: UInt64 = load(position &+ length) ^ load(position &+ length &- distance)
            length &+= difference.trailingZeroBitCount &>> 3
            if difference != 0 || length >= limit { return min(length, limit) }
        }
    }
}
