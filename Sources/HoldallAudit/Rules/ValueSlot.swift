import HoldallCore
import HoldallSystem

/// Where values of one origin are stored: under one key, in files of one type, in one folder.
struct ValueSlot: Hashable {
    let folder: BytePath
    let fileType: String?
    let key: String?

    init(_ sighting: Sighting, in survey: Survey) {
        folder = survey.knownRoot(survey.items[sighting.index]) ?? survey.outline.folder(of: sighting.index)
        fileType = survey.listing.entries[sighting.index].path.nameExtension
        key = sighting.key?.text
    }

    /// `The key "a.b" holds`, `The column NOTE.PATH holds` or `These files hold`.
    static func subject(of key: ValueKey?, isSingle: Bool) -> String {
        guard let key else { return isSingle ? "This file holds" : "These files hold" }
        return key.origin == .column ? "The column \(key.text) holds" : "The key \"\(key.text)\" holds"
    }
}
