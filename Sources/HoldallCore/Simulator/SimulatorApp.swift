import HoldallSystem

/// The app that `sim:BUNDLE_ID[@DEVICE]` names.
package struct SimulatorApp: Sendable {
    private static let scheme: [UInt8] = Array("sim:".utf8)

    package let identifier: String
    package let device: SimulatorDevice
    package let dataContainer: BytePath
    private let name: BytePath

    package static func isNamed(by typed: BytePath) -> Bool { typed.bytes.starts(with: scheme) }

    /// The apps of every Simulator under `folder`, which may also be one device's own.
    package static func all(in folder: BytePath? = nil) throws -> [InstalledApp] {
        try devices(in: folder).flatMap(\.apps)
    }

    package init(_ typed: BytePath) throws {
        let parts: [Substring] = BytePath(bytes: typed.bytes.dropFirst(Self.scheme.count)).text.split(
            separator: "@", maxSplits: 1)
        let identifier: String = String(parts.first ?? "")
        let wanted: String? = parts.dropFirst().first?.lowercased()
        let devices: [SimulatorDevice] = try Self.devices(in: nil).filter {
            wanted == nil || [$0.udid.lowercased(), $0.name.lowercased()].contains(wanted)
        }
        let installed: [(device: SimulatorDevice, container: BytePath)] = devices.compactMap { device in
            device.dataContainers[identifier].map { (device, $0) }
        }
        let candidates: [(device: SimulatorDevice, container: BytePath)] =
            installed.count > 1 ? installed.filter(\.device.isBooted) : installed
        guard !installed.isEmpty else {
            let near: String? = identifier.nearest(among: devices.flatMap(\.dataContainers.keys).sorted())
            throw HoldallError(
                .notFound, "find", typed,
                cause: devices.isEmpty && wanted != nil
                    ? "there is no such Simulator" : "no such Simulator has that app",
                next: near.map { "Did you mean \($0.escaped)?" } ?? "`holdall apps` lists the apps and their devices.")
        }
        guard candidates.count == 1 else {
            let choices: [String] = installed.map { "\($0.device.udid) (\($0.device.summary))".escaped }
            throw HoldallError(
                .invalidInput, "choose", typed,
                cause: "several Simulators have the app: \(choices.joined(separator: "; "))",
                next: "Add @UDID, or boot just one of them.")
        }
        (self.identifier, name, device, dataContainer) = (
            identifier, typed, candidates[0].device, candidates[0].container
        )
    }

    /// The folder of every group on the device, by id.
    package var groupContainers: [String: BytePath] { device.groupContainers }

    /// The app with its groups, and with the `requested` ones.
    package func source(groups requested: [String] = [], activity: Activity) throws -> any Source {
        let folders: [String: BytePath] = groupContainers
        try GroupChoice.requireAll(requested, among: Array(folders.keys), in: name)
        let choice: GroupChoice = GroupChoice(
            app: identifier, entitled: device.entitledGroups(of: identifier), requested: requested,
            among: Array(folders.keys))
        var app: DirectorySource = try DirectorySource(containerAt: dataContainer, activity: activity)
        (app.info.name, app.info.origin, app.info.device, app.info.passedOverGroups) = (
            name, .simulator, device.udid, choice.passedOver
        )
        let groups: [(identifier: String, source: any Source)] = try folders.filter { choice.taken.contains($0.key) }
            .sorted { $0.key < $1.key }
            .map { ($0.key, try DirectorySource(containerAt: $0.value, activity: activity)) }
        return try GroupedSource(app: app, groups: groups)
    }

    /// Stops the app where its device is booted, and returns what the user should know.
    package func stop() throws -> [String] {
        guard device.isBooted else { return [] }
        let preferences: String =
            "The Simulator is booted, so its preferences daemon may hold old values until it restarts."
        let command: [BytePath] = ["xcrun", "simctl", "terminate", BytePath(device.udid), BytePath(identifier)]
        guard let outcome = try unlessMissing({ try Subprocess(command, output: .captured, timeout: 60).run() }) else {
            return ["xcrun is not here to stop the app. If it is running, quit it and restore again.", preferences]
        }
        // simctl fails too where the app is not running, or the device has shut down since.
        let harmless: [String] = [
            "nothing to terminate", "not running", "not currently running", "No such process", "Shutdown",
        ]
        guard outcome.succeeded || harmless.contains(where: { outcome.output.position(of: $0) != nil }) else {
            let said: String = String(escaping: Array(outcome.output.prefix { $0 != 0x0A }))
            throw HoldallError(
                .busy, "stop", name,
                cause: "xcrun simctl terminate \(outcome.ending)" + (said.isEmpty ? "" : ": \(said)"),
                next: "Shut the Simulator down, and try again.")
        }
        return [preferences]
    }

    private static func devices(in folder: BytePath?) throws -> [SimulatorDevice] {
        let standard: BytePath = (Host.homeFolders.first ?? "").appending("Library/Developer/CoreSimulator/Devices")
        let root: BytePath = folder ?? Host.variable("HOLDALL_SIMULATORS") ?? standard
        guard let names = try unlessMissing({ try Directory.open(root).names() }) else {
            throw HoldallError(
                .notFound, "list the Simulators in", root, cause: "there is no such folder",
                next: "Check the path; HOLDALL_SIMULATORS names the folder of devices.")
        }
        return try SimulatorDevice(at: Host.resolve(root)).map { [$0] }
            ?? names.compactMap { SimulatorDevice(at: root.appending($0)) }
    }
}
