import TestSupport
import Testing

@Suite(.enabled(if: Project.has("python3"))) struct LiveDatabaseTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// 3,000 accounts take 4 MB, so that the database is streamed rather than batched.
    @Test(arguments: ["wal 50", "wal 3000", "delete 50", "delete 3000"], ["file", "pipe", "restore"])
    func everyCopyIsConsistent(_ database: String, _ way: String) throws {
        let driver = Project.fixtures + "/Sources/live-database"
        #expect(try scratch.shell(#""$1" holdall $2 $3 3"#, driver, database, way).lines == ["3"])
    }

    @Test func rowsThatAreOnlyInTheLogAreKeptAndTheOriginalIsNotCheckpointed() throws {
        let program = """
            import os, sqlite3
            database = sqlite3.connect("app/Documents/store")
            database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (a); INSERT INTO t VALUES ('logged')")
            os._exit(0)
            """
        try scratch.shell(#"mkdir -p app/Documents; python3 -c "$1""#, program)
        let before = try scratch.files(in: "app")
        try scratch.shell("holdall backup app -o a.tar.gz; holdall restore a.tar.gz out")
        #expect(try before.count == 3 && scratch.files(in: "app") == before && scratch.files(in: "out") == before)
    }

    @Test func oneThatCannotBeLockedIsCopiedAndNamed() throws {
        let program = """
            import sqlite3, subprocess, sys
            database = sqlite3.connect("app/Documents/store")
            database.executescript("CREATE TABLE t (a); BEGIN EXCLUSIVE")
            sys.exit(subprocess.run(["holdall", "backup", "app", "-o", "a.tar.gz"]).returncode)
            """
        try scratch.makeFolder("app/Documents")
        let outcome = try scratch.run(["python3", "-c", program])
        #expect(outcome.status == 3 && outcome.errors.contains("Documents/store") && outcome.errors.contains("locked"))
        #expect(try scratch.holdall("cat", "a.tar.gz", "Documents/store").bytes == scratch.bytes("app/Documents/store"))
    }
}
