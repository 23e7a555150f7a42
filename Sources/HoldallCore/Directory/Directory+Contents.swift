import HoldallFormats
import HoldallSystem

extension Directory {
    /// A whole regular file; nil where it is absent, of another kind, or larger than `limit`.
    package func contents(of path: BytePath, limit: Int) throws -> [UInt8]? {
        guard let status = try status(of: path), status.kind == .file, status.size <= limit else { return nil }
        return try unlessMissing { try FileBytes(openFile(path)).read(upTo: limit, at: 0) }
    }

    /// Nil where the file is absent or is no property list.
    package func propertyList(_ path: BytePath) throws -> PropertyList? {
        try contents(of: path, limit: Limits.settingsBytes).flatMap { try? PropertyList(parsing: $0) }
    }
}
