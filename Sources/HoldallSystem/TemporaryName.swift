/// Names for unfinished work, and the removal of what killed processes left under them.
package enum TemporaryName {
    /// How other processes tell an item that is in use from a leftover.
    package enum Claim: Sendable {
        /// The owner holds a lock on the item, so an unlocked item is a leftover.
        case lock
        /// An item is a leftover once it is a day old. iOS kills an app that is suspended with a lock in a group.
        case age
    }

    private static let prefix: BytePath = ".holdall-tmp-"
    /// Starts a name that is claimed by age. No hex digit is a `u`, so those who go by locks can spare the item.
    private static let unlockedPrefix: BytePath = prefix.withSuffix("u")
    private static let hexDigits: Int = 16
    private static let claimAttempts: Int = 8
    /// This is long, since an app may be suspended in the middle of a save.
    private static let secondsUntilAbandoned: Int = 24 * 60 * 60

    package static func make(from bits: UInt64 = .random(in: 0 ... .max)) -> BytePath {
        prefix.withSuffix(BytePath(String(bits, radix: 16).leftPadded(to: hexDigits, with: "0")))
    }

    package static func isTemporary(_ path: BytePath) -> Bool {
        path.nameHasPrefix(prefix) && path.name.bytes.count == prefix.bytes.count + hexDigits
    }

    /// Creates an item under a fresh name and claims it.
    package static func claim<Item: Descriptor>(
        in parent: Directory, by claim: Claim = .lock, create: (BytePath) throws -> Item
    ) throws -> (name: BytePath, item: Item) {
        for _ in 0..<claimAttempts {
            let name = claim == .lock ? make() : makeUnlocked()
            do {
                // Another process may clear the item as abandoned before the lock is on it.
                guard let item = try unlessMissing({ try create(name) }) else { continue }
                if claim == .age { return (name, item) }
                // If the file system has no locks, nobody clears leftovers either.
                if try item.tryLockIfSupported(.exclusive), try parent.status(of: name) != nil { return (name, item) }
            } catch {
                // The first error is the one to report, and a later run clears what stays.
                try? parent.removeTree(name)
                throw error
            }
        }
        throw HoldallError(
            .notFound, "write in", parent.path, cause: "new files vanish from it",
            next: "Check that the folder still exists.")
    }

    /// Removes what killed runs left in `parent`. It ignores every error, since a leftover that stays costs only space.
    package static func clearAbandoned(in parent: Directory, by claim: Claim = .lock, now: Timestamp = .now) {
        for name in (try? parent.names()) ?? [] where isTemporary(name) {
            if claim == .age || name.nameHasPrefix(unlockedPrefix) {
                try? removeIfOld(name, in: parent, now: now)
            } else {
                try? removeIfUnlocked(name, in: parent)
            }
        }
    }

    private static func makeUnlocked() -> BytePath {
        unlockedPrefix.withSuffix(BytePath(bytes: make().bytes.suffix(hexDigits - 1)))
    }

    private static func removeIfOld(_ name: BytePath, in parent: Directory, now: Timestamp) throws {
        guard let changed = try parent.status(of: name)?.changed, changed.seconds < now.seconds - secondsUntilAbandoned
        else { return }
        // An owner that wakes up now fails to find its item, and so cannot publish half of a package.
        let doomed = make()
        try parent.rename(name, to: doomed, replacing: false)
        try parent.removeTree(doomed)
    }

    private static func removeIfUnlocked(_ name: BytePath, in parent: Directory) throws {
        let item = try parent.openFile(name)
        // A `NameLock` uses its name again, so by now the name may be another holder's.
        guard try item.tryLock(.exclusive), try parent.status(of: name)?.identity == item.status().identity else {
            return
        }
        try withExtendedLifetime(item) { try parent.removeTree(name, beforeEach: TemporaryFolder.requireTimeLeft) }
    }
}
