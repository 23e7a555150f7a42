import Foundation
import TestSupport
import Testing

/// Every later version must read this archive. Never make it again: a new format gets a new folder.
@Suite(.enabled(if: Project.has("python3"))) struct FrozenArchiveTests {
    let scratch = try! Scratch()

    init() throws { try scratch.shell(#"cp "$1"/Formats/archive-v1/* ."#, Project.fixtures) }

    @Test(arguments: ["sample.tar.gz", "- < <(cat sample.tar.gz)", "sample.tar.gz --salvage"])
    func itRestoresTheTreeThatItWasMadeFrom(source: String) throws {
        #expect(try scratch.typed("holdall restore \(source) out").ended(3, saying: "Documents/unreadable"))
        let expected = try JSONDecoder().decode([String: String].self, from: Data(scratch.bytes("tree.json")))
        #expect(try scratch.trees(.exact, "out")[0].differences(from: Tree(items: expected)) == [])
    }

    @Test func itIsSoundButPartial() throws {
        #expect(try scratch.holdall("verify", "sample.tar.gz").ended(3, saying: "Documents/unreadable"))
        #expect(
            try scratch.holdall("explain", "sample.tar.gz", "Documents/._lent", "--json").json["reason"] == "flagged")
        try scratch.write(["old/Documents/a": "old"])
        #expect(try scratch.holdall("restore", "sample.tar.gz", "old", "--replace").ended(2, saying: "is partial"))
        try scratch.holdall("restore", "sample.tar.gz", "new", "--only", "Documents/noise", "--json")
        #expect(try scratch.text("old/Documents/a") == "old" && scratch.names(in: "new/Documents") == ["noise"])
        #expect(try scratch.holdall("restore", "sample.tar.gz", "old", "--replace", "--force").status == 3)
    }

    @Test func aReaderWrittenFromTheDocsReadsItAndWhatIsWrittenToday() throws {
        #expect(try scratch.holdall("backup", "sample.tar.gz", "--all", "-o", "today").status == 3)
        for archive in ["sample.tar.gz", "today"] {
            let listed = try scratch.run(["python3", Project.tools + "/read-archive", archive]).succeeded()
            #expect(try listed.output == scratch.text("index.txt"))
        }
    }

    @Test func aNewerVersionIsRefusedRatherThanCalledDamaged() throws {
        try scratch.shell(
            """
            python3 -c 'import zlib
            data = bytearray(open("sample.tar.gz", "rb").read())
            data[32] = 2
            data[16:20] = zlib.crc32(data[20:43]).to_bytes(4, "little")
            open("newer", "wb").write(data)'
            """)
        for line in ["verify newer", "restore newer out --salvage", "restore - out < <(cat newer)"] {
            #expect(try scratch.typed("holdall \(line)").ended(2, saying: "newer Holdall"))
        }
    }
}
