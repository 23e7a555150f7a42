import HoldallCoding
import HoldallFormats
import TestSupport
import Testing

@Suite struct SHA256Tests {
    /// NIST's examples for FIPS 180: a text, how often it is repeated, and the hash.
    static let vectors = [
        ("", 1, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        ("abc", 1, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        (
            "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 1,
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
        ),
        ("a", 1_000_000, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"),
    ]

    @Test(arguments: vectors, [true, false])
    func matchesNIST(vector: (text: String, count: Int, hash: String), portable: Bool) {
        var hasher = SHA256(portable: portable)
        hasher.update(Array(String(repeating: vector.text, count: vector.count).utf8))
        #expect(hasher.finish().description == vector.hash)
    }

    @Test(.enabled(if: Project.has("sha256sum")), arguments: [true, false])
    func matchesSha256sumAtEveryLengthHoweverItIsFed(portable: Bool) throws {
        let scratch = try Scratch()
        var random = SeededRandom(seed: 5)
        let ours = try (0...260).map { length in
            var rest = random.bytes(length)
            try scratch.write(String(length), rest)
            var hasher = SHA256(portable: portable)
            while !rest.isEmpty {
                let count = random.below(rest.count + 1)
                hasher.update(Array(rest[..<count]))
                rest.removeFirst(count)
            }
            return "\(hasher.finish())  \(length)"
        }
        #expect(try scratch.shell("sha256sum {0..260}").lines == ours)
    }

    @Test(arguments: 0..<40) func lanesAgreeWithOneHashAtATime(count: Int) {
        var random = SeededRandom(seed: count)
        let bytes = random.bytes(5_000)
        let ranges = (0..<count * (1 + count % 3)).map { _ in
            let start = random.below(1_000)
            return start..<start + random.pick([0, 55, 56, 63, 64, 119, 120, random.below(130), random.below(4_000)])
        }
        let expected = ranges.map { Digest(of: Array(bytes[$0])) }
        #expect(bytes.withUnsafeBytes { SHA256Lanes.digests(of: ranges, in: $0) } == expected)
        #expect(bytes.withUnsafeBytes { Digest.each(of: ranges, in: $0) } == expected)
    }

    @Test func lanesTakeAnEmptyBuffer() {
        let digests = SHA256Lanes.digests(of: [0..<0, 0..<0, 0..<0], in: UnsafeRawBufferPointer(start: nil, count: 0))
        #expect(digests.map(\.description) == Array(repeating: Self.vectors[0].2, count: 3))
    }
}
