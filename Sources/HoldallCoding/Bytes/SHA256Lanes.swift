import CHoldall
import HoldallSystem

/// Hashes many ranges of a buffer side by side, each in one lane of the processor's vectors.
///
/// That is several times as fast as hashing them one after the other. Against SHA instructions, only the widest vectors
/// win.
package struct SHA256Lanes {
    /// A range that is under way.
    private struct Lane {
        /// The range's position among all.
        let message: Int
        var next: UnsafePointer<UInt8>
        /// The whole blocks from `next` on.
        var blocks: Int
        /// The blocks that follow them in the lane's tail. It is 0 once `next` points there.
        var tailBlocks: Int
    }

    fileprivate static let isQuickest: Bool = !SHA256.hasInstructions || holdall_sha256_lanes_fit_one_vector()
    /// A step takes as long with idle lanes, so the last few ranges are quicker one by one.
    fileprivate static let fewestBusyLanes: Int = SHA256.hasInstructions ? 9 : 3

    private static let laneCount: Int = Int(HOLDALL_SHA256_LANES)
    private static let blockSize: Int = SHA256.blockSize
    /// A tail holds the bytes after a range's last whole block, and the padding.
    private static let tailSize: Int = 2 * blockSize

    private let bytes: UnsafeRawBufferPointer
    private let ranges: [Range<Int>]
    private let tails: UnsafeMutableRawBufferPointer
    /// The first word of every lane's state, then the second of each, and so on.
    private var states: [UInt32] = [UInt32](repeating: 0, count: 8 * laneCount)
    private var lanes: [Lane?] = [Lane?](repeating: nil, count: laneCount)
    private var inputs: [UnsafePointer<UInt8>?] = [UnsafePointer<UInt8>?](repeating: nil, count: laneCount)
    private var finalStates: [SIMD8<UInt32>]

    /// Returns the hash of each range.
    package static func digests(of ranges: [Range<Int>], in bytes: UnsafeRawBufferPointer) -> [Digest] {
        withUnsafeTemporaryAllocation(byteCount: laneCount * tailSize, alignment: 16) { tails in
            var hasher = SHA256Lanes(
                bytes: bytes, ranges: ranges, tails: tails, finalStates: Array(repeating: .zero, count: ranges.count))
            hasher.run()
            return hasher.finalStates.map(SHA256.digest(ofFinalState:))
        }
    }

    private mutating func run() {
        // With the longest first, the lanes run out at about the same time.
        var waiting = ranges.indices.sorted { [ranges] in ranges[$0].count < ranges[$1].count }
        while true {
            var busyCount = 0
            var shortest: Lane?
            for position in lanes.indices {
                if lanes[position] == nil, let message = waiting.popLast() { start(message, at: position) }
                guard let lane = lanes[position] else { continue }
                busyCount += 1
                if lane.blocks < shortest?.blocks ?? .max { shortest = lane }
            }
            guard let shortest, busyCount >= Self.fewestBusyLanes else { break }
            advance(until: shortest)
        }
        for position in lanes.indices { finishAlone(at: position) }
    }

    private mutating func start(_ message: Int, at position: Int) {
        let content = bytes[bytes: ranges[message]]
        let (blocks, rest) = content.count.quotientAndRemainder(dividingBy: Self.blockSize)
        let tailBlocks = rest + 1 + 8 > Self.blockSize ? 2 : 1
        let tail = UnsafeMutableRawBufferPointer(rebasing: tails[(position * Self.tailSize)...].prefix(Self.tailSize))
        tail.initializeMemory(as: UInt8.self, repeating: 0)
        tail.copyMemory(from: content[bytes: content.count - rest..<content.count])
        tail[rest] = 0x80
        let bitCount = UInt64(content.count) &* 8
        tail.storeBytes(of: bitCount.bigEndian, toByteOffset: tailBlocks * Self.blockSize - 8, as: UInt64.self)
        for word in 0..<8 { states[word * Self.laneCount + position] = SHA256.initialState[word] }
        lanes[position] =
            if blocks > 0, let first = content.baseAddress?.assumingMemoryBound(to: UInt8.self) {
                Lane(message: message, next: first, blocks: blocks, tailBlocks: tailBlocks)
            } else {
                Lane(message: message, next: self.tail(at: position), blocks: tailBlocks, tailBlocks: 0)
            }
    }

    /// Moves all lanes on by the blocks that `shortest` has left.
    private mutating func advance(until shortest: Lane) {
        // An idle lane needs something to read too.
        for position in lanes.indices { inputs[position] = lanes[position]?.next ?? shortest.next }
        holdall_sha256_lanes(&states, inputs, shortest.blocks, SHA256.roundConstants)
        for position in lanes.indices {
            guard var lane = lanes[position] else { continue }
            lane.next += shortest.blocks * Self.blockSize
            lane.blocks -= shortest.blocks
            if lane.blocks == 0 {
                lane = Lane(message: lane.message, next: tail(at: position), blocks: lane.tailBlocks, tailBlocks: 0)
            }
            if lane.blocks == 0 { finalStates[lane.message] = state(at: position) }
            lanes[position] = lane.blocks == 0 ? nil : lane
        }
    }

    private mutating func finishAlone(at position: Int) {
        guard let lane = lanes[position] else { return }
        var state = state(at: position)
        for (start, blocks) in [(lane.next, lane.blocks), (tail(at: position), lane.tailBlocks)] {
            let input = UnsafeRawBufferPointer(start: start, count: blocks * Self.blockSize)
            SHA256.fold(input, into: &state, usingInstructions: SHA256.hasInstructions)
        }
        finalStates[lane.message] = state
    }

    private func tail(at position: Int) -> UnsafePointer<UInt8> {
        UnsafeRawPointer(tails.baseAddress! + position * Self.tailSize).assumingMemoryBound(to: UInt8.self)
    }

    private func state(at position: Int) -> SIMD8<UInt32> {
        var state: SIMD8<UInt32> = .zero
        for word in 0..<8 { state[word] = states[word * Self.laneCount + position] }
        return state
    }
}

extension Digest {
    /// How many bytes are worth passing to `each` at once. Lanes need many ranges. SHA instructions do better with
    /// few, which are still in the processor's cache.
    package static let batchSize: Int = SHA256Lanes.isQuickest ? 2 << 20 : 256 << 10

    /// Hashes each of the ranges, in the quickest way that the processor has.
    package static func each(of ranges: [Range<Int>], in bytes: UnsafeRawBufferPointer) -> [Digest] {
        guard SHA256Lanes.isQuickest, ranges.count >= SHA256Lanes.fewestBusyLanes else {
            return ranges.map { Digest(of: bytes[bytes: $0]) }
        }
        return SHA256Lanes.digests(of: ranges, in: bytes)
    }
}
