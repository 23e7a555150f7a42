// swift-tools-version: 6.0
import PackageDescription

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
        .target(name: "HoldallCore", dependencies: ["HoldallSystem", "HoldallFormats"]),
        .target(name: "HoldallBackup", dependencies: ["HoldallCore"]),
        .target(name: "HoldallAudit", dependencies: ["HoldallCore"]),
        .target(name: "HoldallPressure", dependencies: ["HoldallCore"]),
        .target(name: "HoldallKit", dependencies: ["HoldallBackup", "HoldallAudit", "HoldallPressure"]),
        .executableTarget(name: "HoldallCLI", dependencies: ["HoldallKit"]),

        .target(name: "TestSupport", path: "Tests/TestSupport"),
        // Without package access, it sees the library as a client does.
        .executableTarget(name: "KitProbe", dependencies: ["HoldallKit"], path: "Tests/KitProbe", packageAccess: false),
        .testTarget(name: "HoldallSystemTests", dependencies: ["HoldallSystem", "TestSupport"]),
        .testTarget(name: "HoldallFormatsTests", dependencies: ["HoldallFormats", "TestSupport"]),
        .testTarget(name: "HoldallCoreTests", dependencies: ["HoldallCore", "TestSupport"]),
        .testTarget(name: "HoldallBackupTests", dependencies: ["HoldallBackup", "TestSupport"]),
        .testTarget(name: "HoldallAuditTests", dependencies: ["HoldallAudit", "TestSupport"]),
        .testTarget(name: "HoldallPressureTests", dependencies: ["HoldallPressure", "TestSupport"]),
        .testTarget(name: "HoldallKitTests", dependencies: ["HoldallKit", "KitProbe", "TestSupport"]),
        .testTarget(name: "EndToEndTests", dependencies: ["HoldallCLI", "TestSupport"]),
    ],
    swiftLanguageModes: [.v6]
)
