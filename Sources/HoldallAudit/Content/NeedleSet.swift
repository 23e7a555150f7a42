/// Finds any of many short byte strings in one pass, at a cost that hardly depends on how many there are.
///
/// It looks up the three bytes at every second position in a table. A needle has at least four bytes, and so two
/// neighbouring triples. Wherever the needle is, one of them is looked up.
struct NeedleSet: Sendable {
    struct Needle: Sendable {
        let bytes: [UInt8]
        /// Whether letters match in either case. The needle is then in lowercase.
        var ignoresCase: Bool = false
    }

    /// A triple of a needle, and its offset in that needle.
    private struct Probe {
        let triple: UInt32
        /// The needle's first four bytes with their case folded, which rule out most candidates at once.
        let start: UInt32
        let needle: Int
        let offset: Int
    }

    static let shortestNeedle: Int = 4
    /// Clears the bit in which the two cases of a letter differ, in each of four bytes.
    private static let caseMask: UInt32 = 0xDFDF_DFDF
    private static let hashBits: UInt32 = 14
    /// Letters from common to rare in prose and code. Any other byte counts as rarer than most.
    private static let commonBytes: [UInt8] = Array("\0 etaoinsrlcdhupm/fgbyvw".utf8)

    private let needles: [Needle]
    /// For each hash, the number of a bucket. Bucket 0 is empty.
    private var table: [UInt8] = [UInt8](repeating: 0, count: 1 << hashBits)
    /// The probes of all buckets in one array, since reaching into an array of arrays costs reference counting.
    private let probes: [Probe]
    /// Each bucket's part of `probes`.
    private var bucketRanges: [Range<Int>] = []

    init(_ needles: [Needle]) {
        self.needles = needles
        var buckets = [[Probe]](repeating: [], count: 256)
        for (number, needle) in needles.enumerated() where needle.bytes.count >= Self.shortestNeedle {
            let start = Self.rarestStart(in: needle.bytes)
            let firstWord = needle.bytes.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) } & Self.caseMask
            for offset in start...start + 1 {
                let triple: UInt32 = Self.fold(
                    needle.bytes[offset..<offset + 3].reversed().reduce(0) { $0 << 8 | UInt32($1) })
                let bucket: Int = 1 + Self.slot(of: triple) % 255
                table[Self.slot(of: triple)] = UInt8(bucket)
                buckets[bucket].append(Probe(triple: triple, start: firstWord, needle: number, offset: offset))
            }
        }
        probes = Array(buckets.joined())
        for bucket in buckets {
            let start = bucketRanges.last?.upperBound ?? 0
            bucketRanges.append(start..<start + bucket.count)
        }
    }

    /// A copy with a table of its own.
    var unshared: NeedleSet {
        var copy = self
        copy.table = table.withUnsafeBytes(Array.init)
        return copy
    }

    /// Calls `found` with the number and position of each occurrence.
    func search(_ text: UnsafeRawBufferPointer, found: (_ needle: Int, _ position: Int) -> Void) {
        guard let base = text.baseAddress, text.count >= Self.shortestNeedle else { return }
        table.withUnsafeBufferPointer { table in
            @inline(__always) func triple(at position: Int) -> UInt32 {
                Self.fold(UInt32(littleEndian: base.loadUnaligned(fromByteOffset: position, as: UInt32.self)))
            }
            @inline(__always) func mark(at position: Int) -> UInt8 {
                table[Self.slot(of: triple(at: position))]
            }
            var position = 0
            while position &+ 4 <= text.count {
                // Testing four positions with one branch skips quickly over text without a hit.
                while position &+ 10 <= text.count,
                    mark(at: position) | mark(at: position &+ 2) | mark(at: position &+ 4) | mark(at: position &+ 6)
                        == 0
                {
                    position &+= 8
                }
                let end = min(position &+ 8, text.count &- 3)
                while position < end {
                    if mark(at: position) != 0 { confirm(triple(at: position), at: position, in: text, found) }
                    position &+= 2
                }
            }
            // The last three bytes need their own step, since a four-byte load would overrun the text.
            if position + 3 == text.count {
                let last = UInt32(
                    littleEndian: base.loadUnaligned(fromByteOffset: position - 1, as: UInt32.self))
                confirm(Self.fold(last >> 8), at: position, in: text, found)
            }
        }
    }

    @inline(never)
    private func confirm(
        _ triple: UInt32, at position: Int, in text: UnsafeRawBufferPointer, _ found: (Int, Int) -> Void
    ) {
        for number in bucketRanges[Int(table[Self.slot(of: triple)])] {
            let probe = probes[number]
            let start = position - probe.offset
            guard probe.triple == triple, start >= 0, start + Self.shortestNeedle <= text.count,
                text.loadUnaligned(fromByteOffset: start, as: UInt32.self) & Self.caseMask == probe.start
            else { continue }
            let needle = needles[probe.needle]
            guard start + needle.bytes.count <= text.count else { continue }
            let isThere = needle.bytes.indices.allSatisfy {
                let byte: UInt8 = text[start + $0]
                return (needle.ignoresCase && byte.isUppercase ? byte.foldingCase : byte) == needle.bytes[$0]
            }
            if isThere { found(probe.needle, start) }
        }
    }

    /// The low three bytes, with letters of both cases made alike.
    @inline(__always) private static func fold(_ word: UInt32) -> UInt32 { word & 0x00DF_DFDF }

    @inline(__always) private static func slot(of triple: UInt32) -> Int {
        Int(truncatingIfNeeded: (triple &* 0x9E37_79B1) &>> (32 &- hashBits))
    }

    /// The offset of the four bytes of a needle that are least likely to occur by chance.
    private static func rarestStart(in needle: [UInt8]) -> Int {
        let rarity: [Int] = needle.map {
            commonBytes.firstIndex(of: $0.isUppercase ? $0.foldingCase : $0) ?? commonBytes.count
        }
        func score(_ start: Int) -> Int {
            min(rarity[start..<start + 3].reduce(0, +), rarity[start + 1..<start + 4].reduce(0, +))
        }
        return (0...needle.count - shortestNeedle).max { score($0) < score($1) } ?? 0
    }
}

extension [UInt8] {
    /// ASCII as UTF-16 without its outer zeros, which is the same in both byte orders.
    var asUTF16Needle: [UInt8] { Array(map { [$0] }.joined(separator: [0])) }
}
