import HoldallFormats
import HoldallSources
import HoldallSystem

/// Tells from a database's raw bytes that no row holds any of some texts, which is much quicker than reading its rows.
struct DatabaseSieve: Sendable {
    /// A long value continues on another page, which can cut a text in two. It is cut only once if it is no longer than
    /// this, so one of its halves is then whole.
    private static let longestText: Int = 476
    /// A value with one of these can hold a text in another form: in JSON's escapes, or in a property list's base64.
    private static let disguises: [String] = ["\\u00", "<data>", "</data>"]

    private let traces: NeedleSet

    /// Returns nil if a text is too short or too long to be told by its halves.
    init?(for texts: [[UInt8]]) {
        let lengths = 2 * NeedleSet.shortestNeedle...Self.longestText
        guard texts.allSatisfy({ lengths.contains($0.count) }) else { return nil }
        let halves = texts.flatMap { [Array($0[..<($0.count / 2)]), Array($0[($0.count / 2)...])] }
        let signs: [[UInt8]] = Self.disguises.map { Array($0.utf8) }
        traces = NeedleSet((halves + signs + signs.map(\.asUTF16Needle)).map { NeedleSet.Needle(bytes: $0) })
    }

    /// Whether the rows need not be searched.
    func rulesOut(_ bytes: DatabaseBytes, tracker: ProgressTracker) throws -> Bool {
        var hasTrace = false
        for part in [bytes.database, bytes.log].compactMap({ $0 }) {
            for offset in stride(from: 0, to: part.size, by: FileSearch.pieceSize) where !hasTrace {
                try tracker.checkCancellation()
                let piece = try part.read(upTo: FileSearch.pieceSize + Self.longestText, at: offset)
                piece.withUnsafeBytes { traces.search($0) { _, _ in hasTrace = true } }
            }
        }
        return !hasTrace
    }
}
