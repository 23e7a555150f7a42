import TestSupport
import Testing

/// A restore over a container that already has most of its files.
@Suite(.enabled(if: Project.has("setfattr", "python3"))) struct SwitchingTests {
    private static let sources = ["a.tgz", "store::latest", "a.tar", "app"]
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        var random = SeededRandom(seed: 1)
        try scratch.write("app/Documents/large", random.bytes(1_200_003))
        try scratch.shell(
            """
            holdall init app --id com.example.notes; cd app/Documents; mkdir deep
            for name in same deep/same content mode time attribute; do echo "the $name" > $name; done
            setfattr -n user.note -v one same attribute; find .. -exec touch -d @1000000000 {} +; cd ../..
            cp -a app out
            """)
    }

    private func make(_ source: String) throws {
        let commands = [
            "a.tgz": "holdall backup app --all -o a.tgz", "store::latest": "holdall backup app --all --store store",
            "a.tar": "tar --xattrs -cf a.tar -C app .", "app": ":",
        ]
        try scratch.shell(commands[source]!)
    }

    private func inodes() throws -> [String: String] {
        let program = "import glob, os\nfor p in glob.glob('out/**', recursive=True): print(p[4:], os.stat(p).st_ino)"
        let rows = try scratch.run(["python3", "-c", program]).succeeded().lines.map { $0.split(separator: " ") }
        return Dictionary(rows.map { (String($0[0]), String($0.last!)) }) { $1 }
    }

    /// A shell function that changes one byte, and keeps the size and the time.
    private let tamper = #"""
        tamper() { printf X | dd of="$1" bs=1 seek=${2:-0} conv=notrunc 2>/dev/null; touch -d @1000000000 "$1"; }
        """#

    @Test(arguments: sources) func writesWhatDiffersHoweverItHides(source: String) throws {
        try make(source)
        try scratch.shell(
            """
            \(tamper); cd out/Documents; tamper content; tamper large 1200002
            chmod 600 mode; touch time; setfattr -n user.note -v two attribute; echo new > new
            """)
        let before = try inodes()
        let report = try scratch.holdall("restore", source, "out", "--replace", "--json").succeeded().json
        let same = try inodes().filter { before[$0.key] == $0.value }.keys.sorted()
        #expect(
            try same == ["Documents/deep/same", "Documents/same"] && scratch.changes("app", "out", "--times") == [:])
        #expect(try report["files"] == 7 && scratch.shell("find out -type f -links +1").output == "")
    }

    @Test func whatTheAppWritesAfterwardsReachesNoOtherTree() throws {
        try scratch.shell("rm -r out; cp -al app out; cp -a app other; ln -f other/Documents/mode out/Documents/mode")
        try scratch.shell("holdall restore app out --replace; echo x | tee out/Documents/{same,mode,large}")
        #expect(try scratch.changes("app", "other") == [:] && scratch.text("app/Documents/same") == "the same\n")
    }

    @Test func aFailedRestoreLeavesTheOldFilesAsTheyWere() throws {
        try make("a.tgz")
        try scratch.shell(
            """
            \(tamper); chmod 600 out/Documents/mode; touch out/Documents/time; rm out/Documents/large
            cp -a out before; tamper a.tgz 600000
            """)
        #expect(try scratch.holdall("restore", "a.tgz", "out", "--replace").refused("Documents/large"))
        #expect(try scratch.changes("before", "out", "--times") == [:])
        #expect(try scratch.shell("find out -type f -links +1").output == "")
    }

    /// Stops the restore at its first call of a kind, changes a linked file, and lets it go on.
    private func restore(tamperingAt call: String) throws -> Outcome {
        try make("a.tgz")
        let script = """
            \(tamper); strace -o log -e inject=\(call):signal=STOP:when=1 holdall restore a.tgz out --replace &
            until grep -qs 'stopped by' log; do sleep .02; done; sleep .02; tamper out/Documents/same
            kill -CONT $(pgrep -P $!); wait $!
            """
        return try scratch.run(["bash", "-c", script])
    }

    @Test(.enabled(if: Project.has("strace"))) func aChangeBeforeTheSwapIsUndone() throws {
        try restore(tamperingAt: "syncfs").succeeded()
        #expect(try scratch.changes("app", "out", "--times") == [:])
        #expect(try scratch.names() == ["a.tgz", "app", "log", "out"])
    }

    @Test(.enabled(if: Project.has("strace"))) func aChangeDuringTheSwapIsNamed() throws {
        #expect(try restore(tamperingAt: "renameat2").ended(3, saying: "Documents/same: it changed"))
    }

    @Test func aDatabaseThatIsOpenKeepsItsWritesInTheOldTree() throws {
        let program = """
            import sqlite3, subprocess
            sqlite3.connect("out/Documents/db").executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (a)").connection.close()
            subprocess.run("holdall backup out --all -o a.tgz; cp -a out saved", shell=True, check=True)
            app = sqlite3.connect("out/Documents/db")
            app.executescript("INSERT INTO t VALUES (1)")
            subprocess.run("holdall restore a.tgz out --replace", shell=True, check=True)
            app.executescript("PRAGMA wal_checkpoint")
            """
        try scratch.run(["python3", "-c", program]).succeeded()
        #expect(try scratch.changes("saved", "out") == [:])
    }

    @Test(.enabled(if: Project.has("cc", "strace")), arguments: ["a.tgz", "app"])
    func aCloneTakesTheWantedMetadata(source: String) throws {
        try make(source)
        try scratch.shell(
            """
            \(tamper); cc -shared -fPIC -o clones.so "$1/Tests/Tools/clones.c"
            (cd out/Documents; tamper content; chmod 400 mode; touch time; setfattr -n user.extra -v 1 attribute)
            strace -fyo log -e trace=pwrite64 -E LD_PRELOAD=$PWD/clones.so holdall restore "$2" out --replace
            """, Project.root, source)
        let written = try scratch.text("log").split(separator: "\n").filter { $0.contains("pwrite64(") }
        #expect(written.count == 1 && written.allSatisfy { $0.contains("Documents/content") }, "\(written)")
        #expect(try scratch.changes("app", "out", "--times") == [:])
    }

    @Test(.enabled(if: Project.has("strace")))
    func afterCtrlCASlowCleanUpIsNamedAndLeftToTheNextRestore() throws {
        try scratch.shell("touch app/Documents/{1..20}; cp -a out before")
        let interrupted = try scratch.typed(
            "strace -fo /dev/null -e inject=syncfs:signal=INT -e inject=unlinkat:delay_enter=400000 "
                + "holdall restore app out --replace")
        let left = try #require(scratch.names().first { $0.hasPrefix(".holdall-tmp-") })
        #expect(interrupted.status == 130 && interrupted.errors.contains("no time to remove \(scratch.path(left))"))
        #expect(try scratch.changes("before", "out", "--times") == [:])
        try scratch.holdall("restore", "app", "out", "--replace").succeeded()
        #expect(!scratch.exists(left))
    }

    @Test(.enabled(if: Project.has("strace"))) func afterCtrlCAtTheSwapTheOldFilesDoNotHoldItUp() throws {
        try scratch.shell("touch out/Documents/{1..40}")
        let interrupted = try scratch.typed(
            "strace -fo /dev/null -e inject=renameat2:signal=INT -e inject=unlinkat:delay_enter=200000 "
                + "holdall restore app out --replace")
        let left = try #require(scratch.names().first { $0.hasPrefix(".holdall-tmp-") })
        #expect(interrupted.errors.contains("no time to remove \(scratch.path(left))"), "\(interrupted)")
        #expect(try scratch.changes("app", "out", "--times") == [:])
        try scratch.holdall("restore", "app", "out", "--replace").succeeded()
        #expect(!scratch.exists(left))
    }
}
