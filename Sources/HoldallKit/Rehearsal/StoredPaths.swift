import HoldallCore
import HoldallSystem

/// Finds the items of a live source that hold its own absolute path. In a copy such a path still leads to the original.
struct StoredPaths {
    private static let pieceSize: Int = 1 << 18

    private let spellings: Set<String>

    private init(of info: SourceInfo) {
        var paths: [BytePath] = info.containers.map(\.directory)
        // The user's own spelling may lead through a link, as /tmp and /var do on a Mac.
        if info.name.isAbsolute { paths.append(info.name.tidied) }
        paths += paths.compactMap { $0.relative(to: "/private").map(BytePath("/").appending) }
        spellings = Set(paths.flatMap(\.spellings).map { BytePath(bytes: $0).text })
    }

    /// In listing order. A file that cannot be read is passed over, since the copy will name it.
    static func find(in source: any Source, activity: Activity) throws -> [BytePath] {
        guard !source.info.containers.isEmpty else { return [] }
        let search: StoredPaths = StoredPaths(of: source.info)
        let items: [Entry] = source.listing.entries.filter {
            ($0.kind == .file || $0.kind == .symlink) && $0.path.name != ContainerLayout.metadataFile
        }
        activity.begin("Searching", totalBytes: source.listing.tally().bytes)
        let holds: [Bool] = try Pipeline.map(items, jobs: activity.jobs) { item in
            guard item.kind == .file else { return search.isIn(item.linkTarget.bytes + [0]) }
            do {
                return try search.isIn(source.open(item), size: item.size, activity: activity)
            } catch let error as HoldallError where error.code != .cancelled {
                return false
            }
        }
        return zip(items, holds).filter(\.1).map(\.0.path)
    }

    private func isIn(_ stream: any ByteStream, size: Int, activity: Activity) throws -> Bool {
        let (overlap, wanted): (Int, Int) = (spellings.map(\.utf8.count).max() ?? 0, min(size, Self.pieceSize) + 1)
        var window: [UInt8] = []
        while true {
            let piece: [UInt8] = try stream.read(upTo: wanted)
            try activity.advance(by: piece.count)
            window = window.suffix(overlap) + piece
            if piece.count < wanted { return isIn(window + [0]) }
            if isIn(window) { return true }
        }
    }

    /// A spelling counts only where the name ends with it, so that `/work/App` is not found in `/work/App2`.
    private func isIn(_ bytes: [UInt8]) -> Bool {
        spellings.contains { spelling in
            var start: Int = 0
            while let found = bytes.position(of: spelling, from: start), found + spelling.utf8.count < bytes.count {
                let next: Character = Character(Unicode.Scalar(bytes[found + spelling.utf8.count]))
                guard next.isASCII, next.isLetter || next.isNumber || next == "-" else { return true }
                start = found + 1
            }
            return false
        }
    }
}
