import TestSupport
import Testing

/// A restore from a store over large files of which the target has another version.
@Suite(.enabled(if: Project.has("cc", "python3", "setfattr", "strace"))) struct PatchingTests {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.shell(
            """
            holdall init app --id com.example.notes; cp -a app out
            cc -shared -fPIC -o clones.so "$1/Tests/Tools/clones.c"
            """, Project.root)
    }

    /// Restores, and returns how many bytes were written.
    @discardableResult
    private func restore(cloning: Bool) throws -> Int {
        try scratch.shell(
            #"strace -ffo log -e trace=pwrite64 -E LD_PRELOAD="$1" holdall restore store::latest out --replace"#,
            cloning ? scratch.path("clones.so") : "")
        let calls = try scratch.shell("cat log.*; rm log.*").lines.filter { $0.hasPrefix("pwrite64(") }
        return try calls.reduce(0) { try $0 + #require($1.split(separator: " ").last.flatMap { Int($0) }) }
    }

    /// Noise and zeros in turn. With the header of a database, it is cut into pages.
    private func content(_ random: inout SeededRandom) -> [UInt8] {
        var bytes = random.below(2) == 0 ? Array("SQLite format 3\0".utf8) : []
        let size = random.pick([600_000, 1 << 20, 2_500_001])
        while bytes.count < size {
            let count = 1 + random.below(300_000)
            bytes += random.below(3) == 0 ? [UInt8](repeating: 0, count: count) : random.bytes(count)
        }
        return Array(bytes[..<size])
    }

    private func changed(_ original: [UInt8], _ random: inout SeededRandom) -> [UInt8] {
        var bytes = original
        for _ in 0...random.below(3) {
            let start = random.below(bytes.count)
            let range = start..<min(start + random.pick([1, 5_000, 200_000]), bytes.count)
            switch random.below(6) {
            case 0: bytes.insert(contentsOf: random.bytes(range.count), at: start)
            case 1: bytes.removeLast(min(range.count, bytes.count - 1))
            case 2: bytes += random.bytes(range.count)
            case 3: bytes.replaceSubrange(range, with: repeatElement(0, count: range.count))
            default: bytes.replaceSubrange(range, with: random.bytes(range.count))
            }
        }
        return bytes
    }

    @Test(arguments: 0..<3, [false, true]) func everyByteIsRightWhateverChanged(seed: Int, cloning: Bool) throws {
        var random = SeededRandom(seed: seed)
        for name in 0..<5 {
            let bytes = content(&random)
            try scratch.write("app/Documents/\(name)", bytes)
            try scratch.write("out/Documents/\(name)", changed(bytes, &random))
        }
        try scratch.shell(
            """
            ln app/Documents/{0,twin}; setfattr -n user.note -v one app/Documents/1; chmod 400 out/Documents/2
            touch -d @1000000000 {app,out}/Documents/*; holdall backup app --all --store store
            cp -a out/Documents before; cp -al out/Documents linked
            """)
        try restore(cloning: cloning)
        #expect(try scratch.changes("app", "out", "--times") == [:])
        #expect(try scratch.changes("before", "linked") == [:])
    }

    private func makeDatabaseWithOneChangedRow() throws {
        let program = """
            import random, shutil, sqlite3, subprocess
            with sqlite3.connect("app/Documents/db") as db:
                db.execute("CREATE TABLE t (a)")
                db.executemany("INSERT INTO t VALUES (?)", ((random.Random(n).randbytes(900),) for n in range(2000)))
            db.close()
            subprocess.run("holdall backup app --all --store store", shell=True, check=True)
            shutil.copy("app/Documents/db", "out/Documents")
            with sqlite3.connect("out/Documents/db") as db:
                db.execute("UPDATE t SET a = zeroblob(900) WHERE rowid = 100")
            """
        try scratch.run(["python3", "-c", program]).succeeded()
    }

    @Test func aCloneOfADatabaseGetsOnlyTheChangedPages() throws {
        try makeDatabaseWithOneChangedRow()
        // The header's chunk and the row's are each erased and written.
        #expect(try restore(cloning: true) == 4 * 16_384 && scratch.changes("app", "out", "--times") == [:])
    }

    /// Changes a byte of the store's largest pack.
    private func damagePack(at offset: Int) throws {
        try scratch.shell(
            """
            pack=$(ls -S store/packs/* | sed -n 1p); chmod u+w $pack
            printf damaged | dd of=$pack bs=1 seek=\(offset) conv=notrunc 2>/dev/null
            """)
    }

    @Test(arguments: [false, true]) func whatTheTargetHasIsNotUnpacked(cloning: Bool) throws {
        try makeDatabaseWithOneChangedRow()
        try damagePack(at: 1_500_000)
        #expect(try scratch.holdall("restore", "store::latest", "other").refused("Documents/db"))
        try restore(cloning: cloning)
        #expect(try scratch.changes("app", "out", "--times") == [:])
    }

    @Test func damageToAChunkThatIsNeededLeavesTheTargetAsItWas() throws {
        try makeDatabaseWithOneChangedRow()
        try damagePack(at: 1_000)
        try scratch.shell("cp -a out before")
        #expect(try scratch.holdall("restore", "store::latest", "out", "--replace").refused("Documents/db"))
        #expect(try scratch.changes("before", "out", "--times") == [:])
    }
}
