import TestSupport
import Testing

@Suite struct ArchiveDamageTests {
    let scratch = try! Scratch()
    let archive: [UInt8]

    /// In the archive: a small file, three megabytes of noise, and two more small files.
    init() throws {
        var random = SeededRandom(seed: 1)
        try scratch.write(["a": "first", "y/z": "last", "z": "very last"], under: "app/Documents")
        try scratch.write("app/Documents/large", random.bytes(3_000_000))
        try scratch.holdall("backup", "app", "-o", "good", "--level", "0").succeeded()
        archive = try scratch.bytes("good")
    }

    private func change(at offset: Int) throws {
        var bytes = archive
        bytes[offset] ^= 0x10
        try scratch.write("bad", bytes)
    }

    @Test(arguments: [true, false])
    func damageIsReportedAndNeverRestored(cuts: Bool) throws {
        var random = SeededRandom(seed: 2)
        let offsets =
            [3, 24, archive.count - 1]
            + (0..<2).flatMap { _ in
                [random.below(2000), random.below(archive.count), archive.count - 1 - random.below(1600)]
            }
        for offset in offsets {
            if cuts { try scratch.write("bad", Array(archive[..<offset])) } else { try change(at: offset) }
            #expect(try scratch.holdall("verify", "bad").status == 1, "\(offset)")
            #expect(try scratch.typed("holdall verify - < <(cat bad)").status == 1, "\(offset)")
            for source in ["bad", "- < <(cat bad)"] {
                try scratch.shell("rm -rf out; mkdir -p out/Documents; echo old >out/Documents/old")
                let outcome = try scratch.typed("holdall restore --replace \(source) out")
                if outcome.status == 0 {
                    try scratch.shell("diff -r app/Documents out/Documents")
                } else {
                    #expect(try outcome.status == 2 && scratch.files(in: "out") == ["Documents/old": "old\n"])
                }
                #expect(try scratch.names() == ["app", "bad", "good", "out"], "\(offset): \(outcome)")
            }
        }
    }

    @Test func verifyNamesTheFileAndTheOthersCanStillBeRead() throws {
        try change(at: 1_500_000)
        let report = try scratch.holdall("verify", "bad", "--json").json
        #expect(report["problems"].elements.map { $0["path"] } == ["Documents/large"] && report["files"] == 4)
        #expect(try scratch.holdall("cat", "bad", "Documents/z").succeeded().output == "very last")
        #expect(try scratch.holdall("cat", "bad", "Documents/large").ended(2, saying: "--salvage"))
        #expect(try scratch.holdall("backup", "bad", "-o", "copy").status == 2 && !scratch.exists("copy"))
        try scratch.holdall("restore", "bad", "out", "--only", "Documents/y").succeeded()
        #expect(try scratch.files(in: "out") == ["Documents/y/z": "last"])
    }

    @Test func bytesAfterTheEndAreDamage() throws {
        try scratch.write("bad", archive + [0])
        #expect(try scratch.holdall("verify", "bad").status == 1)
        #expect(try scratch.typed("cat bad | holdall restore - out").status == 2 && !scratch.exists("out"))
    }

    @Test(arguments: ["bad", "- < <(cat bad)"])
    func salvageStepsOverDamageAndNamesWhatIsLost(source: String) throws {
        try change(at: 1_500_000)
        #expect(try scratch.typed("holdall restore --salvage \(source) out").ended(3, saying: "Documents/large"))
        #expect(try scratch.files(in: "out/Documents") == ["a": "first", "y/z": "last", "z": "very last"])
    }

    @Test func salvageNeedsNoIndex() throws {
        try scratch.write("bad", Array(archive[..<2_000_000]))
        #expect(try scratch.holdall("restore", "bad", "cut").ended(2, saying: "--salvage"))
        #expect(try scratch.holdall("restore", "bad", "cut", "--salvage").ended(3, saying: "Documents/large"))
        #expect(try scratch.files(in: "cut") == ["Documents/a": "first"])
        for offset in [0, archive.count - 1] {
            try change(at: offset)
            #expect(try scratch.holdall("restore", "bad", "out\(offset)", "--salvage").status == 3)
            try scratch.shell("diff -r app/Documents out\(offset)/Documents")
        }
    }

    @Test func salvageTakesNoFileOfANestedArchive() throws {
        try scratch.write(["Documents/inner": "x"], under: "small")
        try scratch.shell("holdall backup small -o small/Documents/a.tgz; holdall backup small --level 0 -o outer")
        var bytes = try scratch.bytes("outer")
        bytes[100] ^= 1
        try scratch.write("bad", bytes)
        #expect(try scratch.holdall("restore", "bad", "out", "--salvage").status == 3)
        #expect(try scratch.files(in: "out") == [:])
    }

    @Test func salvageReplacesNothingAndTakesOnlyAnArchive() throws {
        #expect(try scratch.holdall("restore", "good", "app", "--salvage").ended(2, saying: "not empty"))
        #expect(try scratch.holdall("restore", "good", "app", "--salvage", "--replace").status == 64)
        #expect(try scratch.holdall("restore", "app", "out", "--salvage").ended(2, saying: "not a Holdall archive"))
        try scratch.write(["notes.txt": "no archive at all"])
        #expect(try scratch.holdall("restore", "notes.txt", "out", "--salvage").status == 2 && !scratch.exists("out"))
        try scratch.shell("holdall restore good out --salvage; diff -r app/Documents out/Documents")
    }
}
