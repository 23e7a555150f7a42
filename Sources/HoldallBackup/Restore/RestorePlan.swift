import HoldallContainer
import HoldallSources
import HoldallSystem

/// What one folder of a target will hold after a restore: items from the source, and items of its own that it keeps.
struct RestorePlan {
    /// The folder's absolute path. It need not exist.
    let directory: BytePath
    /// Where the folder stands in the source: empty, or `AppGroups/<id>`.
    let prefix: BytePath
    /// What the folder holds now, or nil if it is absent or empty.
    let existing: (any Source)?
    /// The mode, time and attributes that the folder itself gets.
    private(set) var root: Entry
    /// For each entry of the source, whether it is restored into this folder.
    private(set) var isRestoredByIndex: [Bool]
    /// For each existing entry, whether it stays.
    private(set) var isKeptByIndex: [Bool] = []

    /// Plans one folder.
    ///
    /// - Parameters:
    ///   - source: What is restored.
    ///   - prefix: The folder's place in the source.
    ///   - directory: The folder's path.
    ///   - existing: What the folder holds now.
    ///   - selection: The items to replace, or nil for all.
    ///   - isInSimulator: Whether groups have folders of their own, and so are left to other plans.
    ///   - replacesMetadata: Whether the source's metadata file replaces the target's.
    ///   - keepsOtherGroups: Whether the groups that the source lacks stay.
    /// - Throws: `HoldallError` if a kept file stands in the place of a folder that a selected item needs.
    init(
        _ source: any Source, prefix: BytePath, directory: BytePath, existing: (any Source)?,
        selection: RestoreSelection?, isInSimulator: Bool, replacesMetadata: Bool = false, keepsOtherGroups: Bool = true
    ) throws {
        self.directory = directory
        self.prefix = prefix
        self.existing = existing
        var selection = selection
        try selection?.includeDatabases(of: source, replacing: existing, at: prefix)
        let listing = source.listing
        root = listing[prefix] ?? listing.root
        isRestoredByIndex = [Bool](repeating: false, count: listing.entries.count)
        if let existing {
            if let selection, !selection.covers(prefix) { root = existing.listing.root.moved(to: prefix) }
            // A Simulator uses an app's newest folder, so an old time could hand the app to a leftover folder.
            if isInSimulator { root.modified = max(root.modified, existing.listing.root.modified) }
            chooseKeptItems(of: existing, source: source, selection: selection, replacesMetadata: replacesMetadata)
            if !keepsOtherGroups, prefix.isEmpty, source.info.kind != .group {
                dropOtherGroups(of: existing, source: source)
            }
        }
        try chooseRestoredItems(of: listing, selection: selection, skipsGroups: isInSimulator && prefix.isEmpty)
    }

    /// Keeps what is not selected, each container's metadata file, and the groups that the source lacks.
    private mutating func chooseKeptItems(
        of existing: any Source, source: any Source, selection: RestoreSelection?, replacesMetadata: Bool
    ) {
        let listing = source.listing
        let damagedPaths = Set(existing.info.problems.map(\.path))
        let groupsFolder = listing[ContainerLayout.groupsFolder]
        let hasRoomForGroups = groupsFolder == nil || groupsFolder?.kind == .directory
        isKeptByIndex = existing.listing.entries.map { [prefix] entry in
            let path = prefix.appending(entry.path)
            let group = prefix.isEmpty ? ContainerLayout.locate(path, in: source.info.kind).root : ""
            if entry.path == group.appending(ContainerLayout.metadataFile), entry.kind == .file {
                let isReplaceable = damagedPaths.contains(entry.path) || (replacesMetadata && listing[path] != nil)
                if !isReplaceable { return listing[group]?.kind != .file && listing[group]?.kind != .symlink }
            } else if !group.isEmpty, listing[group] == nil, hasRoomForGroups {
                return true
            } else if path == ContainerLayout.groupsFolder, groupsFolder == nil {
                return true
            }
            guard let selection else { return false }
            return !selection.covers(path)
        }
    }

    private mutating func dropOtherGroups(of existing: any Source, source: any Source) {
        let folders =
            [ContainerLayout.groupsFolder] + existing.listing.children(of: ContainerLayout.groupsFolder).map(\.path)
        for index in folders.filter({ source.listing[$0] == nil }).flatMap(existing.listing.subtree) {
            isKeptByIndex[index] = false
        }
    }

    private mutating func chooseRestoredItems(of listing: Listing, selection: RestoreSelection?, skipsGroups: Bool)
        throws
    {
        var cursor = existing.map { Listing.Cursor($0.listing) }
        for index in listing.subtree(prefix) {
            let entry = listing.entries[index]
            if entry.path == prefix || entry.kind == .other { continue }
            if skipsGroups, entry.path.isWithin(ContainerLayout.groupsFolder) { continue }
            if let selection, !selection.needs(entry.path) { continue }
            guard let kept = keptEntry(at: entry.path, finding: { cursor?.index(of: $0) }) else {
                isRestoredByIndex[index] = true
                continue
            }
            if kept.kind != .directory, let selection, selection.leadsToSelected(entry.path) {
                throw HoldallError(
                    .refused, "restore into", directory.appending(kept.path),
                    cause: "it is not a folder, and is not among the items to replace", remedy: .selectParentToo)
            }
        }
    }

    /// Returns the existing item at a path of the source, if that item stays.
    func keptEntry(at path: BytePath) -> Entry? { keptEntry(at: path) { existing?.listing.index(of: $0) } }

    /// `position` looks a path up in the existing folder's listing.
    private func keptEntry(at path: BytePath, finding position: (BytePath) -> Int?) -> Entry? {
        guard let index = path.relative(to: prefix).flatMap(position), isKeptByIndex[index] else { return nil }
        return existing?.listing.entries[index]
    }

    /// The existing items that stay, with their paths in the existing folder.
    var keptEntries: [Entry] { zip(existing?.listing.entries ?? [], isKeptByIndex).filter(\.1).map(\.0) }

    /// Returns the positions of the existing files and links that are deleted rather than replaced.
    func removed(for source: any Source) -> [Int] {
        guard let entries = existing?.listing.entries else { return [] }
        let listing = source.listing
        var cursor = Listing.Cursor(listing)
        return entries.indices.filter { index in
            let entry = entries[index]
            return !isKeptByIndex[index] && (entry.kind == .file || entry.kind == .symlink)
                && cursor.index(of: prefix.appending(entry.path)).map { listing.entries[$0].kind } != entry.kind
        }
    }

    /// Whether `other` keeps the very same items.
    ///
    /// A kept file is linked into the new tree, so a write changes both. Set `comparesContent` for copies.
    func keepsSameItems(as other: RestorePlan, comparesContent: Bool) -> Bool {
        keptEntries.elementsEqual(other.keptEntries) { old, new in
            guard old.path == new.path, old.locator == new.locator else { return false }
            if old.kind == .directory { return old.mode == new.mode && old.attributes == new.attributes }
            return !comparesContent || (old.size == new.size && old.modified == new.modified)
        }
    }
}
