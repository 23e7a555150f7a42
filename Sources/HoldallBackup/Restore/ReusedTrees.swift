import HoldallContainer
import HoldallSources
import HoldallSystem

/// The tree that a restore replaces, and the staged one that may take content from it.
struct ReusedTrees: Sendable {
    /// Where both stand in the source: empty, or `AppGroups/<id>`.
    let prefix: BytePath
    let oldListing: Listing
    let old: Directory
    let staged: Directory
    let cloner: FileCloner = FileCloner()

    /// Returns nil if the target has nothing to reuse, or the source's files are on its disk already.
    init?(restoring source: any Source, by plan: RestorePlan, into staged: Directory) {
        guard let existing = plan.existing, let old = existing.liveLocation(of: "")?.directory,
            (source as? any BulkSource)?.isUnpacked != true
        else { return nil }
        prefix = plan.prefix
        oldListing = existing.listing
        self.old = old
        self.staged = staged
    }
}
