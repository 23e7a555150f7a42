import HoldallSystem

/// The file that a report goes to. It is checked before the work starts, and appears whole or not at all.
struct ReportFile {
    let path: BytePath
    private let resolved: BytePath
    /// Nil for a device or a pipe, which is written in place.
    private let folder: Directory?
    private let replacing: Bool

    /// Nil for standard output. No file at or below one of `inputs` is ever replaced.
    init?(_ typed: BytePath?, replacing: Bool, sparing inputs: [BytePath]) throws {
        guard let typed, typed != "-", typed != "/dev/stdout" else { return nil }
        let resolved: BytePath = try Host.resolve(typed)
        (path, self.resolved, self.replacing) = (typed, resolved, replacing)
        let kind: ItemKind? = try FileStatus.of(typed)?.kind
        folder = kind == .other ? nil : try Directory.open(resolved.parent)
        func refusal(_ code: HoldallError.Code, _ cause: String) -> HoldallError {
            HoldallError(code, "write", typed, cause: cause, next: "Name another file.")
        }
        if kind == .directory { throw refusal(.invalidInput, "it is a folder") }
        guard kind == .file else { return }
        if !replacing { throw refusal(.alreadyExists, "it exists already") }
        if inputs.contains(where: { (try? Host.resolve($0)).map(resolved.isWithin) == true }) {
            throw refusal(.refused, "it is part of what the audit reads")
        }
    }

    func write(_ lines: [String]) throws {
        let bytes: [UInt8] = Array((lines.joined(separator: "\n") + "\n").utf8)
        guard let folder else { return try File.openStream(path).write(bytes) }
        try folder.publish(bytes, as: resolved.name, mode: 0o666, replacing: replacing)
    }
}
