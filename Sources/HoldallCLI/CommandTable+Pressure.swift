extension CommandTable {
    static let pressureCommands: [Command] = [PurgeCommand.command, SimulateCommand.command, RehearseCommand.command]
}
