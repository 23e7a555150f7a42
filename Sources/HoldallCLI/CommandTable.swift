import HoldallSystem

/// Every command, in the order of the help text and the manual page.
enum CommandTable {
    static let sections: [(title: String, commands: [Command])] = [
        (
            "Look at a container",
            auditCommands + [
                ListCommand.command, ExplainCommand.command, CatCommand.command, DiffCommand.command,
                AppsCommand.command,
            ] + documentCommands
        ),
        ("Change a container", [InitCommand.command, FlagCommands.exclude, FlagCommands.include]),
        ("Back up and restore", [BackupCommand.command, RestoreCommand.command, VerifyCommand.command]),
        ("Storage pressure", pressureCommands),
        ("Help", [HelpCommand.command, CompletionsCommand.command]),
    ]

    static let all: [Command] = sections.flatMap(\.commands)

    static func unknown(_ word: BytePath) -> UsageError {
        let near: String? = word.text.nearest(among: all.map(\.name) + ["--version", "--help"])
        return UsageError("there is no command '\(word)'." + (near.map { " Did you mean \($0)?" } ?? ""))
    }
}
