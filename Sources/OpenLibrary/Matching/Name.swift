import Books

/// A person's name reduced to what tells one author from another.
struct Name {
  /// Folded, in reading order, without titles and suffixes.
  private let words: [Substring]

  init(_ text: String) {
    // Libraries add years and spelled-out initials: "Tolkien, J. R. R. (John Ronald Reuel), 1892-1973".
    let halves = text.prefix { $0 != "(" }.split(separator: ",").map { Self.words(of: String($0)) }
      .filter { $0.contains { Int($0) == nil } }
    words = halves.count == 2 ? halves[1] + halves[0] : Array(halves.joined())
  }

  /// The last name as it is written, for a search.
  static func surname(of text: String) -> String? {
    guard let last = Name(text).words.last else { return nil }
    let written = text.split { $0.isWhitespace || ",.\"\\()".contains($0) }
    return written.last { words(of: String($0)).last == last }.map(String.init)
  }

  /// Whether this stands for no one, as "Unknown" does.
  var isBlank: Bool { words.isEmpty || words == ["unknown"] || words == ["unknown", "author"] }

  /// Equal for most spellings of one name.
  var roughKey: Int { RoughKey.ofName(words.joined(separator: " ")) }

  /// Names in different scripts can be neither matched nor told apart.
  func isComparable(with other: Name) -> Bool { isLatin == other.isLatin }

  /// Whether the two may be one person. An identifier in common excuses a letter's difference.
  func agrees(with other: Name, sharingID: Bool) -> Bool {
    guard let surname = words.last, let theirs = other.words.last else { return false }
    if words.joined() == other.words.joined() as String || words.sorted() == other.words.sorted() { return true }
    guard surname == theirs || sharingID && isNearMiss(surname, theirs, from: 6) else { return false }
    guard words.count > 1, other.words.count > 1 else { return true }
    let (first, theirFirst) = (words[0], other.words[0])
    return first.hasPrefix(theirFirst) || theirFirst.hasPrefix(first) || initials == theirFirst
      || other.initials == first || sharingID && isNearMiss(first, theirFirst, from: 3)
  }

  private var initials: String { String(words.dropLast().compactMap(\.first)) }
  private var isLatin: Bool { words.contains { $0.utf8.contains { $0 &- 97 < 26 } } }

  private static func words(of text: String) -> [Substring] {
    var words = text.folded.split(separator: " ").filter { !honorifics.contains($0) }
    if words.suffix(2) == ["ph", "d"] || words.suffix(2) == ["m", "d"] { words.removeLast(2) }
    return words
  }

  private static let honorifics: Set<Substring> = ["jr", "sr", "ii", "iii", "iv", "phd", "md", "dr", "sir", "prof"]
}
