import HoldallCore
import HoldallSystem

/// Opens any SOURCE of the command line, recognised by content rather than by extension.
package struct SourceOpener: Sendable {
    /// Further groups: folders, or ids in the same Simulator or device backup.
    package var groups: [BytePath] = []
    /// Which app `STORE::latest` means.
    package var app: String?
    package let activity: Activity

    package init(activity: Activity) { self.activity = activity }

    package func open(_ typed: BytePath) throws -> any Source {
        try DirectorySource(containerAt: typed, activity: activity)
    }
}
