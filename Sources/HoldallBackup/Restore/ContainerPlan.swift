import HoldallCore
import HoldallFormats
import HoldallSystem

/// What one folder of a target will hold after a restore: items taken from the source, and items of its own that it keeps.
struct ContainerPlan {
    /// Absolute; it need not exist.
    let directory: BytePath
    /// Where the folder stands in the source: empty, or `AppGroups/<id>`.
    let prefix: BytePath
    /// What it holds now; nil where it is absent or empty.
    let existing: DirectorySource?
    let root: Entry
    /// By position in the source's listing.
    private(set) var isTaken: [Bool]
    /// By position in the existing listing.
    private(set) var isKept: [Bool] = []

    /// With `groupsLieElsewhere`, the source's `AppGroups` is left to other plans.
    init(
        _ source: any Source, prefix: BytePath, directory: BytePath, existing: DirectorySource?,
        selection: RestoreSelection?,
        groupsLieElsewhere: Bool
    ) throws {
        (self.directory, self.prefix, self.existing) = (directory, prefix, existing)
        var selection: RestoreSelection? = selection
        try selection?.includeDatabases(of: source, replacing: existing, at: prefix)
        let listing: Listing = source.listing
        let keepsRoot: Bool = selection?.covers(prefix) == false
        root = (keepsRoot ? existing?.listing.root.moved(to: prefix) : nil) ?? listing[prefix] ?? listing.root
        isKept = (existing?.listing.entries ?? []).map { [selection] entry in
            let path: BytePath = prefix.appending(entry.path)
            let group: BytePath =
                source.info.kind == .group || !prefix.isEmpty ? "" : ContainerLayout.containerRoot(of: path)
            if entry.path == group.appending(ContainerLayout.metadataFile), entry.kind == .file {
                return listing[group]?.kind != .file && listing[group]?.kind != .symlink
            }
            if !group.isEmpty, listing[group] == nil,
                listing[ContainerLayout.groupsFolder]?.kind ?? .directory == .directory
            {
                return true
            }
            if path == ContainerLayout.groupsFolder, listing[path] == nil { return true }
            return selection?.covers(path) == false
        }
        isTaken = [Bool](repeating: false, count: listing.entries.count)
        for index in listing.subtree(prefix) {
            let entry: Entry = listing.entries[index]
            guard entry.path != prefix, entry.kind != .other,
                !(groupsLieElsewhere && entry.path.isWithin(ContainerLayout.groupsFolder)),
                selection.map({ $0.covers(entry.path) || $0.leadsToSelected(entry.path) }) ?? true
            else { continue }
            guard let kept = keptEntry(at: entry.path) else {
                isTaken[index] = true
                continue
            }
            guard kept.kind == .directory || selection?.leadsToSelected(entry.path) != true else {
                throw HoldallError(
                    .refused, "restore into", directory.appending(kept.path),
                    cause: "it is not a folder, and --only would keep it",
                    next: "Add --only for that path too.")
            }
        }
    }

    /// The existing item at a path of the source, where it is kept.
    func keptEntry(at path: BytePath) -> Entry? {
        guard let existing, let index = path.relative(to: prefix).flatMap(existing.listing.index(of:)), isKept[index]
        else { return nil }
        return existing.listing.entries[index]
    }

    /// Existing files that the restore deletes, as opposed to those that it replaces.
    func removed(for source: any Source) -> [Int] {
        guard let entries = existing?.listing.entries else { return [] }
        return entries.indices.filter {
            !isKept[$0] && entries[$0].kind == .file
                && source.listing[prefix.appending(entries[$0].path)]?.kind != .file
        }
    }

    /// Refuses to replace what no backup could bring back, unless forced.
    func checkLosses(to source: any Source, isForced: Bool) throws {
        guard let existing else { return }
        for problem in existing.info.problems where keptEntry(at: prefix.appending(problem.path))?.kind == .directory {
            throw refusal("it must keep \(problem)", next: "Check its permissions.")
        }
        let device: UInt64 = try existing.root.status().identity.device
        for entry in existing.listing.entries where entry.kind == .directory {
            guard let status = try? existing.root.status(of: entry.path), status.identity.device != device else {
                continue
            }
            throw refusal(
                "\(entry.path) is a mount point, which would move away with the old files", next: "Unmount it first.")
        }
        guard !isForced else { return }
        if let theirs = existing.info.identifier, let ours = prefix.isEmpty ? source.info.identifier : prefix.name.text,
            theirs != ours
        {
            throw refusal("it belongs to \(theirs.escaped), and \(source.info.name) to \(ours.escaped)")
        }
        if let problem = Restore.problems(of: source, taking: isTaken).first {
            throw refusal(partial: source, problem)
        }
        if let problem = existing.info.problems.first { throw refusal("not all of it can be read (\(problem))") }
        let fates: Fates = Fates(of: existing)
        let flagged: [Entry] = removed(for: source).filter { fates[$0].reason == .flagged }.map {
            existing.listing.entries[$0]
        }
        if let first = flagged.first {
            throw refusal(
                "it has \(flagged.count.counting("flagged file")) that \(source.info.name) lacks and no backup holds, such as \(first.path)"
            )
        }
    }

    func refusal(partial source: any Source, _ problem: Problem) -> HoldallError {
        refusal("\(source.info.name) is partial (\(problem))")
    }

    private func refusal(
        _ cause: String, next: String = "Add --force to replace it all the same, or restore into a new folder."
    ) -> HoldallError {
        HoldallError(.refused, "replace", directory, cause: cause, next: next)
    }
}
