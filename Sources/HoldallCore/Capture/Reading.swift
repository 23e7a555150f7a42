import HoldallSystem

/// What came of reading one item: it, a problem, both or neither.
struct Reading: Sendable {
    var item: CapturedItem?
    var problem: Problem?

    /// A batch is sized by the listing, so a file may outgrow it only so far.
    private static let largestGrownFile: Int = 8 << 20

    /// Reads a small file whole, again where it changed meanwhile.
    static func whole(_ entry: Entry, open: (_ attempt: Int) throws -> OpenFile?) throws -> Reading {
        do {
            for attempt in 1... {
                guard let file = try open(attempt) else { break }
                guard file.entry.size <= largestGrownFile else {
                    return Reading(
                        problem: Problem(
                            entry.path,
                            "it grew to \(ByteSize.text(file.entry.size)) after it was listed, and is left out"))
                }
                let bytes: [UInt8] = try file.stream.read(upTo: file.entry.size)
                let hasChanged: Bool = try file.hasChanged(bytes.count < file.entry.size)
                if hasChanged, attempt < Capture.attempts { continue }
                var current: Entry = file.entry
                current.size = bytes.count
                return Reading(
                    item: CapturedItem(entry: current, content: .bytes(bytes)),
                    problem: hasChanged ? Problem(entry.path, Capture.keptChanging) : nil)
            }
            return Reading()
        } catch let failure as ReadFailure {
            return Reading(problem: Problem(entry.path, failure.cause))
        }
    }
}
