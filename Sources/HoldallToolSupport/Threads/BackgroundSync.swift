import HoldallSystem

/// Empties the disk's own cache now and then, beside the writing, so that the final sync has little left to wait for.
///
/// It promises nothing: the final sync is still needed. Any thread may call it.
package final class BackgroundSync: Sendable {
    private struct State {
        var unsyncedBytes: Int = 0
        var syncer: Worker?
    }

    private static let interval: Int = 40 << 20

    private let item: Descriptor
    private let state: Locked<State> = Locked(State())
    /// The result of the last sync, or `nil` while one is running.
    private let outcome: Locked<Result<Void, any Error>?> = Locked(.success(()))

    /// - Parameter item: The file that is written, or a folder on the same disk.
    package init(_ item: Descriptor) { self.item = item }

    deinit { state.current.syncer?.join() }

    /// Notes that this many more bytes are on their way to the disk.
    ///
    /// - Throws: The error of an earlier sync that failed.
    package func advance(by count: Int) throws {
        try state.withLock { state in
            state.unsyncedBytes += count
            guard state.unsyncedBytes >= Self.interval, let last = outcome.current else { return }
            try last.get()
            state.syncer?.join()
            outcome.withLock { $0 = nil }
            let syncer = Worker { [item, outcome] in
                let result: Result<Void, any Error> = Result(catching: item.sync)
                outcome.withLock { $0 = result }
            }
            state = State(syncer: syncer)
        }
    }

    /// Waits for a running sync, and throws if it failed. Call it before publishing what was written, since the system
    /// reports a lost write only to the first sync that follows.
    package func finish() throws {
        state.withLock { $0.syncer.take() }?.join()
        try outcome.current?.get()
    }
}
