import Foundation
import HoldallKit

struct Note: EditableDocument {
    static let readableTypes: [ContentType] = [.plainText]
    var text: String

    init(text: String) { self.text = text }
    init(reading tree: FileTree, as type: ContentType) throws {
        guard let text = tree.data.flatMap({ String(data: $0, encoding: .utf8) }) else {
            throw CocoaError(.fileReadCorruptFile)
        }
        self.text = text
    }
    func fileTree(as type: ContentType, replacing existing: FileTree?) -> FileTree {
        FileTree(data: Data(text.utf8))
    }
}
