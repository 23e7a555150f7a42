import HoldallSystem
import TestSupport
import Testing

@Suite struct BytePathTests {
    @Test(arguments: [
        ("a/b/c", "a/b", "c"), ("a", "", "a"), ("/a", "/", "a"), ("/", "/", ""), ("a/\u{301}", "a", "\u{301}"),
    ])
    func splitsAtTheLastSlash(path: String, parent: String, name: String) {
        #expect(BytePath(path).parent == BytePath(parent) && BytePath(path).name == BytePath(name))
        #expect(BytePath(parent).appending(BytePath(name)) == BytePath(path))
    }

    @Test(
        arguments: [
            ("a/b", "a", "b"), ("a", "a", ""), ("a", "", "a"), ("/a", "/", "a"), ("ab", "a", nil), ("a", "a/b", nil),
        ] as [(BytePath, BytePath, BytePath?)])
    func containmentGoesByWholeComponents(path: BytePath, ancestor: BytePath, rest: BytePath?) {
        #expect(path.relative(to: ancestor) == rest && path.isWithin(ancestor) == (rest != nil))
    }

    @Test func onlyTidyRelativePathsStayInsideATree() {
        for path in ["a", "a/b", "...", "..a", "a../.b"] { #expect(BytePath(path).staysInsideTree, "\(path)") }
        for path in ["", ".", "..", "/a", "a/", "a//b", "a/./b", "a/..", "../a", "a\0b"] {
            #expect(!BytePath(path).staysInsideTree, "\(path)")
        }
        #expect(BytePath("/./a//../b/.").tidied == "/a/../b" && BytePath("./").tidied == "")
    }

    @Test func bytesAreNeitherMergedNorShownRaw() {
        #expect(Set([BytePath("\u{E9}"), BytePath("e\u{301}")]).count == 2)
        let odd = BytePath(bytes: [0xFF, 0x1B, 0x0A, 0x7F, 0xC2, 0x9B])
        #expect(!odd.isUTF8 && odd.description.utf8.allSatisfy { (0x20..<0x7F).contains($0) })
    }

    @Test func theOrderIsThatOfComponents() {
        var random = SeededRandom(seed: 1)
        let paths = (0..<300).map { _ in
            (0...random.below(3)).map { _ in
                (0...random.below(2)).map { _ in random.pick([1, 0x2E, 0x30, 0xFF] as [UInt8]) }
            }
        }
        let expected = paths.sorted { $0.lexicographicallyPrecedes($1) { $0.lexicographicallyPrecedes($1) } }
        func joined(_ parts: [[UInt8]]) -> BytePath { BytePath(bytes: Array(parts.joined(separator: [0x2F]))) }
        #expect(paths.map(joined).sorted() == expected.map(joined))
    }
}
