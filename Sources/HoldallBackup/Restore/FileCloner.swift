import HoldallContainer
import HoldallSystem

/// Clones the target's files into the staged tree, until the file system says that it cannot.
final class FileCloner: Sendable {
    private let canClone: Locked<Bool> = Locked(true)

    /// Clones a file of `old` to the same path in `staged`, as a start for `wanted`.
    ///
    /// - Returns: The clone, which may be written. If it is nil, nothing was staged.
    func clone(_ path: BytePath, from old: Directory, to staged: Directory, for wanted: Entry) throws -> File? {
        guard canClone.current else { return nil }
        do {
            try staged.makeClone(path, of: old.openFile(path))
        } catch let error as HoldallError where error.code != .cancelled {
            // If the failed clone is still there, writing the file would blame a clash of names.
            if error.code != .alreadyExists, try staged.status(of: path) != nil { throw error }
            if error.code == .unsupported { canClone.withLock { $0 = false } }
            return nil
        }
        return try staged.keepFile(path) { clone in
            // A clone has the old file's attributes and mode.
            guard try clone.attributes().allSatisfy(wanted.attributes.contains) else { return nil }
            try clone.setMode(0o600)
            return clone
        }
    }
}

extension Directory {
    /// Keeps a staged file if `check` returns a value for it, and otherwise removes it.
    func keepFile<Value>(_ path: BytePath, if check: (File) throws -> Value?) throws -> Value? {
        if let value = try attemptShortcut({ try check(openFile(path)) }) { return value }
        try removeFile(path)
        return nil
    }
}

/// Returns nil if `body` fails. Nothing is lost: the content is then written, which reports what is really wrong.
func attemptShortcut<Value>(_ body: () throws -> Value?) throws -> Value? {
    do {
        return try body()
    } catch let error as HoldallError where error.code != .cancelled {
        return nil
    }
}
