import HoldallCore
import HoldallFormats
import HoldallSystem

/// Replaces a folder with one staged beside it. Killed at any point, the folder is wholly old or wholly new.
///
/// Where the file system cannot exchange two names, the old folder first moves to a name derived from its own.
/// That name is the journal: `recover` finds it there.
final class FolderSwap {
    private let folder: TemporaryFolder
    private let target: BytePath
    private let expectsEmpty: Bool
    /// Locked, so that no second restore works on it, and nobody clears it while it has the staging name.
    private let old: Directory?

    var staging: Directory { folder.directory }
    private var parent: Directory { folder.parent }

    init(replacing target: BytePath, expectingEmpty: Bool) throws {
        (self.target, expectsEmpty) = (target, expectingEmpty)
        let parent: Directory = try Directory.create(target.parent)
        old = try unlessMissing { try parent.directory(target.name) }
        if let old {
            guard try old.status().identity.device == parent.status().identity.device else {
                throw HoldallError(
                    .unsupported, "restore into", target, cause: "it is a mount point, which cannot be swapped",
                    next: "Name a folder inside it.")
            }
            guard (try? old.tryLock(.exclusive)) ?? true else {
                throw HoldallError(
                    .busy, "restore into", target, cause: "another Holdall is working on it",
                    next: "Wait for that to end.")
            }
        }
        do { folder = try TemporaryFolder(in: parent) } catch let error as HoldallError {
            throw error.about(target.parent, doing: "stage the restore in")
        }
    }

    /// Puts back a folder that a kill left between two renames, and clears what killed runs staged.
    static func recover(_ target: BytePath) throws {
        guard let parent = try unlessMissing({ try Directory.open(target.parent) }) else { return }
        let aside: BytePath = asideName(for: target)
        if let left = try unlessMissing({ try parent.directory(aside) }), (try? left.tryLock(.exclusive)) ?? true {
            let isTargetThere: Bool = try parent.status(of: target.name) != nil
            try parent.rename(aside, to: isTargetThere ? TemporaryName.make() : target.name, replacing: false)
            try parent.sync()
        }
        TemporaryName.clearAbandoned(in: parent)
    }

    /// Swaps each in. After a failure, those already swapped are swapped back. Returns what the user should know.
    static func commit(_ swaps: [FolderSwap]) throws -> [String] {
        var done: [FolderSwap] = []
        do {
            for swap in swaps {
                try swap.swapIn()
                done.append(swap)
                try swap.parent.sync()
            }
        } catch let error as HoldallError {
            let stuck: [FolderSwap] = done.reversed().filter { (try? $0.swapBack()) == nil }
            throw stuck.isEmpty
                ? error
                : error.advising("\(stuck[0].target) is restored, but may not survive a power cut. Check the disk.")
        }
        return swaps.compactMap { swap in
            do { try swap.parent.removeTree(swap.folder.name) } catch {
                return "The old files are not all removed: \(error)"
            }
            return nil
        }
    }

    /// Makes errors speak of the target rather than of the staging folder, which the user never sees.
    func naming<Result>(_ body: () throws -> Result) throws -> Result {
        do { return try body() } catch let error as HoldallError {
            guard let inside = BytePath(error.path).relative(to: BytePath(staging.path.description)) else {
                throw error
            }
            throw error.about(target.appending(inside))
        }
    }

    private func swapIn() throws {
        // A plain rename replaces an empty folder and nothing else.
        if expectsEmpty { try parent.rename(folder.name, to: target.name, replacing: true) } else { try exchange() }
    }

    private func swapBack() throws {
        guard expectsEmpty else { return try exchange() }
        try parent.rename(target.name, to: folder.name, replacing: false)
        if let old { try parent.makeDirectory(target.name, mode: old.status().mode) }
    }

    private func exchange() throws {
        if try parent.exchange(folder.name, with: target.name) { return }
        let aside: BytePath = Self.asideName(for: target)
        try parent.rename(target.name, to: aside, replacing: false)
        do {
            try parent.sync()
            try parent.rename(folder.name, to: target.name, replacing: false)
        } catch {
            try? parent.rename(aside, to: target.name, replacing: false)
            throw error
        }
        // Should this fail, the next run's recovery clears it.
        try? parent.rename(aside, to: folder.name, replacing: false)
    }

    private static func asideName(for target: BytePath) -> BytePath {
        BytePath(".holdall-old-" + Digest(of: target.name.bytes).description.prefix(16))
    }
}
