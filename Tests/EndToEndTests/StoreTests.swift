import TestSupport
import Testing

struct StoreTests {
    let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.makeStoreApp()
    }

    @Test func eachSnapshotRestoresAsItWasAndSharesWhatDidNotChange() throws {
        let first = try scratch.snapshot()
        #expect(first["files"] == 43)
        #expect(first["storedBytes"].integer > 600_000)
        try scratch.shell(
            "cp -a app before; echo changed > app/Documents/note-1.txt; mv app/Documents/photo.jpg app/Documents/moved.jpg"
        )
        try scratch.shell("printf x | dd of=app/Documents/data.realm bs=1 seek=100000 conv=notrunc status=none")
        let second = try scratch.snapshot()
        #expect((16384..<24000).contains(second["storedBytes"].integer))
        try scratch.expectRestores("store::" + first["id"].text.prefix(6), as: "before")
        try scratch.expectRestores("store::latest", as: "app")
        let listed = try scratch.holdall("snapshots", "store", "--json").jsonLines
        #expect(listed.map { $0["id"] } == [first["id"], second["id"]])
        #expect(listed.allSatisfy { $0["app"] == "com.example.notes" && $0["complete"] == true && $0["files"] == 43 })
        #expect(try scratch.holdall("verify", "store").status == 0)
        try scratch.shell(
            #"cd store; for file in packs/* index/* snapshots/*; do [ "$(openssl dgst -sha256 -r < "$file" | cut -c-64)" = "${file#*/}" ]; done"#
        )
    }

    @Test func aSnapshotIsASourceForEveryCommand() throws {
        try scratch.shell(
            "ln app/Documents/photo.jpg app/Documents/twin.jpg; ln -s note-1.txt app/Documents/link; holdall exclude app/Documents/note-2.txt"
        )
        try scratch.snapshot("app", "--all")
        #expect(
            try scratch.holdall("cat", "store::latest", "Documents/note-3.txt").output == "note 3 of com.example.notes")
        #expect(
            try scratch.holdall("explain", "store::latest", "Documents/note-2.txt", "--json").json["reason"]
                == "flagged")
        #expect(
            try scratch.holdall("ls", "store::latest", "--json").output == scratch.holdall("ls", "app", "--json").output
        )
        #expect(
            try scratch.holdall("audit", "store::latest", "--json").json["backedUp"]
                == scratch.holdall("audit", "app", "--json").json["backedUp"])
        #expect(
            try scratch.holdall("purge", "store::latest", "--dry-run", "--json").json["removed"] == [
                "Library/Caches/thumbnail"
            ])
        try scratch.shell("holdall diff store::latest app --times; holdall verify store::latest")
        try scratch.shell(
            "holdall backup store::latest --all -o out.tgz; mkdir out; tar -xzf out.tgz -C out; diff -r app out")
        try scratch.shell(
            "holdall restore store::latest back; holdall diff app back --times; [ back/Documents/twin.jpg -ef back/Documents/photo.jpg ]"
        )
    }

    @Test(.enabled(if: Project.has("rsync")))
    func aCopiedStoreIsAWorkingStore() throws {
        try scratch.snapshot()
        try scratch.shell(
            "rsync -r --prune-empty-dirs store/ copy; rm -r store; mv copy store; echo new > app/Documents/new")
        #expect(try scratch.snapshot()["storedBytes"].integer < 8000)
        try scratch.shell("holdall prune store --keep-last 1; holdall verify store")
        try scratch.expectRestores("store::latest", as: "app")
    }

    @Test(.enabled(if: Project.has("strace", "python3")))
    func skipsOnlyWhatSurelyDidNotChange() throws {
        try scratch.write(["Documents/mmkv/default": String(repeating: "a", count: 4096)], under: "app")
        // The writer's first store through the mapping stamps the file. The second, after a backup, does not.
        try scratch.write([
            "writer.py": """
            import mmap, os, sqlite3, subprocess, time
            db = sqlite3.connect("app/Documents/a.db"); db.execute("CREATE TABLE t (x)"); db.execute("INSERT INTO t VALUES ('old!')")
            db.commit(); db.close()
            files = [open(f"app/Documents/{name}", "r+b") for name in ("a.db", "data.realm", "mmkv/default")]
            maps = [mmap.mmap(file.fileno(), 0) for file in files]
            for memory in maps: memory[-1:] = b"1"
            time.sleep(3.1)
            subprocess.run(["holdall", "backup", "app", "--store", "store"], check=True)
            for memory in maps: memory[-1:] = b"2"
            note = "app/Documents/note-1.txt"
            before = os.stat(note)
            with open(note, "r+b") as file: file.write(b"N")
            os.utime(note, ns=(before.st_atime_ns, before.st_mtime_ns))
            """
        ])
        try scratch.shell(
            "python3 writer.py; strace -f -o calls -e trace=openat,openat2 holdall backup app --store store")
        try scratch.expectRestores("store::latest", as: "app")
        func wasOpened(_ name: String) throws -> Bool { try scratch.text("calls").contains("\"Documents/\(name)\"") }
        #expect(try !wasOpened("note-2.txt") && !wasOpened("photo.jpg"))
        #expect(try ["note-1.txt", "a.db", "data.realm", "mmkv/default"].allSatisfy(wasOpened))
        try scratch.shell("strace -f -o calls -e trace=openat,openat2 holdall backup app --store store --rescan")
        #expect(try wasOpened("note-2.txt") && wasOpened("photo.jpg"))
    }

    @Test(.enabled(if: Project.has("flock")))
    func backupsRunSideBySideAndAPruneRefusesBesideThem() throws {
        try scratch.shell(
            "for n in 1 2 3; do holdall backup app --store store & jobs+=($!); done; for job in ${jobs[@]}; do wait $job; done"
        )
        #expect(try scratch.snapshotIDs().count == 3)
        let refused = try scratch.run(["flock", "--shared", "store", "holdall", "prune", "store", "--keep-last", "1"])
        #expect(refused.status == 2 && refused.errors.contains("another Holdall is using the store"))
        try scratch.shell(
            "flock store sh -c 'touch held; sleep 0.5; touch released' & until [ -e held ]; do sleep 0.01; done; holdall backup app --store store; [ -e released ]"
        )
        try scratch.shell("holdall prune store --keep-last 1; holdall verify store")
        #expect(
            try scratch.shell("cat store/packs/* | wc -c").lines.compactMap { Int($0.filter(\.isNumber)) }.allSatisfy {
                $0 < 800_000
            })
        try scratch.expectRestores("store::latest", as: "app")
    }

    @Test func latestNeedsTheAppWhereThereAreSeveral() throws {
        let complete = try scratch.snapshot("app", "--time", "2026-03-01T09:00:00Z")["id"].text
        try scratch.makeStoreApp("other", id: "com.example.other")
        try scratch.snapshot("other")
        let unclear = try scratch.holdall("ls", "store::latest")
        #expect(unclear.status == 2 && unclear.errors.contains("com.example.notes, com.example.other"))
        #expect(
            try scratch.holdall("cat", "store::latest", "Documents/note-0.txt", "--id", "com.example.other").output
                .hasSuffix("other"))
        #expect(
            try scratch.holdall("snapshots", "store", "--id", "com.example.notes", "--json").json["id"].text == complete
        )
        #expect(
            try scratch.holdall("snapshots", "store", "--id", "com.example.notes", "--json").json["time"]
                == "2026-03-01T09:00:00Z")
        #expect(try scratch.holdall("ls", "store::zz").status == 2)
    }

    @Test(.enabled(if: Project.has("strace")))
    func aPartialSnapshotIsMarkedAndPassedOverByLatest() throws {
        let complete = try scratch.snapshot()["id"].text
        let partial = try scratch.run([
            "strace", "-f", "-o", "/dev/null", "-P", scratch.path("app/Documents/note-5.txt"), "-e",
            "inject=pread64:error=EIO", "holdall", "backup", "app", "--store", "store", "--json",
        ])
        #expect(partial.status == 3)
        #expect(try partial.json["problems"].elements.map { $0["path"] } == ["Documents/note-5.txt"])
        let latest = try scratch.holdall("cat", "store::latest", "Documents/note-5.txt")
        #expect(latest.status == 0 && latest.errors.contains("Newer, but partial"))
        #expect(try scratch.holdall("restore", "store::" + partial.json["id"].text, "back").status == 3)
        #expect(
            try scratch.holdall("prune", "store", "--keep-daily", "1", "--json").json["kept"] == [.string(complete)])
    }

    @Test func refusesAFolderThatHoldsSomethingElseAndNeverSwallowsItself() throws {
        #expect(try scratch.holdall("backup", "app", "--store", "app/Documents").status == 2)
        #expect(
            try scratch.holdall("backup", "app", "--store", "dry", "--dry-run").status == 0 && !scratch.exists("dry"))
        for _ in 0..<2 {
            #expect(
                try scratch.holdall("backup", "app", "--store", "app/Documents/store", "--json").json["files"] == 43)
        }
        #expect(
            try scratch.holdall("restore", "app/Documents/store::latest", "app", "--replace", "--force").status == 2)
        #expect(try scratch.holdall("ls", "app/Documents/store").errors.contains("::latest"))
    }

    @Test func refusesAStoreThatRequiresAnUnknownFeature() throws {
        try scratch.snapshot()
        try scratch.shell(
            #"line=$(head -1 store/config | sed 's/"requires":\[/&"encryption"/'); rm store/config; printf '%s\n%s\n' "$line" "$(printf %s "$line" | openssl dgst -sha256 -r | cut -c-64)" > store/config"#
        )
        for words in [
            ["snapshots", "store"], ["verify", "store", "--repair"], ["backup", "app", "--store", "store"],
        ] {
            let outcome = try scratch.run(["holdall"] + words)
            #expect(outcome.status == 2 && outcome.errors.contains("encryption"))
        }
    }

    @Test func theFrozenSampleOpensWhole() throws {
        try scratch.shell(
            #"cp -R "$1" store; holdall verify store; holdall restore store::latest back"#,
            Project.fixtures + "/Formats/store-v1")
        let listed = try scratch.holdall("snapshots", "store", "--json").jsonLines
        #expect(listed.map { $0["time"] } == ["2026-03-01T09:00:00Z", "2026-03-02T09:00:00Z"])
        #expect(listed.map { $0["filtered"] } == [true, false])
        #expect(try scratch.text("back/Documents/note.txt") == "second day\n")
        #expect(
            try scratch.holdall("cat", "store::" + listed[0]["id"].text, "Documents/note.txt").output == "first day\n")
        #expect(try scratch.text("back/Documents/pages.realm") == (1...60000).map { "\($0 / 100)      \n" }.joined())
        #expect(
            try scratch.holdall("explain", "back", "Library/Application Support/Maps/alps", "--json").json["reason"]
                == "flagged")
        try scratch.shell(
            #"cd back/Documents; [ note.txt -ef twin.txt ]; [ "$(readlink link)" = note.txt ]; [ -d empty ]; [ -f ../AppGroups/group.com.example.notes/shared ]"#
        )
    }
}
