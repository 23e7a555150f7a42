import Foundation
import TestSupport
import Testing

struct DocumentsCommandTests {
    let scratch = try! Scratch()

    private func writeInfoPlist(_ members: [String: Any], format: PropertyListSerialization.PropertyListFormat) throws {
        let data = try PropertyListSerialization.data(fromPropertyList: members, format: format, options: 0)
        try scratch.write("Info.plist", Array(data))
    }

    private func type(_ identifier: String, _ parents: Any, _ extensions: Any) -> [String: Any] {
        [
            "UTTypeIdentifier": identifier, "UTTypeConformsTo": parents,
            "UTTypeTagSpecification": ["public.filename-extension": extensions],
        ]
    }

    private func rows(_ outcome: Outcome) throws -> [String] {
        try outcome.succeeded().jsonLines.map {
            "\($0["path"].text) \($0["contentType"].text) \($0["size"].integer)"
                + ($0["isPackage"] == true ? " package" : "") + ($0["backedUp"] == true ? "" : " lost")
        }
    }

    @Test(arguments: [true, false])
    func eachDocumentHasItsTypeSizeAndFate(isBinary: Bool) throws {
        try writeInfoPlist(
            [
                "UTImportedTypeDeclarations": [
                    type("org.other.note", "public.data", "note"), type("public.jpeg", "public.data", "photo"),
                ],
                "UTExportedTypeDeclarations": [
                    type("com.example.note", "public.json", ["NOTE"]),
                    type("com.example.base", ["com.apple.package"], [String]()),
                    type("com.example.album", ["com.example.base"], "album"),
                ],
                "CFBundleDocumentTypes": [
                    ["LSItemContentTypes": "com.example.note"],
                    ["CFBundleTypeExtensions": ["old"], "LSTypeIsPackage": 1],
                ],
            ], format: isBinary ? .binary : .xml)
        try scratch.write(
            [
                "Documents/a.note": "1", "Documents/folder/b.JPG": "22", "Documents/.Trash/c.note": "",
                "Documents/d.album/x.note": "1", "Documents/d.album/in.album/y": "22", "Documents/e.old/x": "1",
                "Documents/f.cards/StoreContent": "1", "Documents/f.cards/StoreContent-wal": "22",
                "Documents/f.cards/.StoreContent_SUPPORT/_EXTERNAL_DATA/A": "333", "Documents/g.note/h.txt": "1",
                "Documents/StoreContent": "", "Library/Caches/i.note": "1", "Library/Caches/j.jpg": "",
                "AppGroups/g/File Provider Storage/k.pdf": "1", "AppGroups/g/state.json": "",
            ], under: "app")
        let outcome = try scratch.holdall("documents", "app", "--info-plist", "Info.plist", "--json")
        #expect(
            try rows(outcome) == [
                "AppGroups/g/File Provider Storage/k.pdf com.adobe.pdf 1", "Documents/StoreContent public.data 0",
                "Documents/a.note com.example.note 1", "Documents/d.album com.example.album 3 package",
                "Documents/e.old com.apple.package 1 package", "Documents/f.cards com.apple.package 6 package",
                "Documents/folder/b.JPG public.jpeg 2", "Documents/g.note/h.txt public.plain-text 1",
                "Library/Caches/i.note com.example.note 1 lost",
            ])
        #expect(outcome.errors.hasPrefix("warning: no type is declared for .cards. The Files app"))
    }

    @Test func aPackageWithAFlaggedPartIsNotBackedUp() throws {
        let parts = ["a.x/StoreContent", "a.x/StoreContent-wal", "b.x/StoreContent", "b.x/StoreContent-shm"]
        for part in parts { try scratch.write("app/Documents/" + part, [1]) }
        try scratch.holdall("exclude", "app/Documents/" + parts[1], "app/Documents/" + parts[3]).succeeded()
        #expect(
            try rows(scratch.holdall("documents", "app", "--json")) == [
                "Documents/a.x com.apple.package 2 package lost", "Documents/b.x com.apple.package 2 package",
            ])
        let lines = try scratch.holdall("documents", "app").lines
        #expect(lines.first?.hasPrefix("in part") == true && lines.last == "2 documents, 4 B; 1 not wholly backed up")
    }

    @Test func typesThatTheFilesAppGreysOutAreNamed() throws {
        try writeInfoPlist(
            [
                "UTExportedTypeDeclarations": [
                    type("com.example.a", "com.example.b", "a"), type("com.example.b", "com.example.a", [String]()),
                ],
                "CFBundleDocumentTypes": [["LSItemContentTypes": ["public.png", "com.example.typo"]]],
            ], format: .xml)
        try scratch.write(["app/Documents/x.a": ""])
        let warnings = try scratch.holdall("documents", "app", "--info-plist", "Info.plist").succeeded().errors
            .split(separator: "\n")
        try #require(warnings.count == 2)
        #expect(warnings[0].contains("opens com.example.typo, which it does not declare"))
        #expect(warnings[1].contains("com.example.a conforms to neither public.data nor com.apple.package"))
    }

    @Test(arguments: ["", "not a list", "<plist><array/></plist>"])
    func aBadInfoPlistIsAnError(text: String) throws {
        try scratch.write(["app/Documents/": "", "Info.plist": text])
        let outcome = try scratch.holdall("documents", "app", "--info-plist", "Info.plist")
        #expect(outcome.status == 2 && outcome.errors.contains("cannot read Info.plist") && outcome.bytes.isEmpty)
    }

    @Test(.enabled(if: Project.hasSamples), arguments: ["UTM-Info.plist", "binary-Info.plist"])
    func realPackagesAndInfoPlists(infoPlist: String) throws {
        let samples = Project.samples + "/documents"
        try scratch.write(["app/Documents/Linux.utm/config.plist": "1"])
        try scratch.shell(#"cp -R "$1"/*.textbundle app/Documents"#, samples)
        let found = try scratch.holdall("documents", "app", "--json", "--info-plist", "\(samples)/\(infoPlist)")
        let machine =
            infoPlist == "UTM-Info.plist"
            ? "Documents/Linux.utm com.utmapp.utm 1 package"
            : "Documents/Linux.utm/config.plist com.apple.property-list 1"
        #expect(try rows(found).first == machine && found.errors.isEmpty)
        #expect(
            try found.jsonLines.dropFirst().map { [$0["contentType"], $0["isPackage"], $0["files"]] } == [
                ["org.textbundle.package", true, 2], ["org.textbundle.package", true, 3],
            ])
    }
}
