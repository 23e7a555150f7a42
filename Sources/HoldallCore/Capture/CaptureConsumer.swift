import HoldallSystem

/// Where a capture's items go: an archive, a store or a folder. Items arrive in listing order.
package protocol CaptureConsumer: Sendable {
    associatedtype Packed: Sendable

    /// Whether a large file that changed while it was read can be taken back.
    var canRetract: Bool { get }

    /// Whether the consumer already holds this file's content, which is then not read. Called on any thread.
    func holdsContent(of entry: Entry) -> Bool

    /// The costly work on a batch of small items. Called on several threads at once.
    func pack(_ items: [CapturedItem]) throws -> Packed

    /// Takes each packed batch, in order, on the capturing thread.
    func commit(_ packed: Packed) throws

    /// Reads all of a large file on the capturing thread, then asks it whether it `isKept()`.
    func stream(_ file: LargeFile, through pipeline: Pipeline) throws
}

extension CaptureConsumer {
    package func holdsContent(of entry: Entry) -> Bool { false }
}

/// An item as it was when read, which may differ from what was listed.
package struct CapturedItem: Sendable {
    package enum Content: Sendable {
        /// A folder or a symbolic link.
        case none
        case bytes([UInt8])
        /// A further name of the hard-linked file that was captured at this path.
        case sameAs(BytePath)
        case alreadyHeld
    }

    package let entry: Entry
    package let content: Content

    package init(entry: Entry, content: Content) { (self.entry, self.content) = (entry, content) }
}

/// A file too large for a batch. It gives exactly `entry.size` bytes, with zeros for any that went missing meanwhile.
package final class LargeFile {
    package let entry: Entry
    private let file: OpenFile
    private let activity: Activity
    private let mayRetract: Bool
    private let mayRetry: Bool
    private var position: Int = 0
    private var isShort: Bool = false
    private(set) var failure: ReadFailure?
    private(set) var hasChanged: Bool = false

    init(_ file: OpenFile, mayRetract: Bool, mayRetry: Bool, activity: Activity) {
        (entry, self.file, self.activity) = (file.entry, file, activity)
        (self.mayRetract, self.mayRetry) = (mayRetract, mayRetry)
    }

    /// The next piece of at most `count` bytes, in an array with room for `spare` more; nil at the end.
    package func next(_ count: Int, spare: Int = 0) throws -> [UInt8]? {
        let wanted: Int = min(count, entry.size - position)
        guard wanted > 0, failure == nil || !mayRetract else { return nil }
        let piece: [UInt8] = try [UInt8](filling: wanted + spare) { room in
            let buffer: UnsafeMutableRawBufferPointer = UnsafeMutableRawBufferPointer(rebasing: room[..<wanted])
            var filled: Int = 0
            do { if !isShort { filled = try file.stream.read(into: buffer) } } catch let error as ReadFailure {
                failure = error
            }
            isShort = filled < wanted
            buffer[filled...].initializeMemory(as: UInt8.self, repeating: 0)
            return wanted
        }
        position += wanted
        try activity.advance(by: wanted)
        return piece
    }

    /// False where the consumer must take back all that it got of this file.
    package func isKept() throws -> Bool {
        do { if failure == nil { hasChanged = try file.hasChanged(isShort) } } catch let error as ReadFailure {
            failure = error
        }
        return !isRetracted
    }

    var isRetracted: Bool { mayRetract && (failure != nil || (hasChanged && mayRetry)) }
}
