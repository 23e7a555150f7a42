import HoldallCore
import HoldallSystem

enum CatCommand {
    static let command: Command = Command(
        name: "cat", summary: "Write one file to standard output",
        operands: [Operand(name: "SOURCE"), Operand(name: "PATH")],
        options: Option.source, examples: ["cat notes.tar.gz Documents/today.json"], run: run)

    private static func run(_ invocation: Invocation) throws -> ExitStatus {
        let source: any Source = try invocation.openSource(invocation.operands[0], expectingContainer: false)
        let entry: Entry = try source.entry(typed: invocation.operands[1])
        guard entry.kind == .file else {
            let kind: String =
                entry.kind == .symlink
                ? "a link to \(entry.linkTarget)" : entry.kind == .directory ? "a folder" : "no regular file"
            throw HoldallError(.invalidInput, "print", entry.path, cause: "it is \(kind)", next: "Name a file.")
        }
        try source.open(entry).forEachPiece { piece in
            try invocation.activity.checkCancellation()
            try invocation.console.write(piece)
        }
        return invocation.status(after: source.info.problems.filter { $0.path == entry.path })
    }
}
