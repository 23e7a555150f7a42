extension CommandTable {
    static let auditCommands: [Command] = [AuditCommand.command]
}
