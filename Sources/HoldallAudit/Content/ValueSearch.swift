import HoldallCoding
import HoldallContainer
import HoldallSystem

/// Searches the values of one file, decoding those that are themselves JSON or property lists.
package struct ValueSearch {
    /// Decoded, text takes some twenty times its size. Anything larger is searched as raw bytes.
    static let decodingLimit: Int = 4 << 20
    private static let deepestEmbedding: Int = 4
    /// After this many matches, a file's keys are taken for data, and are no longer reported.
    private static let mostKeys: Int = 24

    /// The file's position in the listing.
    let index: Int
    var scanner: TextScanner
    private(set) var matches: [ContentMatch] = []
    var mentions: [Mention] = []
    /// How many lists, or tables of several rows, are around the current value.
    var listDepth: Int = 0
    /// Whether to decode JSON even if its raw text shows nothing of interest. That is too slow for every file.
    var decodesEverything: Bool = false
    /// Whether the file holds the app's requests, which carry the app's own public keys.
    var holdsRequests: Bool = false
    /// The name of the current row, in a table of settings.
    var settingName: String = ""
    /// The catalog's row for the current preference.
    private(set) var knownKey: KnownKey?
    /// How many values the app has encrypted.
    var ciphertextCount: Int = 0
    /// The first setting whose JSON is cut short.
    var cutValueKey: String?
    /// How many values lie in Core Data's external storage.
    var externalValueCount: Int = 0
    let path: BytePath
    private var embeddingDepth: Int = 0

    /// The file's name, and that of its folder.
    var storeName: String {
        let folder = path.withinContainer.parent
        return folder == ContainerLayout.caches ? path.name.text : "\(folder.name.text) \(path.name.text)"
    }

    init(index: Int, path: BytePath, scanner: TextScanner) {
        self.index = index
        self.path = path
        self.scanner = scanner
    }

    package static func isPropertyList(_ bytes: UnsafeRawBufferPointer) -> Bool {
        if bytes.first == UInt8(ascii: "b") { return bytes.starts(with: "bplist0".utf8) }
        guard bytes.first == UInt8(ascii: "<") || bytes.starts(with: [0xEF, 0xBB, 0xBF, UInt8(ascii: "<")]) else {
            return false
        }
        let head: Slice<UnsafeRawBufferPointer> = bytes.prefix(256)
        return head.indices.contains { head[$0] == UInt8(ascii: "<") && head[$0...].starts(with: "<plist".utf8) }
    }

    /// Records a match once. Any secret in its key is hidden.
    mutating func record(_ kind: ContentMatch.Kind, key: ValueKey?, label: String? = nil) {
        var key: ValueKey? = key?.text.isEmpty == true || matches.count >= Self.mostKeys ? nil : key
        if let named = key, !matches.contains(where: { $0.key == named }) {
            key = ValueKey(named.origin, text: BytePath(bytes: scanner.redacting(Array(named.text.utf8))).text)
        }
        guard !matches.contains(where: { $0.kind == kind && $0.key == key }) else { return }
        matches.append(ContentMatch(index: index, kind: kind, key: key, label: label.map(shown), knownKey: knownKey))
    }

    /// Adds what another search of the same file has found.
    mutating func merge(_ other: ValueSearch) {
        for match in other.matches where !matches.contains(where: { $0.kind == match.kind && $0.key == match.key }) {
            matches.append(match)
        }
        mentions += other.mentions
        ciphertextCount += other.ciphertextCount
        externalValueCount += other.externalValueCount
        cutValueKey = cutValueKey ?? other.cutValueKey
    }

    /// A key's name as a report may show it: without a secret, and as `*` if it is data.
    func shown(_ name: String) -> String {
        BytePath(bytes: scanner.redacting(Array(ValueKey(.json).member(name).text.utf8))).text
    }

    /// Records what was seen in bytes that are not decoded any further.
    mutating func record(_ hits: [TextScanner.Hit], key: ValueKey?) {
        var secretEnd = 0
        // One secret may match in several ways, as a web token after "Bearer" does.
        for hit in hits.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
            guard let kind = hit.kind else { continue }
            if case .secret(let kind) = kind {
                guard hit.range.lowerBound >= secretEnd || kind == .canary else { continue }
                secretEnd = max(secretEnd, hit.range.upperBound)
            }
            record(kind, key: hit.key.map((key ?? ValueKey(.json)).member) ?? key)
        }
    }

    /// Searches one value of any kind.
    ///
    /// - Parameter name: What the app calls the value, if that may show it to be a credential.
    mutating func search(_ bytes: UnsafeRawBufferPointer, key: @autoclosure () -> ValueKey?, name: String? = nil) {
        let hits = scanner.hits(in: bytes)
        if !hits.isEmpty || mayHideSomething(bytes) {
            if Self.isBookmark(bytes) || searchEmbedded(bytes, key: key(), name: name) { return }
            record(hits, key: key())
        }
        noteFileName(bytes)
        if decodesEverything, let name { noteIfCut(bytes, named: name, key: key()) }
        guard !hits.contains(where: { $0.kind != nil }) else { return }
        if Self.isAddressWithPassword(bytes) { record(.secret(.credential), key: key()) }
        if let name, Self.namedValueLengths.contains(bytes.count) { judge(Array(bytes), named: name, key: key()) }
    }

    mutating func search(_ list: PropertyList, key: ValueKey, name: String? = nil) {
        switch list {
        case .string(let text): search(text, key: key, name: name)
        case .data(let bytes): bytes.withUnsafeBytes { search($0, key: key, name: name) }
        case .array(let elements):
            noteList(elements.compactMap(\.text), key: key, name: name)
            listDepth += 1
            for element in elements { search(element, key: key.element) }
            listDepth -= 1
        case .dictionary(let members):
            if let objects = members["$objects"]?.elements { return search(archived: objects, key: key) }
            noteObject(at: key, name: name, fields: Array(members.keys)) { list.scalarTexts() }
            judgePair(at: key) { members[$0]?.text }
            for (name, value) in members.sorted(by: { $0.key < $1.key }) {
                let inner = key.member(name)
                if key.text.isEmpty, key.origin == .propertyList, embeddingDepth == 0 {
                    knownKey = Catalog.knownKey(name)
                }
                search(name, key: inner)
                search(value, key: inner, name: name)
            }
        default: break
        }
    }

    private mutating func search(_ json: JSON, key: ValueKey, name: String? = nil) {
        switch json {
        case .string(let text): search(text, key: key, name: name)
        case .array(let elements):
            noteList(elements.compactMap(\.text), key: key, name: name)
            listDepth += 1
            for element in elements { search(element, key: key.element) }
            listDepth -= 1
        case .object(let members):
            noteObject(at: key, name: name, fields: members.map(\.key)) { json.scalarTexts() }
            judgePair(at: key) { json[$0]?.text }
            for member in members {
                let inner = key.member(member.key)
                search(member.key, key: inner)
                search(member.value, key: inner, name: member.key)
            }
        default: break
        }
    }

    /// Whether decoding the bytes may show something that their raw form does not.
    private func mayHideSomething(_ bytes: UnsafeRawBufferPointer) -> Bool {
        switch bytes.first {
        case UInt8(ascii: "<"), UInt8(ascii: "b"): if Self.isPropertyList(bytes) { return true }
        case UInt8(ascii: "{"), UInt8(ascii: "["): if decodesEverything { return true }
        default: break
        }
        return scanner.mustDecodeEscapes && bytes.contains(UInt8(ascii: "\\"))
    }

    /// Whether the value is like `https://user:password@host`.
    private static func isAddressWithPassword(_ bytes: UnsafeRawBufferPointer) -> Bool {
        guard let colon = bytes.prefix(12).firstIndex(of: UInt8(ascii: ":")), bytes[colon...].starts(with: "://".utf8)
        else { return false }
        let authority = bytes.dropFirst(colon + 3).prefix(256).prefix { $0.isVisible && !"/?".utf8.contains($0) }
        guard let end = authority.lastIndex(of: UInt8(ascii: "@")) else { return false }
        let password = authority[..<end].drop { $0 != UInt8(ascii: ":") }.dropFirst()
        return CredentialName.password.fits(Array(password), key: "")
    }

    private mutating func search(_ text: String, key: ValueKey, name: String? = nil) {
        var text = text
        text.withUTF8 { search(UnsafeRawBufferPointer($0), key: key, name: name) }
    }

    /// Searches a keyed archive. That is a flat list, so each value is named by the property or key that refers to it.
    private mutating func search(archived objects: [PropertyList], key: ValueKey) {
        let position = Self.position(in: objects)
        var names: [Int: String] = [:]
        for (owner, object) in objects.enumerated() {
            for (name, value) in (object.members ?? [:]).sorted(by: { $0.key < $1.key }) {
                // `NS.relative` and its like are the insides of a value that has a name already.
                if let target = position(value) { names[target] = name.hasPrefix("NS.") ? names[owner] : name }
            }
            for (name, value) in zip(object["NS.keys"]?.elements ?? [], object["NS.objects"]?.elements ?? []) {
                if let target = position(value) { names[target] = position(name).flatMap { objects[$0].text } }
            }
        }
        let counts = Dictionary(names.values.map { ($0, 1) }, uniquingKeysWith: +)
        for (position, object) in objects.enumerated() {
            let references = (object.members ?? [:]).values.flatMap { $0.elements ?? [$0] }
            if !references.isEmpty {
                let fields = references.compactMap(Self.position(in: objects)).compactMap { names[$0] }
                noteObject(at: key.member("object"), name: nil, fields: fields) {
                    references.compactMap(Self.position(in: objects)).flatMap { objects[$0].scalarTexts(depth: 1) }
                }
            }
            // A name that recurs belongs to the objects of a list.
            let listCount = names[position].flatMap { counts[$0] } ?? 1 > 1 ? 1 : 0
            listDepth += listCount
            defer { listDepth -= listCount }
            for value in object.members?.sorted(by: { $0.key < $1.key }).map(\.value) ?? [object] {
                search(value, key: names[position].map(key.member) ?? key, name: names[position])
            }
        }
    }

    /// Makes a function that follows a reference of a keyed archive.
    private static func position(in objects: [PropertyList]) -> (PropertyList) -> Int? {
        { if case .uid(let position) = $0, objects.indices.contains(position) { position } else { nil } }
    }

    /// Decodes the bytes and searches their values.
    ///
    /// - Returns: False if the bytes are neither JSON nor a property list.
    private mutating func searchEmbedded(_ bytes: UnsafeRawBufferPointer, key: ValueKey?, name: String?) -> Bool {
        guard embeddingDepth < Self.deepestEmbedding, bytes.count <= Self.decodingLimit else { return false }
        embeddingDepth += 1
        defer { embeddingDepth -= 1 }
        // This skips a byte-order mark and the zeros of UTF-16.
        let first = bytes.first(where: \.isVisible)
        // Nothing is lost if decoding fails, since the caller then records the hits in the raw bytes.
        if first == UInt8(ascii: "{") || first == UInt8(ascii: "["), let json = try? JSON(parsing: Array(bytes)) {
            search(json, key: key ?? ValueKey(.json), name: name)
        } else if Self.isPropertyList(bytes), let list = try? PropertyList(parsing: Array(bytes)) {
            search(list, key: key ?? ValueKey(.propertyList), name: name)
        } else {
            return false
        }
        return true
    }

    /// Whether the bytes are a URL bookmark, which holds a path but finds its file again after a move.
    private static func isBookmark(_ bytes: UnsafeRawBufferPointer) -> Bool {
        bytes.count >= 8 && bytes.starts(with: "book".utf8)
            && UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: 4, as: UInt32.self)) == bytes.count
    }
}
