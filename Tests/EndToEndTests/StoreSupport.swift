import TestSupport

extension Scratch {
    /// A container at `app` with small files, one of several chunks, and a list of chunks long enough to be stored itself.
    func makeStoreApp(_ folder: String = "app", id: String = "com.example.notes") throws {
        try holdall("init", folder, "--id", id).succeeded()
        var random = SeededRandom(seed: 1)
        for number in 0..<40 {
            try write("\(folder)/Documents/note-\(number).txt", Array("note \(number) of \(id)".utf8))
        }
        try write("\(folder)/Documents/photo.jpg", random.bytes(300_000))
        try write("\(folder)/Documents/data.realm", random.bytes(20 * 16384))
        try write(["Documents/empty": "", "Library/Caches/thumbnail": "cache"], under: folder)
    }

    /// Backs up into `store`, and returns the report.
    @discardableResult
    func snapshot(_ source: String = "app", _ options: String...) throws -> AnyJSON {
        try run([Project.binary, "backup", source, "--store", "store", "--json"] + options).succeeded().json
    }

    func snapshotIDs() throws -> [String] {
        try holdall("snapshots", "store", "--json").succeeded().jsonLines.map { $0["id"].text }
    }

    /// Restores a snapshot, and throws unless `diff` finds its documents the same as those of `folder`.
    func expectRestores(_ snapshot: String, as folder: String) throws {
        try shell(
            #"rm -rf back && holdall restore "$1" back && diff -r "$2/Documents" back/Documents"#, snapshot, folder)
    }
}
