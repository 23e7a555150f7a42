import HoldallCore
import HoldallFormats
import HoldallSystem

/// Which items of a source a backup takes. Archives and snapshots share it, and `--dry-run` prints it.
package struct BackupPlan: Sendable {
    package struct Options: Sendable {
        /// Keep everything, caches and flagged items too.
        package var keepsAll: Bool = false
        package var flagScope: ExclusionFlag.Scope = .subtree
        package var omitted: [Glob] = []
        package var level: Int = Deflate.defaultLevel
        /// In place of the source's own.
        package var identifier: String?
        package var time: Timestamp?
        /// Where the backup goes, so that one written inside its own source does not swallow itself.
        package var destination: BytePath?

        package init() {}
    }

    package let source: any Source
    package let options: Options
    package let taken: Tally
    /// Regular files that the rules leave out, by reason, and those that the user omitted.
    package private(set) var leftOut: [Fate.Reason: Tally] = [:]
    package private(set) var omitted: Tally = Tally()
    /// Pipes, sockets and devices, which no backup holds.
    package private(set) var specialCount: Int = 0
    package private(set) var unmatchedGlobs: [Glob] = []
    /// What the source itself lacks of the items taken.
    package private(set) var problems: [Problem] = []
    /// Whether the rules were applied to what may be a copy, and found no flag at all.
    package let mayHaveLostFlags: Bool
    private let selection: [Bool]

    package init(_ source: any Source, options: Options) throws {
        guard options.keepsAll || source.resemblesContainer else {
            throw HoldallError(
                .refused, "back up", source.info.name,
                cause: "it has no Documents, Library or container metadata, so the rules would leave everything out",
                next: "Check the path, or add --all to keep everything in it.")
        }
        (self.source, self.options) = (source, options)
        let listing: Listing = source.listing
        let fates: Fates = Fates(of: source, scope: options.flagScope)
        mayHaveLostFlags =
            !options.keepsAll && !source.info.isFiltered && source.info.origin != .simulator && !fates.flagsSeen
        var selection: [Bool] = listing.entries.indices.map { options.keepsAll || fates.isBackedUp($0) }
        if !options.keepsAll { leftOut = fates.totals.filter { $0.key != .included && $0.value.files > 0 } }
        specialCount = listing.entries.indices.count {
            listing.entries[$0].kind == .other && (selection[$0] || fates[$0].reason == .special)
        }
        for glob in options.omitted {
            let matches: [Int] = listing.entries.indices.filter { glob.matches(listing.entries[$0].path) }
            if matches.isEmpty { unmatchedGlobs.append(glob) }
            for match in matches where selection[match] {
                for index in listing.subtree(listing.entries[match].path) where selection[index] {
                    selection[index] = false
                    omitted.add(listing.entries[index])
                }
            }
        }
        for container in source.info.containers {
            guard let inside = try options.destination.map(Host.resolve)?.relative(to: container.directory) else {
                continue
            }
            guard !inside.isEmpty else {
                throw HoldallError(
                    .refused, "back up", source.info.name, cause: "it is the backup's destination too",
                    next: "Choose another.")
            }
            for index in listing.subtree(container.prefix.appending(inside)) { selection[index] = false }
        }
        self.selection = selection
        taken = listing.tally { selection[$0] }
        problems = source.info.problems.filter { problem in
            // An item that could not be listed gets the fate of a file, which would put `AppGroups` outside the backup.
            listing.index(of: problem.path).map { selection[$0] }
                ?? (options.keepsAll || problem.path == ContainerLayout.groupsFolder || fates[problem.path].isBackedUp)
        }
    }

    package func takes(_ index: Int) -> Bool { selection[index] && source.listing.entries[index].kind != .other }

    /// Reads the items into `consumer`, and describes the backup that they make.
    func capture(into consumer: some CaptureConsumer, activity: Activity) throws -> Manifest {
        activity.begin("Backing up", totalBytes: taken.bytes)
        let report: Capture.Report = try Capture.run(source, into: consumer, activity: activity, where: takes)
        var named: Set<BytePath> = []
        return Manifest(
            identifier: options.identifier ?? source.info.identifier, kind: source.info.kind,
            isFiltered: !options.keepsAll || source.info.isFiltered,
            time: options.time ?? source.info.time ?? .now, tally: report.tally,
            problems: (report.problems + problems).filter { named.insert($0.path).inserted }.sorted {
                $0.path < $1.path
            })
    }
}

package struct BackupReport: Sendable {
    package let tally: Tally
    /// What the backup added on disk.
    package let storedBytes: Int
    package let problems: [Problem]
    package var snapshotID: String?

    package init(tally: Tally, storedBytes: Int, problems: [Problem]) {
        (self.tally, self.storedBytes, self.problems) = (tally, storedBytes, problems)
    }
}
