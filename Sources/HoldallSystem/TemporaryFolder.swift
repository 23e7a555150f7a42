/// A private folder for unfinished work. Whatever stands under its name when it is released is removed.
package final class TemporaryFolder: Sendable {
    package let parent: Directory
    package let name: BytePath
    package let directory: Directory

    package init(in parent: Directory) throws {
        self.parent = parent
        (name, directory) = try TemporaryName.claim(in: parent) { name in
            try parent.makeDirectory(name, mode: 0o700)
            return try parent.directory(name)
        }
    }

    deinit { try? parent.removeTree(name) }
}
