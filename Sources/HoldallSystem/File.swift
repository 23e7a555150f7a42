import CHoldall

#if canImport(Darwin)
    import Darwin
#else
    import Glibc
#endif

/// An open file, pipe or terminal.
package final class File: Descriptor, @unchecked Sendable {
    package static let standardInput: File = File(number: 0, base: "standard input", isOwned: false)
    package static let standardOutput: File = File(number: 1, base: "standard output", isOwned: false)
    package static let standardError: File = File(number: 2, base: "standard error", isOwned: false)
    /// Darwin refuses a read or write of over 2 GiB, where Linux shortens it.
    private static let largestTransfer: Int = 1 << 30
    #if canImport(Darwin)
        private static let largestWriteToDisk: Int = largestTransfer
    #else
        /// Linux caches a longer write in large blocks of memory, which a virtual machine must first get back from its host.
        private static let largestWriteToDisk: Int = 128 << 10
    #endif

    /// Opens a path that the user gave, following links.
    package static func open(_ path: BytePath) throws -> File {
        File(number: try openUserPath(path, flags: O_RDONLY), base: path)
    }

    /// Opens a device or named pipe that the user gave, to write to it.
    package static func openStream(_ path: BytePath) throws -> File {
        File(number: try openUserPath(path, flags: O_WRONLY), base: path)
    }

    /// Creates a nameless file in the temporary folder, and lets `fill` write it. The file is gone once it is released.
    package static func scratch(filledBy fill: (File) throws -> Void = { _ in }) throws -> File {
        let advice = "Set TMPDIR to a folder with room for temporary files."
        let file: File
        do {
            let folder = try Directory.open(Host.temporaryFolder)
            let name = TemporaryName.make()
            file = try folder.createFile(name)
            try folder.removeFile(name)
        } catch let error as HoldallError {
            throw error.withNextStep(advice)
        }
        do {
            try fill(file)
        } catch let error as HoldallError where error.path == file.path.description {
            throw error.withNextStep(advice)
        }
        return file
    }

    /// A second descriptor of the same open file, sharing its position and locks.
    func duplicate() throws -> File {
        File(number: try systemCall("open", path) { fcntl(number, F_DUPFD_CLOEXEC, 3) }, base: path)
    }

    package var isTerminal: Bool { isatty(number) == 1 }
    /// The width of the terminal, or 0 if this is not one.
    package var terminalColumns: Int { Int(holdall_terminal_columns(number)) }
    /// The offset at which the next `read(into:)` starts, or `nil` for a pipe.
    package var position: Int? {
        let offset = lseek(number, 0, SEEK_CUR)
        return offset < 0 ? nil : Int(offset)
    }

    /// Reads from the current position until the buffer is full or the input ends.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        try transfer("read", buffer.count, waitingFor: POLLIN) {
            readNumber(number, buffer.baseAddress! + $0, $1)
        }
    }

    /// Reads from `offset` until the buffer is full or the file ends. The current position does not move.
    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
        try transfer("read", buffer.count, waitingFor: POLLIN) {
            pread(number, buffer.baseAddress! + $0, $1, off_t(offset) &+ off_t($0))
        }
    }

    package func write(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes { try write($0) } }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        try writeFully(bytes.count) { writeNumber(number, bytes.baseAddress! + $0, $1) }
    }

    package func write(_ bytes: UnsafeRawBufferPointer, at offset: Int) throws {
        try writeFully(bytes.count) { pwrite(number, bytes.baseAddress! + $0, $1, off_t(offset + $0)) }
    }

    /// Cuts the file, or lengthens it with a hole, and moves to its end.
    package func resize(to size: Int) throws {
        try systemCall("resize", path) { ftruncate(number, off_t(size)) }
        try systemCall("resize", path) { lseek(number, off_t(size), SEEK_SET) }
    }

    /// Asks the system to start writing a range to disk. It is only a hint, and does not replace a sync.
    package func startWriteback(from offset: Int, count: Int) {
        holdall_start_writeback(number, Int64(offset), Int64(count))
    }

    /// Takes a read lock on a byte range, without waiting. Returns `false` if a writer holds the range.
    package func tryReadLock(_ range: Range<Int>) throws -> Bool {
        do {
            try systemCall("lock", path) {
                holdall_lock_range(number, Int64(range.lowerBound), Int64(range.count), true)
            }
            return true
        } catch let error as HoldallError where error.errorNumber == EAGAIN || error.errorNumber == EACCES {
            return false
        }
    }

    package func unlock(_ range: Range<Int>) throws {
        try systemCall("unlock", path) {
            holdall_lock_range(number, Int64(range.lowerBound), Int64(range.count), false)
        }
    }

    package func isLockedByOthers(_ range: Range<Int>) throws -> Bool {
        try systemCall("lock", path) { holdall_range_is_locked(number, Int64(range.lowerBound), Int64(range.count)) }
            == 1
    }

    private func writeFully(_ count: Int, _ call: (Int, Int) -> Int) throws {
        // A pipe gets one transfer, so that a signal cannot slip in before a call that blocks.
        let step = count > Self.largestWriteToDisk && position == nil ? count : Self.largestWriteToDisk
        for start in stride(from: 0, to: count, by: step) {
            let size = min(step, count - start)
            guard try transfer("write", size, waitingFor: POLLOUT, { call(start + $0, $1) }) == size else {
                throw HoldallError(errorNumber: ENOSPC, "write", path)
            }
        }
    }

    /// Repeats a read or write until `count` bytes have moved or the input ends.
    ///
    /// `call` gets the number of bytes moved so far, and the number to move next.
    private func transfer(_ operation: String, _ count: Int, waitingFor event: Int32, _ call: (Int, Int) -> Int)
        throws -> Int
    {
        var done = 0
        while done < count {
            // A signal that lands in mid-transfer shortens it without an error; the next call could block for good.
            if done > 0, Host.caughtSignal != nil { throw HoldallError(errorNumber: EINTR, operation, path) }
            do {
                let moved = try systemCall(operation, path) { call(done, min(count - done, Self.largestTransfer)) }
                if moved == 0 { break }
                done += moved
            } catch let error as HoldallError where error.errorNumber == EAGAIN {
                // The parent process left its end of a pipe non-blocking.
                var request = pollfd(fd: number, events: Int16(event), revents: 0)
                try systemCall(operation, path) { poll(&request, 1, -1) }
            }
        }
        return done
    }
}

/// Opens a path that the user gave, following links, and returns the file descriptor.
package func openUserPath(_ path: BytePath, flags: Int32) throws -> Int32 {
    try systemCall("open", path) { path.asOnDisk.withCString { open($0, flags | O_CLOEXEC | O_NOCTTY) } }
}

// The C functions, whose names the methods of `File` hide.
private func readNumber(_ number: Int32, _ buffer: UnsafeMutableRawPointer, _ count: Int) -> Int {
    read(number, buffer, count)
}

private func writeNumber(_ number: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(number, bytes, count)
}
