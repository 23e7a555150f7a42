import HoldallSystem

/// Keeps the disk busy while a long file is written, so that the sync at its end has little left to wait for.
package final class Writeback {
    private static let hintInterval: Int = 2 << 20

    private let file: File
    /// A hint reaches only the disk's own cache. Emptying that takes a sync.
    private let sync: BackgroundSync
    private var hintedSize: Int = 0

    package init(_ file: File) {
        self.file = file
        sync = BackgroundSync(file)
    }

    /// Notes that the file now has this size.
    ///
    /// - Throws: The error of an earlier sync that failed.
    package func advance(to size: Int) throws {
        hintedSize = min(hintedSize, size)
        let count = size - hintedSize
        guard count >= Self.hintInterval else { return }
        file.startWriteback(from: hintedSize, count: count)
        hintedSize = size
        try sync.advance(by: count)
    }

    /// Waits for a running sync, and throws if it failed. Call it before publishing the file.
    package func finish() throws { try sync.finish() }
}
