import HoldallBackup
import HoldallCore

/// Where a trial's files are put. Each is written by an ordinary restore, with its guards, staging and swap.
protocol Stage: AnyObject {
    /// Makes the stage hold `files` and nothing else, and says where that is.
    func present(_ files: any Source) throws -> (target: RestoreTarget, report: Restore.Report)
}
