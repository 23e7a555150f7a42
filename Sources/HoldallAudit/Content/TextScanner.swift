import HoldallContainer
import HoldallSources
import HoldallSystem

/// Finds container paths and secrets in bytes of any kind, in UTF-8 and in UTF-16.
final class TextScanner: Sendable {
    /// One occurrence in the text.
    struct Hit {
        /// What was found, or nil for a hint that decoding the text may show more.
        let kind: ContentMatch.Kind?
        /// The bytes of a secret. For anything else, it is an empty range at the start.
        let range: Range<Int>
        /// The JSON key that the text has before a credential.
        var key: String?
    }

    /// What a needle may be the start of.
    private enum Meaning {
        case containerPath
        case earlyContainerPath
        case ownPath
        case purgeablePath
        case token(TokenShape)
        case canary
        case sensitiveKey
        /// A word that matters only in a key, once the text is decoded.
        case keyWord
        /// A JSON escape, which may hide any of the others.
        case escape
    }

    /// How text joins a key to its value.
    private enum Syntax { case json, query, header }

    /// What is known of the needle with the same number.
    private struct Clue {
        let meaning: Meaning
        /// The bytes in a character: 1 for UTF-8, 2 for UTF-16.
        let width: Int
        /// The needle's length in characters.
        let length: Int
    }

    /// An own path that is shorter than this may be just the end of another path.
    private static let shortPathLength: Int = 16
    private static let longestKey: Int = 64

    /// How many bytes before and after a match are needed to judge it.
    let margin: Int
    /// Whether something sought has a character that JSON writes as an escape, so that raw JSON may not show it.
    let mustDecodeEscapes: Bool
    /// Set if so little is sought that most databases need no search.
    let databaseSieve: DatabaseSieve?
    private let listing: Listing
    private let needles: NeedleSet
    private let clues: [Clue]

    /// - Parameter onlyOwnPaths: Whether to find nothing but the absolute paths of the source's own containers.
    init(source: any Source, canaries: [String], onlyOwnPaths: Bool = false) {
        var needles: [NeedleSet.Needle] = []
        var clues: [Clue] = []
        func add(_ bytes: [UInt8], _ meaning: Meaning, ignoringCase: Bool = false, widths: [Int] = [1, 2]) {
            for width in widths {
                let stored: [UInt8] = width == 1 ? bytes : bytes.asUTF16Needle
                needles.append(NeedleSet.Needle(bytes: stored, ignoresCase: ignoringCase))
                clues.append(Clue(meaning: meaning, width: width, length: bytes.count))
            }
        }
        func addInAnyEncoding(_ bytes: [UInt8], _ meaning: Meaning) {
            guard bytes.contains(where: { $0 >= 0x80 }) else { return add(bytes, meaning) }
            let units: [UInt16] = Array(String(decoding: bytes, as: UTF8.self).utf16)
            for encoded in [
                bytes, units.withUnsafeBytes(Array.init), units.map(\.byteSwapped).withUnsafeBytes(Array.init),
            ] {
                add(encoded, meaning, widths: [1])
            }
        }
        if !onlyOwnPaths {
            add(Array(PathShapes.anchor.utf8), .containerPath, ignoringCase: true)
            add(Array(PathShapes.earlyAnchor.utf8), .earlyContainerPath)
            for start in ["tmp/", "tmp\\/", "Library/Caches/", "Library\\/Caches\\/"] {
                add(Array(start.utf8), .purgeablePath)
            }
            for shape in TokenShape.all {
                for prefix in shape.prefixes { add(Array(prefix.utf8), .token(shape)) }
            }
            for stem in CredentialName.stems { add(Array(stem.utf8), .sensitiveKey, ignoringCase: true) }
            for stem in DeviceIDName.stems + ["download"] { add(Array(stem.utf8), .keyWord, ignoringCase: true) }
        }
        for escape in ["\\u002", "\\u005"] { add(Array(escape.utf8), .escape, widths: [1]) }
        for spelling in Set(source.info.ownPaths.flatMap(\.spellings)) { addInAnyEncoding(spelling, .ownPath) }
        for canary in canaries {
            for spelling in BytePath(canary).spellings { addInAnyEncoding(spelling, .canary) }
        }
        self.needles = NeedleSet(needles)
        self.clues = clues
        listing = source.listing
        margin = 2 * TextWindow.reach + (needles.map(\.bytes.count).max() ?? 0)
        mustDecodeEscapes = (canaries + source.info.containers.map(\.directory.text)).contains {
            $0.utf8.contains { $0 < 0x20 || $0 >= 0x7F || "\"\\<>&'".utf8.contains($0) }
        }
        let ownPaths = zip(needles, clues).lazy.compactMap { needle, clue in
            if case .ownPath = clue.meaning { needle.bytes } else { nil }
        }
        databaseSieve = onlyOwnPaths && !mustDecodeEscapes ? DatabaseSieve(for: Array(ownPaths)) : nil
    }

    /// Makes a copy for one thread. Threads that share a scanner slow each other down by counting references to it.
    init(copying other: TextScanner) {
        margin = other.margin
        mustDecodeEscapes = other.mustDecodeEscapes
        databaseSieve = other.databaseSieve
        listing = other.listing
        needles = other.needles.unshared
        clues = other.clues
    }

    /// Every hit in the text. It allocates nothing if there is none.
    func hits(in text: UnsafeRawBufferPointer) -> [Hit] {
        var hits: [Hit] = []
        needles.search(text) { number, position in
            judge(clues[number], TextWindow(text: text, origin: position, width: clues[number].width), into: &hits)
        }
        return hits
    }

    /// The text with each canary and token replaced, since a key or a file's name may be one too.
    func redacting(_ bytes: [UInt8]) -> [UInt8] {
        let secrets: [Range<Int>] = bytes.withUnsafeBytes(hits).compactMap {
            if case .secret? = $0.kind { $0.range.clamped(to: bytes.indices) } else { nil }
        }
        var safe: [UInt8] = []
        var done = 0
        for range in secrets.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if range.lowerBound >= done { safe += bytes[done..<range.lowerBound] + "[secret]".utf8 }
            done = max(done, range.upperBound)
        }
        return secrets.isEmpty ? bytes : safe + bytes[done...]
    }

    private func judge(_ clue: Clue, _ window: TextWindow, into hits: inout [Hit]) {
        func report(_ kind: ContentMatch.Kind?, _ span: Range<Int> = 0..<0, key: String? = nil) {
            let start = window.origin + span.lowerBound * window.width
            hits.append(Hit(kind: kind, range: start..<start + span.count * window.width, key: key))
        }
        func reportContainerPath(continuing rest: ArraySlice<UInt8>) {
            report(.containerPath)
            if let folder = PathShapes.purgeableFolder(of: rest) { report(.purgeableReference(folder)) }
        }
        switch clue.meaning {
        case .containerPath:
            if let rest = PathShapes.pathInsideContainer(at: window) { reportContainerPath(continuing: rest) }
        case .earlyContainerPath:
            if let rest = PathShapes.pathInsideEarlyContainer(at: window) { reportContainerPath(continuing: rest) }
        case .ownPath:
            // In binary data the byte before is a length, which may be any letter; only a short path needs the check.
            let isTail = clue.length < Self.shortPathLength && PathShapes.isNameByte(window[-1])
            let end = TextWindow(
                text: window.text, origin: window.origin + (clue.length - 1) * window.width, width: window.width)
            guard !isTail, !end[1].isWordByte, !(end[1] == UInt8(ascii: ".") && end[2].isWordByte) else { return }
            reportContainerPath(continuing: end.path(from: 1, limit: 32)[...])
        case .purgeablePath:
            if let folder = relativeReference(at: window) { report(.purgeableReference(folder)) } else { report(nil) }
        case .token(let shape):
            if let length = shape.measure(window, clue.length) { report(.secret(shape.kind(at: window)), 0..<length) }
        case .canary:
            report(.secret(.canary), 0..<clue.length)
        case .sensitiveKey:
            guard let (key, value) = credential(at: window) else { fallthrough }
            report(.secret(.credential), value, key: key)
        case .keyWord:
            if Self.isInJSONKey(window) { report(nil) }
        case .escape:
            report(nil)
        }
    }

    /// The purgeable folder that a relative path leads into.
    ///
    /// Such a path counts only if it is a whole value, or names a file that exists.
    private func relativeReference(at window: TextWindow) -> Fate.Reason? {
        let startsPath =
            window.follows("~/") || window.follows("./") || !(window[-1] == BytePath.separator || window[-1].isWordByte)
        guard startsPath, let folder = PathShapes.purgeableFolder(of: window.path(from: 0, limit: 16)[...]) else {
            return nil
        }
        let path: [UInt8] = window.path(from: 0, limit: 256)
        let isWholeValue = window.origin == 0 && path.count == window.text.count && !path.contains(UInt8(ascii: " "))
        let word: ArraySlice<UInt8> = path.prefix { PathShapes.isNameByte($0) || $0 == BytePath.separator }
        return isWholeValue || [path[...], word].contains { listing[BytePath(bytes: $0)]?.kind == .file } ? folder : nil
    }

    /// Recognises a credential in text that is not decoded: `"password": "…"`, `&password=…` or `Authorization: …`.
    private func credential(at window: TextWindow) -> (key: String, value: Range<Int>)? {
        let end = window.run(from: 0, limit: 24, while: \.isWordByte)
        guard let (value, syntax) = Self.value(after: end, in: window) else { return nil }
        var start = 0
        while start > -Self.longestKey, window[start - 1].isWordByte { start -= 1 }
        let key = window.string(start..<end)
        let bytes = value.map { window[$0] }
        // A web token is judged by its claims.
        guard let name = CredentialName(key), name.fits(bytes, key: key), bytes.position(of: ".eyJ") == nil else {
            return nil
        }
        let isReal =
            switch syntax {
            case .json: name != .serviceKey && !(name == .token && DeviceIDName.isPushToken(bytes))
            case .header: name == .authorizationHeader
            case .query:
                // Source code has the same syntax, but its values are expressions, which seldom have a digit.
                name.isCertain && "?&\n\0".utf8.contains(window[start - 1])
                    && (bytes.contains(where: \.isDigit) || bytes.count >= 8 && bytes.allSatisfy(\.isLetter))
                    && !bytes.contains(where: "(){}[],".utf8.contains)
            }
        return isReal ? (key, value) : nil
    }

    /// Whether the word is part of a longer or telling key. Prose has such words too, and is not worth decoding.
    private static func isInJSONKey(_ window: TextWindow) -> Bool {
        var cursor = window.run(from: 0, limit: longestKey) { $0.isWordByte || $0 == UInt8(ascii: ".") }
        guard cursor > "key".utf8.count || window[-1].isWordByte || window.has("jwt", at: 0) else { return false }
        cursor += window.run(from: cursor, limit: 16) { $0 == UInt8(ascii: "\\") }
        return window.has("\":", at: cursor) || window.has("\" :", at: cursor)
    }

    /// The value that follows a key, and how the two are joined.
    private static func value(after keyEnd: Int, in window: TextWindow) -> (Range<Int>, Syntax)? {
        let quote = UInt8(ascii: "\"")
        func span(from start: Int, until stops: String) -> Range<Int> {
            start..<start + window.run(from: start) { $0 >= 0x20 && !stops.utf8.contains($0) }
        }
        if window[keyEnd] == UInt8(ascii: "=") { return (span(from: keyEnd + 1, until: "&\"'\\ #<;"), .query) }
        if window.has(": ", at: keyEnd) { return (span(from: keyEnd + 2, until: "\"\\"), .header) }
        var cursor = keyEnd
        for wanted in [quote, UInt8(ascii: ":"), quote] {
            cursor += window.run(from: cursor) { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\\") }
            guard window[cursor] == wanted else { return nil }
            cursor += 1
        }
        return (span(from: cursor, until: "\"\\"), .json)
    }
}
