import HoldallCore
import HoldallFormats
import HoldallSystem

/// Which snapshots go. `--dry-run` prints it, and `carryOut()` removes them and frees their space.
package struct Prune {
    package enum Choice {
        /// Applied to one app, or to each.
        case policy(Retention, app: String?)
        /// The starts of ids.
        case named([String])
    }

    package struct Verdict {
        package let snapshot: Snapshot
        package let isKept: Bool
        package let reason: String
    }

    package struct Outcome {
        package var freedBytes: Int = 0
        /// Why space that could be freed was not.
        package var problems: [Problem] = []
    }

    /// Oldest first.
    package private(set) var verdicts: [Verdict] = []
    private let store: Store
    private let activity: Activity
    /// Unreadable snapshots: those that were named go, and any other stops the collection.
    private var namedUnreadable: [Digest] = []
    private var keptUnreadable: [Problem] = []

    package var removedIDs: [String] { removedNames.map(\.description) }
    private var removedNames: [Digest] { verdicts.filter { !$0.isKept }.map(\.snapshot.name) + namedUnreadable }

    package init(_ store: Store, choice: Choice, activity: Activity) throws {
        (self.store, self.activity) = (store, activity)
        let list: SnapshotList = try SnapshotList(of: store)
        switch choice {
        case .named(let prefixes):
            var named: Set<Digest> = []
            for prefix in prefixes {
                // An unreadable one cannot be looked at first, so it takes a prefix as long as a listed id.
                let lost: [Digest] = list.unreadable.map(\.name).filter {
                    prefix.count >= 8 && $0.description.hasPrefix(prefix.lowercased())
                }
                if lost.count == 1 {
                    namedUnreadable += lost
                } else {
                    named.insert(try list.find(prefix, in: store).name)
                }
            }
            verdicts = list.snapshots.map {
                Verdict(
                    snapshot: $0, isKept: !named.contains($0.name),
                    reason: named.contains($0.name) ? "named" : "not named")
            }
        case .policy(let retention, let app):
            var reasons: [Digest: [String]] = [:]
            for history in Dictionary(
                grouping: try list.snapshots(of: app, in: store),
                by: { [$0.app, $0.device, String($0.manifest.isFiltered)] }
            ).values {
                for (snapshot, why) in zip(
                    history, retention.reasons(for: history.map { ($0.manifest.time, $0.isComplete) }))
                { reasons[snapshot.name] = why }
            }
            verdicts = list.snapshots.map { snapshot in
                let why: [String] = reasons[snapshot.name] ?? ["another app"]
                return Verdict(
                    snapshot: snapshot, isKept: !why.isEmpty,
                    reason: why.isEmpty ? "no rule keeps it" : why.joined(separator: ", "))
            }
        }
        keptUnreadable = zip(list.unreadable, list.problems).filter { [namedUnreadable] in
            !namedUnreadable.contains($0.0.name)
        }.map(\.1)
    }

    /// About what `carryOut()` would free.
    package func preview() throws -> Outcome {
        var outcome: Outcome = Outcome()
        outcome.freedBytes = try planCollection(noting: &outcome.problems)?.deadBytes ?? 0
        return outcome
    }

    package func carryOut() throws -> Outcome {
        var outcome: Outcome = Outcome()
        let collection: GarbageCollection? = try planCollection(noting: &outcome.problems)
        let before: Int = try store.size()
        try activity.checkCancellation()
        try store.remove(snapshots: removedNames)
        do {
            try store.settleSpares()
            try store.prepareForWriting()
            try collection?.carryOut()
            outcome.freedBytes = max(before - (try store.size()), 0)
        } catch let error as HoldallError where error.code != .cancelled {
            outcome.freedBytes = max(before - ((try? store.size()) ?? before), 0)
            outcome.problems.append(Problem(store.path, "not all space is freed: \(error) Then prune again."))
        }
        return outcome
    }

    /// Nil where it is unsafe: what an unreadable snapshot needs cannot be told from garbage.
    private func planCollection(noting problems: inout [Problem]) throws -> GarbageCollection? {
        problems += keptUnreadable
        guard problems.isEmpty else { return nil }
        do {
            return try GarbageCollection(store, keeping: verdicts.filter(\.isKept).map(\.snapshot), activity: activity)
        } catch let error as FormatError {
            problems.append(Problem(store.path, "no space is freed, since \(error). \(Store.repairAdvice)"))
            return nil
        }
    }
}
