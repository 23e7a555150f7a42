import HoldallSystem

/// A file or package that the app's user would call a document.
package struct UserDocument: Sendable {
    /// Where people see files: in the Files app, or through a file provider.
    private static let visibleFolders: [BytePath] = ["Documents", "File Provider Storage"]

    package let path: BytePath
    /// Nil where the extension stands for no known type.
    package let declaration: TypeDeclaration?
    package let isPackage: Bool
    package let tally: Tally
    /// That of the file, or of the package's folder.
    package let fate: Fate
    /// Whether a backup holds some of the package and not the rest.
    package let isSplit: Bool

    package var contentType: String {
        declaration?.identifier ?? (isPackage ? ContentTypes.package : ContentTypes.data)
    }
    package var isBackedUp: Bool { fate.isBackedUp && !isSplit }

    /// All that is visible in Documents, and documents of the app's own types wherever they lie.
    /// In a folder that is no container, everything visible.
    package static func all(in source: any Source, types: ContentTypes, fates: Fates) -> [UserDocument] {
        let listing: Listing = source.listing
        let folders: [BytePath] =
            source.resemblesContainer
            ? source.containerRoots.flatMap { visibleFolders.map($0.prefix.appending) } : [""]
        var found: [UserDocument] = []
        var index: Int = 0
        while index < listing.entries.count {
            let entry: Entry = listing.entries[index]
            let (isHidden, isPackage): (Bool, Bool) = (
                entry.path.nameHasPrefix("."), types.isPackage(entry, in: listing)
            )
            let parts: Range<Int> = isHidden || isPackage ? listing.subtree(entry.path) : index..<index + 1
            index = parts.upperBound
            guard !isHidden, isPackage || entry.kind == .file else { continue }
            let type: TypeDeclaration? = types.type(ofName: entry.path, isDirectory: isPackage)
            // Only a SwiftData document is a package without a type.
            guard (type?.isDeclaredByApp ?? isPackage) || folders.contains(where: entry.path.isWithin) else { continue }
            found.append(UserDocument(parts, of: listing, declaration: type, fates: fates))
        }
        return found
    }

    private init(_ parts: Range<Int>, of listing: Listing, declaration: TypeDeclaration?, fates: Fates) {
        let top: Entry = listing.entries[parts.lowerBound]
        (path, isPackage, fate) = (top.path, top.kind == .directory, fates[parts.lowerBound])
        self.declaration = declaration
        tally = listing.entries[parts].reduce(into: Tally()) { $0.add($1) }
        // SQLite rebuilds its shared memory, and nobody misses a pipe or the remains of a write.
        isSplit =
            fate.isBackedUp
            && parts.contains {
                fates[$0].reason == .flagged && !listing.entries[$0].path.hasSuffix(DatabaseFiles.sharedMemory)
            }
    }
}
