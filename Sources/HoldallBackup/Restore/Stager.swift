import HoldallContainer
import HoldallSources
import HoldallSystem

/// Builds the whole of one planned container in a staging folder.
struct Stager {
    /// What staging wrote, and what it could not.
    struct Outcome {
        var read: SourceReader.Report = SourceReader.Report()
        /// Metadata that the target cannot hold.
        var metadataFailures: [Problem] = []
        /// Whether a kept file had to be copied, because the file system refused a hard link.
        var hasCopiedKeptFiles: Bool = false
        /// Whether a kept file was gone when its turn came.
        var hasLostKeptFile: Bool = false
        /// The unchanged files that are shared with the old tree rather than written.
        var linkedFiles: LinkedFiles?
        /// All that were not written, whether linked or cloned.
        var reusedFiles: [ReusedFile] = []
    }

    let source: any Source
    let plan: RestorePlan
    let tracker: ProgressTracker
    /// Whether to take the files that are right already from the target.
    var reusesFiles: Bool = false
    /// Throws if there is no room for this many bytes.
    var requireSpace: (Int) throws -> Void = { _ in }

    /// Writes the container. If `asPackage` is set, `staging` becomes an `.xcappdata` around it.
    func stage(in staging: Directory, asPackage: Bool) throws -> Outcome {
        if asPackage { try staging.makeDirectory(ContainerLayout.packageDataFolder, mode: 0o700) }
        let root = try staging.directory(asPackage ? ContainerLayout.packageDataFolder : "")
        let writer = TreeWriter(root: root, prefix: plan.prefix, sourceName: source.info.name)
        let entries = source.listing.entries
        let kept = plan.keptEntries.map { $0.moved(to: plan.prefix.appending($0.path)) }
        let taken = entries.indices.filter { plan.isRestoredByIndex[$0] }
        let folders: [Entry] =
            (taken.lazy.map { entries[$0] }.filter { $0.kind == .directory } + kept.filter { $0.kind == .directory })
            .sorted { $0.path < $1.path }
        for folder in folders {
            try tracker.checkCancellation()
            try writer.makeFolder(folder)
        }
        let files = taken.filter { entries[$0].kind == .file }
        let trees = reusesFiles ? ReusedTrees(restoring: source, by: plan, into: root) : nil
        let reuse = trees.map { FileReuse(source: source, trees: $0, writer: writer, tracker: tracker) }
        let reused = try reuse?.stage(files) ?? FileReuse.Outcome()
        var isWrittenByIndex = plan.isRestoredByIndex
        for file in reused.files { isWrittenByIndex[file.index] = false }
        let written = files.filter { isWrittenByIndex[$0] }
        try requireSpace(bytesNeeded(by: written))
        var read = try writeFiles(written, selected: isWrittenByIndex, with: writer, reusing: trees)
        for file in reused.files { read.fileTotals.add(entries[file.index]) }
        for index in taken where entries[index].kind == .symlink { try writer.makeSymlink(entries[index]) }
        var outcome = Outcome(read: read, linkedFiles: LinkedFiles(root: root, members: reused.linked))
        outcome.reusedFiles = reused.files
        try linkKeptFiles(kept, with: writer, outcome: &outcome)
        try addStandardItems(in: root)
        for folder in folders.reversed() + [plan.root] { try writer.finishFolder(folder) }
        if asPackage { try finishPackage(staging) }
        try writer.finishEarlySync()
        outcome.metadataFailures = writer.problems
        return outcome
    }

    /// Links the kept files rather than moving them, so that the target stays whole until the swap.
    private func linkKeptFiles(_ kept: [Entry], with writer: TreeWriter, outcome: inout Outcome) throws {
        let oldRoot = plan.existing?.liveLocation(of: "")?.directory
        for entry in kept where entry.kind != .directory {
            try tracker.checkCancellation()
            guard let isLinked = try unlessMissing({ try writer.link(entry, to: entry.path, in: oldRoot) }) else {
                outcome.hasLostKeptFile = true
                continue
            }
            if !isLinked { outcome.hasCopiedKeptFiles = true }
        }
    }

    private func finishPackage(_ package: Directory) throws {
        let info = try PackageInfo(source.info).xmlPropertyList()
        try package.publish(info, as: ContainerLayout.packageInfoFile, mode: 0o644, replacing: false)
        // If the file system has no modes, the folder is readable already.
        try? package.setMode(0o755)
    }

    private func bytesNeeded(by files: [Int]) -> Int {
        let entries = source.listing.entries
        var linkGroups: Set<UInt32> = []
        return files.reduce(0) { sum, file in
            let entry = entries[file]
            let isStored = entry.linkGroup == 0 || linkGroups.insert(entry.linkGroup).inserted
            return isStored && !entry.traits.contains(.lacksContent) ? sum.addingClamped(entry.size) : sum
        }
    }

    /// Writes `files`, which are the files among the items that `selected` marks.
    private func writeFiles(
        _ files: [Int], selected: [Bool], with writer: TreeWriter, reusing trees: ReusedTrees?
    ) throws -> SourceReader.Report {
        let entries = source.listing.entries
        guard let bulk = source as? any BulkSource else {
            return try SourceReader.run(source, into: writer, tracker: tracker) {
                selected[$0] && entries[$0].kind == .file
            }
        }
        // A hard-linked file is delivered under its first name, and its other names are linked to that.
        var firstNames: [UInt32: Int] = [:]
        for file in files.reversed() where entries[file].linkGroup != 0 { firstNames[entries[file].linkGroup] = file }
        let distinct = files.filter { firstNames[entries[$0].linkGroup] ?? $0 == $0 }
        if let snapshot = source as? SnapshotSource, let trees {
            let patcher = FilePatcher(source: snapshot, trees: trees, writer: writer, tracker: tracker)
            try snapshot.deliver(distinct, to: writer, begun: patcher.begin(distinct), tracker: tracker)
        } else {
            try bulk.deliver(distinct, to: writer, tracker: tracker)
        }
        var report = SourceReader.Report()
        for file in files {
            if let first = firstNames[entries[file].linkGroup], first != file {
                try writer.link(entries[file], to: entries[first].path)
            }
            report.fileTotals.add(entries[file])
        }
        return report
    }

    /// Adds missing standard folders. A lone group also gets metadata, without which it would read back as an app.
    private func addStandardItems(in root: Directory) throws {
        for (prefix, kind) in source.containerRoots {
            guard let container = prefix.relative(to: plan.prefix), try root.status(of: container)?.kind == .directory
            else { continue }
            for folder in kind.standardFolders.map(container.appending)
            where try root.status(of: folder.parent)?.kind == .directory {
                try root.ensureDirectory(folder)
            }
        }
        guard source.info.kind == .group, try root.status(of: ContainerLayout.metadataFile) == nil else { return }
        let metadata = ContainerMetadata(identifier: source.info.identifier, isGroup: true)
        try root.publish(metadata.encoded(), as: ContainerLayout.metadataFile, mode: 0o644, replacing: false)
    }
}
