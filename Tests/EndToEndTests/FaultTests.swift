import TestSupport
import Testing

/// A seeded sample of `Tests/Tools/fault-sweep`, which also checks the order of syncs and renames.
@Suite(.enabled(if: Project.has("python3", "strace", "setfattr"))) struct FaultTests {
    let scratch = try! Scratch()

    private func sweep(_ arguments: String) throws {
        let command = ["python3", Project.tools + "/fault-sweep", Project.binary]
        let outcome = try scratch.run(command + arguments.split(separator: " ").map(String.init))
        #expect(outcome.status == 0 && !outcome.output.contains(": 0 faults"), "\(outcome)")
    }

    @Test(arguments: [
        "backup backup-replace backup-plain-rename", "restore restore-replace restore-only restore-two-renames",
        "restore-pipe restore-folder restore-snapshot switch-snapshot", "store-new store prune", "purge rehearse",
        "state-replace state-load state-undo",
    ])
    func aFaultLeavesTheOldStateOrTheNew(scenarios: String) throws { try sweep(scenarios + " --sample 3") }

    /// A failed look at a group's metadata or a database's magic once passed for "it is none".
    @Test func aFailedReadIsNeverTakenForAnAnswer() throws {
        try sweep("backup-group restore-only --match ^pread64:error=EIO")
    }

    @Test(arguments: [("EINTR", "Restored"), ("EIO", "input/output error")])
    func aFailedCloneIsNotTakenForAClashOfNames(error: String, message: String) throws {
        try scratch.write(["app/Documents/note": "same"])
        try scratch.holdall("backup", "app", "-o", "app.tgz").succeeded()
        let faults = "-e inject=ioctl:error=ENOTTY -e inject=unlinkat:error=\(error):when=1"
        let restore = try scratch.typed("strace -fo log \(faults) holdall restore app.tgz app --replace 2>&1")
        #expect(restore.output.contains(message), "\(restore)")
        #expect(try scratch.text("app/Documents/note") == "same")
    }

    @Test func eachStepOfASwapMayFail() throws {
        try sweep("restore-replace restore-two-renames --match ^(renameat2?|fsync|syncfs):.*(EIO|KILL)")
        try sweep("backup-plain-rename --match linkat:error=EIO")
    }
}
