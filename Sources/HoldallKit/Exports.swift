// The public types of the lower targets, so that a client needs `import HoldallKit` alone.
@_exported import struct HoldallCore.ProtectionClass
@_exported import struct HoldallSystem.HoldallError
