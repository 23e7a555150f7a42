import HoldallFormats
import HoldallSystem

/// One Simulator's folder.
package struct SimulatorDevice: Sendable {
    private static let bootedState: Int = 3
    private static let groupsKey: String = "<key>com.apple.security.application-groups</key>"

    package let udid: String
    let name: String
    let runtime: String
    let isBooted: Bool
    private let folder: BytePath

    /// Nil where the folder is no device.
    init?(at folder: BytePath) {
        guard let list = try? Directory.open(folder).propertyList("device.plist") else { return nil }
        self.folder = folder
        udid = folder.name.text
        name = list["name"]?.text ?? udid
        runtime = String(list["runtime"]?.text?.split(separator: ".").last ?? "")
        isBooted = list["state"]?.integer == Self.bootedState
    }

    /// `iPhone 16, iOS-18-2, booted`
    var summary: String {
        ([name, runtime] + (isBooted ? ["booted"] : [])).filter { !$0.isEmpty }.joined(separator: ", ")
    }

    var dataContainers: [String: BytePath] { containers(in: "Data/Application") }
    var groupContainers: [String: BytePath] { containers(in: "Shared/AppGroup") }

    var apps: [InstalledApp] {
        let (groups, bundles): ([String], [String: BytePath]) = (
            Array(groupContainers.keys), containers(in: "Bundle/Application")
        )
        return dataContainers.keys.sorted().map { app in
            let choice: GroupChoice = GroupChoice(
                app: app, entitled: bundles[app].flatMap(Self.entitledGroups), among: groups)
            return InstalledApp(
                identifier: app, source: BytePath("sim:\(app)@\(udid)"), groups: choice.taken, device: summary)
        }
    }

    /// Nil where the app's entitlements cannot be read.
    func entitledGroups(of app: String) -> [String]? {
        containers(in: "Bundle/Application")[app].flatMap(Self.entitledGroups)
    }

    /// By id. Of two folders for one id, the one changed last counts, since a reinstall can leave the old one behind.
    private func containers(in area: BytePath) -> [String: BytePath] {
        guard let path = try? Host.resolve(folder.appending("data/Containers").appending(area)),
            let parent = try? Directory.open(path)
        else { return [:] }
        var found: [String: (path: BytePath, modified: Timestamp)] = [:]
        for name in (try? parent.names()) ?? [] where !name.nameHasPrefix(".") {
            guard let container = try? parent.directory(name),
                let identifier = try? ContainerMetadata(in: container)?.identifier,
                let modified = try? container.status().modified,
                found[identifier].map({ $0.modified < modified }) ?? true
            else { continue }
            found[identifier] = (path.appending(name), modified)
        }
        return found.mapValues(\.path)
    }

    /// A Simulator build has its entitlements as an XML property list inside its executable.
    private static func entitledGroups(inBundleContainer path: BytePath) -> [String]? {
        guard let container = try? Directory.open(path),
            let bundle = try? container.names().first(where: { $0.hasSuffix(".app") })
        else { return nil }
        let named: BytePath? = try? container.propertyList(bundle.appending("Info.plist"))?["CFBundleExecutable"]?.text
            .map {
                BytePath($0)
            }
        let executable: BytePath = bundle.appending(named ?? BytePath(bytes: bundle.bytes.dropLast(4)))
        guard executable.staysInsideTree, let bytes = try? FileBytes(container.openFile(executable)) else { return nil }
        let (step, overlap): (Int, Int) = (1 << 20, 1 << 16)
        var hasEntitlements: Bool = false
        for start in stride(from: 0, to: bytes.size, by: step) {
            guard let window = try? bytes.read(upTo: step + overlap, at: start) else { return nil }
            if let key = window.position(of: groupsKey), key < step,
                let groups = try? PropertyList(parsing: Array(window[(key + groupsKey.utf8.count)...]))
            {
                return groups.strings
            }
            hasEntitlements = hasEntitlements || window.position(of: "<key>application-identifier</key>") != nil
        }
        return hasEntitlements ? [] : nil
    }
}
