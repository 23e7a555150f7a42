/// A private folder for unfinished work. Whatever stands under its name when it is released is removed.
package final class TemporaryFolder: Sendable {
    /// After a signal, removing all such folders may take this long. Someone who has pressed Ctrl-C is waiting.
    private static let timeAfterSignal: Duration = .seconds(1.5)
    private static let deadline: Locked<ContinuousClock.Instant?> = Locked(nil)
    /// The folders that there was no time to remove.
    package static let leftovers: Locked<[BytePath]> = Locked([])

    package let parent: Directory
    package let name: BytePath
    package let directory: Directory
    private let isKept: Locked<Bool> = Locked(false)

    package init(in parent: Directory) throws {
        self.parent = parent
        (name, directory) = try TemporaryName.claim(in: parent) { name in
            try parent.makeDirectory(name, mode: 0o700)
            return try parent.directory(name)
        }
    }

    deinit {
        guard !isKept.current else { return }
        do {
            try parent.removeTree(name, beforeEach: Self.requireTimeLeft)
        } catch {
            // A leftover that cannot be removed costs only space, and a later run clears it.
            guard error is CancellationError, (try? parent.status(of: name)) != nil else { return }
            Self.leftovers.withLock { [path = parent.path.appending(name)] in $0.append(path) }
        }
    }

    /// Leaves whatever stands under its name in place when it is released.
    package func keep() { isKept.withLock { $0 = true } }

    /// Throws `CancellationError` once the time for cleaning up after a signal is over.
    package static func requireTimeLeft() throws {
        guard Host.caughtSignal != nil else { return }
        let end = deadline.withLock { deadline in
            let first = deadline ?? .now + timeAfterSignal
            deadline = first
            return first
        }
        if end < .now { throw CancellationError() }
    }
}
