import HoldallCoding
import HoldallFormats
import HoldallSystem
import HoldallToolSupport

extension ValueSearch {
    /// How many bytes of each row are searched.
    static let rowLimit: Int = 16_000_000

    /// From this size on, several threads search one database.
    private static let smallestSharedDatabase: Int = 4 << 20

    /// Searches the live rows.
    ///
    /// - Returns: False if a row was too long to read whole.
    mutating func search(_ database: SQLiteDatabase, tracker: ProgressTracker) throws -> Bool {
        guard database.size >= Self.smallestSharedDatabase else {
            return try search(database, share: .whole, tracker: tracker)
        }
        // The number of shares is fixed, so that the report is the same on any number of cores.
        let shares = (0..<4).map { SQLiteDatabase.Share($0, of: 4) }
        let results = try Pipeline.map(shares, jobs: tracker.jobs) { [start = self] share in
            var values = start
            values.scanner = TextScanner(copying: start.scanner)
            let outcome = Result { try values.search(database, share: share, tracker: tracker) }
            return (values: values, outcome: outcome)
        }
        // What was found counts even if another part of the database is damaged.
        for result in results { merge(result.values) }
        return try results.map { try $0.outcome.get() }.allSatisfy { $0 }
    }

    private mutating func search(_ database: SQLiteDatabase, share: SQLiteDatabase.Share, tracker: ProgressTracker)
        throws -> Bool
    {
        var isComplete = true
        var unreportedBytes = 0
        for table in database.tables {
            let layout = TableLayout(table, topic: topic(of: table.name, fields: table.columns))
            decodesEverything = layout.settings != nil
            // In a table of many records, a device's id says who made the record.
            listDepth = try layout.settings == nil && database.hasSeveralRows(in: table) ? 1 : 0
            try database.forEachRow(of: table, share: share, rowLimit: Self.rowLimit) { row in
                if row.isCut { isComplete = false }
                unreportedBytes += search(row, layout: layout) + 1
                guard unreportedBytes >= FileSearch.pieceSize else { return }
                try tracker.advance(by: unreportedBytes)
                unreportedBytes = 0
            }
        }
        return isComplete
    }

    /// Returns the number of bytes searched.
    private mutating func search(_ row: SQLiteRow, layout: TableLayout) -> Int {
        var byteCount = 0
        for column in 0..<min(row.count, layout.keys.count) {
            let isSetting = column == layout.settings?.value
            row.withBytes(of: column) { bytes in
                byteCount += bytes.count
                if Self.isExternalReference(bytes) { externalValueCount += 1 }
                if isSetting, let settings = layout.settings {
                    search(setting: bytes, key: layout.keys[column], name: row[settings.name].text)
                } else {
                    search(bytes, key: layout.keys[column], name: layout.sensitiveNames[column])
                }
            }
        }
        if layout.topic != .other, mentions.count < Self.mostMentions {
            let values = (0..<row.count).compactMap { column in
                row.withBytes(of: column) { Array($0.prefix(Self.longestMention + 1)) }
                    ?? row[column].integer.map { Array(String($0).utf8) }
            }
            noteRecord(values, topic: layout.topic)
        }
        return byteCount
    }

    /// Core Data stores the byte 2, the file's UUID and a zero in place of a large value.
    private static func isExternalReference(_ bytes: UnsafeRawBufferPointer) -> Bool {
        bytes.count == 38 && bytes[0] == 2 && bytes[37] == 0 && BytePath.startsWithUUID(Array(bytes).dropFirst())
    }

    private mutating func search(setting bytes: UnsafeRawBufferPointer, key: ValueKey, name: String?) {
        settingName = name ?? ""
        defer { settingName = "" }
        // WebKit stores localStorage's values as UTF-16.
        guard bytes.count >= 4, bytes.count.isMultiple(of: 2), bytes[0] != 0, bytes[1] == 0, bytes[3] == 0 else {
            return search(bytes, key: key, name: name)
        }
        TextEncoding.utf8(fromUTF16: Array(bytes), bigEndian: false).withUnsafeBytes {
            search($0, key: key, name: name)
        }
    }
}

/// What a table's columns mean, worked out once for all its rows. As a class, it is cheap to pass for each value.
private final class TableLayout {
    let keys: [ValueKey]
    /// The name of each column that may hold a credential, a device's id or ciphertext.
    let sensitiveNames: [String?]
    /// In a table of settings, the column that names what another holds, and that other column.
    let settings: (name: Int, value: Int)?
    let topic: Mention.Topic

    init(_ table: SQLiteTable, topic: Mention.Topic) {
        self.topic = topic
        keys = table.columns.map { ValueKey(.column, text: "\(table.name).\($0)") }
        sensitiveNames = table.columns.map {
            CredentialName($0) != nil || DeviceIDName.matches($0, parents: [table.name]) || Ciphertext.isNamed($0)
                ? $0 : nil
        }
        let lowercase = table.columns.map { $0.lowercased() }
        let name =
            lowercase.firstIndex { $0.hasSuffix("key") }
            ?? ["name", "zname", "k", "id"].lazy.compactMap(table.column).first
        let value = lowercase.firstIndex { $0.hasSuffix("value") || $0 == "v" || $0 == "val" }
        settings = name.flatMap { name in value.map { (name, $0) } }
    }
}

extension SQLiteDatabase {
    private struct SecondRow: Error {}

    fileprivate func hasSeveralRows(in table: SQLiteTable) throws -> Bool {
        var count = 0
        do {
            try forEachRow(of: table, rowLimit: 1 << 17) { _ in
                count += 1
                if count > 1 { throw SecondRow() }
            }
        } catch is SecondRow {}
        return count > 1
    }
}
