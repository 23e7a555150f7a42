extension CommandTable {
    static let documentCommands: [Command] = []
}
