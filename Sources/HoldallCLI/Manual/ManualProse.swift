import HoldallCoding
import HoldallContainer

/// The parts of the manual page that belong to no one command.
enum ManualProse {
    static let description: [String] = [
        """
        Holdall models the container of an iOS or macOS app, gives each item the fate that a backup and a purge would, \
        and makes compressed backups and incremental snapshots.
        """,
        """
        An app is one tree. Paths start at its data container, as in `Documents/a.txt`, and each app group is under \
        `AppGroups/ID`. Reading a source follows no link in it, and changes nothing in it.
        """,
        """
        Results go to standard output; progress and warnings go to standard error. With `--json`, a list is JSON Lines \
        and any other report is one object. A SIZE is written like 500, 200MB, 1.5GB or 2GiB, where MB is a million \
        bytes. In a GLOB, `*` and `?` stay within a path component, `**` crosses components, and `X/**` matches X too.
        """,
    ]

    static let environment: [(String, String)] = [
        (
            "HOLDALL_SIMULATORS",
            "The folder of Simulator devices, in place of `~/Library/Developer/CoreSimulator/Devices`."
        ),
        (
            "HOLDALL_STATES",
            "The store of named states, in place of `$XDG_DATA_HOME/holdall/states` or `~/.local/share/holdall/states`."
        ),
        ("NO_COLOR", "Turns colour off."),
        ("TMPDIR", "Where piped archives, copies of databases in use, and rehearsals are kept for a while."),
        (
            "XDG_STATE_HOME",
            "Where a rehearsal in place keeps the archive of its source. The default is `~/.local/state`."
        ),
    ]

    static let signals: [String] = [
        """
        After SIGINT, SIGTERM or SIGHUP, Holdall cleans up and ends with that signal. It names a temporary folder \
        that would take more than a moment to remove, and the next such command there removes it.
        """
    ]

    static let caveats: [String] = [
        """
        The backup rules and the purge order are a model of Apple's behaviour. Apple documents only part of it, and \
        Holdall has not been run on Apple hardware.
        """,
        """
        Input is refused past \(Limits.items.grouped) items, \(Limits.depth.grouped) levels, \
        \(Limits.pathBytes >> 10) KiB in a path, or \(Limits.metadataBytes >> 20) MiB of attributes on an item. \
        Owners, access control lists and creation times are not restored. Archives and stores are not encrypted.
        """,
    ]
}
