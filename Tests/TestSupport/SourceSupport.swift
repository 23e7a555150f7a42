extension Scratch {
    /// Each item's reason in `holdall ls`, by path.
    package func reasons(_ arguments: String..., environment: [String: String] = [:]) throws -> [String: String] {
        let items = try run([Project.binary, "ls", "--json"] + arguments, environment: environment).succeeded()
        return Dictionary(uniqueKeysWithValues: try items.jsonLines.map { ($0["path"].text, $0["reason"].text) })
    }

    /// Each change in `holdall diff`, by path.
    package func changes(_ arguments: String..., environment: [String: String] = [:]) throws -> [String: String] {
        let outcome = try run([Project.binary, "diff", "--json"] + arguments, environment: environment)
        guard outcome.status == (outcome.lines.isEmpty ? 0 : 1) else { throw outcome }
        return Dictionary(uniqueKeysWithValues: try outcome.jsonLines.map { ($0["path"].text, $0["change"].text) })
    }
}

extension Outcome {
    /// Whether it exited 2 with a message that has all of the words.
    package func refused(_ words: String...) -> Bool { status == 2 && words.allSatisfy(errors.contains) }
}

/// Files in Apple's formats, written from their descriptions.
package enum AppleFile {
    package static let flag = "com.apple.metadata:com_apple_backup_excludeItem"
    package static let metadataName = ".com.apple.mobile_container_manager.metadata.plist"

    package static func plist(_ members: String) -> String {
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\(members)</dict></plist>\n"
    }

    package static func metadata(_ identifier: String, contentClass: Int = 2) -> String {
        plist(
            "<key>MCMMetadataIdentifier</key><string>\(identifier)</string>"
                + "<key>MCMMetadataContentClass</key><integer>\(contentClass)</integer>")
    }

    /// An AppleDouble file.
    package static func sidecar(_ attributes: KeyValuePairs<String, String>, fork: [UInt8] = []) -> [UInt8] {
        func number(_ value: Int, _ width: Int) -> [UInt8] {
            (0..<width).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        }
        func rowSize(_ name: String) -> Int { (12 + name.utf8.count + 3) & ~3 }
        let start = attributes.reduce(120) { $0 + rowSize($1.key) }
        var (rows, values): ([UInt8], [UInt8]) = ([], [])
        for (name, value) in attributes {
            let fields = [number(start + values.count, 4), number(value.utf8.count, 4), number(name.utf8.count + 1, 3)]
            let row = Array(fields.joined()) + name.utf8
            rows += row + number(0, rowSize(name) - row.count)
            values += value.utf8
        }
        let end = start + values.count
        let parts: [[UInt8]] = [
            number(0x0005_1607_0002_0000, 8), Array("Mac OS X        ".utf8), number(2, 2),
            [9, 50, end - 50, 2, end, fork.count].flatMap { number($0, 4) }, number(0, 34), Array("ATTR".utf8),
            [0, end, start, values.count].flatMap { number($0, 4) }, number(attributes.count, 16), rows, values, fork,
        ]
        return Array(parts.joined())
    }
}
