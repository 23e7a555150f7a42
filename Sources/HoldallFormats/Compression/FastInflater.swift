import HoldallCoding

/// Expands a DEFLATE stream (RFC 1951) that is wholly in memory and of a known size.
///
/// Unlike zlib, it never has to stop in the middle, and may write a little past the end. That makes it about twice as
/// fast.
struct FastInflater {
    private typealias Entry = DecodingTable.Entry

    /// The two codes of a block.
    private struct Codes: Sendable {
        let symbols: DecodingTable = DecodingTable(meanings: symbolMeanings, firstStepBits: Int(symbolBits))
        let distances: DecodingTable = DecodingTable(meanings: distanceMeanings, firstStepBits: Int(distanceBits))
    }

    /// The room that the output needs after its end: two literals, the longest match, and what a wide copy overshoots.
    static let spareBytes: Int = 2 + 258 + 64
    static let damage: FormatError = FormatError("compressed data is damaged")
    private static let wrongSize: FormatError = FormatError("compressed data is not of the size that it declares")

    private static let symbolBits: UInt64 = 11
    private static let distanceBits: UInt64 = 8
    private static let symbolMeanings: [Entry] = (0..<288).map { symbol in
        let extraBits = max((symbol - 261) / 4, 0)
        return switch symbol {
        case ..<256: .literal(symbol)
        case 256: .endOfBlock
        case ..<261: .number(symbol - 254)
        case ..<285: .number(3 + (4 + (symbol - 261) % 4) << extraBits, extraBits: extraBits)
        case 285: .number(258)
        default: .invalid
        }
    }
    private static let distanceMeanings: [Entry] = (0..<32).map { symbol in
        switch symbol {
        case ..<2: .number(symbol + 1)
        case ..<30: .number(1 + (2 + symbol % 2) << (symbol / 2 - 1), extraBits: symbol / 2 - 1)
        default: .invalid
        }
    }
    private static let fixedCodes: Result<Codes, any Error> = Result {
        let codes = Codes()
        let runs: [(length: Int, count: Int)] = [(8, 144), (9, 112), (7, 24), (8, 8)]
        try codes.symbols.load(lengths: runs.flatMap { repeatElement($0.length, count: $0.count) }[...])
        try codes.distances.load(lengths: ArraySlice(repeating: 5, count: 32))
        return codes
    }

    private var reader: BitReader
    private let start: UnsafeMutableRawPointer
    private let end: UnsafeMutableRawPointer
    private var next: UnsafeMutableRawPointer
    private let stopsWhenFull: Bool

    /// Expands a stream that must fill `input`, and give exactly `spareBytes` fewer bytes than `output` has.
    ///
    /// With `stopsWhenFull` the stream may give more, and the rest of it is not read.
    static func expand(
        _ input: UnsafeRawBufferPointer, into output: UnsafeMutableRawBufferPointer, stopsWhenFull: Bool = false
    ) throws {
        guard let start = output.baseAddress, let first = input.baseAddress else { throw wrongSize }
        var inflater = FastInflater(
            reader: BitReader(input: first, size: input.count), start: start, end: start + output.count - spareBytes,
            next: start, stopsWhenFull: stopsWhenFull)
        try inflater.readBlocks()
    }

    private mutating func readBlocks() throws {
        var ownCodes: Codes?
        var isLast = false
        while !isLast {
            isLast = reader.take(1) == 1
            switch reader.take(2) {
            case 0: try copyStoredBlock()
            case 1: try decodeBlock(Self.fixedCodes.get())
            case 2:
                let codes = ownCodes ?? Codes()
                ownCodes = codes
                try readHeader(into: codes)
                try decodeBlock(codes)
            default: throw Self.damage
            }
            guard reader.bytesRead <= reader.size else { throw Self.wrongSize }
            if stopsWhenFull, next >= end { return }
        }
        guard next == end, reader.bytesRead == reader.size else { throw Self.wrongSize }
    }

    private mutating func copyStoredBlock() throws {
        reader.move(to: reader.bytesRead)
        let declared = reader.take(16)
        guard reader.take(16) == declared ^ 0xFFFF else { throw Self.damage }
        let count = stopsWhenFull ? min(declared, end - next) : declared
        let offset = reader.bytesRead
        guard count <= reader.size - offset, count <= end - next else { throw Self.wrongSize }
        next.copyMemory(from: reader.input + offset, byteCount: count)
        next += count
        reader.move(to: offset + count)
    }

    /// Reads the lengths of a block's code words, which are themselves Huffman-coded, with runs shortened.
    private mutating func readHeader(into codes: Codes) throws {
        let symbolCount = reader.take(5) + 257
        let total = symbolCount + reader.take(5) + 1
        guard symbolCount <= 286, total - symbolCount <= 30 else { throw Self.damage }
        var lengths = [Int](repeating: 0, count: BlockWriter.codeLengthOrder.count)
        for symbol in BlockWriter.codeLengthOrder.prefix(reader.take(4) + 4) { lengths[symbol] = reader.take(3) }
        let code = DecodingTable(meanings: lengths.indices.map { .number($0) }, firstStepBits: 7)
        try code.load(lengths: lengths[...])
        lengths = []
        while lengths.count < total {
            reader.refill()
            let entry = withExtendedLifetime(code) { code.entries[reader.peek(7)] }
            guard !entry.isRare, entry.value != 16 || !lengths.isEmpty else { throw Self.damage }
            switch reader.takeNumber(entry) {
            case 16: lengths += repeatElement(lengths[lengths.count - 1], count: 3 + reader.take(2))
            case 17: lengths += repeatElement(0, count: 3 + reader.take(3))
            case 18: lengths += repeatElement(0, count: 11 + reader.take(7))
            case let length: lengths.append(length)
            }
        }
        guard lengths.count == total else { throw Self.damage }
        try codes.symbols.load(lengths: lengths[..<symbolCount])
        try codes.distances.load(lengths: lengths[symbolCount...])
    }

    @inline(never)
    private mutating func decodeBlock(_ codes: Codes) throws {
        defer { withExtendedLifetime(codes) {} }
        // Copies of the state stay in registers.
        var reader = reader
        var next = next
        let start = start
        let end = end
        let symbols = codes.symbols.entries
        let distances = codes.distances.entries
        reader.refill()
        var entry = symbols[reader.peek(Self.symbolBits)]
        // One refill is enough for a match, or for two short literals and a look at the next word.
        while next <= end {
            if entry.isLiteral {
                reader.takeLiteral(entry, to: &next)
                entry = symbols[reader.peek(Self.symbolBits)]
                if entry.isLiteral {
                    reader.takeLiteral(entry, to: &next)
                    entry = symbols[reader.peek(Self.symbolBits)]
                }
                reader.refill()
                if entry.isLiteral { continue }
            }
            if entry.isRare {
                if entry.needsSecondStep { entry = symbols[entry.value &+ reader.peekRest(after: Self.symbolBits)] }
                if entry.isLiteral { continue }
                if entry.isRare {
                    guard entry.isEndOfBlock, next <= end else { break }
                    reader.skip(entry.bitCount)
                    self.reader = reader
                    self.next = next
                    return
                }
            }
            let length = reader.takeNumber(entry)
            entry = distances[reader.peek(Self.distanceBits)]
            if entry.isRare {
                if entry.needsSecondStep { entry = distances[entry.value &+ reader.peekRest(after: Self.distanceBits)] }
                if entry.isRare { break }
            }
            let distance = reader.takeNumber(entry)
            guard distance <= next - start else { break }
            reader.refill()
            entry = symbols[reader.peek(Self.symbolBits)]
            Self.repeatBytes(length, from: next - distance, to: next)
            next += length
        }
        guard stopsWhenFull, next >= end else { throw next > end ? Self.wrongSize : Self.damage }
        self.reader = reader
        self.next = next
    }

    /// Copies a match 16 bytes at a time. It may overlap its own copy, and then repeats.
    @inline(__always)
    private static func repeatBytes(
        _ count: Int, from origin: UnsafeMutableRawPointer, to place: UnsafeMutableRawPointer
    ) {
        let end = place + count
        var origin = origin
        var place = place
        // Each of these copies doubles the stretch that repeats.
        while place - origin < 16 {
            place.copyMemory(from: origin, byteCount: 16)
            place += place - origin
        }
        repeat {
            place.copyMemory(from: origin, byteCount: 16)
            (place + 16).copyMemory(from: origin + 16, byteCount: 16)
            origin += 32
            place += 32
        } while place < end
    }
}

/// Reads bits from the least significant end. Past the end of the input they are zeros, which `bytesRead` gives away.
private struct BitReader {
    let input: UnsafeRawPointer
    let size: Int
    /// The first byte that is not counted in `count`.
    var position: Int = 0
    var bits: UInt64 = 0
    var count: UInt64 = 0

    /// The bytes of which any bit has been taken.
    var bytesRead: Int { position - Int(count / 8) }

    mutating func move(to offset: Int) {
        position = offset
        bits = 0
        count = 0
    }

    /// Makes at least 56 bits ready.
    @inline(__always)
    mutating func refill() {
        let word =
            position &+ 8 <= size
            ? UInt64(littleEndian: (input + position).loadUnaligned(as: UInt64.self))
            : Self.lastWord(of: input, size: size, at: position)
        bits |= word &<< count
        position &+= Int(truncatingIfNeeded: (63 &- count) &>> 3)
        count |= 56
    }

    @inline(__always)
    func peek(_ width: UInt64) -> Int { Int(truncatingIfNeeded: bits & ((1 &<< width) &- 1)) }

    /// The bits of the longest code word that follow its first `width`.
    @inline(__always)
    func peekRest(after width: UInt64) -> Int { Int(truncatingIfNeeded: (bits & 0x7FFF) &>> width) }

    @inline(__always)
    mutating func skip(_ width: UInt64) {
        bits &>>= width
        count &-= width
    }

    mutating func take(_ width: UInt64) -> Int {
        refill()
        defer { skip(width) }
        return peek(width)
    }

    @inline(__always)
    mutating func takeLiteral(_ entry: DecodingTable.Entry, to place: inout UnsafeMutableRawPointer) {
        place.storeBytes(of: UInt8(truncatingIfNeeded: entry.value), as: UInt8.self)
        place += 1
        skip(entry.bitCount)
    }

    /// Takes the code word of a length or distance, and its extra bits.
    @inline(__always)
    mutating func takeNumber(_ entry: DecodingTable.Entry) -> Int {
        let extra = peek(entry.bitCount) &>> Int(truncatingIfNeeded: entry.wordLength)
        skip(entry.bitCount)
        return entry.value &+ extra
    }

    @inline(never)
    private static func lastWord(of input: UnsafeRawPointer, size: Int, at position: Int) -> UInt64 {
        UnsafeRawBufferPointer(start: input, count: size).dropFirst(position).reversed()
            .reduce(0) { $0 << 8 | UInt64($1) }
    }
}
