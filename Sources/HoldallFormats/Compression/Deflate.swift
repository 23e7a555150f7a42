import CHoldallZlib
import HoldallCoding
import HoldallSystem

/// Raw DEFLATE (RFC 1951) of a whole buffer.
package enum Deflate {
    /// Level 0 stores, level 1 is `FastDeflater`, and the others also try zlib.
    package static let levels: ClosedRange<Int> = 0...9
    package static let defaultLevel: Int = 1
    /// No stream expands more than this, which bounds the size that a header may declare.
    package static let greatestRatio: Int = 1032

    private static let largestStoredBlock: Int = 65535
    /// A negative size asks zlib for a raw stream.
    private static let rawWindowBits: Int32 = -15
    private static let memoryLevel: Int32 = 9
    /// A last block of fixed codes that holds nothing.
    private static let finalBlock: [UInt8] = [0x03, 0x00]

    /// zlib's settings that are tried from a level on, besides all that the lower levels try.
    ///
    /// No setting is best on all data, so only keeping the smallest result makes each level no larger than the one
    /// below. Every attempt adds its time, so there are just three.
    private static let zlibAttempts: [(fromLevel: Int, setting: Int)] = [(2, 4), (4, 6), (7, 9)]

    /// Appends a complete stream to `output`. Stretches that will not compress are stored without an attempt.
    package static func compress(_ input: UnsafeRawBufferPointer, level: Int, into output: inout [UInt8]) {
        let start = output.count
        let runs = level == 0 ? [] : Compressibility.runs(in: input)
        for run in runs {
            let bytes = input[bytes: run.range]
            if run.isRandom { store(bytes, into: &output) } else { compress(run: bytes, level: level, into: &output) }
        }
        // Each run has a few bytes of its own, so runs that gain next to nothing can take more than storing it all.
        if runs.isEmpty || output.count - start > storedSize(of: input) {
            output.removeLast(output.count - start)
            store(input, into: &output)
        }
        output += finalBlock
    }

    /// Appends the smallest of the forms that the level tries.
    private static func compress(run bytes: UnsafeRawBufferPointer, level: Int, into output: inout [UInt8]) {
        let start = output.count
        FastDeflater.compress(bytes, into: &output)
        for attempt in zlibAttempts where attempt.fromLevel <= level {
            guard let blocks = compressWithZlib(bytes, setting: attempt.setting), blocks.count < output.count - start
            else { continue }
            output.replaceSubrange(start..., with: blocks)
        }
        guard output.count - start > bytes.count else { return }
        output.removeLast(output.count - start)
        store(bytes, into: &output)
    }

    /// Whether `compress` would do more than store the bytes.
    package static func isWorthwhile(_ input: UnsafeRawBufferPointer, level: Int) -> Bool {
        level > 0 && Compressibility.runs(in: input).contains { !$0.isRandom }
    }

    package static func compress(_ input: [UInt8], level: Int = defaultLevel) -> [UInt8] {
        var output: [UInt8] = []
        input.withUnsafeBytes { compress($0, level: level, into: &output) }
        return output
    }

    /// Expands a stream that must fill `input` and give exactly `size` bytes.
    ///
    /// If `limit` is less than that, it returns only so many, and does not check the rest of the stream.
    package static func expand(_ input: UnsafeRawBufferPointer, size: Int, limit: Int = .max) throws -> [UInt8] {
        guard size / greatestRatio <= input.count else { throw FormatError("it declares more data than it can hold") }
        let count = min(size, limit)
        return try [UInt8](filling: count + FastInflater.spareBytes) { output in
            try FastInflater.expand(input, into: output, stopsWhenFull: count < size)
            return count
        }
    }

    private static func storedSize(of bytes: UnsafeRawBufferPointer) -> Int {
        let headerSize = 5
        return bytes.count + (bytes.count + largestStoredBlock - 1) / largestStoredBlock * headerSize
    }

    private static func store(_ bytes: UnsafeRawBufferPointer, into output: inout [UInt8]) {
        output.reserveCapacity(output.count + bytes.count + bytes.count / 8192 + 64)
        for start in stride(from: 0, to: bytes.count, by: largestStoredBlock) {
            let count = min(largestStoredBlock, bytes.count - start)
            output.append(0)
            output.append(littleEndian: count | (count ^ 0xFFFF) << 16, width: 4)
            output.append(contentsOf: bytes[bytes: start..<start + count])
        }
    }

    /// Returns blocks that end on a byte boundary, or nil if they would be longer than the input.
    private static func compressWithZlib(_ bytes: UnsafeRawBufferPointer, setting: Int) -> [UInt8]? {
        var state = z_stream()
        return withUnsafeMutablePointer(to: &state) { stream in
            let size = Int32(MemoryLayout<z_stream>.size)
            let status = deflateInit2_(
                stream, Int32(setting), Z_DEFLATED, rawWindowBits, memoryLevel, Z_DEFAULT_STRATEGY, zlibVersion(), size)
            guard status == Z_OK else { return nil }
            defer { deflateEnd(stream) }
            let blocks = [UInt8](filling: bytes.count) { room in
                stream.pointee.attach(bytes, to: room)
                let isDone =
                    deflate(stream, Z_SYNC_FLUSH) == Z_OK && stream.pointee.avail_in == 0
                    && stream.pointee.avail_out > 0
                return isDone ? room.count - Int(stream.pointee.avail_out) : 0
            }
            return blocks.isEmpty ? nil : blocks
        }
    }
}

extension z_stream {
    /// Points the stream at the buffers for its next call.
    mutating func attach(_ input: UnsafeRawBufferPointer, to output: UnsafeMutableRawBufferPointer) {
        next_in = UnsafeMutableRawPointer(mutating: input.baseAddress)?.assumingMemoryBound(to: UInt8.self)
        avail_in = UInt32(clamping: input.count)
        next_out = output.baseAddress?.assumingMemoryBound(to: UInt8.self)
        avail_out = UInt32(clamping: output.count)
    }
}
