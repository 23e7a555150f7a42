extension [UInt8] {
    /// Where `pattern` first stands at or after `start`.
    package func position(of pattern: String, from start: Int = 0) -> Int? {
        let wanted: [UInt8] = Array(pattern.utf8)
        guard let first = wanted.first, let last = wanted.last else { return nil }
        return withUnsafeBufferPointer { bytes in
            stride(from: start, through: bytes.count - wanted.count, by: 1).first {
                bytes[$0] == first && bytes[$0 &+ wanted.count &- 1] == last && bytes[$0...].starts(with: wanted)
            }
        }
    }
}
