import Foundation
import TestSupport
import Testing

struct ManualTests {
    @Test func theManualPageIsCurrent() throws {
        let committed = try String(contentsOfFile: Project.root + "/man/holdall.1", encoding: .utf8)
        #expect(
            try Scratch().holdall("help", "--man").output == committed,
            "run: swift run holdall help --man > man/holdall.1")
    }

    @Test(.enabled(if: Project.has("mandoc")))
    func theManualPagePassesLint() throws {
        let lint = try Scratch().run(["mandoc", "-Tlint", Project.root + "/man/holdall.1"])
        #expect(lint.status == 0 && lint.lines == [])
    }

    @Test func theDemoFindsRealFaultsAndLeavesNothingBehind() throws {
        let scratch = try Scratch()
        let tour = try scratch.holdall("demo").succeeded().output
        for expected in ["error stored-path", "warning regenerable", "$ holdall purge Trails", "No differences"] {
            #expect(tour.contains(expected))
        }
        #expect(try scratch.names().isEmpty && scratch.names(in: "../tmp").isEmpty)
        try scratch.write(["taken/file": "mine"])
        #expect(try scratch.holdall("demo", "taken").status == 2 && scratch.names(in: "taken") == ["file"])
    }

    /// Runs a page's `sh` blocks that start with `holdall`, in order, in the folder that the demo leaves.
    @Test(arguments: ["README.md", "docs/backup.md"])
    func theCommandsOfAPageWork(page: String) throws {
        let blocks = try String(contentsOfFile: "\(Project.root)/\(page)", encoding: .utf8).components(
            separatedBy: "```"
        )
        .filter { $0.hasPrefix("sh\nholdall ") }.map { $0.dropFirst(3) }
        #expect(blocks.count >= 3)
        let scratch = try Scratch()
        let start = page == "README.md" ? "" : "holdall demo tour; cd tour\n"
        try scratch.shell(start + blocks.joined(separator: "\n"))
    }

    @Test func everyLinkBetweenPagesLeadsSomewhere() throws {
        let pages =
            ["README.md"]
            + (try FileManager.default.contentsOfDirectory(atPath: Project.root + "/docs")).filter {
                $0.hasSuffix(".md")
            }.map { "docs/" + $0 }
        for page in pages {
            let url = URL(fileURLWithPath: "\(Project.root)/\(page)")
            for link in try String(contentsOf: url, encoding: .utf8).components(separatedBy: "](").dropFirst()
            where !link.hasPrefix("http") {
                let target = link.prefix { $0 != ")" && $0 != "#" }
                #expect(
                    FileManager.default.fileExists(atPath: url.deletingLastPathComponent().path + "/" + target),
                    "\(page) links to \(target)")
            }
        }
    }
}
