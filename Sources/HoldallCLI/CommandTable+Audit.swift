extension CommandTable {
    static let auditCommands: [Command] = []
}
