import HoldallCore
import HoldallSystem

/// Replacing a file by rename, as every atomic write does, loses its flag.
enum LostFlagRule: Rule {
    private struct Cause: Hashable {
        /// The folder that lost its flag, or the one around the files that did.
        let folder: BytePath
        let isFolder: Bool
        /// How many siblings have the flag; nil where the earlier source had it.
        var flaggedSiblings: Int?
    }

    private struct Kind: Hashable {
        let parent: BytePath
        let isFolder: Bool
        /// The extension, or without one the name less its numbers.
        let shape: String

        init(_ entry: Entry) {
            (parent, isFolder) = (entry.path.parent, entry.kind == .directory)
            shape = entry.path.nameExtension.map { "." + $0 } ?? entry.path.name.maskingUUIDs.words.joined()
        }
    }

    static let name: RuleName = .lostFlag

    static func findings(in survey: Survey) -> [Finding] {
        var causes: [Int: Cause] = [:]
        func mark(_ path: BytePath, flaggedSiblings: Int?) {
            guard let lost = survey.item(at: path), lost.isBackedUp else { return }
            let cause: Cause = Cause(
                folder: lost.isFile ? survey.outline.folder(of: lost.index) : path, isFolder: !lost.isFile,
                flaggedSiblings: flaggedSiblings)
            // To clear the flag of what is now declared the user's is the fix for `excluded-data`, not a loss.
            for item in survey.items[survey.listing.subtree(path)]
            where item.isBackedUp && item.declared != .userData && causes[item.index] == nil {
                causes[item.index] = cause
            }
        }
        if let earlier = survey.options.earlier {
            let before: Fates = Fates(of: earlier, scope: survey.options.flagScope)
            for (index, entry) in earlier.listing.entries.enumerated() where before[index].decidedBy == entry.path {
                mark(entry.path, flaggedSiblings: nil)
            }
        }
        for (path, flaggedSiblings) in oddOnesOut(in: survey) { mark(path, flaggedSiblings: flaggedSiblings) }
        let suspects: [(Survey.Item, Cause)] = causes.sorted { $0.key < $1.key }.map { (survey.items[$0], $1) }
        return clusters(of: suspects, in: survey).map(finding)
    }

    /// Unflagged items among at least two, and a majority, of flagged siblings of their kind.
    private static func oddOnesOut(in survey: Survey) -> [(path: BytePath, flaggedSiblings: Int)] {
        var flagged: [Kind: Int] = [:]
        for item in survey.items where item.reason == .flagged && item.known == nil {
            let entry: Entry = survey.entry(item)
            if survey.fates[item.index].decidedBy == entry.path { flagged[Kind(entry), default: 0] += 1 }
        }
        var unflagged: [Kind: [BytePath]] = [:]
        for parent in Set(flagged.filter { $0.value >= 2 }.keys.map(\.parent)) {
            for entry in survey.listing.children(of: parent) {
                guard let item = survey.item(at: entry.path), item.isBackedUp, item.known == nil, !survey.isTrivia(item)
                else { continue }
                unflagged[Kind(entry), default: []].append(entry.path)
            }
        }
        return unflagged.flatMap { kind, paths in
            flagged[kind, default: 0] > paths.count ? paths.map { ($0, flagged[kind, default: 0]) } : []
        }
    }

    private static func finding(for cluster: Cluster<Cause>) -> Finding {
        let isOne: Bool = cluster.isSingle || cluster.cause.isFolder
        let evidence: String =
            cluster.cause.flaggedSiblings.map {
                "\(isOne ? "This has" : "These have") no flag, "
                    + "though \($0.grouped) like \(isOne ? "it" : "them") in the folder do"
            } ?? "\(isOne ? "This was" : "These were") flagged before and \(isOne ? "is" : "are") not now"
        return cluster.finding(
            cluster.cause.flaggedSiblings == nil ? .error : .warning,
            at: cluster.cause.isFolder ? cluster.cause.folder : nil,
            "\(evidence), so the user's backup grows by \(ByteSize.text(cluster.tally.bytes)). "
                + "An atomic write or a fresh download replaces the item, and its flag with it.",
            fix: "Flag a folder around it that is never replaced, or set the flag again after every write.")
    }
}
