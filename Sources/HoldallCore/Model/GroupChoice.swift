import HoldallSystem

/// Which groups are an app's.
struct GroupChoice {
    let taken: [String]
    /// Groups that may be the app's too.
    let passedOver: [String]

    /// Without `entitled`, groups are matched by name, which misses about half of the real ones.
    init(app: String, entitled: [String]?, requested: [String] = [], among available: [String]) {
        let isNamedForApp: (String) -> Bool = { $0 == "group.\(app)" || $0.hasPrefix("group.\(app).") }
        let taken: [String] = available.filter {
            requested.contains($0) || (entitled?.contains($0) ?? isNamedForApp($0))
        }.sorted()
        let isApples: (String) -> Bool = { ".\($0)".split(separator: ".").dropFirst().starts(with: ["com", "apple"]) }
        self.taken = taken
        passedOver =
            entitled != nil
            ? [] : available.filter { !taken.contains($0) && (!isApples($0) || app.hasPrefix("com.apple.")) }.sorted()
    }

    static func requireAll(_ requested: [String], among available: [String], in name: BytePath) throws {
        guard let missing = requested.first(where: { !available.contains($0) }) else { return }
        throw HoldallError(
            .notFound, "add the group", BytePath(missing),
            cause: "it is no folder, and \(name) has no group of that id",
            next: missing.nearest(among: available).map { "Did you mean \($0.escaped)?" } ?? "Check the id.")
    }
}
