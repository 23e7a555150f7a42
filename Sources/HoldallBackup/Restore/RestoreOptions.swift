import HoldallCore

package struct RestoreOptions: Sendable {
    /// Where there are any, just the matching items are replaced.
    package var only: [Glob] = []
    package var replaces: Bool = false
    /// Goes on even where that loses what no backup holds, or the space may not suffice.
    package var isForced: Bool = false
    /// Plans without tidying up after earlier runs.
    package var isDryRun: Bool = false

    package init() {}
}
