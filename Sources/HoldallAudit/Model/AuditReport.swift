import HoldallCore
import HoldallFormats
import HoldallSystem

/// All that an audit learned. Each format of report is drawn from this alone.
package struct AuditReport: Sendable {
    package let info: SourceInfo
    package let fates: Fates
    package let flagsSeen: Bool
    package var totals: Totals
    package var budget: Int?
    /// The gravest first.
    package var findings: [Finding] = []
    /// Those that the policy sets aside.
    package var ignored: [Finding] = []
    package var notChecked: [Unchecked] = []
    /// Doubts about the policy, as whole sentences.
    package var warnings: [String] = []
    /// The items that could not be read. With any, the audit is partial.
    package var problems: [Problem] = []
    let listing: Listing

    /// Whether a finding that is not in the baseline is at least this grave.
    package func fails(on threshold: Severity) -> Bool { findings.contains { !$0.isKnown && $0.severity >= threshold } }

    /// `1 error, 2 warnings`, or `No findings`.
    package var verdict: String {
        let counts: [String] = Severity.allCases.reversed().compactMap { severity in
            let count: Int = findings.count { $0.severity == severity && !$0.isKnown }
            return count == 0 ? nil : count.counting(severity.rawValue)
        }
        let known: Int = findings.count(where: \.isKnown)
        let asides: [String] =
            (known > 0 ? ["\(known.grouped) in the baseline"] : [])
            + (ignored.isEmpty ? [] : ["\(ignored.count.grouped) ignored by the policy"])
        return (counts.isEmpty ? (known > 0 ? "No new findings" : "No findings") : counts.joined(separator: ", "))
            + (asides.isEmpty ? "" : " (\(asides.joined(separator: ", ")))")
    }

    package var json: JSON {
        .fields([
            "source": .path(info.name), "id": info.identifier.map(JSON.string),
            "backedUp": totals.backedUp.json, "leftOut": totals.leftOut.json, "purgeable": totals.purgeable.json,
            "budget": budget.map(JSON.integer), "flagsSeen": .bool(flagsSeen),
            "places": .array(
                totals.places.map {
                    .fields(
                        path: $0.path,
                        [
                            "reason": .string($0.reason.rawValue), "files": .integer($0.tally.files),
                            "bytes": .integer($0.tally.bytes),
                        ])
                }),
            "largest": .array(
                totals.largest.map {
                    .fields(path: $0.path, ["files": .integer($0.tally.files), "bytes": .integer($0.tally.bytes)])
                }),
            "findings": .array(findings.map(\.json)), "ignored": .array(ignored.map(\.json)),
            "notChecked": .array(notChecked.map(\.json)), "warnings": .strings(warnings),
        ])
    }
}
