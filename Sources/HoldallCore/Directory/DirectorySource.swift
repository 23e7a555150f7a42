import HoldallFormats
import HoldallSystem

/// A folder on disk. Reading it follows no link, and changes and creates nothing in it.
package struct DirectorySource: Source {
    package var info: SourceInfo
    package private(set) var listing: Listing
    package let root: Directory

    /// Opens the container that `path` names, stepping into an `.xcappdata` or a macOS container.
    package init(containerAt path: BytePath, activity: Activity) throws {
        let place: ContainerPlace = try ContainerPlace(path)
        try self.init(try Directory.open(place.directory), activity: activity)
        (info.name, info.origin, info.kind, info.identifier) = (path, place.origin, place.kind, place.identifier)
        info.storage = [place.directory]
        info.containers = containerRoots.map { prefix, kind in
            SourceInfo.LiveContainer(
                prefix: prefix, directory: place.directory.appending(prefix),
                identifier: prefix.isEmpty ? place.identifier : prefix.name.text, kind: kind)
        }
    }

    /// Lists a folder as it is, whatever it holds.
    package init(_ root: Directory, activity: Activity) throws {
        self.root = root
        info = SourceInfo(name: root.path, origin: .directory)
        activity.begin("Listing")
        (listing, info.problems) = try reading(root.path, next: "Name a smaller folder.") {
            try DirectoryWalker.list(root, activity: activity)
        }
        try lendFlagsFromSidecars()
    }

    package func open(_ entry: Entry) throws -> any ByteStream { try root.openFile(entry.path) }
    package func openRandomAccess(_ entry: Entry) throws -> any RandomAccessBytes {
        try FileBytes(root.openFile(entry.path))
    }
    package func liveLocation(of path: BytePath) -> LiveLocation? { LiveLocation(directory: root, path: path) }

    private mutating func lendFlagsFromSidecars() throws {
        for index in listing.entries.indices where listing.entries[index].kind == .file {
            guard let owner = AppleDouble.owner(ofSidecar: listing.entries[index].path), listing[owner] != nil,
                let bytes = try sidecarBytes(listing.entries[index]),
                let sidecar = try? AppleDouble(parsing: bytes)
            else { continue }
            listing.entries[index].traits.insert(.sidecar)
            guard sidecar.attributes.contains(where: ExclusionFlag.counts) else { continue }
            if let position = listing.index(of: owner) {
                listing.entries[position].traits.insert(.flaggedBySidecar)
            } else {
                listing.root.traits.insert(.flaggedBySidecar)
            }
        }
    }

    /// One that cannot be read may hide a flag, so it is a problem.
    private mutating func sidecarBytes(_ entry: Entry) throws -> [UInt8]? {
        do { return try contents(of: entry, limit: Limits.metadataBytes) } catch let error as HoldallError
            where error.code != .cancelled
        {
            if error.code != .notFound { info.problems.append(Problem(entry.path, error)) }
            return nil
        }
    }
}
