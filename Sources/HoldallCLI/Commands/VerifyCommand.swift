import HoldallBackup
import HoldallCore
import HoldallFormats
import HoldallSystem

enum VerifyCommand {
    static let command: Command = Command(
        name: "verify", summary: "Read every stored byte, and name what damage touches",
        operands: [Operand(name: "SOURCE|STORE")],
        details: ["Exits 1 where there is damage, and 3 where a backup is sound but was partial when it was made."],
        options: Option.source + [.jobs, .json], examples: ["verify notes.tar.gz"], run: run)

    private static func run(_ invocation: Invocation) throws -> ExitStatus {
        let typed: BytePath = invocation.operands[0]
        let verification: Verification
        var info: SourceInfo?
        do {
            let source: any Source = try invocation.openSource(typed, expectingContainer: false)
            info = source.info
            verification = try Verification(of: source, activity: invocation.activity)
        } catch let error as HoldallError where error.code == .damaged {
            verification = Verification(damage: [Problem("", "\(error.cause). \(error.nextStep)")])
        }
        let gaps: [Problem] = info?.problems.filter { !verification.damage.contains($0) } ?? []
        let console: Console = invocation.console
        if invocation.wantsJSON {
            try console.print(
                verification.tally.json.adding(["problems": .array((verification.damage + gaps).map(\.json))]))
        } else if verification.damage.isEmpty {
            let isHashed: Bool = info?.origin == .holdallArchive || info?.origin == .snapshot
            let verdict: String =
                isHashed ? "every hash matches" : "all can be read, but only Holdall's own backups have hashes to check"
            try console.print("\(console.style.green("Verified")) \(verification.tally): \(verdict).")
        } else {
            try console.print("\(typed) is \(console.style.red("damaged")):")
            try console.print(
                lines: verification.damage.map { "  " + ($0.path.isEmpty ? $0.message.escaped : $0.description) })
        }
        let status: ExitStatus = invocation.status(after: gaps)
        return verification.damage.isEmpty ? status : .no
    }
}
