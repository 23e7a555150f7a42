import CHoldall
import HoldallSystem

/// SHA-256 (FIPS 180-4), on the processor's own instructions if it has them.
package struct SHA256: Sendable {
    package static let hasInstructions: Bool = holdall_sha256_has_instructions()

    static let blockSize: Int = 64
    static let initialState: SIMD8<UInt32> = SIMD8(
        0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A, 0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19)
    static let roundConstants: [UInt32] = [
        0x428A_2F98, 0x7137_4491, 0xB5C0_FBCF, 0xE9B5_DBA5, 0x3956_C25B, 0x59F1_11F1, 0x923F_82A4, 0xAB1C_5ED5,
        0xD807_AA98, 0x1283_5B01, 0x2431_85BE, 0x550C_7DC3, 0x72BE_5D74, 0x80DE_B1FE, 0x9BDC_06A7, 0xC19B_F174,
        0xE49B_69C1, 0xEFBE_4786, 0x0FC1_9DC6, 0x240C_A1CC, 0x2DE9_2C6F, 0x4A74_84AA, 0x5CB0_A9DC, 0x76F9_88DA,
        0x983E_5152, 0xA831_C66D, 0xB003_27C8, 0xBF59_7FC7, 0xC6E0_0BF3, 0xD5A7_9147, 0x06CA_6351, 0x1429_2967,
        0x27B7_0A85, 0x2E1B_2138, 0x4D2C_6DFC, 0x5338_0D13, 0x650A_7354, 0x766A_0ABB, 0x81C2_C92E, 0x9272_2C85,
        0xA2BF_E8A1, 0xA81A_664B, 0xC24B_8B70, 0xC76C_51A3, 0xD192_E819, 0xD699_0624, 0xF40E_3585, 0x106A_A070,
        0x19A4_C116, 0x1E37_6C08, 0x2748_774C, 0x34B0_BCB5, 0x391C_0CB3, 0x4ED8_AA4A, 0x5B9C_CA4F, 0x682E_6FF3,
        0x748F_82EE, 0x78A5_636F, 0x84C8_7814, 0x8CC7_0208, 0x90BE_FFFA, 0xA450_6CEB, 0xBEF9_A3F7, 0xC671_78F2,
    ]

    private let usesInstructions: Bool
    private var state: SIMD8<UInt32> = initialState
    private var partialBlock: SIMD64<UInt8> = .zero
    private var length: Int = 0

    /// `portable` avoids the processor's instructions, so that tests can compare the two ways.
    package init(portable: Bool = false) { usesInstructions = !portable && Self.hasInstructions }

    package mutating func update(_ bytes: [UInt8]) { bytes.withUnsafeBytes { update($0) } }

    package mutating func update(_ bytes: UnsafeRawBufferPointer) {
        var done = 0
        while done < bytes.count {
            let held = length % Self.blockSize
            let left = bytes.count - done
            let step: Int
            if held == 0, left >= Self.blockSize {
                step = left - left % Self.blockSize
                compress(bytes[bytes: done..<done + step])
            } else {
                step = min(left, Self.blockSize - held)
                withUnsafeMutableBytes(of: &partialBlock) {
                    ($0.baseAddress! + held).copyMemory(from: bytes.baseAddress! + done, byteCount: step)
                }
                if held + step == Self.blockSize { withUnsafeBytes(of: partialBlock) { compress($0) } }
            }
            done += step
            length += step
        }
    }

    package consuming func finish() -> Digest {
        let bitCount = UInt64(length) &* 8
        var padding: SIMD64<UInt8> = .zero
        padding[0] = 0x80
        let paddingCount = Self.blockSize - (length + 8) % Self.blockSize
        withUnsafeBytes(of: padding) { update($0[bytes: 0..<paddingCount]) }
        withUnsafeBytes(of: bitCount.bigEndian) { update($0) }
        return Self.digest(ofFinalState: state)
    }

    static func digest(ofFinalState state: SIMD8<UInt32>) -> Digest {
        var words = state
        for word in 0..<8 { words[word] = state[word].bigEndian }
        return withUnsafeBytes(of: words, Digest.init(_:))
    }

    /// Takes whole blocks into a state.
    static func fold(_ blocks: UnsafeRawBufferPointer, into state: inout SIMD8<UInt32>, usingInstructions: Bool) {
        let fold = usingInstructions ? holdall_sha256_blocks : holdall_sha256_blocks_portably
        withUnsafeMutableBytes(of: &state) {
            fold(
                $0.baseAddress!.assumingMemoryBound(to: UInt32.self),
                blocks.baseAddress!.assumingMemoryBound(to: UInt8.self), blocks.count / blockSize, roundConstants)
        }
    }

    private mutating func compress(_ blocks: UnsafeRawBufferPointer) {
        Self.fold(blocks, into: &state, usingInstructions: usesInstructions)
    }
}
