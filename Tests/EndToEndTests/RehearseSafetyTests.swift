import Foundation
import TestSupport
import Testing

/// Rehearsals that work in real containers, and those that are cut short.
@Suite struct RehearseSafetyTests {
    /// Passes the control; then starts a child, notes both process ids, does `$THEN` to Holdall, and hangs.
    private static let hanging = #"""
        test -e tmp/t && exit; sleep 100 & echo $! $$ >"$WORK/pids"; ${THEN:+kill -s $THEN $PPID}; wait
        """#
    private let scratch: Scratch

    init() throws { scratch = try Scratch.withApp() }

    private func survey(_ folder: String = "App") throws -> [String] {
        let script = #"cd "$1"; find . | sort; find . -type f | sort | xargs cksum; find . -newer "$OLDPWD/stamp""#
        return try scratch.shell(script, folder).lines
    }

    private func aged(_ folder: String = "App") throws -> [String] {
        try scratch.shell(#"find "$1" -exec touch -t 202001010000 {} +; touch -t 202101010000 stamp"#, folder)
        return try survey(folder)
    }

    private var archives: [String] { get throws { try scratch.shell(#"find "$HOME" -name '*.tar.gz'"#).lines } }

    /// A zombie counts as gone: whether it is reaped is up to the machine's init.
    private func expectNoProcessLeft() throws {
        try scratch.shell(
            #"""
            for pid in $(cat pids); do
                for _ in $(seq 200); do
                    case $(ps -o stat= -p "$pid" || true) in ""|*Z*) continue 2 ;; esac
                    sleep 0.05
                done
                kill -s KILL "$pid"; exit 1
            done
            """#)
    }

    @Test func inPlaceWorksInTheSourceAndPutsItBackWhateverTheTestDoes() throws {
        let before = try aged()
        let outcome = try scratch.rehearse(
            "purge App --in-place",
            test: #"""
                [ "$PWD" = "$WORK/App" ] && [ "$HOME" != "$PWD" ] && mkdir litter && mkdir -p AppGroups/new &&
                rm Documents/d && test -e Library/Caches/b
                """#)
        #expect(try outcome.status == 1 && outcome.json["culprits"] == ["Library/Caches/b"], "\(outcome)")
        #expect(try survey() == before && archives == [] && outcome.errors.contains("saved.tar.gz"))
        #expect(try scratch.names() == ["App", "stamp"])
    }

    @Test(.enabled(if: Project.has("ps")))
    func aHangIsAFailureAndLeavesNoProcess() throws {
        let before = try aged()
        let outcome = try scratch.rehearse("purge App --in-place --timeout 1.5 --no-shrink", test: Self.hanging)
        #expect(try outcome.status == 1 && outcome.json["failures"].elements.first?["ending"] == "timed out")
        #expect(try survey() == before)
        try expectNoProcessLeft()
    }

    @Test(
        .enabled(if: Project.has("ps")),
        arguments: [("INT", 130, "--in-place"), ("HUP", 129, "--move"), ("TERM", 143, "")])
    func aSignalStopsTheTestAndPutsTheSourceBack(signal: String, status: Int32, mode: String) throws {
        let before = try aged()
        let outcome = try scratch.rehearse("update App \(mode)", test: Self.hanging, environment: ["THEN": signal])
        #expect(outcome.status == status)
        #expect(try survey() == before && archives == [] && scratch.names(in: "../tmp") == [])
        try expectNoProcessLeft()
    }

    @Test(.enabled(if: Project.has("ps")))
    func aKillLeavesAnArchiveThatBlocksRehearsalsAndSaysHowToRecover() throws {
        let before = try scratch.files(in: "App")
        // The pause lets Holdall tell its watchdog of the test.
        let test = "test -e tmp/t || sleep 0.3; " + Self.hanging
        #expect(try scratch.rehearse("purge App --in-place", test: test, environment: ["THEN": "KILL"]).status == 137)
        try expectNoProcessLeft()
        let blocked = try scratch.rehearse("purge App", test: "true")
        #expect(blocked.status == 2 && !scratch.exists("App/tmp/t"))
        try scratch.shell(try #require(blocked.errors.components(separatedBy: "`").dropFirst().first))
        #expect(try scratch.files(in: "App") == before)
        try scratch.rehearse("purge App --in-place", test: "true").succeeded()
    }

    @Test func theRecoveryWorksThoughTheTestLeftItUnlikeAContainer() throws {
        let killed = try scratch.rehearse(
            "purge App --in-place", test: "rm Documents/d; mkdir litter; kill -s KILL $PPID")
        let blocked = try scratch.rehearse("purge App", test: "true")
        #expect(killed.status == 137 && blocked.status == 2)
        try scratch.shell(try #require(blocked.errors.components(separatedBy: "`").dropFirst().first))
        #expect(try scratch.text("App/Documents/d") == "document" && !scratch.exists("App/litter") && archives == [])
    }

    @Test func aReadOnlyFolderIsPutBackWithoutTheStandardFoldersThatItLacked() throws {
        try scratch.shell("chmod 555 App/Library")
        let before = try aged()
        try scratch.rehearse("new-phone App --in-place", test: "true").succeeded()
        #expect(try survey() == before && scratch.shell("find App -perm 555").lines == ["App/Library"])
    }

    @Test func aSecondRehearsalWaitsItsTurn() throws {
        try scratch.rehearse(
            "purge App --in-place", test: #"holdall rehearse purge "$PWD" 2>&1 | grep -q 'another rehearsal'"#
        ).succeeded()
    }

    @Test func aTargetIsGuardedAsInARestoreAndKeepsTheLastTrial() throws {
        try scratch.write(["Other/Documents/mine": "mine", "project/src/main": "main"])
        let before = try aged()
        for options in ["--to Other", "--to project --replace --force", "--to App --replace", "--to App/tmp/x"] {
            #expect(try scratch.rehearse("new-phone App \(options)", test: "true").status == 2)
        }
        #expect(try scratch.rehearse("purge project --in-place", test: "true").status == 2)
        #expect(scratch.exists("Other/Documents/mine") && scratch.exists("project/src/main"))
        try scratch.rehearse("new-phone App --to Other --replace", test: #"[ "$PWD" = "$WORK/Other" ]"#).succeeded()
        #expect(try scratch.files(in: "Other") == ["Documents/d": "document", "AppGroups/g/tmp/k": "k"])
        #expect(try survey() == before)
    }

    @Test func aSimulatorAppIsPutBackThoughTheTestReinstallsIt() throws {
        func plist(_ key: String, _ value: String) -> String {
            "<plist><dict><key>\(key)</key><string>\(value)</string></dict></plist>"
        }
        let metadata = ".com.apple.mobile_container_manager.metadata.plist"
        let (apps, group) = (
            "Devices/U1/data/Containers/Data/Application", "Devices/U1/data/Containers/Shared/AppGroup/G"
        )
        try scratch.write([
            "Devices/U1/device.plist": plist("name", "iPhone"), "\(apps)/A/Library/Caches/a": "a",
            "\(apps)/A/\(metadata)": plist("MCMMetadataIdentifier", "x.notes"), "\(group)/Library/Caches/e": "e",
            "\(group)/\(metadata)": plist("MCMMetadataIdentifier", "group.x.notes"),
        ])
        let before = try [scratch.files(in: apps + "/A"), scratch.files(in: group)]
        let outcome = try scratch.rehearse(
            "purge sim:x.notes --in-place",
            test: #"mv "$PWD" "${PWD}x" && [ "$HOLDALL_UDID" = U1 ] && test -e "$WORK/\#(group)/Library/Caches/e""#,
            environment: ["HOLDALL_SIMULATORS": scratch.path("Devices")])
        #expect(try outcome.json["culprits"] == ["AppGroups/group.x.notes/Library/Caches/e"], "\(outcome)")
        let moved = try scratch.names(in: apps)
        #expect(try moved.count == 1 && [scratch.files(in: "\(apps)/\(moved[0])"), scratch.files(in: group)] == before)
    }
}
