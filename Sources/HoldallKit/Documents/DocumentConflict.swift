import HoldallCore
import HoldallSystem

/// Thrown by a save that found the file changed by someone else. Both versions are on disk; nothing is lost.
public struct DocumentConflict: Error, Hashable, Sendable, CustomStringConvertible {
    /// The other writer's version, untouched.
    public let original: FileReference
    /// The version that was being saved.
    public let copy: FileReference

    public var description: String { "\(original) has changed since it was opened, so this version is in \(copy)." }
}

extension Slot {
    private static let longestName: Int = 255

    func freeSlotForConflict() throws -> Slot {
        let dot: Int? = name.nameExtension == nil ? nil : name.bytes.lastIndex(of: UInt8(ascii: "."))
        var stem: String = BytePath(bytes: name.bytes[..<(dot ?? name.bytes.count)]).text
        var number: Int = 1
        while true {
            let label: String = number == 1 ? " (conflict)" : " (conflict \(number))"
            let ending: [UInt8] = Array(label.utf8) + name.bytes[(dot ?? name.bytes.count)...]
            while !stem.isEmpty, stem.utf8.count + ending.count > Self.longestName { stem.removeLast() }
            let candidate: Slot = sibling(BytePath(bytes: Array(stem.utf8) + ending))
            if try candidate.status() == nil { return candidate }
            number += 1
        }
    }
}
