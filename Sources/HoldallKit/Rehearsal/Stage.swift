import HoldallBackup
import HoldallCore
import HoldallSystem

/// Where a trial's files are put. Each is written by an ordinary restore, with its guards, staging and swap.
protocol Stage: AnyObject {
    /// Makes the stage hold `files` and nothing else, and says where that is.
    func present(_ files: any Source) throws -> (target: RestoreTarget, report: Restore.Report)
}

/// A fresh temporary copy for each trial.
final class CopyStage: Stage {
    private let folder: Directory
    /// Removes the folder when released; nil where the last copy is to be kept.
    private let claim: TemporaryFolder?
    private let movesContainer: Bool
    private let activity: Activity
    private var name: BytePath = BytePath(ContainerMetadata.randomUUID())

    init(keepsLast: Bool, movesContainer: Bool, activity: Activity) throws {
        (self.movesContainer, self.activity) = (movesContainer, activity)
        do {
            let parent: Directory = try Directory.open(Host.resolve(Host.temporaryFolder))
            TemporaryName.clearAbandoned(in: parent)
            claim = keepsLast ? nil : try TemporaryFolder(in: parent)
            let own: BytePath = claim?.name ?? BytePath("holdall-rehearsal-" + name.text.prefix(8))
            if keepsLast { try parent.makeDirectory(own, mode: 0o700) }
            folder = try parent.directory(own)
        } catch let error as HoldallError {
            throw error.advising("Set TMPDIR to a folder with room for a copy of the app.")
        }
    }

    func present(_ files: any Source) throws -> (target: RestoreTarget, report: Restore.Report) {
        try folder.removeTree(name)
        if movesContainer { name = BytePath(ContainerMetadata.randomUUID()) }
        let target: RestoreTarget = try RestoreTarget(folder.path.appending(name))
        return (target, try Restore(files, into: target, options: RestoreOptions(), activity: activity).carryOut())
    }
}

/// A container or Simulator app that the user named, replaced for each trial.
final class TargetStage: Stage {
    private let typed: BytePath
    private let activity: Activity
    private var options: RestoreOptions
    /// The folder whose files are a trial's, and so no longer need guarding.
    private var taken: BytePath?

    /// The first restore is guarded by `options`.
    init(_ typed: BytePath, options: RestoreOptions, activity: Activity) {
        (self.typed, self.options, self.activity) = (typed, options, activity)
    }

    /// For a container that has passed the guards, and whose files are safe elsewhere.
    convenience init(taking target: RestoreTarget, activity: Activity) {
        self.init(target.name, options: RestoreOptions(), activity: activity)
        take(target)
    }

    func present(_ files: any Source) throws -> (target: RestoreTarget, report: Restore.Report) {
        // Found anew each time: installing a test build gives a Simulator app another folder.
        let target: RestoreTarget = try RestoreTarget(typed)
        if let taken {
            guard target.directory == taken || target.device != nil else {
                throw HoldallError(
                    .refused, "replace", typed, cause: "it has come to lead to \(target.directory), not to \(taken)",
                    next: "Check what the command does to it.")
            }
            if target.directory == taken { try clearLitter(in: taken) }
        }
        let report: Restore.Report = try Restore(files, into: target, options: options, activity: activity).carryOut()
        // A new `.xcappdata` has only now got its container inside.
        let filled: RestoreTarget = taken == nil ? try RestoreTarget(typed) : target
        take(filled)
        return (filled, report)
    }

    private func take(_ target: RestoreTarget) {
        (taken, options.replaces, options.isForced) = (target.directory, true, true)
    }

    /// What a test leaves at the top of a container without metadata would make the next restore doubt that it is one.
    private func clearLitter(in directory: BytePath) throws {
        guard let folder = try unlessMissing({ try Directory.open(directory) }) else { return }
        try ContainerGuard.requireNotHomeOrRoot(directory, to: "replace")
        do { try ContainerGuard.requireContainer(at: directory, to: "replace") } catch let error as HoldallError
            where error.code == .refused
        {
            for name in ContainerLayout.strangers(among: try folder.names()) { try folder.removeTree(name) }
            try folder.ensureDirectory("Library")
        }
    }
}

extension RestoreTarget {
    /// The folder that holds the container at `prefix` of a source; nil for a group that the Simulator lacks.
    func folder(at prefix: BytePath) -> BytePath? {
        guard let groups, !prefix.isEmpty else { return directory.appending(prefix) }
        return groups[prefix.name.text]
    }
}
