import HoldallCore
import HoldallSystem

/// A simulated disk size.
final class Quota: Sendable {
    let limit: Locked<Int?> = Locked(nil)
    /// Held through a save, so that two cannot both take the last of the room.
    private let turn: Locked<Void> = Locked(())

    /// Runs a save if `bytes` fit beside all that the folder `root` holds.
    func reserving(_ bytes: Int, in root: BytePath, _ save: () throws -> Void) throws {
        guard let limit = limit.current else { return try save() }
        try turn.withLock { _ in
            let used: Int = try DirectorySource(Directory.open(root), activity: Activity(jobs: 1)).listing.tally().bytes
            let free: Int = max(max(limit, 0) - used, 0)
            guard bytes <= free else {
                throw HoldallError(
                    .noSpace, "save in", root,
                    cause: "it needs \(bytes.counting("byte")), and the storage quota leaves \(free.grouped)",
                    next: "Free some space.")
            }
            try save()
        }
    }
}

extension AppContainer {
    /// For tests: the bytes that the container's files may add up to. Past it, this object's saves fail with `noSpace`
    /// and leave the old file whole. As on a full disk, a save needs room for the new version beside the old one.
    ///
    /// ```swift
    /// container.storageQuota = 1_000_000
    /// #expect(throws: HoldallError.self) { try container.save(Data(count: 2_000_000), to: .documents("video.mov")) }
    /// ```
    public var storageQuota: Int? {
        get { quota.limit.current }
        set { quota.limit.withLock { $0 = newValue } }
    }
}
