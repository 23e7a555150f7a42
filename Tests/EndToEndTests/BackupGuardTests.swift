import TestSupport
import Testing

@Suite struct BackupGuardTests {
    let scratch = try! Scratch()

    init() throws {
        try scratch.write(
            ["Documents/a.txt": "aa", "Documents/logs/b.log": "bbb", "Library/Caches/c": "cccc", "root": "r"],
            under: "app")
    }

    private func files(in archive: String) throws -> [String] {
        try scratch.holdall("ls", archive, "--json").succeeded().jsonLines.filter { $0["type"] == "file" }
            .map { $0["path"].text }
    }

    @Test func theReportSaysWhatWasTakenAndLeftOut() throws {
        try scratch.shell("mkfifo app/Documents/pipe")
        let report = try scratch.holdall("backup", "app", "-o", "a.tgz", "--json").succeeded().json
        #expect(report["files"] == 2 && report["bytes"] == 5 && report["problems"] == [])
        #expect(try report["storedBytes"].integer == scratch.bytes("a.tgz").count)
        #expect(report["leftOut"] == ["caches": ["files": 1, "bytes": 4], "outside": ["files": 1, "bytes": 1]])
        #expect(try scratch.holdall("verify", "a.tgz", "--json").json == ["files": 2, "bytes": 5, "problems": []])
        #expect(try scratch.shell("ls -l a.tgz").output.hasPrefix("-rw-------"))
        let streamed = try scratch.holdall("backup", "app", "-o", "-")
        #expect(streamed.bytes.starts(with: [0x1F, 0x8B]))
        #expect(["Library/Caches", "a pipe", "lost its flags"].allSatisfy { streamed.ended(0, saying: $0) })
    }

    @Test func anExistingFileNeedsReplace() throws {
        try scratch.write(["a.tgz": "precious"])
        #expect(try scratch.holdall("backup", "app", "-o", "a.tgz").ended(2, saying: "--replace"))
        #expect(try scratch.holdall("backup", "gone", "-o", "a.tgz", "--replace").status == 2)
        #expect(try scratch.text("a.tgz") == "precious")
        try scratch.shell(
            "holdall backup app -o a.tgz --replace; holdall backup a.tgz -o a.tgz --replace --omit '**/*.log'")
        #expect(try files(in: "a.tgz") == ["Documents/a.txt"])
    }

    @Test(arguments: ["app", "new/", "gone/a.tgz", "app/root/a.tgz"])
    func aPlaceThatCannotTakeAFileIsNamed(place: String) throws {
        let outcome = try scratch.holdall("backup", "app", "-o", place, "--replace")
        #expect(try outcome.ended(2, saying: String(place.prefix(3))) && scratch.names() == ["app"], "\(outcome)")
    }

    @Test func aLinkOrNamedPipeAtTheDestinationStaysWhatItIs() throws {
        try scratch.shell(
            """
            echo old >real; ln -s real link; holdall backup app -o link --replace; [ -L link ]
            mkfifo pipe; cat pipe >piped & holdall backup app -o pipe; wait; [ -p pipe ]
            holdall backup app -o /dev/stdout | cat >standard
            """)
        for archive in ["real", "piped", "standard"] { #expect(try files(in: archive).count == 2) }
    }

    @Test func whatIsNoContainerNeedsAll() throws {
        #expect(try scratch.holdall("backup", "app/Documents", "-o", "a.tgz").ended(2, saying: "--all"))
        try scratch.holdall("backup", "app/Documents", "-o", "a.tgz", "--all").succeeded()
        #expect(try files(in: "a.tgz") == ["a.txt", "logs/b.log"])
        try scratch.shell("mkdir empty; holdall backup empty --all -o e.tgz; holdall restore e.tgz out")
        #expect(try files(in: "e.tgz") == [])
    }

    @Test(arguments: ["-o app/Documents/self --replace", "-o - >app/Documents/self"])
    func aBackupInsideItsSourceDoesNotSwallowItself(destination: String) throws {
        try scratch.shell("holdall backup app \(destination); holdall backup app \(destination)")
        #expect(try files(in: "app/Documents/self") == ["Documents/a.txt", "Documents/logs/b.log"])
    }

    @Test func omitTakesFoldersWholeAndWarnsOfATypo() throws {
        let outcome = try scratch.typed(
            "holdall backup app --all -o a.tgz --omit Documents/logs --omit 'r*' --omit x --json")
        #expect(try outcome.ended(0, saying: "x matches nothing") && outcome.json["omitted"]["files"] == 2)
        #expect(try files(in: "a.tgz") == ["Documents/a.txt", "Library/Caches/c"])
    }

    @Test func aDryRunListsAndWritesNothing() throws {
        let outcome = try scratch.holdall("backup", "app", "-o", "a.tgz", "--dry-run").succeeded()
        #expect(
            try outcome.lines.starts(with: ["Documents/a.txt", "Documents/logs/b.log"]) && scratch.names() == ["app"])
    }
}
