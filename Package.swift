// swift-tools-version: 6.0
import PackageDescription

// Each target names every module below it. SwiftPM rebuilds a target only when a direct dependency has changed, so one
// that is left out would keep an old layout of its types after a pull, and crash.
let formats: [Target.Dependency] = ["HoldallSystem", "HoldallFormats"]
let core: [Target.Dependency] = formats + ["HoldallCore"]
let features: [Target.Dependency] = core + ["HoldallBackup", "HoldallAudit", "HoldallPressure"]
let kit: [Target.Dependency] = features + ["HoldallKit"]

let package: Package = Package(
    name: "Holdall",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .executable(name: "holdall", targets: ["HoldallCLI"]),
        .library(name: "HoldallKit", targets: ["HoldallKit"]),
    ],
    targets: [
        .systemLibrary(name: "CHoldallZlib", path: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .target(name: "CHoldall"),
        .target(name: "HoldallSystem", dependencies: ["CHoldall"]),
        .target(name: "HoldallFormats", dependencies: ["HoldallSystem", "CHoldall", "CHoldallZlib"]),
        .target(name: "HoldallCore", dependencies: formats),
        .target(name: "HoldallBackup", dependencies: core),
        .target(name: "HoldallAudit", dependencies: core),
        .target(name: "HoldallPressure", dependencies: core),
        .target(name: "HoldallKit", dependencies: features),
        .executableTarget(name: "HoldallCLI", dependencies: kit),

        .target(name: "TestSupport", path: "Tests/TestSupport"),
        // Without package access, it sees the library as a client does.
        .executableTarget(name: "KitProbe", dependencies: ["HoldallKit"], path: "Tests/KitProbe", packageAccess: false),
        .testTarget(name: "HoldallSystemTests", dependencies: ["HoldallSystem", "TestSupport"]),
        .testTarget(name: "HoldallFormatsTests", dependencies: formats + ["TestSupport"]),
        .testTarget(name: "HoldallCoreTests", dependencies: core + ["TestSupport"]),
        .testTarget(name: "HoldallBackupTests", dependencies: core + ["HoldallBackup", "TestSupport"]),
        .testTarget(name: "HoldallAuditTests", dependencies: core + ["HoldallAudit", "TestSupport"]),
        .testTarget(name: "HoldallPressureTests", dependencies: core + ["HoldallPressure", "TestSupport"]),
        .testTarget(name: "HoldallKitTests", dependencies: kit + ["KitProbe", "TestSupport"]),
        .testTarget(name: "EndToEndTests", dependencies: ["HoldallCLI", "TestSupport"]),
    ],
    swiftLanguageModes: [.v6]
)
