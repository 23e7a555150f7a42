import HoldallSystem
import HoldallToolSupport
import Testing

@Suite struct PipelineTests {
    struct Failure: Error {}

    @Test(arguments: [1, 2, 7])
    func resultsComeInOrderWithinABoundedWindow(jobs: Int) throws {
        var finished: [Int] = []
        try Pipeline.run(jobs: jobs) { pipeline in
            for number in 0..<200 {
                try pipeline.submit {
                    if number % 17 == 0 { Host.sleep(seconds: 0.002) }
                    return number
                } then: {
                    finished.append($0)
                }
                #expect(number - finished.count <= jobs + 6)
            }
            pipeline.then { finished.append(200) }
        }
        #expect(finished == Array(0...200))
        #expect(try Pipeline.map(finished, jobs: jobs) { -$0 } == finished.map { -$0 })
    }

    @Test func workersWaitThroughAnEmptyQueue() throws {
        var count = 0
        try Pipeline.run(jobs: 2) { pipeline in
            for _ in 0..<6 {
                try pipeline.submit({ 1 }, then: { count += $0 })
                try pipeline.drain()
                Host.sleep(seconds: 0.002)
            }
        }
        #expect(count == 6)
    }

    @Test func aFailureEndsTheWorkAndNoWorkerOutlivesIt() {
        let running = Locked(0)
        var finished: [Int] = []
        #expect(throws: Failure.self) {
            try Pipeline.run(jobs: 4) { pipeline in
                for number in 0..<1000 {
                    try pipeline.submit {
                        running.withLock { $0 += 1 }
                        defer { running.withLock { $0 -= 1 } }
                        if number == 3 { throw Failure() }
                        Host.sleep(seconds: 0.005)
                        return number
                    } then: {
                        finished.append($0)
                    }
                }
            }
        }
        #expect(running.current == 0 && finished == [0, 1, 2])
        #expect(throws: Failure.self) { try Pipeline.map(Array(0..<99), jobs: 3) { if $0 == 50 { throw Failure() } } }
    }
}
