import HoldallContainer
import HoldallSources
import HoldallSystem

/// Everything that the rules look at. The evidence readers fill it once, so each rule is a pure function of it.
struct AuditInput: Sendable {
    /// What is known of one entry. It holds no references, so that a rule can scan millions cheaply.
    struct Item: Sendable {
        /// The entry's position in the listing.
        let index: Int
        let size: Int
        let kind: ItemKind
        let reason: Fate.Reason
        var form: FileForm
        var match: CatalogMatcher.Match?
        /// The class that the policy gives it.
        var declared: Policy.DataClass?
        var isUsedInBackground: Bool = false
        var traits: Traits = []
        var guess: Guess?
        /// What it is, by all the evidence.
        var nature: Nature = .unknown

        // These run for every item in every rule, and `==` on another module's enum is a slow call.
        var isFile: Bool { if case .file = kind { true } else { false } }
        var isBackedUp: Bool { if case .included = reason { true } else { false } }
        var isPurgeable: Bool {
            switch reason {
            case .caches, .tmp: true
            default: false
            }
        }
        /// The catalog's row that covers it.
        var known: KnownPath? { match.map { Catalog.paths[Int($0.row)] } }
    }

    /// What a file's name, neighbours and content show.
    struct Traits: OptionSet, Sendable {
        let rawValue: UInt16

        static let isNamedAsStore: Traits = Traits(rawValue: 1 << 0)
        static let isNamedAsLog: Traits = Traits(rawValue: 1 << 1)
        static let hasChecksumFile: Traits = Traits(rawValue: 1 << 2)
        static let isSQLite: Traits = Traits(rawValue: 1 << 3)
        static let isEncrypted: Traits = Traits(rawValue: 1 << 4)
        static let hasLogLines: Traits = Traits(rawValue: 1 << 5)
        static let holdsCredential: Traits = Traits(rawValue: 1 << 6)
        static let holdsDeviceID: Traits = Traits(rawValue: 1 << 7)
        /// Its class comes from an entry of the policy that is marked as a guess.
        static let isDeclaredByGuess: Traits = Traits(rawValue: 1 << 8)
        /// It starts as a model or a game's asset bundle does.
        static let isPack: Traits = Traits(rawValue: 1 << 9)
        /// The store itself can be read, but its records are encrypted.
        static let holdsCiphertext: Traits = Traits(rawValue: 1 << 10)

        static let sharedWithSidecars: Traits = [.isEncrypted, .holdsCredential, .holdsDeviceID]
    }

    private static let finderFile: BytePath = "/.DS_Store"

    let source: any Source
    let options: Audit.Options
    let listing: Listing
    let fates: Fates
    let folderGroups: FolderGroups
    let totals: Totals
    let hasAnyFlag: Bool
    let types: ContentTypes
    /// The positions of each package and its contents.
    let packages: [Range<Int>]
    /// Finds secrets in content, and hides them in reports.
    let scanner: TextScanner

    // The evidence readers add the facts below.

    /// One item for each entry of the listing, in the same order.
    var items: [Item]
    /// What the search of content found, in listing order.
    var matches: [ContentMatch] = []
    /// The names of each SDK that the app is known to have, with the packages that show it and their lock files' lines.
    var sdks: [String: [Dependency]] = [:]
    /// The keys, tables and columns of each store that was decoded, in listing order.
    var schemas: [StoreSchema] = []
    /// The values that may name other files. They are dropped once they have been compared with the listing.
    var mentions: [Mention] = []
    /// For each download's position, that of the store which lists it.
    var listingStores: [Int: Int] = [:]
    /// The positions of the purgeable files that lasting stores name without a path, and of those stores.
    var purgeableEntries: [(store: Int, target: Int)] = []
    /// Why each damaged file is damaged, by its position.
    var damage: [Int: String] = [:]
    var keychain: KeychainSummary?
    var pathsFlaggedEarlier: [BytePath] = []
    var missingDownloads: [(folder: BytePath, items: [OfflineLedger.Item])] = []
    var unchecked: [Unchecked] = []
    /// How the storage differs from the baseline's, and then from the earlier copy's, for those that there are.
    var comparisons: [Comparison] = []

    /// Takes what the listing alone shows, before any evidence is read.
    init(_ source: any Source, options: Audit.Options) {
        self.source = source
        self.options = options
        listing = source.listing
        fates = Fates(of: source, scope: options.flagScope)
        folderGroups = FolderGroups(source)
        totals = Totals(folderGroups, fates: fates)
        hasAnyFlag = listing.hasAnyFlag
        types = options.contentTypes ?? ContentTypes()
        packages = types.packages(in: listing)
        scanner = TextScanner(source: source, canaries: options.policy.canaries)
        items = listing.entries.indices.map { [fates, entries = listing.entries] index in
            let kind = entries[index].kind
            return Item(
                index: index, size: entries[index].size, kind: kind, reason: fates.fate(at: index).reason,
                form: kind == .file ? FileForm(of: entries[index].path) : .other)
        }
    }

    /// Whether an item without the flag really lacks it on the device.
    var trustsFlags: Bool { hasAnyFlag || options.trustsFlags || source.info.origin == .simulator }

    func entry(_ item: Item) -> Entry { listing.entries[item.index] }
    func path(_ item: Item) -> BytePath { listing.entries[item.index].path }
    func item(at path: BytePath) -> Item? { listing.index(of: path).map { items[$0] } }

    /// The position of the folder under which the item is reported, or its own if the listing lacks that folder.
    func folderIndex(of item: Item) -> Int { listing.index(of: folderGroups.folder(of: item.index)) ?? item.index }

    /// The folder or file that the catalog names for this item.
    func knownRoot(_ item: Item) -> BytePath? { item.match.map { listing.entries[Int($0.root)].path } }

    /// The package that holds the item.
    func package(around item: Item) -> Entry? {
        let found: Range<Int>? = packages.dropFirst(packages.partitionPoint { $0.upperBound > item.index }).first
        return found.flatMap { $0.contains(item.index) ? listing.entries[$0.lowerBound] : nil }
    }

    /// Whether the item is, or is part of, a document of a type in the app's Info.plist.
    func isDeclaredDocument(_ item: Item) -> Bool {
        options.contentTypes != nil && types.isDeclaredByApp(package(around: item) ?? entry(item))
    }

    /// Whether the file holds nothing of the user's, as a `-shm` or `.DS_Store` file does.
    func isMetadata(_ item: Item) -> Bool {
        let entry = entry(item)
        return entry.traits.contains(.sidecar) || entry.path.hasSuffix(DatabaseFiles.sharedMemory)
            || entry.path.hasSuffix(Self.finderFile) || item.reason == .system
    }

    /// The text with each secret in it hidden.
    func redacting(_ text: String) -> String { BytePath(bytes: scanner.redacting(Array(text.utf8))).text }

    /// Whether the app is unlikely ever to open the path that was found.
    func isHarmless(_ match: ContentMatch) -> Bool {
        let item = items[match.index]
        if match.key?.isSystemKey == true || match.knownKey?.content == .settings || item.reason == .system {
            return true
        }
        if let content = item.known?.content, item.declared != .userData, content == .disposable || content == .system {
            return true
        }
        // WebKit keeps an absolute link to its own parent.
        if item.kind == .symlink, path(item).withinContainer.isWithin("Library/WebKit") { return true }
        return item.nature == .log || item.form != .database && path(item).isNamedAsLog
    }
}
