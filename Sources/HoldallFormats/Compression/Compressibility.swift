/// Finds the stretches of a buffer that will not compress, from samples. Most of a real container is such data,
/// and a compressor crawls on it. A wrong guess costs only time or size.
enum Compressibility {
    struct Run {
        var range: Range<Int>
        let isRandom: Bool
    }

    private static let segmentSize: Int = 32 << 10
    private static let sampleCount: Int = 8
    private static let sampleSize: Int = 64
    /// 512 random bytes hold 511 equal pairs on average, give or take 23. Far fewer means a pattern too.
    private static let equalPairsOfRandomBytes: ClosedRange<Int> = 390...650

    static func runs(in bytes: UnsafeRawBufferPointer) -> [Run] {
        var runs: [Run] = []
        var start: Int = 0
        while start < bytes.count {
            // The last segment takes in a short remainder.
            let end: Int = bytes.count - start < 2 * segmentSize ? bytes.count : start + segmentSize
            let segment: UnsafeRawBufferPointer = bytes[bytes: start..<end]
            let isRandom: Bool = segment.count >= 4096 && isEvenlySpread(segment) && !endRepeats(in: segment)
            if let last = runs.last, last.isRandom == isRandom {
                runs[runs.count - 1].range = last.range.lowerBound..<end
            } else {
                runs.append(Run(range: start..<end, isRandom: isRandom))
            }
            start = end
        }
        return runs
    }

    private static func isEvenlySpread(_ segment: UnsafeRawBufferPointer) -> Bool {
        withUnsafeTemporaryAllocation(of: UInt16.self, capacity: 256) { counts in
            counts.initialize(repeating: 0)
            var equalPairs: Int = 0
            for sample in 0..<sampleCount {
                // An odd stride, so that the samples do not all land on the same part of a page.
                let start: Int = sample * ((segment.count - sampleSize) / sampleCount | 1)
                for byte in segment[bytes: start..<start + sampleSize] {
                    equalPairs &+= Int(counts[Int(byte)])
                    counts[Int(byte)] &+= 1
                }
            }
            return equalPairsOfRandomBytes.contains(equalPairs)
        }
    }

    /// Catches a block of random bytes that stands several times. Of `stride` neighbouring words near the end,
    /// one then recurs at a multiple of `stride`.
    private static func endRepeats(in segment: UnsafeRawBufferPointer) -> Bool {
        let (stride, slots): (Int, Int) = (16, 1024)
        let tail: Int = segment.count - stride - 4
        return withUnsafeTemporaryAllocation(of: UInt32.self, capacity: slots) { probes in
            probes.initialize(repeating: 0)
            for offset in tail..<tail + stride {
                let word: UInt32 = segment.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
                probes[Int(word) & (slots - 1)] = word
            }
            var offset: Int = 0
            while offset < tail {
                let word: UInt32 = segment.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
                if probes[Int(word) & (slots - 1)] == word { return true }
                offset &+= stride
            }
            return false
        }
    }
}
