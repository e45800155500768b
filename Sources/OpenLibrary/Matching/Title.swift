import Books

/// A title reduced to what tells one book from another.
struct Title {
  /// The folded words of the main title and then of each subtitle. None is empty.
  private let parts: [[Substring]]
  /// The words of the subtitles before any bracket, which mostly holds a series or an edition.
  private let statedSubtitle: [Substring]

  init(_ text: String) {
    parts = Self.segments(of: text).map(Self.words).filter { !$0.isEmpty }
    let unbracketed = Self.segments(of: String(text.prefix { $0 != "(" && $0 != "[" })).map(Self.words)
    statedSubtitle = unbracketed.filter { !$0.isEmpty }.dropFirst().joined().filter { !Self.articles.contains($0) }
  }

  /// The main title as it is written, for a search.
  static func main(of text: String) -> String? {
    segments(of: text).first { !$0.folded.isEmpty }?.split { $0.isWhitespace || $0 == "\"" || $0 == "\\" }
      .joined(separator: " ")
  }

  /// Equal for titles whose main parts agree.
  var key: String { parts.first?.joined() ?? "" }

  /// The same words, wherever the punctuation falls.
  func isSame(as other: Title) -> Bool { !parts.isEmpty && whole == other.whole }

  /// Whether the two name one book. An identifier in common excuses more than a search does.
  func agrees(with other: Title, sharingID: Bool) -> Bool {
    guard !parts.isEmpty, !other.parts.isEmpty else { return false }
    if isSame(as: other) { return true }
    guard
      key == other.key
        || sharingID && numbers(in: parts[0]) == numbers(in: other.parts[0]) && isNearMiss(key, other.key, from: 10)
    else {
      // "Mistborn: The Final Empire" is "The Final Empire", but "Ariel: Poems" is not "Poems".
      return [(self, other), (other, self)].contains { long, short in
        long.subtitle.joined() == short.whole && (sharingID || !long.subtitle.allSatisfy(Self.filler.contains))
      }
    }
    let (ours, theirs) = (Set(subtitle).subtracting(Self.filler), Set(other.subtitle).subtracting(Self.filler))
    let odd = ours.symmetricDifference(theirs)
    let isAnotherVolume = !numbers(in: odd).isEmpty || !odd.isDisjoint(with: Self.derivative)
    if ours.isEmpty || theirs.isEmpty { return sharingID || !isAnotherVolume }
    let (shared, fewer) = (ours.intersection(theirs).count, min(ours.count, theirs.count))
    return !isAnotherVolume && shared * 3 >= fewer * 2 && (sharingID || hasSubtitle(of: other))
  }

  /// The same words, or the same start with a further clause: "The Power of Introverts" may go on "in a Loud World",
  /// but "Rising" is not "Rising Storm".
  private func hasSubtitle(of other: Title) -> Bool {
    func telling(_ words: some Sequence<Substring>) -> [Substring] { words.filter { !Self.filler.contains($0) } }
    if telling(subtitle) == telling(other.subtitle) { return true }
    let (ours, theirs) = (statedSubtitle, other.statedSubtitle)
    let (short, long) = ours.count < theirs.count ? (ours, theirs) : (theirs, ours)
    if telling(short) == telling(long) { return !telling(short).isEmpty }
    return telling(short).count > 1 && long.starts(with: short) && Self.filler.contains(long[short.count])
  }

  private var whole: String { parts.joined().filter { !Self.articles.contains($0) }.joined() }
  private var subtitle: [Substring] { parts.dropFirst().joined().filter { !Self.articles.contains($0) } }

  private func numbers(in words: some Collection<Substring>) -> [Substring] {
    words.filter { $0.utf8.contains { $0 &- 48 < 10 } }
  }

  /// Splits at a colon, a semicolon, a bracket or a spaced dash.
  private static func segments(of text: String) -> [String] {
    var segments = [""]
    var previous: Character = " "
    for (character, next) in zip(text, text.dropFirst() + " ") {
      let isDash = character == "—" || (character == "-" || character == "–") && previous == " " && next == " "
      if isDash || ":;([：".contains(character) {
        segments.append("")
      } else {
        segments[segments.count - 1] += character == "&" ? " & " : String(character)
      }
      previous = character
    }
    return segments
  }

  private static func words(of segment: String) -> [Substring] {
    // Folding drops these marks, but "C", "C++" and "C#" are different subjects.
    let spelled = segment.map { $0 == "&" ? "and" : $0 == "+" ? "plus" : String($0) }.joined()
    var words = spelled.split(separator: " ").map { $0.hasSuffix("#") ? $0 + "sharp" : $0 }.joined(separator: " ")
      .folded.split(separator: " ").map { numerals[$0] ?? $0 }
    if words.count > 1, articles.contains(words[0]) { words.removeFirst() }
    return zip(words, words.dropFirst() + [""]).compactMap { word, next in
      volumeWords.contains(word) && Int(next) != nil ? nil : word
    }
  }

  private static let articles: Set<Substring> = ["the", "a", "an"]
  private static let volumeWords: Set<Substring> = ["vol", "volume", "book", "part", "no", "band", "tome"]
  private static let filler: Set<Substring> = [
    "of", "and", "or", "in", "to", "for", "on", "novel", "roman", "novella", "memoir", "stories", "poems", "essays",
    "thriller", "edition",
  ]
  /// Words by which a subtitle marks a book made from another.
  private static let derivative: Set<Substring> = [
    "graphic", "summary", "workbook", "companion", "screenplay", "coloring", "colouring", "cookbook", "journal",
    "adaptation", "adapted", "abridged", "boxed", "sampler", "study",
  ]
  private static let numerals: [Substring: Substring] = [
    "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8",
    "nine": "9", "ten": "10", "i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7",
    "viii": "8", "ix": "9", "x": "10",
  ]
}

/// Whether one letter added, dropped or changed turns one text into the other, both being at least `from` long.
func isNearMiss(_ left: some StringProtocol, _ right: some StringProtocol, from shortest: Int) -> Bool {
  let (left, right) = (Array(left), Array(right))
  guard min(left.count, right.count) >= shortest else { return false }
  let start = zip(left, right).prefix { $0 == $1 }.count
  let end = zip(left[start...].reversed(), right[start...].reversed()).prefix { $0 == $1 }.count
  return max(left.count, right.count) - start - end <= 1
}
