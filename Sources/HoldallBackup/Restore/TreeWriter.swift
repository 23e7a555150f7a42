import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// Creates items in a staging folder: data, then attributes, mode and time. Nothing is ever overwritten.
final class TreeWriter: Sendable {
    /// Parts of at least this size are flushed early, which shortens the final sync.
    private static let writebackThreshold: Int = 128 << 10
    private static let pieceSize: Int = 1 << 20

    private let root: Directory
    /// What is taken off the front of the source's paths.
    private let prefix: BytePath
    private let sourceName: BytePath
    /// It is nil for items that are thrown away, which need not reach the disk.
    private let earlySync: BackgroundSync?
    private let failures: Locked<[Problem]> = Locked([])

    init(root: Directory, prefix: BytePath, sourceName: BytePath, isDurable: Bool = true) {
        self.root = root
        self.prefix = prefix
        self.sourceName = sourceName
        earlySync = isDurable ? BackgroundSync(root) : nil
    }

    /// Metadata that the target cannot hold.
    var problems: [Problem] { failures.current }

    /// Throws if a sync that ran beside the writing has failed. Call it after the last write.
    func finishEarlySync() throws { try earlySync?.finish() }

    func makeFolder(_ entry: Entry) throws { try creating(entry) { try root.makeDirectory($0, mode: 0o700) } }

    /// Sets a folder's metadata. Call it after writing the folder's contents, since it may become read-only.
    func finishFolder(_ entry: Entry) throws { try finish(root.directory(stagedPath(entry.path)), as: entry) }

    func makeSymlink(_ entry: Entry) throws {
        let path = stagedPath(entry.path)
        try creating(entry) { try root.makeSymlink($0, to: entry.linkTarget) }
        let hasAttributes = entry.attributes.contains { !$0.belongsToSystem }
        if hasAttributes, ItemKind.symlink.holdsAttributes {
            try setAttributes(of: entry, on: root.openForAttributes(path))
        } else if hasAttributes {
            note(entry, "its attributes are not restored: this system allows none on a link")
        }
        try tolerating(entry) { try root.setModified(entry.modified, of: path) }
    }

    /// Makes a hard link to a file that was restored before, or to a kept file in `origin`.
    ///
    /// - Returns: False if the file system refused a hard link, so that the item is a copy.
    @discardableResult
    func link(_ entry: Entry, to existing: BytePath, in origin: Directory? = nil) throws -> Bool {
        do {
            try creating(entry) { try root.makeHardLink($0, to: stagedPath(existing), in: origin ?? root) }
            return true
        } catch let error as HoldallError where error.isLinkRefusal && entry.kind == .file {
            if origin == nil { note(entry, "it is a copy of \(existing), not a hard link to it: \(error.cause)") }
            var offset = 0
            try begin(entry)
            try (origin ?? root).openFile(stagedPath(existing)).forEachPiece { piece in
                try write(entry, part: piece, at: offset)
                offset += piece.count
            }
            try finish(entry)
            return false
        }
    }

    private func stagedPath(_ path: BytePath) -> BytePath { path.relative(to: prefix) ?? path }

    /// Runs `body` with the item's staged path. No path is listed twice, so a name that exists is a clash.
    private func creating<Result>(_ entry: Entry, _ body: (BytePath) throws -> Result) throws -> Result {
        do {
            return try body(stagedPath(entry.path))
        } catch let error as HoldallError where error.code == .alreadyExists {
            throw HoldallError(
                .alreadyExists, "restore", entry.path,
                cause: "this file system takes it for another name, in another case or Unicode form",
                remedy: .avoidNameClash)
        }
    }

    /// Gives an open item its metadata, and closes it.
    func finish(_ item: Descriptor, as entry: Entry) throws {
        try setAttributes(of: entry, on: item)
        try tolerating(entry) { try item.setMode(entry.mode) }
        try tolerating(entry) { try item.setModified(entry.modified) }
        if earlySync != nil { try item.syncAsTreeMember() }
        try item.close()
    }

    private func setAttributes(of entry: Entry, on item: Descriptor) throws {
        for attribute in entry.attributes where !attribute.belongsToSystem {
            do {
                try item.setAttribute(attribute)
            } catch let error as HoldallError where error.isAttributeRefusal {
                note(entry, "the attribute \(attribute.name) is not restored: \(error.cause)")
            }
        }
    }

    /// Runs `body`, and records a problem if the file system does not allow the change.
    private func tolerating(_ entry: Entry, _ body: () throws -> Void) throws {
        do {
            try body()
        } catch let error as HoldallError where error.code == .unsupported || error.code == .permissionDenied {
            failures.withLock { $0.append(Problem(entry.path, error)) }
        }
    }

    private func note(_ entry: Entry, _ message: String) {
        failures.withLock { $0.append(Problem(entry.path, message)) }
    }
}

extension TreeWriter: ContentSink {
    func write(_ entry: Entry, whole bytes: UnsafeRawBufferPointer) throws {
        let file = try creating(entry) { try root.createFile($0) }
        try file.write(leavingHoles: bytes, at: 0, isLast: true)
        try finish(file, as: entry)
    }

    func begin(_ entry: Entry) throws {
        let file = try creating(entry) { try root.createFile($0) }
        try file.resize(to: entry.size)
        try file.close()
    }

    /// Opens the file for each part, so that any number of files can be under way in a few descriptors.
    func write(_ entry: Entry, part bytes: UnsafeRawBufferPointer, at offset: Int) throws {
        let file = try root.openForWriting(stagedPath(entry.path))
        try file.write(leavingHoles: bytes, at: offset, isLast: false)
        if let earlySync, bytes.count >= Self.writebackThreshold {
            file.startWriteback(from: offset, count: bytes.count)
            try earlySync.advance(by: bytes.count)
        }
        try file.close()
    }

    func finish(_ entry: Entry) throws { try finish(root.openForWriting(stagedPath(entry.path)), as: entry) }

    func adopt(_ entry: Entry, from path: BytePath, in origin: Directory) throws {
        try creating(entry) { try origin.rename(path, to: $0, in: root, replacing: false) }
        try finish(entry)
    }

    func damaged(_ entry: Entry, _ error: FormatError) throws {
        throw HoldallError(
            error.code, "restore", entry.path, cause: "\(sourceName): \(error)",
            remedy: .restoreUndamagedPart)
    }
}

extension TreeWriter: ItemConsumer {
    var canRetract: Bool { true }

    /// Writes the files that have content, and returns the hard links, which must wait for the batches before them.
    func pack(_ items: [ReadItem]) throws -> [ReadItem] {
        var links: [ReadItem] = []
        for item in items {
            if case .bytes(let bytes) = item.content {
                try bytes.withUnsafeBytes { try write(item.entry, whole: $0) }
            } else {
                links.append(item)
            }
        }
        return links
    }

    func commit(_ links: [ReadItem]) throws {
        for item in links {
            if case .sameAs(let first) = item.content { try link(item.entry, to: first) }
        }
    }

    func stream(_ file: LargeFile, through pipeline: Pipeline) throws {
        let entry = file.entry
        var offset = 0
        try begin(entry)
        while let piece = try file.next(Self.pieceSize) {
            try pipeline.submit { [offset] in
                try piece.withUnsafeBytes { try self.write(entry, part: $0, at: offset) }
            }
            offset += piece.count
        }
        if try file.isKept() { return pipeline.then { try self.finish(entry) } }
        try pipeline.drain()
        try root.removeFile(stagedPath(entry.path))
    }
}
