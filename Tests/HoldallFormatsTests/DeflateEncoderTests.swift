import HoldallFormats
import HoldallSystem
import TestSupport
import Testing

/// `InflatingStream` is zlib's inflate, and so an independent judge of both the encoder and `Deflate.expand`.
@Suite struct DeflateEncoderTests {
    private func inflateWithZlib(_ packed: [UInt8]) throws -> [UInt8]? {
        try InflatingStream(RangeStream(MemoryBytes(packed)), isGzip: false).readAll(limit: 1 << 20)
    }

    private func expand(_ packed: [UInt8], size: Int) throws -> [UInt8] {
        try packed.withUnsafeBytes { try Deflate.expand($0, size: size) }
    }

    private func expectRoundTrip(_ input: [UInt8], level: Int, _ comment: Comment) throws {
        let packed = Deflate.compress(input, level: level)
        let isSame = try inflateWithZlib(packed) == input && expand(packed, size: input.count) == input
        #expect(isSame && packed.count <= input.count + input.count / 4096 + 16, comment)
    }

    /// Noise, runs, small alphabets, and copies from distances at the edges of DEFLATE's codes.
    private func mixture(_ size: Int, _ random: inout SeededRandom) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < size {
            let count = random.pick([1, 3, 4, 257, 258, 259, 1 + random.below(3000), 1 + random.below(size)])
            switch random.below(4) {
            case 0: bytes += random.bytes(count)
            case 1: bytes += repeatElement(random.pick([0, 0x61, 0xFF]), count: count)
            case 2: bytes += random.bytes(min(count, 5000)).map { $0 & 7 }
            default:
                let distance = random.pick([1, 2, 3, 256, 257, 32767, 32768, 32769, 1 + random.below(40000)])
                bytes += bytes.suffix(distance).prefix(count)
            }
        }
        return Array(bytes[..<size])
    }

    @Test(arguments: [0, 1, 2, 9])
    func zlibInflatesWhatEachLevelWrites(level: Int) throws {
        for seed in 0..<(level == 1 ? 40 : 4) {
            var random = SeededRandom(seed: 100 * level + seed)
            let size = random.pick([random.below(2000), 32768, 65535, 65536, 65537, random.below(200_000)])
            try expectRoundTrip(mixture(size, &random), level: level, "seed \(seed)")
        }
        var random = SeededRandom(seed: level)
        for size in Array(0...40) + Array(255...280) {
            try expectRoundTrip(mixture(size, &random), level: level, "size \(size)")
            try expectRoundTrip([UInt8](repeating: 7, count: size), level: level, "run of \(size)")
        }
    }

    /// Counts that grow like Fibonacci's numbers ask for codes longer than the 15 bits that DEFLATE allows.
    @Test func skewedCountsStillGiveValidCodes() throws {
        var random = SeededRandom(seed: 9)
        var bytes: [UInt8] = []
        var counts = (current: 1, next: 1)
        for symbol in UInt8(0)..<20 {
            bytes += repeatElement(symbol, count: counts.current)
            counts = (counts.next, counts.current + counts.next)
        }
        // Noise between them keeps matches from taking their place.
        try expectRoundTrip(
            bytes.shuffled(using: &random).flatMap { [$0, 128 + UInt8(random.below(128))] }, level: 1, "skewed")
    }

    @Test func eachLevelIsNoLargerThanTheOneBelow() {
        var random = SeededRandom(seed: 3)
        let rows = Array((0..<900).map { "{\"id\": \($0), \"at\": \(random.below(99999))}\n" }.joined().utf8)
        let numbers = (UInt32(0)..<4000).map(\.bigEndian).withUnsafeBytes { Array($0) }
        // The few zeros make the middle a run of its own, which gains less than it costs.
        let nearlyRandom: [UInt8] = random.bytes(65_516) + repeatElement(0, count: 20) + random.bytes(40_000)
        let mixtures = (0..<12).map { _ in mixture(random.below(9000), &random) }
        let kinds: [[UInt8]] = [[], [1], rows, numbers, nearlyRandom, random.bytes(9000).map { $0 & 15 }]
        for input in kinds + mixtures {
            let sizes = Deflate.levels.map { Deflate.compress(input, level: $0).count }
            #expect(sizes == sizes.sorted(by: >), "\(input.count) bytes")
        }
    }

    @Test func aStreamOfAnotherSizeOrWithMoreAfterItIsRefused() throws {
        var random = SeededRandom(seed: 4)
        for level in [0, 1, 9] {
            let packed = Deflate.compress(mixture(300, &random) + repeatElement(0, count: 700), level: level)
            let cuts = packed.indices.suffix(40).map { (Array(packed[..<$0]), 1000) }
            for (stream, size) in [(packed, 0), (packed, 999), (packed, 1001), (packed + [0], 1000)] + cuts {
                #expect(throws: (any Error).self) { try expand(stream, size: size) }
            }
        }
    }

    @Test(arguments: [0, 1, 9]) func aLimitGivesTheStartOfTheStream(level: Int) throws {
        var random = SeededRandom(seed: 6)
        for size in [1, 300, 5000, 70_000, 200_000] {
            let input = mixture(size, &random)
            let packed = Deflate.compress(input, level: level)
            for limit in [0, 1, 65_535, size - 1, size, size + 1] + (0..<8).map({ _ in random.below(size) }) {
                let start = try packed.withUnsafeBytes { try Deflate.expand($0, size: size, limit: limit) }
                let isRight = start[...] == input.prefix(limit)
                #expect(isRight, "\(limit) of \(size) bytes")
            }
        }
    }

    @Test func aChangedStreamIsAcceptedOnlyAsZlibReadsIt() throws {
        var random = SeededRandom(seed: 5)
        for _ in 0..<30 {
            let input = mixture(1 + random.below(1500), &random).map { $0 & 63 }
            let packed = Deflate.compress(input, level: random.pick([1, 9]))
            for _ in 0..<10 {
                var changed = packed
                changed[random.below(changed.count)] ^= 1 << random.below(8)
                let theirs = try? inflateWithZlib(changed)
                guard let ours = try? expand(changed, size: theirs?.count ?? input.count) else { continue }
                #expect(ours == theirs)
            }
        }
    }

    @Test(arguments: 1...9) func textShrinks(level: Int) {
        let text = Array((0..<3000).map { "row \($0) of a table\n" }.joined().utf8)
        #expect(Deflate.compress(text, level: level).count < text.count / 4)
    }
}
