/// Text files as editors really save them.
package enum SavedText {
    /// The UTF-8 of text that may have a byte-order mark, or be UTF-16 or UTF-32 with or without one.
    package static func utf8(_ bytes: [UInt8]) -> [UInt8] {
        var text: [UInt8] = bytes
        if bytes.count >= 4 {
            // Without a mark, the zeros around the first character, which is ASCII in every format read here, tell.
            if bytes.starts(with: [0, 0]) || (bytes[2] == 0 && bytes[3] == 0) {
                text = Array(String(decoding: units(bytes, bigEndian: bytes[0] == 0), as: UTF32.self).utf8)
            } else if bytes[0] == 0 || bytes.starts(with: [0xFE, 0xFF]) {
                text = utf8(fromUTF16: bytes, bigEndian: true)
            } else if bytes[1] == 0 || bytes.starts(with: [0xFF, 0xFE]) {
                text = utf8(fromUTF16: bytes, bigEndian: false)
            }
        }
        while text.starts(with: [0xEF, 0xBB, 0xBF]) { text.removeFirst(3) }
        return text
    }

    package static func utf8(fromUTF16 bytes: [UInt8], bigEndian: Bool) -> [UInt8] {
        Array(String(decoding: units(bytes, bigEndian: bigEndian), as: UTF16.self).utf8)
    }

    /// The line of `position`, counted from 1, whichever line ending the text has.
    static func line(at position: Int, in text: [UInt8]) -> Int {
        let before: ArraySlice<UInt8> = text.prefix(position)
        return 1 + max(before.count { $0 == 0x0A }, before.count { $0 == 0x0D })
    }

    private static func units<Unit: FixedWidthInteger & BitwiseCopyable>(_ bytes: [UInt8], bigEndian: Bool) -> [Unit] {
        let width: Int = MemoryLayout<Unit>.size
        return bytes.withUnsafeBytes { raw in
            (0..<raw.count / width).map { index in
                let unit: Unit = raw.loadUnaligned(fromByteOffset: index * width, as: Unit.self)
                return bigEndian ? unit.bigEndian : unit.littleEndian
            }
        }
    }
}
