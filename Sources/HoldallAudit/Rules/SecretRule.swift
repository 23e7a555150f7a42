import HoldallCore
import HoldallSystem

/// A secret belongs in the keychain. In a file, it is in every backup and every copy of the container.
enum SecretRule: Rule {
    private struct Cause: Hashable {
        let slot: ValueSlot
        let key: ValueKey?
        let kind: SecretKind
        let isBackedUp: Bool
    }

    static let name: RuleName = .secret
    private static let harm: String = "Anyone who gets hold of an unencrypted backup can act as the user."

    static func findings(in survey: Survey) -> [Finding] { declared(in: survey) + seen(in: survey) }

    private static func declared(in survey: Survey) -> [Finding] {
        clusters(in: survey) { $0.declared == .secret && $0.isBackedUp ? survey.outline.folder(of: $0.index) : nil }.map
        {
            $0.finding(
                .error, "The policy declares this secret, but it is backed up. \(harm)",
                fix: "Move it to the keychain, or to a folder with isExcludedFromBackup set.")
        }
    }

    private static func seen(in survey: Survey) -> [Finding] {
        let suspects: [(Survey.Item, Cause)] = survey.sightings.compactMap { sighting in
            let item: Survey.Item = survey.items[sighting.index]
            guard case .secret(let kind) = sighting.sign, kind == .canary || item.declared != .secret else {
                return nil
            }
            // In an SDK's own files, "password" is a label in a translation, and "token" the SDK's public id.
            if kind == .credential, let known = item.known, known.content != .userData, !known.holdsRequests {
                return nil
            }
            return (
                item,
                Cause(slot: ValueSlot(sighting, in: survey), key: sighting.key, kind: kind, isBackedUp: item.isBackedUp)
            )
        }
        return clusters(of: suspects, in: survey).map { cluster in
            let (cause, known): (Cause, KnownPath?) = (cluster.cause, cluster.first.known)
            let isAppsOwn: Bool = known?.content != .system || cause.kind == .canary
            let exposure: String =
                cause.isBackedUp
                ? "and is backed up. \(harm)" : "in the clear. No backup has it, but any copy of the container does."
            return cluster.finding(
                cause.isBackedUp && isAppsOwn ? .error : .warning, key: cause.key?.text,
                "\(ValueSlot.subject(of: cause.key, isSingle: cluster.isSingle)) "
                    + "\(cause.kind.rawValue)\(cause.isBackedUp ? "," : "") \(exposure)",
                fix: known?.holdsRequests == true || known?.content == .system
                    ? "Send requests that carry credentials through an ephemeral URLSession, and clear what is stored."
                    : "Keep it in the keychain, and delete the copy that users already have.")
        }
    }
}
