import HoldallCoding
import HoldallContainer
import HoldallSystem
import HoldallToolSupport

/// Replaces a folder with one staged beside it. After a kill at any point, it is wholly old or wholly new.
///
/// If the file system cannot exchange two names, the old folder first moves to a name derived from its own.
/// After a kill between the two renames, `recover` finds it under that name.
final class FolderSwap {
    /// The folder to replace. Its lock keeps other restores from clearing the old files under the staging name.
    let replaced: TargetFolder
    private let folder: TemporaryFolder
    private let expectsEmpty: Bool
    /// The name of the old files once they are swapped out.
    private lazy var oldName: BytePath = folder.name
    /// Where the files that an earlier, killed restore had set aside are now.
    private var earlierFiles: BytePath?

    var staging: Directory { folder.directory }
    private var parent: Directory { folder.parent }
    private var target: BytePath { replaced.directory }

    init(replacing replaced: TargetFolder, expectingEmpty: Bool) throws {
        self.replaced = replaced
        expectsEmpty = expectingEmpty
        let target = replaced.directory
        let parent = try Directory.create(target.parent)
        if let old = replaced.lock?.root, try old.status().identity.device != parent.status().identity.device {
            throw HoldallError(
                .unsupported, "restore into", target, cause: "it is a mount point, which cannot be swapped",
                next: "Name a folder inside it.")
        }
        do {
            folder = try TemporaryFolder(in: parent)
        } catch let error as HoldallError {
            throw error.about(target.parent, doing: "stage the restore in")
        }
    }

    /// Puts back a folder that a kill left between two renames, and clears what killed runs staged.
    static func recover(_ target: BytePath) throws {
        guard let parent = try unlessMissing({ try Directory.open(target.parent) }) else { return }
        let aside = asideName(for: target)
        // If the target was made again since, the folder set aside may be the only copy of the old files, and stays.
        if let left = try unlessMissing({ try parent.directory(aside) }), try left.tryLockIfSupported(.exclusive),
            try parent.status(of: target.name) == nil
        {
            try parent.rename(aside, to: target.name, replacing: false)
            try parent.sync()
        }
        TemporaryName.clearAbandoned(in: parent)
    }

    /// Swaps in every staged folder. If one fails, the earlier ones are swapped back.
    static func commit(_ swaps: [FolderSwap]) throws {
        var swapped: [FolderSwap] = []
        do {
            for swap in swaps {
                try swap.swapIn()
                swapped.append(swap)
                try swap.parent.sync()
            }
        } catch let error as HoldallError {
            // The first error is the one to report. It names a folder that could not be swapped back.
            let stuck = swapped.reversed().filter { (try? $0.swapBack()) == nil }
            guard let first = stuck.first else { throw error }
            throw error.withNextStep("\(first.target) is restored, but may not survive a power cut. Check the disk.")
        }
    }

    /// Gives the staged folder the marks by which the system knows the old one as a container. They name one
    /// container on one device, so they never come from a backup.
    ///
    /// - Returns: What the user should know.
    func keepContainerMarks() throws -> [String] {
        var notes: [String] = []
        for mark in try replaced.lock?.root.containerMarks() ?? [] {
            do {
                try staging.setAttribute(mark)
            } catch let error as HoldallError where error.isAttributeRefusal {
                notes.append(
                    "\(target) has lost the system's attribute \(mark.name): \(error.cause). If the app does not find "
                        + "its files, install it again and repeat the restore.")
            }
        }
        return notes
    }

    /// Removes the files that were swapped out, and returns what the user should know.
    ///
    /// - Parameter listing: What they were before the swap, which lets several threads share the work.
    func removeOldFiles(listedAs listing: Listing?, jobs: Int) -> [String] {
        var notes: [String] = []
        if let earlierFiles {
            notes.append(
                "A restore that was cut short left older files in \(earlierFiles). Remove them if you do not need them."
            )
        }
        let folders = (listing?.entries ?? []).filter { $0.kind == .directory }.map { oldName.appending($0.path) }
        let parents = Set(folders.map(\.parent))
        // What fails here is tried again below, which reports it.
        _ = try? Pipeline.map(folders.filter { !parents.contains($0) }, jobs: jobs) { [parent] in
            try parent.removeTree($0, beforeEach: TemporaryFolder.requireTimeLeft)
        }
        do {
            try parent.removeTree(oldName, beforeEach: TemporaryFolder.requireTimeLeft)
        } catch is CancellationError {
            // The staging folder names itself as a leftover.
            if oldName != folder.name { notes.append("The old files are left in \(parent.path.appending(oldName)).") }
        } catch {
            notes.append("The old files are not all removed: \(error)")
        }
        return notes
    }

    /// Keeps the files that were swapped out, and returns where they are.
    func keepOldFiles() -> BytePath {
        folder.keep()
        // If they cannot be renamed, they stay under the staging name until the next restore here clears it.
        return (try? keep(oldName)) ?? parent.path.appending(oldName)
    }

    /// Makes errors speak of the target rather than of the staging folder, which the user never sees.
    func reportingTargetPaths<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let error as HoldallError {
            guard let inside = BytePath(error.path).relative(to: BytePath(staging.path.description)) else {
                throw error
            }
            throw error.about(target.appending(inside))
        }
    }

    /// Gives a folder a name that Holdall never clears.
    private func keep(_ name: BytePath) throws -> BytePath {
        let kept = BytePath(".holdall-kept-" + String(UInt32.random(in: 0 ... .max), radix: 16))
        try parent.rename(name, to: kept, replacing: false)
        try parent.sync()
        return parent.path.appending(kept)
    }

    private func swapIn() throws {
        let aside = Self.asideName(for: target)
        if let left = try unlessMissing({ try parent.directory(aside) }), try left.tryLockIfSupported(.exclusive) {
            earlierFiles = try keep(aside)
        }
        // The lock follows the folder, not its name, which someone may have given to another folder since.
        if let old = replaced.lock?.root, try !old.isAtItsPath() { throw replaced.changedMeanwhile }
        // A plain rename replaces an empty folder and nothing else.
        if expectsEmpty {
            try replaced.lock?.root.removeLoneFinderFiles()
            try parent.rename(folder.name, to: target.name, replacing: true)
        } else {
            try exchange()
        }
    }

    private func swapBack() throws {
        guard expectsEmpty else { return try exchange() }
        try parent.rename(target.name, to: folder.name, replacing: false)
        if let old = replaced.lock?.root { try parent.makeDirectory(target.name, mode: old.status().mode) }
    }

    private func exchange() throws {
        if try parent.exchange(folder.name, with: target.name) { return }
        let aside = Self.asideName(for: target)
        try parent.rename(target.name, to: aside, replacing: false)
        do {
            try parent.sync()
            try parent.rename(folder.name, to: target.name, replacing: false)
        } catch {
            // If this fails too, the next run puts the folder back.
            try? parent.rename(aside, to: target.name, replacing: false)
            throw error
        }
        // The swap is done either way, so a failure only changes the name under which the old files are removed.
        do {
            try parent.rename(aside, to: folder.name, replacing: false)
        } catch {
            oldName = aside
        }
    }

    private static func asideName(for target: BytePath) -> BytePath {
        BytePath(".holdall-old-" + Digest(of: target.name.bytes).description.prefix(16))
    }
}
