import HoldallCore

/// There is no default budget, since Apple states no limit.
enum OverBudgetRule: Rule {
    static let name: RuleName = .overBudget

    static func findings(in survey: Survey) -> [Finding] {
        let backedUp: Tally = survey.totals.backedUp
        guard let budget = survey.options.effectiveBudget, backedUp.bytes > budget else { return [] }
        let largest: String =
            survey.totals.largest.first.map { " Start with \($0.path) (\(ByteSize.text($0.tally.bytes)))." } ?? ""
        return [
            Finding(
                rule: name, severity: .error, path: "",
                message:
                    "The backup is \(ByteSize.text(backedUp.bytes)), which is "
                    + "\(ByteSize.text(backedUp.bytes - budget)) over the budget of \(ByteSize.text(budget)). "
                    + "It fills the user's iCloud and slows every restore.",
                fix: "Flag or move what can be fetched again, or raise the budget." + largest, tally: backedUp,
                examples: survey.totals.largest.map(\.path))
        ]
    }
}
