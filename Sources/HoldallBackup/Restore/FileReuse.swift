import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// Gives the staged tree those of the target's files that are right already, so that only the others are written.
///
/// A file is cloned if the file system can, and otherwise hard-linked. It is staged first and compared afterwards, byte
/// for byte or by hash, since an equal size and time prove nothing.
struct FileReuse: Sendable {
    /// The files that were reused.
    struct Outcome: Sendable {
        var files: [ReusedFile] = []
        /// Those that are hard links, and so can still be changed through the old tree.
        var linked: [LinkedFiles.Member] = []
    }

    /// One folder, in both trees.
    private struct Folders {
        let path: BytePath
        let old: Directory
        let staged: Directory
    }

    /// A file that is staged, and is reused unless the end of the comparison finds it different.
    private struct Candidate {
        let file: ReusedFile
        let path: BytePath
        /// It is nil for a clone.
        let link: LinkedFiles.Member?
    }

    private static let bytesPerBatch: Int = 8 << 20
    /// What a file costs a batch besides its content.
    private static let fileOverhead: Int = 32 << 10

    let source: any Source
    let trees: ReusedTrees
    let writer: TreeWriter
    let tracker: ProgressTracker

    /// Stages what it can of the files at these positions of the source's listing. Their folders must be staged.
    func stage(_ files: [Int]) throws -> Outcome {
        let entries = source.listing.entries
        let batches = files.batches(upTo: Self.bytesPerBatch) { entries[$0].size.addingClamped(Self.fileOverhead) }
        let parts = try Pipeline.map(batches, jobs: tracker.jobs) { try stage(batch: $0) }
        return Outcome(files: parts.flatMap(\.files), linked: parts.flatMap(\.linked))
    }

    private func stage(batch: ArraySlice<Int>) throws -> Outcome {
        let comparison = ContentComparison(source: source, tracker: tracker)
        let candidates = try stageCandidates(among: batch, comparison)
        let different = comparison.finish()
        let entries = source.listing.entries
        var outcome = Outcome()
        for candidate in candidates {
            guard !different.contains(candidate.file.index) else {
                try trees.staged.removeFile(candidate.path)
                continue
            }
            outcome.files.append(candidate.file)
            if let link = candidate.link { outcome.linked.append(link) }
        }
        try tracker.advance(by: outcome.files.reduce(0) { $0.addingClamped(entries[$1.index].size) })
        return outcome
    }

    private func stageCandidates(among batch: ArraySlice<Int>, _ comparison: ContentComparison) throws -> [Candidate] {
        let entries = source.listing.entries
        var candidates: [Candidate] = []
        var folders: Folders?
        var cursor = Listing.Cursor(trees.oldListing)
        for file in batch {
            try tracker.checkCancellation()
            let wanted = entries[file]
            // The names of a hard-linked file must end up as one file, which writing it sees to.
            guard wanted.linkGroup == 0, !wanted.traits.contains(.lacksContent),
                let path = wanted.path.relative(to: trees.prefix),
                let old = cursor.index(of: path).map({ trees.oldListing.entries[$0] }), old.kind == .file,
                old.size == wanted.size
            else { continue }
            let parent = path.parent
            if folders?.path != parent {
                folders = try attemptShortcut {
                    try Folders(path: parent, old: trees.old.directory(parent), staged: trees.staged.directory(parent))
                }
            }
            guard let folders else { continue }
            let name = path.name
            func mayBeEqual(_ staged: File) throws -> Bool { try comparison.mayBeEqual(staged, toFileAt: file) }
            var member: LinkedFiles.Member?
            if let clone = try trees.cloner.clone(name, from: folders.old, to: folders.staged, for: wanted) {
                guard try attemptShortcut({ try finish(clone, as: wanted, if: mayBeEqual) }) == true else {
                    try folders.staged.removeFile(name)
                    continue
                }
            } else {
                guard mayLink(old, as: wanted) else { continue }
                member = try link(name, as: wanted, in: folders, if: mayBeEqual)
                if member == nil { continue }
            }
            let reused = ReusedFile(
                index: file, locator: old.locator, changeStamp: member?.changeStamp ?? old.changeStamp)
            candidates.append(Candidate(file: reused, path: path, link: member))
        }
        return candidates
    }

    /// A clone is a file of its own, so it can take the wanted metadata.
    private func finish(_ clone: File, as wanted: Entry, if mayBeEqual: (File) throws -> Bool) throws -> Bool {
        guard try clone.status().size == wanted.size, try mayBeEqual(clone) else { return false }
        try writer.finish(clone, as: wanted)
        return true
    }

    /// Whether the listing allows a link. Its metadata cannot be set, since that would change the old tree too.
    ///
    /// An app that is still running would go on writing to a linked file, but not to the replaced files that belong
    /// with it. So the files that apps keep open are not linked.
    private func mayLink(_ old: Entry, as wanted: Entry) -> Bool {
        old.linkGroup == 0 && old.modified == wanted.modified && old.mode == wanted.mode
            && DatabaseFiles.database(ofSidecar: old.path) == nil
            && !UnchangedFiles.isWrittenThroughMemory(old, in: trees.oldListing)
    }

    private func link(_ name: BytePath, as wanted: Entry, in folders: Folders, if mayBeEqual: (File) throws -> Bool)
        throws -> LinkedFiles.Member?
    {
        guard try attemptShortcut({ try folders.staged.makeHardLink(name, to: name, in: folders.old) }) != nil else {
            return nil
        }
        // Linking has moved the change time, which hides what happened since the listing. So all is examined again.
        return try folders.staged.keepFile(name) { file in
            let status = try file.status()
            // A third name could be the source's own, or a name in another container.
            guard status.kind == .file, status.linkCount == 2, status.size == wanted.size, status.mode == wanted.mode,
                status.modified == wanted.modified,
                try file.attributes() == wanted.attributes.filter({ !$0.belongsToSystem }),
                try !LinkedFiles.isOpenDatabase(size: status.size, file), try mayBeEqual(file)
            else { return nil }
            try file.syncAsTreeMember()
            return LinkedFiles.Member(folder: folders.path, name: name, status: status)
        }
    }
}
