import TestSupport
import Testing

@Suite struct DiffTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        let names = ["gone", "edited", "grown", "flagged", "private", "touched", "retyped"].map { "Documents/" + $0 }
        try scratch.write(Dictionary(uniqueKeysWithValues: (names + ["tmp/t"]).map { ($0, "old") }), under: "old")
        try scratch.shell("ln -s gone old/Documents/link; cp -RPp old new")
    }

    @Test func namesTheFirstChangeThatApplies() throws {
        try scratch.shell(
            """
            cd new/Documents; rm gone retyped link; mkdir retyped; ln -s edited link; touch added ../tmp/u
            printf new > edited; echo more >> grown; chmod 600 private edited flagged; touch -t 200101010000 touched
            holdall exclude flagged grown
            """)
        let expected = [
            "added": "added", "gone": "removed", "edited": "content", "grown": "content", "retyped": "content",
            "link": "content", "flagged": "fate", "private": "metadata",
        ].reduce(into: ["tmp/u": "added"]) { $0["Documents/" + $1.key] = $1.value }
        #expect(try scratch.changes("old", "new") == expected)
        #expect(try scratch.changes("old", "new", "--times")["Documents/touched"] == "metadata")
        let backedUp = try scratch.changes("old", "new", "--backed-up")
        #expect(backedUp["tmp/u"] == nil && backedUp["Documents/flagged"] == "removed")
        let text = try scratch.holdall("diff", "old", "new").output
        #expect(text.contains("included → flagged") && text.hasSuffix("9 differences.\n"))
    }

    @Test func aBackupEqualsItsSourceAndItsRestore() throws {
        try scratch.shell("holdall backup old -o a.tar.gz; holdall restore a.tar.gz out")
        for pair in [["old", "a.tar.gz"], ["a.tar.gz", "out"]] {
            #expect(try scratch.changes(pair[0], pair[1], "--times") == [:])
        }
        #expect(try scratch.changes("old", "out") == ["tmp/t": "removed"])
        #expect(try scratch.shell("cat a.tar.gz | holdall diff - new").output.contains("among the backed-up items"))
    }

    @Test func findsOneByteAtTheEndOfALargeFile() throws {
        for (side, last) in ["old": 0, "new": 1] {
            try scratch.write(side + "/Documents/large", [UInt8](repeating: 7, count: 1 << 18 + 1) + [UInt8(last)])
        }
        #expect(try scratch.changes("old", "new") == ["Documents/large": "content"])
    }

    @Test func troubleIsNotADifference() throws {
        #expect(try scratch.holdall("diff", "old", "absent").refused("absent"))
        #expect(try scratch.holdall("diff", "-", "-").status == 64)
    }
}
