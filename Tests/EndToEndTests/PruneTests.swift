import TestSupport
import Testing

struct PruneTests {
    @Test func freesTheSpaceOfWhatItRemovesAsTheDryRunSaid() throws {
        let scratch = try Scratch()
        try scratch.makeStoreApp()
        let old = try scratch.snapshot()["id"]
        try scratch.shell("rm app/Documents/photo.jpg")
        let new = try scratch.snapshot()["id"]
        #expect(try scratch.holdall("prune", "store").status == 64)
        #expect(try scratch.holdall("prune", "store", "--keep-last", "0").status == 64)
        let plan = try scratch.holdall("prune", "store", "--keep-last", "1", "--dry-run", "--json").json
        #expect(try scratch.snapshotIDs().count == 2)
        let done = try scratch.holdall("prune", "store", "--keep-last", "1", "--json").succeeded().json
        for report in [plan, done] {
            #expect(report["kept"] == [new] && report["removed"] == [old])
            #expect((290_000..<310_000).contains(report["freedBytes"].integer))
        }
        try scratch.holdall("verify", "store").succeeded()
        try scratch.expectRestores("store::latest", as: "app")
        try scratch.holdall("prune", "store", "--snapshot", new.text).succeeded()
        #expect(try scratch.names(in: "store/packs").isEmpty && scratch.names(in: "store/spare").isEmpty)
    }

    @Test func daysAreLocalAcrossAClockChange() throws {
        let scratch = try Scratch()
        try scratch.holdall("init", "app").succeeded()
        // In this zone, 29 March 2026 has 23 hours and ends at 22:00 UTC.
        let ids = try ["2026-03-28T22:30:00Z", "2026-03-28T23:30:00Z", "2026-03-29T21:30:00Z", "2026-03-29T22:30:00Z"]
            .map { try scratch.snapshot("app", "--time", $0)["id"] }
        let report = try scratch.holdall(
            "prune", "store", "--keep-daily", "9", "--json", environment: ["TZ": "CET-1CEST,M3.5.0,M10.5.0/3"]
        ).json
        #expect(report["removed"] == [ids[1]])
    }

    @Test(arguments: 1...3)
    func eachAppAndScopeIsPrunedOnItsOwn(seed: Int) throws {
        let scratch = try Scratch()
        var random = SeededRandom(seed: seed)
        try scratch.holdall("init", "app").succeeded()
        var histories: [String: [(day: Int, id: String, text: String)]] = [:]
        for (number, day) in (10...23).shuffled(using: &random).enumerated() {
            let (app, scope) = (random.pick(["one", "two"]), random.pick(["--all", "--rescan"]))
            try scratch.write(["Documents/state": "version \(number)"], under: "app")
            let id = try scratch.snapshot("app", "--id", app, scope, "--time", "2026-05-\(day)")["id"].text
            histories[app + scope, default: []].append((day, id, "version \(number)"))
        }
        let expected = histories.values.flatMap { $0.sorted { $0.day < $1.day }.suffix(2) }
        try scratch.holdall("prune", "store", "--keep-daily", "2").succeeded()
        #expect(try Set(scratch.snapshotIDs()) == Set(expected.map(\.id)))
        for kept in expected {
            #expect(try scratch.holdall("cat", "store::\(kept.id)", "Documents/state").output == kept.text)
        }
    }
}
