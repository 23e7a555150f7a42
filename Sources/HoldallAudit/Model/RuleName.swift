/// Every rule, most useful first.
package enum RuleName: String, CaseIterable, Sendable {
    case storedPath = "stored-path"
    case regenerable
    case overBudget = "over-budget"
    case excludedData = "excluded-data"
    case purgeableData = "purgeable-data"
    case lostFlag = "lost-flag"
    case splitStore = "split-store"
    case secret
    case deviceIdentity = "device-identity"
    case danglingReference = "dangling-reference"
    case tmpLitter = "tmp-litter"
    case visibleInternals = "visible-internals"
    case missingDownload = "missing-download"
    case lockedInBackground = "locked-in-background"

    package var summary: String {
        switch self {
        case .storedPath: "A file that outlives an update holds an absolute container path"
        case .regenerable: "Downloads, models or caches are backed up"
        case .overBudget: "The backup is larger than the budget"
        case .excludedData: "A new phone will lack a database, key-value store or document"
        case .purgeableData: "Data lies where the system may delete it"
        case .lostFlag: "An item has lost its exclusion flag"
        case .splitStore: "The parts of a database or package meet different fates"
        case .secret: "A key, token or password is stored in a plain file"
        case .deviceIdentity: "A restore would clone an id onto a second phone"
        case .danglingReference: "A backed-up file names a file in tmp or Caches"
        case .tmpLitter: "Files pile up in tmp"
        case .visibleInternals: "The Files app shows the app's internal files"
        case .missingDownload: "The offline-content ledger lists an item that is absent"
        case .lockedInBackground: "A file needed in the background cannot be opened while the phone is locked"
        }
    }

    var position: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}
