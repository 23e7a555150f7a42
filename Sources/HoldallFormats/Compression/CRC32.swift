import CHoldall
import CHoldallZlib
import HoldallSystem

/// The checksum of gzip and zip.
package enum CRC32 {
    private static let canFold: Bool = holdall_crc32_has_instructions()
    private static let blockSize: Int = 64

    /// The checksum of the bytes, continuing from the checksum of those before them.
    ///
    /// On x86-64 the processor first folds the bulk into 16 bytes, since zlib alone took an eighth of a backup's time.
    package static func of(_ bytes: UnsafeRawBufferPointer, continuing previous: Int = 0) -> Int {
        let blocks = bytes.count / blockSize
        guard canFold, blocks > 0 else { return withZlib(bytes, continuing: previous) }
        let bulk: Int = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16) { folded in
            holdall_crc32_fold(
                UInt32(previous), bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), blocks, folded.baseAddress)
            return withZlib(UnsafeRawBufferPointer(folded), continuing: 0xFFFF_FFFF)
        }
        return withZlib(bytes[bytes: blocks * blockSize..<bytes.count], continuing: bulk)
    }

    package static func withZlib(_ bytes: UnsafeRawBufferPointer, continuing previous: Int) -> Int {
        bytes.isEmpty
            ? previous
            : Int(crc32_z(uLong(previous), bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), bytes.count))
    }
}
