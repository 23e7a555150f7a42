import HoldallCore
import HoldallSystem

extension SourceInfo {
    /// For the commands whose copy may lack a group of the app.
    var passedOverNote: String? {
        passedOverGroups.isEmpty
            ? nil : "Groups passed over (add one with --group ID): \(passedOverGroups.joined(separator: ", ").escaped)"
    }
}
