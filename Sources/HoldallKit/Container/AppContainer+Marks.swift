import HoldallCore
import HoldallSystem

extension AppContainer {
    /// Whether the item itself has the exclusion flag. `fate(of:)` also weighs its place and the folders above it.
    public func isExcludedFromBackup(_ reference: FileReference) throws -> Bool {
        let path: BytePath = try slot(ofExisting: reference).path
        return try kind == .device ? AppleServices.isExcludedFromBackup(path) : FlagEditor(path).isFlagged()
    }

    /// Sets or clears the exclusion flag of an existing item. On a folder it covers all that is in it, now and later.
    ///
    /// ```swift
    /// try container.save(Data("weights".utf8), to: .applicationSupport("Models/speech.bin"))
    /// try container.setExcludedFromBackup(true, for: .applicationSupport("Models"))
    /// ```
    public func setExcludedFromBackup(_ isExcluded: Bool, for reference: FileReference) throws {
        let slot: Slot = try slot(ofExisting: reference)
        try slot.coordinating(.write) {
            if kind == .device {
                try AppleServices.setExcludedFromBackup(isExcluded, at: slot.path)
            } else {
                try isExcluded ? FlagEditor(slot.path).set() : FlagEditor(slot.path).clear()
            }
            if try slot.status()?.kind.isFileOrFolder == true { try slot.openItem(to: "sync").sync() }
        }
    }

    /// The protection class of an existing item. Where none was set, it is the default of iOS.
    public func protection(of reference: FileReference) throws -> ProtectionClass {
        try recordedProtection(of: slot(ofExisting: reference).openItem(to: "read the class of")) ?? .standard
    }

    /// Sets the protection class of an existing item. As on a device, a folder's class goes to the items that are
    /// made in it afterwards, and leaves those that it has.
    public func setProtection(_ protection: ProtectionClass, for reference: FileReference) throws {
        let slot: Slot = try slot(ofExisting: reference)
        try slot.coordinating(.write) {
            let item: Descriptor = try slot.openItem(to: "set the class of")
            if try item.status().kind == .file {
                try checkLock(toRead: item)
                try checkLock(toCreate: protection, at: slot.path)
            }
            try ItemMarks(protection: protection).apply(to: item, in: self)
            try item.sync()
        }
    }
}

extension Slot {
    fileprivate func openItem(to operation: String) throws -> Descriptor {
        if let kind = try status()?.kind, !kind.isFileOrFolder { throw wrongKind(kind, to: operation) }
        return try parent.openForAttributes(name)
    }
}
