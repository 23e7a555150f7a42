import HoldallSystem

/// Finds the container in a folder that the user named: the folder itself, or the one inside a package.
package struct ContainerPlace: Sendable {
    /// Absolute, with links resolved.
    package let directory: BytePath
    package let origin: SourceInfo.Origin
    package let kind: ContainerKind
    package let identifier: String?

    package init(_ path: BytePath) throws {
        let named: BytePath = try Host.resolve(path)
        let folder: Directory = try Directory.open(path)
        let inner: BytePath? = [ContainerLayout.packageDataFolder, ContainerLayout.macDataFolder].first {
            (try? folder.status(of: $0))?.kind == .directory && Self.isKnownContainer(named.appending($0))
        }
        directory = named.appending(inner ?? "")
        let metadata: ContainerMetadata? = try ContainerMetadata(in: inner.map(folder.directory) ?? folder)
        guard Self.isKnownContainer(directory) else {
            (origin, kind, identifier) = (.directory, metadata?.isGroup == true ? .group : .data, metadata?.identifier)
            return
        }
        let outer: Directory = try Directory.open(directory.parent)
        if directory.name == ContainerLayout.macDataFolder {
            (origin, kind) = (.macContainer, .mac)
            identifier = try ContainerMetadata(in: outer)?.identifier ?? directory.parent.name.text
        } else {
            (origin, kind) = (.xcappdata, metadata?.isGroup == true ? .group : .data)
            identifier =
                try metadata?.identifier
                ?? outer.propertyList(ContainerLayout.packageInfoFile)?["CFBundleIdentifier"]?.text
        }
    }

    /// The container that holds `path`, found by looking upward.
    package static func enclosing(_ path: BytePath) -> ContainerPlace? {
        var guess: BytePath?
        var folder: BytePath = path
        while true {
            let names: [BytePath] = (try? Directory.open(folder).names()) ?? []
            let isGroup: Bool = folder.parent.name == ContainerLayout.groupsFolder
            if !isGroup, isKnownContainer(folder) || names.contains(ContainerLayout.metadataFile) {
                return try? ContainerPlace(folder)
            }
            if ContainerLayout.resemblesContainer(names), ContainerLayout.strangers(among: names).isEmpty {
                guess = folder
            }
            if folder.parent == folder { return guess.flatMap { try? ContainerPlace($0) } }
            folder = folder.parent
        }
    }

    /// Whether the folder around `directory` says that it is the data of an `.xcappdata` or of a macOS container.
    static func isKnownContainer(_ directory: BytePath) -> Bool {
        func parentHas(_ name: BytePath) -> Bool { (try? FileStatus.of(directory.parent.appending(name))) != nil }
        if directory.name == ContainerLayout.macDataFolder { return parentHas(ContainerLayout.macMetadataFile) }
        return directory.name == ContainerLayout.packageDataFolder
            && (ContainerLayout.isPackageName(directory.parent) || parentHas(ContainerLayout.packageInfoFile))
    }
}
