import HoldallCore
import HoldallFormats
import HoldallSystem

/// A linter for an app's storage.
package struct Audit: Sendable {
    package struct Options: Sendable {
        package var flagScope: ExclusionFlag.Scope = .subtree

        package init() {}
    }

    private let source: any Source
    private let options: Options

    package init(source: any Source, options: Options = Options()) {
        self.source = source
        self.options = options
    }

    package func run(_ activity: Activity) throws -> AuditReport {
        let fates: Fates = Fates(of: source, scope: options.flagScope)
        return AuditReport(
            info: source.info, fates: fates, flagsSeen: fates.flagsSeen, totals: Totals(Outline(source), fates: fates),
            problems: source.info.problems, listing: source.listing)
    }
}
