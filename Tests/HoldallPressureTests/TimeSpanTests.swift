import HoldallPressure
import Testing

@Suite struct TimeSpanTests {
    @Test(arguments: [
        ("45", 45), ("0", 0), ("now", 0), ("90s", 90), ("1.5h", 5400), ("1,5 h", 5400), ("1h 30m", 5400),
        ("+2 Days", 172_800), ("-3d", -259_200), ("\u{2212}3d", -259_200), ("3 days ago", -259_200), ("1w", 604_800),
    ])
    func reads(typed: String, seconds: Int) { #expect(TimeSpan.parse(typed) == Double(seconds)) }

    @Test(arguments: [
        "", "-", "ago", "h", "1h30", "1:30", "1,500s", "1mo", "1e9", "nan", "1h-5m", "99999999999999999999w",
    ])
    func refuses(typed: String) { #expect(TimeSpan.parse(typed) == nil) }

    @Test(arguments: [0, 59, 60, 3661, 86400, 1_000_000])
    func readsWhatItWrites(seconds: Int) { #expect(TimeSpan.parse(TimeSpan.text(seconds)) == Double(seconds)) }
}
