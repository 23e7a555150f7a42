import HoldallContainer
import HoldallSystem
import TestSupport
import Testing
import UnitSupport

struct ListingCursorTests {
    @Test(arguments: 0..<20) func aCursorFindsWhatASearchFinds(seed: Int) {
        var random = SeededRandom(seed: seed)
        func listing() -> Listing {
            let names = ["a", "a-", "a.b", "b", "é"]
            func folder() -> String { (0...random.below(3)).map { _ in random.pick(names) + "/" }.joined() }
            return MemorySource((0..<random.below(30)).map { _ in folder() }).listing
        }
        let searched = listing()
        let paths = listing().entries.dropFirst(seed % 4).map(\.path)
        var cursor = Listing.Cursor(searched)
        let found = paths.map { cursor.index(of: $0) }
        #expect(found == paths.map(searched.index(of:)))
    }
}
