import HoldallCore
import HoldallFormats
import HoldallSystem

/// A restore that has passed its guards. `--dry-run` prints it; `carryOut()` stages, checks, syncs and swaps.
package struct Restore {
    package struct Report: Sendable {
        package var tally: Tally = Tally()
        package var problems: [Problem] = []
        /// What the user should know, as whole sentences.
        package var notes: [String] = []
    }

    private let source: any Source
    private let target: RestoreTarget
    private let options: RestoreOptions
    private let activity: Activity
    private var plans: [ContainerPlan] = []

    package init(_ source: any Source, into target: RestoreTarget, options: RestoreOptions, activity: Activity) throws {
        (self.source, self.target, self.options, self.activity) = (source, target, options, activity)
        let selection: RestoreSelection? = options.only.isEmpty ? nil : try RestoreSelection(options.only, in: source)
        for (prefix, directory) in try folders(selection) {
            if let inside = source.info.storage.first(where: { $0.isWithin(directory) }) {
                throw HoldallError(
                    .refused, "replace", target.name, cause: "\(inside), which is being restored, lies inside it",
                    next: "Move that elsewhere first.")
            }
            let existing: DirectorySource? =
                try target.needsReplacing(directory, options)
                ? DirectorySource(containerAt: directory, activity: activity) : nil
            let plan: ContainerPlan = try ContainerPlan(
                source, prefix: prefix, directory: directory, existing: existing, selection: selection,
                groupsLieElsewhere: prefix.isEmpty && target.groups != nil)
            try plan.checkLosses(to: source, isForced: options.isForced)
            plans.append(plan)
        }
    }

    /// What `carryOut()` is expected to report.
    package var preview: Report {
        let isTaken: [Bool] = source.listing.entries.indices.map(takes)
        return Report(
            tally: source.listing.tally { isTaken[$0] && !source.listing.entries[$0].traits.contains(.lacksContent) },
            problems: Self.problems(of: source, taking: isTaken))
    }

    package func takes(_ index: Int) -> Bool { plans.contains { $0.isTaken[index] } }

    /// The target's files that will be gone afterwards.
    package var removed: [Entry] {
        plans.flatMap { plan in
            plan.removed(for: source).compactMap { plan.existing?.listing.entries[$0] }.map {
                $0.moved(to: plan.prefix.appending($0.path))
            }
        }
    }

    package func carryOut() throws -> Report {
        guard let prepare = target.prepare else { return try stageAndSwap(notes: []) }
        let notes: [String] = try prepare()
        // The app may have written until it was stopped, so the plan is made again.
        return try Restore(source, into: target, options: options, activity: activity).stageAndSwap(notes: notes)
    }

    private func stageAndSwap(notes: [String]) throws -> Report {
        var report: Report = Report(notes: notes)
        let expected: Report = preview
        let swaps: [FolderSwap] = try plans.map {
            try FolderSwap(replacing: $0.directory, expectingEmpty: $0.existing == nil)
        }
        if let staging = swaps.first?.staging { try checkSpace(in: staging) }
        activity.begin("Restoring", totalBytes: expected.tally.bytes)
        for (plan, swap) in zip(plans, swaps) {
            let staged: Stager.Outcome = try swap.naming {
                try Stager(source: source, plan: plan, activity: activity).stage(
                    in: swap.staging, asPackage: target.isNewPackage)
            }
            // A live source can turn out to be partial only now.
            if let problem = staged.read.problems.first, plan.existing != nil, !options.isForced {
                throw plan.refusal(partial: source, problem)
            }
            report.tally.add(staged.read.tally)
            report.problems += staged.read.problems + staged.unheld
        }
        activity.begin("Syncing")
        for swap in swaps { try swap.naming(swap.staging.syncTree) }
        try activity.checkCancellation()
        report.notes += try FolderSwap.commit(swaps)
        report.problems = Set(report.problems + expected.problems).sorted()
        return report
    }

    /// What the source is known to lack of the items taken.
    static func problems(of source: any Source, taking isTaken: [Bool]) -> [Problem] {
        let listing: Listing = source.listing
        let lacking: [Problem] = listing.entries.indices.filter {
            isTaken[$0] && listing.entries[$0].traits.contains(.lacksContent)
        }
        .map { Problem(listing.entries[$0].path, Capture.lacksContent) }
        return source.info.problems.filter { listing.index(of: $0.path).map { isTaken[$0] } ?? true } + lacking
    }

    /// Each folder of the target, with the part of the source that goes there.
    private func folders(_ selection: RestoreSelection?) throws -> [(prefix: BytePath, directory: BytePath)] {
        guard let groups = target.groups else { return [("", target.directory)] }
        func folder(ofGroup identifier: String) throws -> BytePath {
            guard let folder = groups[identifier] else {
                throw HoldallError(
                    .notFound, "restore into", target.name, cause: "its Simulator has no group \(identifier.escaped)",
                    next: "Install and launch a build that has the group, or leave it out with --only.")
            }
            return folder
        }
        if source.info.kind == .group { return [("", try folder(ofGroup: source.info.identifier ?? "of that id"))] }
        return try source.containerRoots.map(\.prefix)
            .filter { prefix in selection.map { $0.covers(prefix) || $0.leadsToSelected(prefix) } ?? true }
            .map { ($0, $0.isEmpty ? target.directory : try folder(ofGroup: $0.name.text)) }
    }

    private func checkSpace(in staging: Directory) throws {
        guard !options.isForced, (source as? any BulkSource)?.isUnpacked != true else { return }
        var linkGroups: Set<UInt32> = []
        let needed: Int = source.listing.tally { index in
            let entry: Entry = source.listing.entries[index]
            return takes(index) && !entry.traits.contains(.lacksContent)
                && (entry.linkGroup == 0 || linkGroups.insert(entry.linkGroup).inserted)
        }.bytes
        let free: Int = try staging.freeSpace()
        guard needed > free else { return }
        throw HoldallError(
            .noSpace, "restore into", target.name,
            cause: "it needs \(ByteSize.text(needed)), and \(ByteSize.text(free)) is free",
            next: "Free some space. If the files are mostly zeros, which take none, add --force.")
    }
}
