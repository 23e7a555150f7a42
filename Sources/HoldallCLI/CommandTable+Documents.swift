extension CommandTable {
    static let documentCommands: [Command] = [DocumentsCommand.command]
}
