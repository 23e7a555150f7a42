import TestSupport
import Testing

@Suite struct BackupRulesTests {
    static let flag = "user.com.apple.metadata:com_apple_backup_excludeItem"
    static let metadata = ".com.apple.mobile_container_manager.metadata.plist"
    static let groupMetadata = """
        <plist><dict><key>MCMMetadataIdentifier</key><string>group.a</string>
        <key>MCMMetadataContentClass</key><integer>7</integer></dict></plist>
        """
    /// A file, its reason in a data container, and its reason in a group.
    static let rows =
        [
            ("Library/Caches/a/b", "caches", "caches"), ("tmp/a", "tmp", "included"),
            ("Library/SplashBoard/a", "system", "system"), ("Library/Saved Application State/a", "system", "system"),
            ("Library/SyncedPreferences/a", "system", "system"), ("SystemData/com.apple.chrono/a", "outside", "system"),
            ("SystemData/com.apple.AuthenticationServices/a", "outside", "system"),
            ("SystemData/a", "outside", "included"),
            ("root.txt", "outside", "included"), ("StoreKit/a", "outside", "included"),
            ("CloudKit/a", "outside", "included"), ("DocumentsOld/a", "outside", "included"),
            ("tmp2/a", "outside", "included"), ("Documents/.dat.nosync12.ab", "system", "system"),
            ("Library/Caches/.dat.nosync1", "caches", "caches"), (".dat.nosync1", "outside", "system"),
        ]
        + [
            "GeoJSON/a", "Documents/tmp/a", "Documents/Caches/a", "Documents/Library/Caches/a", "Library/CachesOld/a",
            "Documents/.hidden", "Documents/Inbox/a", "Library/Preferences/a.plist", "Library/Cookies/a",
            "Library/WebKit/a", "Documents/a.nosync/b", "Documents/a.nobackup", "Documents/CACHEDIR.TAG",
            "Documents/a.plist.AbCdEfG", "Documents/.dat.nosync.folder/a", "Documents/AppGroups/g/Library/Caches/a",
        ].map { ($0, "included", "included") }

    let scratch = try! Scratch()

    /// Each path's reason, with the deciding item after it where there is one.
    private func reasons(_ source: String) throws -> [String: String] {
        Dictionary(
            uniqueKeysWithValues: try scratch.typed("holdall ls --json \(source)").succeeded().jsonLines.map { line in
                #expect(line["backedUp"] == .bool(line["reason"] == "included"))
                #expect(line["purgeable"] == .bool(line["reason"] == "caches" || line["reason"] == "tmp"))
                let decider = line["decidedBy"] == .null ? "" : " by " + line["decidedBy"].text
                return (line["path"].text, line["reason"].text + decider)
            })
    }

    /// An AppleDouble file with one attribute, laid out as macOS does.
    private func sidecar(attribute: String) -> [UInt8] {
        func number(_ value: Int, _ width: Int = 4) -> [UInt8] {
            (0..<width).reversed().map { UInt8(value >> (8 * $0) & 0xFF) }
        }
        func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: count) }
        let name = Array(attribute.utf8) + [0]
        let start = 120 + (11 + name.count + 3) / 4 * 4
        let parts: [[UInt8]] = [
            number(0x0005_1607), number(0x0002_0000), zeros(16), number(2, 2),
            number(9), number(50), number(start + 1 - 50), number(2), number(start + 1), number(0),
            zeros(34), Array("ATTR".utf8), zeros(4), number(start + 1), number(start), number(1), zeros(14),
            number(1, 2), number(start), number(1), zeros(2), number(name.count, 1), name,
        ]
        let bytes = Array(parts.joined())
        return bytes + zeros(start - bytes.count) + [1]
    }

    @Test func everyRowHoldsInAnAppAGroupAndTheirArchives() throws {
        let tree = Dictionary(uniqueKeysWithValues: Self.rows.map { ($0.0, "x") })
        try scratch.write(tree, under: "app")
        try scratch.write(tree.merging([Self.metadata: Self.groupMetadata]) { $1 }, under: "app/AppGroups/group.a")
        try scratch.shell(
            """
            holdall init app --force; mkfifo app/Documents/pipe app/tmp/pipe; ln -s ../tmp app/Documents/link
            holdall backup app --all -o all.tgz; holdall backup app -o some.tgz; holdall restore some.tgz out
            holdall backup app/AppGroups/group.a --all -o group.tgz
            """)
        for (app, group) in [("app", "app/AppGroups/group.a"), ("all.tgz", "group.tgz")] {
            let (inApp, alone) = (try reasons(app), try reasons(group))
            for (path, data, shared) in Self.rows + [(Self.metadata, "system", "system")] {
                #expect(
                    [inApp[path], inApp["AppGroups/group.a/" + path], alone[path]] == [data, shared, shared], "\(path)")
            }
            #expect(
                ["AppGroups", "Library/Application Support", "Documents/link"].allSatisfy { inApp[$0] == "included" })
            #expect(inApp["Library/Caches"] == "caches" && inApp["tmp"] == "tmp" && inApp["Documents/link/a"] == nil)
        }
        let live = try reasons("app")
        #expect(live["Documents/pipe"] == "special" && live["tmp/pipe"] == "tmp")
        let admitted =
            Self.rows.filter { $0.1 == "included" }.map(\.0)
            + Self.rows.filter { $0.2 == "included" }.map { "AppGroups/group.a/" + $0.0 }
        #expect(try Set(scratch.files(in: "out").keys) == Set(admitted))
    }

    @Test(.enabled(if: Project.has("setfattr"))) func eachSpellingOfTheFlagCountsAndIncludeClearsIt() throws {
        let spellings = [
            ("ios", Self.flag, "com.apple.MobileBackup", true), ("mac", Self.flag, "0x62706c6973743030", true),
            ("empty", Self.flag, "", true), ("one", "user.com.apple.MobileBackup", "0x01", true),
            ("zero", "user.com.apple.MobileBackup", "0x00", false),
            ("cloud", "user.com.apple.metadata:com_apple_cloudBackup_excludeItem", "1", false),
            ("plain", "user.com.apple.metadata:com_apple_unencryptedBackup_excludeItem", "1", false),
        ]
        for (file, name, value, _) in spellings {
            try scratch.write(["app/Documents/\(file)": ""])
            try scratch.run(["setfattr", "-n", name, "-v", value, "app/Documents/\(file)"]).succeeded()
        }
        try scratch.shell("holdall backup app --all -o a.tgz; holdall restore a.tgz out")
        for found in try ["app", "a.tgz", "out"].map(reasons) {
            for (file, _, _, counts) in spellings {
                #expect(found["Documents/\(file)"] == (counts ? "flagged by Documents/\(file)" : "included"))
            }
        }
        try scratch.shell("setfattr -n \(Self.flag) app/Documents/one; holdall include app/Documents/*")
        #expect(try Set(reasons("app").values) == ["included"])
        #expect(try scratch.holdall("explain", "app", "Documents/cloud").output.contains("not the exclusion flag"))
    }

    @Test func aFlagCoversItsSubtreeUnlessTheScopeIsItem() throws {
        let files = [
            "Documents/a/b/c", "Documents/a/d", "Documents/a/.dat.nosync1", "Documents/ab", "Library/Caches/c",
        ]
        try scratch.write(Dictionary(uniqueKeysWithValues: files.map { ($0, "") }), under: "app")
        try scratch.shell("cd app; holdall exclude Documents/a Documents/a/b Documents/a/d Library/Caches/c")
        let (subtree, item) = (try reasons("app"), try reasons("app --flag-scope item"))
        #expect(
            files.map { subtree[$0] } == Array(repeating: "flagged by Documents/a", count: 3) + ["included", "caches"])
        #expect(files.map { item[$0] } == ["included", "flagged by Documents/a/d", "system", "included", "caches"])
        #expect(subtree["Documents/a"] == "flagged by Documents/a" && item["Documents/a"] == "included")
        #expect(try scratch.typed("holdall backup app -n --json").json["files"] == 1)
        #expect(try scratch.typed("holdall backup app -n --json --flag-scope item").json["files"] == 2)
    }

    @Test func aFlagAboveAGroupDoesNotReachIt() throws {
        try scratch.write(["Documents/a": "", "AppGroups/g/a": "", "AppGroups/h/a": ""], under: "app")
        try scratch.holdall("exclude", "app", "app/AppGroups", "app/AppGroups/h").succeeded()
        let found = try reasons("app")
        #expect(found["Documents/a"] == "flagged by ." && found["AppGroups/h/a"] == "flagged by AppGroups/h")
        #expect(found["AppGroups"] == "included" && found["AppGroups/g/a"] == "included")
    }

    @Test func aSidecarLendsItsFlagAndSharesItsItemsFate() throws {
        let flagged = sidecar(attribute: String(Self.flag.dropFirst("user.".count)))
        try scratch.write(["a/b": "", "c": "", "._c": "not AppleDouble", "d": ""], under: "app/Documents")
        try scratch.write("app/Documents/._a", flagged)
        try scratch.write("app/Documents/._orphan", flagged)
        try scratch.write("app/Documents/._d", sidecar(attribute: "other"))
        try scratch.write("app/._Documents", sidecar(attribute: "other"))
        try scratch.shell(
            "holdall exclude app/Documents/d; holdall backup app --all -o a.tgz; holdall restore a.tgz out")
        for found in try ["app", "a.tgz", "out"].map(reasons) {
            #expect(["a", "a/b", "._a"].allSatisfy { found["Documents/" + $0] == "flagged by Documents/a" })
            #expect(["c", "._c", "._orphan"].allSatisfy { found["Documents/" + $0] == "included" })
            #expect(found["Documents/._d"] == "flagged by Documents/d" && found["._Documents"] == "included")
        }
        #expect(try scratch.bytes("out/Documents/._a") == flagged)
        try scratch.holdall("include", "app/Documents/a").succeeded()
        #expect(try reasons("app")["Documents/a/b"] == "included" && scratch.exists("app/Documents/._a"))
    }

    @Test(.enabled(if: Project.has("getfattr", "python3"))) func excludeWritesTheFormOfTheContainersSystem() throws {
        try scratch.write(["ios/Documents/a": "", "mac/Data/Documents/a": ""])
        try scratch.write(["mac/.com.apple.containermanagerd.metadata.plist": ""])
        try scratch.holdall("exclude", "ios/Documents/a", "mac/Data/Documents/a").succeeded()
        let read = "getfattr --only-values -n \(Self.flag) "
        #expect(try scratch.shell(read + "ios/Documents/a").output == "com.apple.MobileBackup")
        #expect(try scratch.shell(read + "mac/Data/Documents/a | tee value").bytes.count == 61)
        let decode = #"python3 -c 'import plistlib; print(plistlib.load(open("value", "rb")))'"#
        #expect(try scratch.shell(decode).lines == ["com.apple.backupd"])
    }
}
