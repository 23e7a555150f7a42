import HoldallAudit
import HoldallSystem
import Testing

@Suite struct PolicyTests {
    @Test(arguments: [
        (#"{"budgett": 1}"#, "Did you mean \"budget\""), ("{\n\"budget\": 1\n\"paths\": []}", "line 3"),
        (#"{"paths": [{"glob": "a", "class": "userdat"}]}"#, "paths[0].class"),
        (#"{"paths": [{"glob": "a"}]}"#, "\"class\" is missing"),
        (#"{"paths": [{"glob": " ", "class": "cache"}]}"#, "paths[0].glob"),
        (#"{"ignore": [{"rule": "secrets"}]}"#, "Did you mean \"secret\""), (#"{"canaries": ["abc"]}"#, "canaries[0]"),
        (#"{"budget": "lots"}"#, "budget"), ("[]", "expected an object"),
    ])
    func aBadPolicyNamesTheLineOrKey(policy: String, complaint: String) {
        let error = #expect(throws: HoldallError.self) { try App().audit(policy: policy) }
        #expect(error?.description.contains(complaint) == true)
    }

    @Test func theLastMatchWinsInAFileAsPeopleSaveIt() throws {
        let policy = """
            \u{FEFF}{ // ours\r\n"paths": [{"glob": "Documents/**", "class": "cache"},\r
            {"glob": " /Documents/*.txt ", "class": "User Data"},],}
            """
        let app = App(["Documents/a.txt": "", "Documents/b/c.txt": ""])
        #expect(try app.findings(policy: policy) == ["error regenerable Documents/b/c.txt"])
    }

    @Test func onlyAGlobThatNamesAnSDKsFolderOverridesTheCatalog() throws {
        let app = App(["Documents/huggingface/a": "x"])
        #expect(
            try app.findings(policy: declaring("Documents/**", "user-data")) == [
                "warning regenerable Documents/huggingface"
            ])
        #expect(try app.findings(policy: declaring("Documents/huggingface/**", "user-data")) == [])
    }

    @Test(arguments: [
        ("Document/**", "matches nothing"), ("Documents/*.trip", "only folders"), ("Documents/a.trip", nil),
    ])
    func aGlobThatCoversNoFileGetsAWarning(glob: String, warning: String?) throws {
        let warnings = try App(["Documents/a.trip/b": ""]).audit(policy: declaring(glob, "user-data")).warnings
        #expect(warnings.map { $0.contains(warning ?? "") } == (warning == nil ? [] : [true]))
    }

    @Test func ignoringOneFileDoesNotHideItsNeighbours() throws {
        let app = App(["Documents/a/1.txt": oldHome, "Documents/a/2.txt": oldHome])
        let policy = #"{"ignore": [{"rule": "stored-path", "glob": "**/1.txt", "reason": "a sample"}]}"#
        #expect(try app.findings(policy: policy) == ["error stored-path Documents/a/2.txt"])
        #expect(try app.audit(policy: policy).ignored.map(\.ignoredBecause) == ["a sample"])
    }

    @Test func aStarterPolicyChangesNoFindingAndCatchesALaterFault() throws {
        let files = [
            "Documents/\"a\"\n.txt": "", "Documents/Photos/a": "", "Library/Maps/a": "x", "Library/Chat/a.db": "",
            "Library/Caches/b/state.db": "", "Library/Caches/c/d": "", "\(support)/CodePush/a": "x",
        ]
        let app = App(files, flagged: ["Library/Maps", "Library/Chat"])
        let policy = try app.audit().starterPolicy
        #expect(try app.findings(policy: policy) == app.findings())
        #expect(try app.audit(policy: policy).warnings == [])
        let later = try App(files, flagged: ["Documents/Photos"]).findings(policy: policy)
        #expect(later.prefix(2) == ["error regenerable Library/Maps/a", "error excluded-data Documents/Photos"])
    }
}
