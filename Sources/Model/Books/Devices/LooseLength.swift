/// Reads and writes a length of time, such as "12h 30m", "12 hrs and 30 mins" or "12:30:00".
package enum LooseLength {
  /// No recording is longer than this.
  package static var mostMinutes: Int { 60_000 }
  private static let secondsByUnit: [String: Double] = wordTable([
    (3600, "h, hr, hrs, hour, hours, std, stunden, heures, horas"),
    (60, "m, min, mins, minute, minutes, minuten, minutos"),
    (1, "s, sec, secs, second, seconds"),
  ])

  /// Nil for a bare number, and for any other text that is no length.
  package static func minutes(in text: String) -> Int? {
    guard text.utf8.count <= 60, let seconds = secondsOnClock(text) ?? secondsInWords(text) else { return nil }
    return minutes(ofSeconds: seconds)
  }

  /// To the nearest minute. Nil if that is none, or too many.
  package static func minutes(ofSeconds seconds: Double) -> Int? {
    let minutes = (seconds / 60).rounded()
    return (1...Double(mostMinutes)).contains(minutes) ? Int(minutes) : nil
  }

  /// Such as "12 h 30 min".
  package static func text(ofMinutes minutes: Int) -> String {
    if minutes < 60 { return "\(minutes) min" }
    let hours = "\((minutes / 60).grouped) h"
    return minutes.isMultiple(of: 60) ? hours : "\(hours) \(minutes % 60) min"
  }

  /// Hours come first, in "12:30" as in "12:30:00".
  private static func secondsOnClock(_ text: String) -> Double? {
    let parts = text.pieces(between: ":", keepingEmpty: true)
    guard (2...3).contains(parts.count), parts.allSatisfy(\.isDigits) else { return nil }
    return zip(parts, [3600.0, 60, 1]).reduce(0) { sum, part in sum + (Double(part.0) ?? 0) * part.1 }
  }

  private static func secondsInWords(_ text: String) -> Double? {
    var rest = text.lowercased().replacing(",", with: ".")[...]
    var seconds = 0.0
    while !rest.isEmpty {
      let digits = rest.prefix { $0.isNumber || $0 == "." }
      rest = rest.dropFirst(digits.count).drop(while: \.isWhitespace)
      let word = rest.prefix(while: \.isLetter)
      guard let number = Double(digits), let unit = secondsByUnit[String(word)] else { return nil }

      seconds += number * unit
      rest = rest.dropFirst(word.count).drop { !$0.isLetter && !$0.isNumber }
      if rest.hasPrefix("and ") { rest = rest.dropFirst("and ".count) }
    }
    return seconds
  }
}
