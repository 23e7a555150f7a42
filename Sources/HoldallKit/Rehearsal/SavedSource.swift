import HoldallBackup
import HoldallCore
import HoldallFormats
import HoldallSystem

/// A verified archive of everything in a live source, which stands until the source has been put back.
///
/// It lies in the user's state folder, under a name derived from the source, so that it outlasts a restart or an erased
/// Simulator, and any later rehearsal finds it.
final class SavedSource {
    private static let archiveName: BytePath = "saved.tar.gz"

    let files: ArchiveSource
    let target: RestoreTarget
    /// Locked for as long as the rehearsal lives.
    private let folder: Directory

    var path: BytePath { folder.path.appending(Self.archiveName) }

    /// Throws where an earlier rehearsal in place has not put this source back.
    static func requireNone(for info: SourceInfo) throws {
        guard let place = location(for: info), try FileStatus.of(place.appending(archiveName)) != nil else { return }
        guard (try? Directory.open(place).tryLock(.shared)) ?? true else { throw busy(info) }
        throw HoldallError(
            .refused, "rehearse with", info.name,
            cause: "a rehearsal in place was cut short before it had put the files back",
            next: recovery(from: place.appending(archiveName), to: info.name)
                + " To keep the files as they are now, only remove the archive.")
    }

    init(_ source: any Source, target: RestoreTarget, activity: Activity) throws {
        guard let place = Self.location(for: source.info), !source.info.storage.contains(where: place.isWithin) else {
            throw HoldallError(
                .refused, "save", source.info.name, cause: "there is no state folder outside it to keep the archive in",
                next: "Set XDG_STATE_HOME to one.")
        }
        let folder: Directory = try Directory.create(place, mode: 0o700)
        guard (try? folder.tryLock(.exclusive)) ?? true, try folder.status(of: Self.archiveName) == nil else {
            throw Self.busy(source.info)
        }
        do {
            files = try Self.archive(source, as: place.appending(Self.archiveName), activity: activity)
        } catch {
            try? Directory.open(place.parent).removeTree(place.name)
            throw error
        }
        (self.folder, self.target) = (folder, target)
    }

    /// Runs to its end whatever signal has come, and removes the archive only once the source is whole again.
    func putBack(jobs: Int) throws {
        try Host.holdingSignals {
            do {
                // A second try costs little next to leaving the user's files in an archive.
                if (try? restore(jobs: jobs)) == nil { try restore(jobs: jobs) }
            } catch let error as HoldallError {
                throw error.advising("\(error.nextStep) \(Self.recovery(from: path, to: target.name))")
            }
            do {
                try folder.removeFile(Self.archiveName)
                // An archive that came back after a power cut would offer to undo later work.
                try folder.sync()
            } catch let error as HoldallError {
                throw error.advising("\(target.name) is as it was. Remove \(path) if it is still there.")
            }
            try? Directory.open(folder.path.parent).removeEmptyDirectory(folder.path.name)
        }
    }

    private func restore(jobs: Int) throws {
        let (now, report): (RestoreTarget, Restore.Report) =
            try TargetStage(taking: target, activity: Activity(jobs: jobs)).present(files)
        if let problem = report.problems.first {
            throw HoldallError(.system, "put back", target.name, cause: problem.description, next: "Check the disk.")
        }
        try removeAdditions(from: now)
    }

    /// A restore adds missing standard folders, and keeps metadata and groups that the command may have made.
    private func removeAdditions(from target: RestoreTarget) throws {
        let hasGroupsInside: Bool =
            target.groups == nil && files.listing[ContainerLayout.groupsFolder]?.kind == .directory
        let groups: [BytePath] =
            hasGroupsInside
            ? try Directory.open(target.directory).directory(ContainerLayout.groupsFolder).names(
                under: ContainerLayout.groupsFolder) : []
        for path in files.framePaths + groups where files.listing[path] == nil {
            let prefix: BytePath = ContainerLayout.containerRoot(of: path.parent)
            guard let parent = files.listing[path.parent], parent.kind == .directory,
                let directory = target.folder(at: prefix), let inner = path.relative(to: prefix)
            else { continue }
            let root: Directory = try Directory.open(directory)
            guard try root.status(of: inner) != nil else { continue }
            try root.setMode(parent.mode | 0o700, of: inner.parent)
            try root.removeTree(inner)
            try root.setMode(parent.mode, of: inner.parent)
            try root.setModified(parent.modified, of: inner.parent)
        }
    }

    private static func archive(_ source: any Source, as path: BytePath, activity: Activity) throws -> ArchiveSource {
        var options: BackupPlan.Options = BackupPlan.Options()
        options.keepsAll = true
        let report: BackupReport = try ArchiveWriter.write(
            BackupPlan(source, options: options), to: OutputPath(path, replacing: false), activity: activity)
        let archive: ArchiveSource = try ArchiveSource(FileBytes(File.open(path)), name: path)
        guard let problem = try (report.problems + Verification(of: archive, activity: activity).damage).first else {
            return archive
        }
        throw HoldallError(
            .refused, "rehearse in", source.info.name, cause: "it cannot be saved whole (\(problem))",
            next: "Quit the app and check the file's permissions, or rehearse on a copy.")
    }

    /// Nil for a stored source, and for a user without a home.
    private static func location(for info: SourceInfo) -> BytePath? {
        guard let container = info.containers.first,
            let state = Host.variable("XDG_STATE_HOME") ?? Host.homeFolders.first?.appending(".local/state")
        else { return nil }
        // A Simulator app keeps its id, but not its folder.
        let key: BytePath = info.device.map { BytePath("\($0)/\(info.identifier ?? "")") } ?? container.directory
        let name: BytePath = BytePath("holdall/rehearsal-" + Digest(of: key.bytes).description.prefix(16))
        return ((try? Host.resolve(state)) ?? state).appending(name)
    }

    private static func recovery(from archive: BytePath, to source: BytePath) -> String {
        var steps: [String] = [
            "holdall restore \(archive.quoted) \(source.quoted) --replace --force", "rm \(archive.quoted)",
        ]
        // What the test left in a container without metadata may keep it from passing for one.
        if let place = try? ContainerPlace(source),
            (try? ContainerGuard.requireContainer(at: place.directory, to: "replace")) == nil
        {
            steps.insert("holdall init \(source.quoted) --force", at: 0)
        }
        return "Nothing is lost. Recover with `\(steps.joined(separator: " && "))`."
    }

    private static func busy(_ info: SourceInfo) -> HoldallError {
        HoldallError(
            .busy, "rehearse with", info.name, cause: "another rehearsal is working in it",
            next: "Wait for that to end.")
    }
}

extension BytePath {
    /// As one word for a shell.
    fileprivate var quoted: String {
        let isPlain: Bool = description.allSatisfy { $0.isLetter || $0.isNumber || "/._-:@+".contains($0) }
        return isPlain ? description : "'" + description.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}
