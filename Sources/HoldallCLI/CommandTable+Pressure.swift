extension CommandTable {
    static let pressureCommands: [Command] = []
}
