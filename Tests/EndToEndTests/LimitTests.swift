import TestSupport
import Testing

/// Small inputs that ask for much, each read with 1 GB of address space where the system can set such a cap.
@Suite(.enabled(if: Project.has("python3"))) struct LimitTests {
    private static let prelude = """
        import gzip, struct, tarfile, zipfile
        def header(name, type=b"0", size=0, **pax):
            info = tarfile.TarInfo(name)
            info.type, info.size, info.pax_headers = type, size, pax
            return info.tobuf(tarfile.PAX_FORMAT if size < 1 << 33 else tarfile.GNU_FORMAT)
        def tar(*parts, times=1):
            out.write(gzip.compress(b"".join(parts)) * times + gzip.compress(bytes(1024)))
        def zip_end(count, size):
            out.write(b"PK\\3\\4")
            out.seek(size)
            out.write(struct.pack("<4sQ12xQQQQ", b"PK\\6\\6", 44, count, count, size, 0))
            out.write(struct.pack("<4s4xQI", b"PK\\6\\7", size, 1) + b"PK\\5\\6" + bytes(18))
        out = open("input", "wb")

        """
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func run(_ arguments: String, on making: String) throws -> Outcome {
        try scratch.run(["python3", "-c", Self.prelude + making + "\nout.close()"]).succeeded()
        return try scratch.run(["bash", "-c", "ulimit -v 1000000 2>/dev/null; exec holdall \(arguments)"])
    }

    @Test(arguments: [
        (#"tar(header("a" * 40000))"#, "32,768 bytes"), (#"tar(header("a/" * 5000))"#, "4,096 deep"),
        (#"tar(header("a", b"2", linkpath="a" * 40000))"#, "32,768 bytes"),
        (#"tar(header("x", b"x", 1 << 40))"#, "limit"), (#"tar(header("a", size=1 << 50))"#, "ends inside a"),
        (#"tar(header("x", b"x", 30 << 20), b"6 a=b\n" * (5 << 20), header("a"))"#, "limit"),
        (#"tar(header("a", **{"SCHILY.xattr.a": "x" * (17 << 20)}))"#, "limit"),
        (#"tar(header("a", **{"SCHILY.xattr.a": "x" * (15 << 20)}), times=8)"#, "limit"),
        (#"tar(*[header(f"{n}/" + "folders/" * 4000) for n in range(100)])"#, "limit"),
        ("zip_end(20_000_001, 1 << 30)", "20,000,000 items"), ("zip_end(1 << 60, 1 << 20)", "damaged"),
        ("zip_end(1, 1 << 32)", "damaged"),
    ])
    func anArchivePastALimitIsRefused(_ making: String, _ cause: String) throws {
        let outcome = try run("ls input", on: making)
        #expect(outcome.refused("input", cause), "\(outcome)")
    }

    @Test(arguments: ["simulate input", "audit . --policy input", "documents . --info-plist input"])
    func aHugeSettingsFileIsRefused(_ arguments: String) throws {
        let outcome = try run(arguments, on: "out.truncate(1 << 32)")
        #expect(outcome.refused("input", "larger"), "\(outcome)")
    }

    @Test func aSparseFilePast8GiBIsListed() throws {
        let making = #"tar(header("Documents/a", **{"GNU.sparse.size": str(1 << 40), "GNU.sparse.map": "0,0"}))"#
        #expect(try run("ls input --json", on: making).succeeded().jsonLines.last?["size"].integer == 1 << 40)
    }
}
