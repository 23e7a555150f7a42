import CHoldallZlib
import HoldallSystem

/// zlib's decompressor. Every compressed byte that Holdall reads goes through it.
final class Inflater {
    enum Framing: Int32 {
        case raw = -15
        case gzip = 31
    }

    struct Step {
        let consumed: Int
        let produced: Int
        let isAtEnd: Bool
    }

    /// On the heap, since zlib keeps a pointer back to it.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)

    init(_ framing: Framing) throws {
        stream.initialize(to: z_stream())
        guard inflateInit2_(stream, framing.rawValue, zlibVersion(), Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
            throw FormatError("there is no memory to decompress it", code: .system)
        }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    /// `isAll` says that no further step follows, which spares zlib a copy of its window.
    func step(_ input: UnsafeRawBufferPointer, into output: UnsafeMutableRawBufferPointer, isAll: Bool = false) throws
        -> Step
    {
        stream.pointee.attach(input, to: output)
        let (offered, room): (UInt32, UInt32) = (stream.pointee.avail_in, stream.pointee.avail_out)
        let status: Int32 = inflate(stream, isAll ? Z_FINISH : Z_NO_FLUSH)
        guard status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR else {
            let detail: String = stream.pointee.msg.map { " (\(String(cString: $0)))" } ?? ""
            throw FormatError("compressed data is damaged" + detail)
        }
        return Step(
            consumed: Int(offered - stream.pointee.avail_in), produced: Int(room - stream.pointee.avail_out),
            isAtEnd: status == Z_STREAM_END)
    }

    func reset() { inflateReset(stream) }
}

/// Decompresses as it is read.
package final class InflatingStream: ByteStream {
    package static let gzipMagic: [UInt8] = [0x1F, 0x8B]

    private let input: any ByteStream
    private let framing: Inflater.Framing
    private let inflater: Inflater
    private var pending: ArraySlice<UInt8> = []
    private var isAtEnd: Bool = false

    /// Any number of gzip members, with their checksums checked; or, unless `isGzip`, one raw stream.
    package init(_ input: any ByteStream, isGzip: Bool) throws {
        self.input = input
        framing = isGzip ? .gzip : .raw
        inflater = try Inflater(framing)
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        var filled: Int = 0
        while filled < buffer.count, !isAtEnd {
            try refill()
            let room: UnsafeMutableRawBufferPointer = UnsafeMutableRawBufferPointer(rebasing: buffer[filled...])
            let step: Inflater.Step = try pending.withUnsafeBytes { try inflater.step($0, into: room) }
            pending.removeFirst(step.consumed)
            filled += step.produced
            if step.isAtEnd {
                try refill()
                // Zeros after the last member are the padding of a tape block.
                isAtEnd = framing == .raw || (pending.first ?? 0) == 0
                inflater.reset()
            } else if step.consumed == 0, step.produced == 0 {
                throw FormatError.cutShort
            }
        }
        return filled
    }

    private func refill() throws {
        if pending.isEmpty { pending = try input.read(upTo: 1 << 16)[...] }
    }
}
