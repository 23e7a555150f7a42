extension Array {
    /// Splits the array into runs of `size` neighbours. The last run may be shorter.
    func batches(of size: Int) -> [ArraySlice<Element>] {
        stride(from: 0, to: count, by: size).map { self[$0...].prefix(size) }
    }
}

extension RandomAccessCollection {
    /// Splits the elements into runs that weigh at most `limit`. A heavier element is a run of its own.
    func batches(upTo limit: Int, weight: (Element) -> Int) -> [SubSequence] {
        var batches: [SubSequence] = []
        var start = startIndex
        var room = limit
        for position in indices {
            let needed = Swift.min(weight(self[position]), limit)
            if needed > room {
                batches.append(self[start..<position])
                start = position
                room = limit
            }
            room -= needed
        }
        return isEmpty ? [] : batches + [self[start...]]
    }
}
