import HoldallAudit
import HoldallCore
import HoldallSystem

enum AuditCommand {
    static let command: Command = Command(
        name: "audit", summary: "Show what a backup holds, and find the bugs that lose data",
        operands: [Operand(name: "SOURCE")], options: [.flagScope] + Option.source + [.json],
        examples: ["audit Notes.xcappdata"], run: run)

    private static func run(_ invocation: Invocation) throws -> ExitStatus {
        var options: Audit.Options = Audit.Options()
        options.flagScope = invocation.flagScope
        let source: any Source = try invocation.openSource(invocation.operands[0])
        let report: AuditReport = try Audit(source: source, options: options).run(invocation.activity)
        let console: Console = invocation.console
        try console.print(
            lines: invocation.wantsJSON
                ? [report.json.serialized()]
                : AuditText(report: report, style: console.style, width: console.width).lines)
        return invocation.status(after: report.problems)
    }
}
