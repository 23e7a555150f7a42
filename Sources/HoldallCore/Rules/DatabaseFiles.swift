import HoldallSystem

/// The files that SQLite keeps beside a database. They and the database are one unit.
package enum DatabaseFiles {
    package static let journal: BytePath = "-journal"
    package static let sharedMemory: BytePath = "-shm"
    package static let log: BytePath = "-wal"
    /// In listing order.
    package static let sidecarSuffixes: [BytePath] = [journal, sharedMemory, log]

    package static func sidecars(of database: BytePath) -> [BytePath] { sidecarSuffixes.map(database.withSuffix) }

    /// The database that a file of this name would belong to.
    package static func database(ofSidecar path: BytePath) -> BytePath? {
        guard let suffix = sidecarSuffixes.first(where: path.hasSuffix), path.name != suffix else { return nil }
        return BytePath(bytes: path.bytes.dropLast(suffix.bytes.count))
    }
}
