import TestSupport
import Testing

/// Races and odd file systems, brought about at an exact call by strace.
@Suite(.enabled(if: Project.has("strace"))) struct ProvokedConditionsTests {
    static let routes = HarshConditionsTests.routes

    let scratch = try! Scratch()

    init() throws { try scratch.write(["app/Documents/a": "new", "old/Documents/a": "old"]) }

    /// strace gives the answer that a file system which folds case would.
    @Test(arguments: ["a.tgz", "app"])
    func namesThatCollideAreAnErrorAndNoOverwrite(source: String) throws {
        try scratch.write(["app/Documents/A": "upper"])
        let outcome = try scratch.typed(
            """
            holdall backup app -o a.tgz
            strace -fo log -P Documents/a -e inject=openat2:error=EEXIST:when=\(source == "app" ? 2 : 1) \
                holdall restore \(source) old --replace
            """)
        #expect(outcome.ended(2, saying: "Documents/a: this file system takes it for another name"), "\(outcome)")
        #expect(try scratch.files(in: "old") == ["Documents/a": "old"] && scratch.litter() == [])
    }

    @Test(
        arguments: [("EPERM", 3), ("EMLINK", 3), ("EIO", 2)] as [(String, Int32)])
    func aHardLinkThatIsRefusedBecomesANamedCopy(error: String, status: Int32) throws {
        try scratch.shell("ln app/Documents/a app/Documents/b")
        let outcome = try scratch.typed("strace -fo log -e inject=linkat:error=\(error) holdall restore app out")
        #expect(outcome.ended(status, saying: "Documents/b"), "\(outcome)")
        #expect((try? scratch.text("out/Documents/b")) == (status == 3 ? "new" : nil))
    }

    @Test(arguments: ["AppGroups", "g", "Documents"])
    func aFolderThatCannotBeExaminedMakesABackupPartial(name: String) throws {
        try scratch.write(["app/AppGroups/g/a": "", "app/Library/a": ""])
        let outcome = try scratch.typed("strace -fo log -P \(name) -e inject=%%stat:error=EIO holdall backup app -o a")
        #expect(outcome.ended(3, saying: "\(name): cannot examine it"), "\(outcome)")
    }

    /// The system reports a lost write only once, so the final sync would not tell of it.
    @Test func aSyncThatFailsBesideTheWritingFailsTheRestore() throws {
        try scratch.shell("head -c 45M <(yes) >app/Documents/large")
        let outcome = try scratch.typed(
            "strace -fo log -e trace=fsync,syncfs -e inject=fsync:error=EIO holdall restore app old --replace")
        #expect(try outcome.ended(2, saying: "sync") && !scratch.text("log").contains("syncfs"), "\(outcome)")
        #expect(try scratch.files(in: "old") == ["Documents/a": "old"] && scratch.litter() == [])
    }

    /// strace holds each read long enough for the writer to get in.
    @Test(arguments: routes, [1000, 1_100_000])
    func aFileThatKeepsChangingIsKeptAndNamed(route: (to: String, from: String), size: Int) throws {
        try scratch.writeNoise("app/Documents/busy", size: size)
        let backup = try scratch.typed(
            """
            while ((SECONDS < 60)); do printf x 1<>app/Documents/busy; sleep 0.002; done &
            strace -fo log -P "$PWD/app/Documents/busy" -e inject=pread64:delay_exit=100000 holdall backup app \(route.to)
            status=$?; kill $!; exit $status
            """)
        #expect(backup.ended(3, saying: "Documents/busy: it kept changing"), "\(backup)")
        #expect(try scratch.typed("holdall restore \(route.from) out").ended(3, saying: "Documents/busy"))
        #expect(try scratch.bytes("out/Documents/busy").count == size && scratch.text("out/Documents/a") == "new")
    }

    /// strace ends one read early, as if the file were cut and rewritten. Only a stream cannot take a large file back.
    @Test(arguments: routes, [1000, 2_100_000])
    func aFileThatChangesOnceIsReadAgain(route: (to: String, from: String), size: Int) throws {
        try scratch.writeNoise("app/Documents/Busy", size: size)
        let backup = try scratch.typed(
            """
            strace -fo log -P "$PWD/app/Documents/Busy" -e inject=pread64:retval=0:when=\(size > 1000 ? 2 : 1) \
                holdall backup app \(route.to)
            """)
        let isFinal = size > 1000 && route.to.hasPrefix("-o -")
        #expect(try backup.status == (isFinal ? 3 : 0) && scratch.text("log").contains("INJECTED"), "\(backup)")
        #expect(try scratch.typed("holdall restore \(route.from) out").status == backup.status)
        #expect(try scratch.bytes("out/Documents/Busy") == scratch.bytes("app/Documents/Busy") || isFinal)
        #expect(try scratch.text("out/Documents/a") == "new")
    }

    @Test func aFileThatIsAwayOnlyWhenItsTurnComesIsNamed() throws {
        try scratch.write(["app/Documents/brief": "gone"])
        let away = "strace -fo log -P Documents/brief -e inject=openat2:error=ENOENT holdall backup app -o a.tgz"
        #expect(try scratch.run(["sh", "-c", away]).ended(3, saying: "Documents/brief"))
        #expect(try scratch.holdall("restore", "a.tgz", "out").status == 3)
        #expect(try scratch.files(in: "out") == ["Documents/a": "new"])
    }
}
