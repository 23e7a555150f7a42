import HoldallBackup
import HoldallCoding
import HoldallContainer
import HoldallFormats
import HoldallSources
import HoldallSystem

/// Lists a source, applies the rules, and reads the start and end of each file.
func exercise(_ source: any Source) throws {
    _ = (Fates(of: source, scope: .subtree), source.listing.fileTotals())
    for entry in source.listing.entries.prefix(64) {
        precondition(entry.path.staysInsideTree && source.listing[entry.path.parent]?.kind == .directory)
        _ = entry.modified.iso8601
        guard entry.kind == .file, !entry.traits.contains(.lacksContent) else { continue }
        _ = try source.open(entry).read(upTo: min(entry.size, 1 << 16) + 1)
    }
}

enum FormatTargets {
    /// An input that starts with 0xFF is repeated, which reaches far matches and a second block.
    static func deflate(_ input: [UInt8]) throws {
        var plain: [UInt8] = input
        while input.first == 0xFF, plain.count < 100_000 { plain += plain }
        let packed: [UInt8] = Deflate.compress(plain, level: 1)
        precondition((try? packed.withUnsafeBytes { try Deflate.expand($0, size: plain.count) }) == plain)
        precondition((try? inflateWithZlib(packed)) == plain)
    }

    /// Whatever Holdall's own decoder accepts, zlib must read alike.
    static func inflate(_ input: [UInt8]) throws {
        let theirs: [UInt8]? = try? inflateWithZlib(input)
        let size = theirs?.count ?? 4 * input.count
        let start: [UInt8]? = try? input.withUnsafeBytes { try Deflate.expand($0, size: size, limit: size / 2) }
        let ours: [UInt8] = try input.withUnsafeBytes { try Deflate.expand($0, size: size) }
        precondition(start == Array(ours[..<(size / 2)]))
        precondition(ours == theirs)
    }

    private static func inflateWithZlib(_ packed: [UInt8]) throws -> [UInt8]? {
        try InflatingStream(RangeStream(MemoryBytes(packed)), isGzip: false).readAll(limit: 8 << 20)
    }

    /// Repairs the checksum of each block that has one in the usual form.
    static func tar(_ input: [UInt8]) throws {
        var bytes: [UInt8] = input
        for start in stride(from: 0, through: bytes.count - 512, by: 512)
        where bytes[start + 154] == 0 && bytes[start + 155] == 0x20 {
            bytes[start + 148..<start + 156] = ArraySlice(repeating: 0x20, count: 8)
            let sum: Int = bytes[start..<start + 512].reduce(0) { $0 + Int($1) }
            bytes[start + 148..<start + 155] = ArraySlice(String(sum, radix: 8).leftPadded(to: 6, with: "0").utf8) + [0]
        }
        try foreignArchive(bytes)
    }

    static func foreignArchive(_ input: [UInt8]) throws {
        try exercise(ForeignArchive(MemoryBytes(input), name: "input", tracker: tracker))
    }

    static func appleDouble(_ input: [UInt8]) throws {
        let edited: [UInt8] = try AppleDouble(parsing: input).removing { $0.name.bytes.count.isMultiple(of: 2) }
        precondition(edited.count == input.count)
    }

    static func propertyList(_ input: [UInt8]) throws {
        _ = try PropertyList(parsing: input)
        if let archive = try? KeyedArchive(parsing: input) { _ = archive.root.members?.keys.map { archive[$0] } }
    }

    static func sqlite(_ input: [UInt8]) throws { try read(SQLiteDatabase(MemoryBytes(input))) }

    /// A database of one 512-byte page and then its log, whose checksums are repaired.
    static func writeAheadLog(_ input: [UInt8]) throws {
        var log: [UInt8] = Array(input.dropFirst(512))
        guard log.count >= 32 else { return }
        var sums: (UInt32, UInt32) = (0, 0)
        func seal(_ ranges: Range<Int>..., at place: Int) {
            let isBigEndian: Bool = log[3] & 1 == 1
            log.withUnsafeMutableBytes { raw in
                func word(_ offset: Int) -> UInt32 {
                    let stored: UInt32 = raw.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
                    return isBigEndian ? stored.bigEndian : stored.littleEndian
                }
                for range in ranges {
                    for offset in stride(from: range.lowerBound, to: range.upperBound, by: 8) {
                        sums.0 &+= word(offset) &+ sums.1
                        sums.1 &+= word(offset + 4) &+ sums.0
                    }
                }
                raw.storeBytes(of: (sums.0.bigEndian, sums.1.bigEndian), toByteOffset: place, as: (UInt32, UInt32).self)
            }
        }
        seal(0..<24, at: 24)
        for frame in stride(from: 32, through: log.count - 536, by: 536) {
            seal(frame..<frame + 8, frame + 24..<frame + 536, at: frame + 16)
        }
        try read(SQLiteDatabase(MemoryBytes(Array(input.prefix(512))), log: MemoryBytes(log)))
    }

    static func deviceManifest(_ input: [UInt8]) throws {
        let backup = try DeviceBackup(at: save(input, as: "Manifest.db").parent)
        try exercise(DeviceBackupSource(backup, identifier: "com.example.notes", tracker: tracker))
    }

    private static func read(_ database: SQLiteDatabase) throws {
        for table in database.tables {
            try database.forEachRow(of: table, rowLimit: 1000) { row in _ = (0...row.count).map { row[$0] } }
        }
    }
}
