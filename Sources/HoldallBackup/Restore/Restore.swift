import HoldallCoding
import HoldallContainer
import HoldallSources
import HoldallSystem
import HoldallToolSupport

/// A restore that has passed its guards. `execute()` stages the files, checks again, syncs and swaps.
///
/// Unless it is a dry run, it holds the locks of its target for as long as it lives.
package struct Restore {
    /// What a restore did, or would do.
    package struct Report: Sendable {
        package var fileTotals: FileTotals = FileTotals()
        /// The target's files that are gone afterwards.
        package var removed: FileTotals = FileTotals()
        package var problems: [Problem] = []
        /// What the user should know, as whole sentences.
        package var notes: [String] = []
    }

    /// A file that the staged tree shares with the old one has changed since it was compared.
    private struct LinkedFileChanged: Error {}

    private let source: any Source
    private let target: RestoreTarget
    private let options: RestoreOptions
    private let tracker: ProgressTracker
    private let selection: RestoreSelection?
    private var folders: [TargetFolder] = []
    /// One plan for each of `folders`.
    private var plans: [RestorePlan] = []

    /// Locks the target and plans the restore.
    ///
    /// - Throws: `HoldallError` if the target is busy or may not be replaced, or if an unforced restore has risks.
    package init(
        _ source: any Source, into target: RestoreTarget, options: RestoreOptions, tracker: ProgressTracker
    ) throws {
        self.source = source
        self.target = target
        self.options = options
        self.tracker = tracker
        selection = options.only.isEmpty ? nil : try RestoreSelection(options.only, in: source)
        for (prefix, directory) in try destinations() {
            if let inside = source.info.storage.first(where: { $0.isWithin(directory) }) {
                throw HoldallError(
                    .refused, "replace", target.name, cause: "\(inside), which is being restored, lies inside it",
                    next: "Move that elsewhere first.")
            }
            folders.append(try TargetFolder(directory, prefix: prefix, isDryRun: options.isDryRun))
        }
        try makePlans()
    }

    /// What `execute()` is expected to report.
    package var preview: Report {
        let isRestoredByIndex = source.listing.entries.indices.map(takes)
        return Report(
            fileTotals: source.listing.fileTotals {
                isRestoredByIndex[$0] && !source.listing.entries[$0].traits.contains(.lacksContent)
            },
            removed: removed.reduce(into: FileTotals()) { $0.add($1) },
            problems: source.problems(among: isRestoredByIndex))
    }

    /// Whether the item at this position of the source's listing is restored.
    package func takes(_ index: Int) -> Bool { plans.contains { $0.isRestoredByIndex[index] } }

    /// The target's files and links that will be gone afterwards.
    package var removed: [Entry] {
        plans.flatMap { plan in
            plan.removed(for: source).compactMap { plan.existing?.listing.entries[$0] }.map {
                $0.moved(to: plan.prefix.appending($0.path))
            }
        }
    }

    /// Restores.
    ///
    /// - Parameters:
    ///   - stopApp: Runs first if the target is on a booted Simulator, and returns what the user should know.
    ///   - beforeSwap: Runs once all is staged and synced. If it throws, nothing is replaced.
    package func execute(
        stoppingApp stopApp: (SimulatorApp) throws -> [String], beforeSwap: ([ReusedFile]) throws -> Void = { _ in }
    ) throws -> Report {
        var restore = self
        var notes: [String] = []
        if let app = target.simulator, app.device.isBooted {
            notes = try stopApp(app)
            // The app may have written until it was stopped, so the plans are made again.
            try restore.makePlans()
        }
        do {
            return try restore.stageAndSwap(reusingFiles: true, notes: notes, beforeSwap: beforeSwap)
        } catch is LinkedFileChanged {
            // The app is at work in the old tree, so the new one must share nothing with it.
            return try restore.stageAndSwap(reusingFiles: false, notes: notes, beforeSwap: beforeSwap)
        }
    }

    /// Restores. Throws if the target is on a booted Simulator, since the app cannot be stopped.
    package func execute() throws -> Report {
        try execute { app in
            throw HoldallError(
                .unsupported, "stop", app.name, cause: "its Simulator is booted", next: "Shut the Simulator down.")
        }
    }

    private mutating func makePlans() throws {
        plans = try folders.map { folder in
            guard try target.needsReplacing(folder.directory, options) else { return try plan(folder, holding: nil) }
            // A folder that appeared only after the attempt to lock it is another restore's work.
            guard folder.lock != nil || options.isDryRun else { throw folder.changedMeanwhile }
            return try plan(folder, holding: folder.list(tracker: tracker))
        }
        try requireNoRisks(in: plans)
    }

    private func plan(_ folder: TargetFolder, holding existing: DirectorySource?) throws -> RestorePlan {
        let plan = try RestorePlan(
            source, prefix: folder.prefix, directory: folder.directory, existing: existing, selection: selection,
            isInSimulator: target.simulator != nil, replacesMetadata: options.replacesMetadata,
            keepsOtherGroups: options.keepsOtherGroups)
        if let existing { try folder.requireReplaceable(existing, by: plan) }
        return plan
    }

    private func requireNoRisks(in plans: [RestorePlan], readProblems: [Problem] = []) throws {
        guard !options.isForced else { return }
        try RestoreRisks(restoring: source, by: plans, readProblems: readProblems).requireNone(in: target.name)
    }

    private func stageAndSwap(reusingFiles: Bool, notes: [String], beforeSwap: ([ReusedFile]) throws -> Void) throws
        -> Report
    {
        let expected = preview
        var report = Report(removed: expected.removed, notes: notes)
        let swaps = try zip(folders, plans).map { try FolderSwap(replacing: $0, expectingEmpty: $1.existing == nil) }
        tracker.begin("Restoring", totalBytes: expected.fileTotals.bytes)
        var hasCopies = false
        var linkedFiles: [LinkedFiles?] = []
        var reusedFiles: [ReusedFile] = []
        for (plan, swap) in zip(plans, swaps) {
            report.notes += try swap.reportingTargetPaths(swap.keepContainerMarks)
            var stager = Stager(source: source, plan: plan, tracker: tracker, reusesFiles: reusingFiles)
            stager.requireSpace = { try requireSpace(for: $0, in: swap.staging) }
            let staged = try swap.reportingTargetPaths {
                try stager.stage(in: swap.staging, asPackage: target.isNewPackage)
            }
            linkedFiles.append(staged.linkedFiles)
            reusedFiles += staged.reusedFiles
            if staged.hasLostKeptFile { throw swap.replaced.changedMeanwhile }
            // A live source can turn out to be partial only now.
            if !staged.read.problems.isEmpty { try requireNoRisks(in: [plan], readProblems: staged.read.problems) }
            hasCopies = hasCopies || staged.hasCopiedKeptFiles
            report.fileTotals.add(staged.read.fileTotals)
            report.problems += staged.read.problems + staged.metadataFailures
        }
        tracker.begin("Syncing")
        for swap in swaps { try swap.reportingTargetPaths(swap.staging.syncTree) }
        let checked = try zip(folders, plans).map { try lookAgain(at: $0, planned: $1, afterCopying: hasCopies) }
        try beforeSwap(reusedFiles)
        for case let linked? in linkedFiles where try !linked.changedPaths(tracker: tracker).isEmpty {
            throw LinkedFileChanged()
        }
        try tracker.checkCancellation()
        try FolderSwap.commit(swaps)
        for (linked, plan) in zip(linkedFiles, plans) {
            for path in try Host.holdingSignals({ try linked?.changedPaths(tracker: tracker) }) ?? [] {
                let message = "it changed as the folders were swapped, and may differ from the source. Restore it again"
                report.problems.append(Problem(plan.prefix.appending(path), message))
            }
        }
        for (plan, swap) in zip(checked, swaps) {
            finish(swap, planned: plan, afterCopying: hasCopies, report: &report)
        }
        report.problems = Set(report.problems + expected.problems).sorted()
        return report
    }

    /// Throws if the folder has changed since `old` was made, so that the swap would lose something.
    ///
    /// - Returns: The plan for the folder as it is now.
    private func lookAgain(
        at folder: TargetFolder, planned old: RestorePlan, afterCopying: Bool
    ) throws -> RestorePlan {
        guard let existing = old.existing, let root = folder.lock?.root,
            try afterCopying || existing.listing.hasChangedFolder(in: root, tracker: tracker)
        else { return old }
        let new = try plan(folder, holding: folder.list(tracker: tracker))
        try requireNoRisks(in: [new])
        guard new.keepsSameItems(as: old, comparesContent: afterCopying) else { throw folder.changedMeanwhile }
        return new
    }

    /// Removes the old files, unless the app wrote among them in the instant between the last look and the swap.
    private func finish(_ swap: FolderSwap, planned plan: RestorePlan, afterCopying: Bool, report: inout Report) {
        do {
            if !options.isTargetDisposable {
                _ = try Host.holdingSignals {
                    try lookAgain(at: swap.replaced, planned: plan, afterCopying: afterCopying)
                }
            }
        } catch {
            let kept = Host.holdingSignals(swap.keepOldFiles)
            let message = "it may have changed as it was replaced, so its old files are kept in \(kept)"
            return report.problems.append(Problem(plan.prefix, message))
        }
        report.notes += swap.removeOldFiles(listedAs: plan.existing?.listing, jobs: tracker.jobs)
    }

    /// Each folder of the target, with the part of the source that goes there.
    private func destinations() throws -> [(prefix: BytePath, directory: BytePath)] {
        guard let app = target.simulator else { return [("", target.directory)] }
        func folder(ofGroup identifier: String) throws -> BytePath {
            guard let folder = try app.folder(ofGroup: identifier) else {
                throw HoldallError(
                    .notFound, "restore into", target.name, cause: "its Simulator has no group \(identifier.escaped)",
                    remedy: .installGroup)
            }
            return folder
        }
        if source.info.kind == .group { return [("", try folder(ofGroup: source.info.identifier ?? "of that id"))] }
        return try source.containerRoots.map(\.prefix)
            .filter { prefix in selection?.needs(prefix) ?? true }
            .map { ($0, $0.isEmpty ? target.directory : try folder(ofGroup: $0.name.text)) }
    }

    private func requireSpace(for needed: Int, in staging: Directory) throws {
        guard !options.isForced, !options.skipsSpaceCheck, (source as? any BulkSource)?.isUnpacked != true else {
            return
        }
        let free = try staging.freeSpace()
        guard needed > free else { return }
        throw HoldallError(
            .noSpace, "restore into", target.name,
            cause: "it needs \(ByteSize.text(needed)), and \(ByteSize.text(free)) is free",
            remedy: .skipSpaceCheck)
    }
}
