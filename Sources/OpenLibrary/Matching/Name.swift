import Books

/// A person's name reduced to what tells one author from another.
struct Name {
  /// Folded, in reading order, without titles and suffixes.
  private let words: [Substring]
  /// 1 for a Senior, 2 for a Junior, and so on.
  private let generation: Int?

  init(_ text: String) {
    // Libraries add years and spelled-out initials: "Tolkien, J. R. R. (John Ronald Reuel), 1892-1973".
    let halves = text.prefix { $0 != "(" }.split(separator: ",").map { Self.words(of: String($0)) }
      .filter { $0.contains { Int($0) == nil } }
    words = halves.count == 2 ? halves[1] + halves[0] : Array(halves.joined())
    generation = text.folded.split(separator: " ").dropFirst().lazy.compactMap { Self.generations[$0] }.first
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

  /// Whether the two may be one person. An identifier in common excuses a letter's difference, and all
  /// that follows the first name.
  func agrees(with other: Name, sharingID: Bool) -> Bool {
    guard let surname = words.last, let theirs = other.words.last else { return false }
    if !sharingID, let generation, let theirs = other.generation, generation != theirs { return false }
    if words.joined() == other.words.joined() as String || words.sorted() == other.words.sorted() { return true }
    guard surname == theirs || sharingID && isNearMiss(surname, theirs, from: 6) else { return false }
    guard words.count > 1, other.words.count > 1 else { return true }
    guard sharingID else { return Self.mayBeOnePerson(givenNames, other.givenNames) || areInitialsRunTogether(other) }
    let (first, theirFirst) = (words[0], other.words[0])
    return first.hasPrefix(theirFirst) || theirFirst.hasPrefix(first) || areInitialsRunTogether(other)
      || isNearMiss(first, theirFirst, from: 3)
  }

  /// The first names agree, and the middle names of one are among the other's, in order.
  private static func mayBeOnePerson(_ ours: [Substring], _ theirs: [Substring]) -> Bool {
    let (fewer, more) = ours.count < theirs.count ? (ours, theirs) : (theirs, ours)
    guard let first = fewer.first, mayBeOneName(first, more[0]) else { return false }
    var rest = more.dropFirst()
    return fewer.dropFirst().allSatisfy { name in
      rest = rest.drop { !mayBeOneName(name, $0) }
      return rest.popFirst() != nil
    }
  }

  /// "P" may be "Paul" and "Dan" "Daniel", but "Paul" is not "Paula".
  private static func mayBeOneName(_ one: Substring, _ other: Substring) -> Bool {
    let (short, long) = one.count < other.count ? (one, other) : (other, one)
    return long.hasPrefix(short) && (short.count == 1 || long.dropFirst(short.count) != "a")
  }

  private func areInitialsRunTogether(_ other: Name) -> Bool {
    words.count > 2 && initials == other.words[0] || other.words.count > 2 && other.initials == words[0]
  }

  /// A short word with no vowel, such as "JRR", is a run of initials.
  private var givenNames: [Substring] {
    words.dropLast().flatMap { word in
      word.count <= 3 && word.allSatisfy("bcdfghjklmnpqrstvwxz".contains) ? word.map { Substring([$0]) } : [word]
    }
  }

  private var initials: String { String(words.dropLast().compactMap(\.first)) }
  private var isLatin: Bool { words.contains { $0.utf8.contains { $0 &- 97 < 26 } } }

  private static func words(of text: String) -> [Substring] {
    var words = text.folded.split(separator: " ").filter { !honorifics.contains($0) }
    if words.suffix(2) == ["ph", "d"] || words.suffix(2) == ["m", "d"] { words.removeLast(2) }
    return words
  }

  private static let generations: [Substring: Int] = ["sr": 1, "snr": 1, "jr": 2, "jnr": 2, "ii": 2, "iii": 3, "iv": 4]
  private static let honorifics: Set<Substring> = Set(generations.keys).union(["phd", "md", "dr", "sir", "prof"])
}
