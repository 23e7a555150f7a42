import HoldallCoding
import HoldallSystem

/// Hashes a large file whose pieces are on several threads.
///
/// A hash needs the pieces in order. A worker adds its piece if its turn has come, and otherwise leaves it to the
/// pipeline's own thread. So several files are hashed at once, and no worker waits.
final class PieceHasher: Sendable {
    private let state: Locked<(hasher: SHA256, nextPiece: Int)> = Locked((SHA256(), 0))

    /// Adds the piece of this number, counted from 0. Returns false, and does nothing, if an earlier one is missing.
    @discardableResult
    func add(_ piece: ArraySlice<UInt8>, number: Int) -> Bool {
        var (hasher, nextPiece) = state.current
        guard number == nextPiece else { return false }
        // Only one thread has this piece, so the lock need not be held meanwhile.
        piece.withUnsafeBytes { hasher.update($0) }
        nextPiece += 1
        state.withLock { $0 = (hasher, nextPiece) }
        return true
    }

    /// The hash of the pieces that were added.
    var digest: Digest { state.current.hasher.finish() }
}
