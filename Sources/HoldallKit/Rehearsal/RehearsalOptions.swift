import HoldallBackup
import HoldallCore
import HoldallPressure
import HoldallSystem

package struct RehearsalOptions: Sendable {
    package static let defaultTimeout: Double = 600

    package let event: RehearsalEvent
    /// The user's test. Empty to learn only what is lost.
    package var command: [BytePath] = []
    /// In seconds, for each run of the command.
    package var timeout: Double = defaultTimeout
    package var flagScope: ExclusionFlag.Scope = .subtree
    /// What `purge` takes. Each further run adds one to the seed.
    package var purge: PurgeRequest = PurgeRequest()
    package var runs: Int = 1
    package var shrinks: Bool = true

    /// Where the trials go instead of a temporary copy, and the guards on the first of them.
    package var target: BytePath?
    package var targetOptions: RestoreOptions = RestoreOptions()
    package var keepsCopy: Bool = false
    /// Works in the source itself, and puts it back afterwards.
    package var isInPlace: Bool = false
    /// With `isInPlace`: only the control runs in the source, which then stands empty while the trials run elsewhere.
    package var moves: Bool = false

    package init(event: RehearsalEvent) { self.event = event }

    var usesCopies: Bool { target == nil && (moves || !isInPlace) }
    /// Whether the trials run at another path than the control.
    package var changesPath: Bool { moves || (usesCopies && event.movesContainer) }
}

/// What a rehearsal tells its caller as it goes.
package enum RehearsalNotice: Sendable {
    package enum Purpose: Sendable {
        case control
        case event(run: Int, seed: Int)
        case shrinking, confirming
    }

    case warning(String)
    case saved(archive: BytePath)
    /// The command is about to print.
    case starting
    case finished(Purpose, lost: [Entry], Subprocess.Ending)
    case putBack
}

package struct RehearsalReport: Sendable {
    package struct Failure: Sendable {
        package let seed: Int
        package let ending: Subprocess.Ending
        package let lost: [Entry]
    }

    /// What the first failing run lost, or else the first run.
    package internal(set) var lost: [Entry] = []
    package internal(set) var failures: [Failure] = []
    /// The smallest loss that still fails: empty where the new path alone does, and nil where none was looked for.
    package internal(set) var culprits: [Entry]?
    /// Whether the culprits passed when tried once more, so that the test cannot be trusted.
    package internal(set) var isFlaky: Bool = false
    /// How often the command ran, the control included.
    package internal(set) var trials: Int = 0
    /// The items that hold the source's own absolute path.
    package internal(set) var storedPaths: [BytePath] = []
    package internal(set) var notRehearsed: [String] = []
    /// The container that still holds the last trial.
    package internal(set) var kept: BytePath?
    /// What could not be read or copied.
    package internal(set) var problems: [Problem] = []

    package var passed: Bool { failures.isEmpty }
}
