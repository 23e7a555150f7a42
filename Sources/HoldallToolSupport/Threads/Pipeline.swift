import HoldallSystem

/// Runs work on several threads and hands each result back, in order, on the thread that submitted it.
///
/// The serial steps therefore need no locks. Only a few results may wait at a time, which bounds memory.
package final class Pipeline {
    private struct Queue {
        var waiting: [@Sendable () -> Void] = []
        var isClosed: Bool = false
    }

    private let queue: Locked<Queue> = Locked(Queue())
    private let jobs: Int
    private var workers: [Worker] = []
    private var unfinished: [() throws -> Void] = []

    /// Runs `body`, then finishes all that it submitted. No worker outlives the call, after an error either.
    package static func run<Result>(jobs: Int, _ body: (Pipeline) throws -> Result) throws -> Result {
        let pipeline = Pipeline(jobs: max(jobs, 1))
        defer { pipeline.stop() }
        let result = try body(pipeline)
        try pipeline.drain()
        return result
    }

    /// Transforms the inputs in parallel, and returns the outputs in the same order.
    package static func map<Input: Sendable, Output: Sendable>(
        _ inputs: [Input], jobs: Int, _ transform: @escaping @Sendable (Input) throws -> Output
    ) throws -> [Output] {
        guard inputs.count > 1, jobs > 1 else { return try inputs.map(transform) }
        let outputs: Locked<[Output?]> = Locked([Output?](repeating: nil, count: inputs.count))
        let next: Locked<Int> = Locked(0)
        try run(jobs: jobs) { pipeline in
            for _ in 0..<min(jobs, inputs.count) {
                try pipeline.submit {
                    // A worker that fails, or finds nothing left, stops the others too.
                    defer { next.withLock { $0 = inputs.count } }
                    while true {
                        let position: Int = next.withLock { value in
                            defer { value += 1 }
                            return value
                        }
                        guard position < inputs.count else { return }
                        let output = try transform(inputs[position])
                        outputs.withLock { $0[position] = output }
                    }
                }
            }
        }
        return outputs.current.compactMap { $0 }
    }

    private init(jobs: Int) { self.jobs = jobs }

    /// Queues `work` for a worker. `finish` gets its result during a later `submit` or `drain`, and must call neither.
    package func submit<Output: Sendable>(
        _ work: @escaping @Sendable () throws -> Output, then finish: @escaping (Output) throws -> Void = { _ in }
    ) throws {
        let mostUnfinished = jobs + 6
        while unfinished.count >= mostUnfinished { try unfinished.removeFirst()() }
        let outcome: Locked<Result<Output, any Error>?> = Locked(nil)
        unfinished.append { try finish(outcome.wait { $0.take() }.get()) }
        let job: @Sendable () -> Void = {
            let result: Result<Output, any Error> = Result(catching: work)
            outcome.announce { $0 = result }
        }
        if workers.count < jobs, let worker = startWorker() { workers.append(worker) }
        if workers.isEmpty { job() } else { queue.announce { $0.waiting.append(job) } }
    }

    /// Queues a serial step behind all that was submitted so far.
    package func then(_ step: @escaping () throws -> Void) { unfinished.append(step) }

    /// Waits for all submitted work, and runs its serial steps in order.
    package func drain() throws {
        while !unfinished.isEmpty { try unfinished.removeFirst()() }
    }

    private func startWorker() -> Worker? {
        Worker { [queue] in
            while true {
                // An empty array means that the queue is closed, since `nil` already means "keep waiting".
                let taken: [@Sendable () -> Void] = queue.wait { queue in
                    if queue.isClosed { return [] }
                    return queue.waiting.isEmpty ? nil : [queue.waiting.removeFirst()]
                }
                guard let job = taken.first else { return }
                job()
            }
        }
    }

    private func stop() {
        queue.announce { $0 = Queue(isClosed: true) }
        for worker in workers { worker.join() }
        unfinished = []
    }
}
