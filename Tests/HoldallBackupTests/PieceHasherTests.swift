import HoldallCoding
import TestSupport
import Testing

@testable import HoldallBackup

struct PieceHasherTests {
    @Test func aPieceCountsOnlyInItsTurn() {
        let hasher = PieceHasher()
        let wasAdded = [1, 0, 0, 2, 1, 2].map { hasher.add([UInt8($0), 9], number: $0) }
        #expect(wasAdded == [false, true, false, false, true, true])
        #expect(hasher.digest == Digest(of: [0, 9, 1, 9, 2, 9]))
    }
}
