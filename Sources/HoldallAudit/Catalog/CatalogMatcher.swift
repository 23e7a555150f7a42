import HoldallCore
import HoldallSystem

/// Finds the catalog's row for each item of a listing.
enum CatalogMatcher {
    struct Match: Sendable {
        let row: Int16
        /// The position of the folder or file that the row's glob names.
        let root: Int32

        var known: KnownPath { Catalog.paths[Int(row)] }
    }

    private struct Pattern: Sendable {
        let row: Int16
        let glob: Glob
        let isAnywhere: Bool
        let isFolder: Bool
        /// The literal ends of the last component, which rule out nearly every name at once.
        let nameStart: BytePath
        let nameEnd: BytePath

        init(_ text: String, row: Int) {
            (self.row, isAnywhere, isFolder) = (Int16(row), text.hasPrefix("**"), text.hasSuffix("/**"))
            let typed: BytePath = isFolder ? BytePath(text).parent : BytePath(text)
            let path: BytePath = typed.relative(to: "AS").map(ContainerLayout.support.appending) ?? typed
            let pieces: [ArraySlice<UInt8>] = path.name.bytes.split(
                separator: UInt8(ascii: "*"), omittingEmptySubsequences: false)
            glob = Glob(path)
            (nameStart, nameEnd) = (BytePath(bytes: pieces[0]), BytePath(bytes: pieces[pieces.count - 1]))
        }

        func matches(_ path: BytePath) -> Bool {
            path.hasSuffix(nameEnd) && path.nameHasPrefix(nameStart) && glob.matches(path.withinContainer)
        }
    }

    static func matches(in listing: Listing) -> [Match?] {
        let patterns: [Pattern] = Catalog.paths.enumerated().flatMap { row, known in
            known.globs.map { Pattern($0, row: row) }
        }
        let (forFolders, forFiles): ([Pattern], [Pattern]) = (
            patterns.filter(\.isFolder), patterns.filter { !$0.isFolder }
        )
        var matches: [Match?] = [Match?](repeating: nil, count: listing.entries.count)
        for (index, entry) in listing.entries.enumerated() {
            let isInherited: Bool = matches[index] != nil
            let pattern: Pattern? = (entry.kind == .directory ? forFolders : forFiles).first {
                !(isInherited && $0.isAnywhere) && $0.matches(entry.path)
            }
            guard let pattern else { continue }
            for inner in listing.subtree(entry.path) { matches[inner] = Match(row: pattern.row, root: Int32(index)) }
        }
        return matches
    }
}
