import HoldallSystem

/// Finds the stretches of a buffer that will not compress, from samples. Most of a real container is such data,
/// and a compressor crawls on it. A wrong guess costs only time or size.
enum Compressibility {
    /// A stretch of the buffer that is all random, or all worth compressing.
    struct Run {
        var range: Range<Int>
        let isRandom: Bool
    }

    private static let segmentSize: Int = 32 << 10
    private static let smallestSampledSegment: Int = 4096
    private static let sampleCount: Int = 8
    private static let sampleSize: Int = 64
    /// The sampled 512 bytes hold about 511 equal pairs if they are random, give or take 23. Far fewer also means a
    /// pattern.
    private static let equalPairsOfRandomBytes: ClosedRange<Int> = 390...650

    static func runs(in bytes: UnsafeRawBufferPointer) -> [Run] {
        var runs: [Run] = []
        var start = 0
        while start < bytes.count {
            // The last segment takes in a short remainder.
            let end = bytes.count - start < 2 * segmentSize ? bytes.count : start + segmentSize
            let segment = bytes[bytes: start..<end]
            let isRandom =
                segment.count >= smallestSampledSegment && isEvenlySpread(segment) && !endRepeats(in: segment)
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
            var equalPairs = 0
            for sample in 0..<sampleCount {
                // An odd stride keeps the samples from all landing on the same part of a page.
                let start = sample * ((segment.count - sampleSize) / sampleCount | 1)
                for byte in segment[bytes: start..<start + sampleSize] {
                    equalPairs &+= Int(counts[Int(byte)])
                    counts[Int(byte)] &+= 1
                }
            }
            return equalPairsOfRandomBytes.contains(equalPairs)
        }
    }

    /// Whether the end of the segment also occurs earlier, as it does if a block of random bytes is repeated.
    ///
    /// Of `stride` neighbouring words near the end, one then recurs at a multiple of `stride`.
    private static func endRepeats(in segment: UnsafeRawBufferPointer) -> Bool {
        let stride = 16
        let slots = 1024
        let tail = segment.count - stride - 4
        return withUnsafeTemporaryAllocation(of: UInt32.self, capacity: slots) { probes in
            probes.initialize(repeating: 0)
            for offset in tail..<tail + stride {
                let word: UInt32 = segment.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
                probes[Int(word) & (slots - 1)] = word
            }
            var offset = 0
            while offset < tail {
                let word: UInt32 = segment.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
                if probes[Int(word) & (slots - 1)] == word { return true }
                offset &+= stride
            }
            return false
        }
    }
}
