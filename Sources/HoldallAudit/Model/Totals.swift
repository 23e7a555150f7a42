import HoldallCore
import HoldallSystem

/// Where a container's bytes are, and what becomes of them.
package struct Totals: Sendable {
    /// The files of one standard folder that share a reason.
    package struct Place: Sendable {
        package let path: BytePath
        package let reason: Fate.Reason
        package var tally: Tally = Tally()
    }

    /// A large file, or the smaller files of one folder together.
    package struct Portion: Sendable {
        package var path: BytePath
        package let tally: Tally
    }

    private static let largestCount: Int = 8
    /// A file that is one part in this many of the backup is named by itself.
    private static let standaloneShare: Int = 20

    package private(set) var backedUp: Tally = Tally()
    /// All that a backup lacks, the purgeable files among it.
    package private(set) var leftOut: Tally = Tally()
    package private(set) var purgeable: Tally = Tally()
    package private(set) var places: [Place] = []
    /// Of the backup, largest first.
    package var largest: [Portion] = []

    /// What a backup lacks but no purge takes.
    package var deviceOnly: Tally {
        Tally(files: leftOut.files - purgeable.files, bytes: max(leftOut.bytes - purgeable.bytes, 0))
    }

    init(_ outline: Outline, fates: Fates) {
        var byPlace: [[Place]] = outline.places.map { _ in [] }
        for index in outline.listing.entries.indices where outline.listing.entries[index].kind == .file {
            let (place, reason): (Int, Fate.Reason) = (outline.place(of: index), fates[index].reason)
            let row: Int = byPlace[place].firstIndex { $0.reason == reason } ?? byPlace[place].count
            if row == byPlace[place].count { byPlace[place].append(Place(path: outline.places[place], reason: reason)) }
            byPlace[place][row].tally.add(Tally(files: 1, bytes: outline.listing.entries[index].size))
        }
        for reason in Fate.Reason.allCases {
            places += byPlace.joined().filter { $0.reason == reason }.sorted { $0.tally.bytes > $1.tally.bytes }
        }
        for place in places {
            if place.reason == .included { backedUp.add(place.tally) } else { leftOut.add(place.tally) }
            if Fate(place.reason).isPurgeable { purgeable.add(place.tally) }
        }
        largest = largestPortions(outline, fates: fates)
    }

    private func largestPortions(_ outline: Outline, fates: Fates) -> [Portion] {
        typealias Run = (first: Int, last: Int, tally: Tally)
        let entries: [Entry] = outline.listing.entries
        var (files, folders): ([Run], [Run]) = ([], [])
        for index in entries.indices where entries[index].kind == .file && fates.isBackedUp(index) {
            let file: Run = (index, index, Tally(files: 1, bytes: entries[index].size))
            if file.tally.bytes > backedUp.bytes / Self.standaloneShare {
                files.append(file)
            } else if let last = folders.last, outline.area(of: last.first) == outline.area(of: index) {
                folders[folders.count - 1].last = index
                folders[folders.count - 1].tally.add(file.tally)
            } else {
                folders.append(file)
            }
        }
        let ranked: [Run] = (files + folders).filter { $0.tally.bytes > 0 }.sorted { $0.tally.bytes > $1.tally.bytes }
        return ranked.prefix(Self.largestCount).map {
            Portion(path: entries[$0.first].path.commonAncestor(with: entries[$0.last].path), tally: $0.tally)
        }
    }
}
