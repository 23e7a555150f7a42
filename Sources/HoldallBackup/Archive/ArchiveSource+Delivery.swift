import HoldallCoding
import HoldallContainer
import HoldallSystem
import HoldallToolSupport

extension ArchiveSource: BulkSource {
    func deliver(_ files: [Int], to sink: any ContentSink, tracker: ProgressTracker) throws {
        try deliver(files, to: sink, checksGzip: false, tracker: tracker)
    }

    /// Delivers the files, and returns the positions of the members that it read.
    @discardableResult
    func deliver(
        _ files: [Int], to sink: any ContentSink, checksGzip: Bool, tracker: ProgressTracker
    ) throws -> Set<Int> {
        func location(_ file: Int) -> ArchiveLocation { locations[listing.entries[file].locator] }
        var rest = files.sorted { (location($0).member, $0) < (location($1).member, $1) }[...]
        var readMembers: Set<Int> = []
        try Pipeline.run(jobs: tracker.jobs) { pipeline in
            while let first = rest.popFirst() {
                let entry = listing.entries[first]
                let place = location(first)
                readMembers.formUnion(place.members(size: entry.size))
                if place.isInPieces {
                    try deliver(large: entry, to: sink, checksGzip: checksGzip, through: pipeline, tracker: tracker)
                    continue
                }
                let neighbours: ArraySlice<Int> = rest.prefix {
                    location($0).member == place.member && !location($0).isInPieces
                }
                rest.removeFirst(neighbours.count)
                try pipeline.submit {
                    let content = try catchingDamage {
                        try self.content(of: Int(place.member), checksGzip: checksGzip)
                    }
                    let entries = ([first] + neighbours).map { listing.entries[$0] }
                    try deliver(small: entries, from: content, to: sink, tracker: tracker)
                }
            }
        }
        return readMembers
    }

    private func deliver(
        small entries: [Entry], from member: Result<[UInt8], FormatError>, to sink: any ContentSink,
        tracker: ProgressTracker
    ) throws {
        var found: [(entry: Entry, range: Range<Int>)] = []
        for entry in entries {
            do {
                found.append((entry, try range(of: entry, inMember: 0, size: member.get().count)))
            } catch let error as FormatError {
                try sink.damaged(entry, error)
            }
        }
        if case .success(let content) = member {
            try content.withUnsafeBytes { content in
                for ((entry, range), digest) in zip(found, Digest.each(of: found.map(\.range), in: content)) {
                    try tracker.checkCancellation()
                    do {
                        try check(digest, of: entry)
                        try sink.write(entry, whole: content[bytes: range])
                    } catch let error as FormatError {
                        try sink.damaged(entry, error)
                    }
                }
            }
        }
        try tracker.advance(by: entries.reduce(0) { $0.addingClamped($1.size) })
    }

    /// Workers inflate and write the pieces; only the hash needs them in order.
    private func deliver(
        large entry: Entry, to sink: any ContentSink, checksGzip: Bool, through pipeline: Pipeline,
        tracker: ProgressTracker
    ) throws {
        let pieces = locations[entry.locator].members(size: entry.size)
        let hasher = PieceHasher()
        var isDamaged = false
        func report(_ error: FormatError) throws {
            if !isDamaged { try sink.damaged(entry, error) }
            isDamaged = true
        }
        try sink.begin(entry)
        for (number, position) in pieces.enumerated() {
            try pipeline.submit {
                try catchingDamage {
                    let content = try content(of: position, checksGzip: checksGzip)
                    let part = content[try range(of: entry, inMember: position, size: content.count)]
                    try part.withUnsafeBytes { try sink.write(entry, part: $0, at: number * ArchiveMember.pieceSize) }
                    try tracker.advance(by: part.count)
                    return hasher.add(part, number: number) ? nil : part
                }
            } then: { (unhashed: Result<ArraySlice<UInt8>?, FormatError>) in
                switch unhashed {
                case .success(let part): if let part { hasher.add(part, number: number) }
                case .failure(let error): try report(error)
                }
            }
        }
        pipeline.then {
            do {
                try check(hasher.digest, of: entry)
            } catch let error as FormatError {
                try report(error)
            }
            if !isDamaged { try sink.finish(entry) }
        }
    }
}
