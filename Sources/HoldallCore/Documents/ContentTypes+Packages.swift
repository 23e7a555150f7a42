import HoldallSystem

extension ContentTypes {
    /// The database of a SwiftData document, which makes its folder a package whatever the folder is called.
    package static let swiftDataStore: BytePath = "StoreContent"

    /// Whether a folder of the listing is one document.
    package func isPackage(_ folder: Entry, in listing: Listing) -> Bool {
        guard folder.kind == .directory, !folder.path.isEmpty else { return false }
        if type(ofName: folder.path, isDirectory: true) != nil { return true }
        // A package has an extension; a store that lies in Documents itself does not make Documents a document.
        return folder.path.nameExtension != nil && ContainerLayout.containerRoot(of: folder.path) != folder.path
            && listing[folder.path.appending(Self.swiftDataStore)]?.kind == .file
    }

    /// The outermost packages, each as the positions of its folder and of all that is in it.
    package func packages(in listing: Listing) -> [Range<Int>] {
        var found: [Range<Int>] = []
        for (index, entry) in listing.entries.enumerated()
        where index >= found.last?.upperBound ?? 0 && isPackage(entry, in: listing) {
            found.append(listing.subtree(entry.path))
        }
        return found
    }
}
