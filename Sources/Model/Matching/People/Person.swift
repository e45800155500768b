import Books

/// A contributor's name, taken apart for comparison.
///
/// "King, Martin Luther, Jr., 1929-1968" and "Dr. Martin Luther King Jr." both have the words "martin luther king" and
/// the generation of "Jr.".
struct Person: Sendable {
  /// As the record spells it.
  let spelling: String
  /// Folded, in reading order, without titles, dates and suffixes. Never empty.
  let words: [String]
  /// 1 for "Sr.", 2 for "Jr." and so on, as in `NameWords.generations`. Nil where the name does not say.
  let generation: UInt8?
  /// False for a translator, an illustrator and the like. An editor stands in for the authors.
  let isAuthor: Bool
  /// A hash of the first initial and the surname.
  let initialAndSurname: UInt64

  var key: String { PersonName.key(spelling) }
  var surname: String { words[words.count - 1] }
  var givenNames: ArraySlice<String> { words.dropLast() }

  /// A name in Latin letters cannot be compared with one in another script. A Cyrillic name counts as Latin,
  /// since its words are transliterated.
  var isInLatinLetters: Bool {
    guard let firstByte = surname.utf8.first else { return true }
    return firstByte < Self.firstByteOfOtherScripts
  }

  var isInCyrillic: Bool { Transliteration.startsInCyrillic(spelling) }

  /// In UTF-8, Greek and all later scripts start with this byte or a higher one.
  private static var firstByteOfOtherScripts: UInt8 { 0xCD }
  /// Longer names are compared by their start.
  private static var mostWords: Int { 12 }
  private static var mostCharacters: Int { 200 }

  /// What a word can be other than a name.
  private enum SpecialWord {
    /// "Dr", before the name.
    case honorific
    /// "PhD" or "editor", after the name.
    case degree
    /// "Anonymous", in place of the name.
    case placeholder
    /// "Jr", after the name.
    case generation(UInt8)
  }

  private static let specialWords: [String: SpecialWord] = {
    var special = NameWords.generations.mapValues(SpecialWord.generation)
    for (word, usual) in ["snr": "sr", "pere": "sr", "jnr": "jr", "fils": "jr"] {
      special[word] = special[usual]
    }
    for word in wordSet("dr sir dame prof professor rev lord lady graf count baron saint st") {
      special[word] = .honorific
    }
    for word in NameWords.degrees.union(wordSet("md sj editor editors eds translator illustrator")) {
      special[word] = .degree
    }
    for word in wordSet("anonymous anon anonym anonyme anonimo unknown unbekannt various varios") {
      special[word] = .placeholder
    }
    return special
  }()

  /// Nil for "Anonymous", "Various" and others that name nobody.
  init?(_ contributor: Contributor) {
    var words: [String] = []
    var generation: UInt8?

    // A special word counts only in its usual place. Anywhere else it is a name, as in "Walter Lord".
    for word in Self.inReadingOrder(contributor.name.withoutGarbling).prefix(Self.mostWords) {
      switch Self.specialWords[word] {
      case .placeholder where words.isEmpty || words == ["author"]:
        // "Unknown", or "Author Unknown".
        return nil
      case .honorific where words.isEmpty:
        break
      case .degree where !words.isEmpty:
        break
      case .generation(let number) where words.count > 1:
        generation = number
      default:
        let isDate = word.startsWithDigit && !words.isEmpty
        if !isDate { words.append(Transliteration.latin(word)) }
      }
    }
    if Self.endsInDottedDegree(words) { words.removeLast(2) }
    guard let first = words.first, let surname = words.last else { return nil }

    self.spelling = contributor.name
    self.words = words
    self.generation = generation
    self.isAuthor = Self.isAuthor(role: contributor.role)
    self.initialAndSurname = FastHash.adding(first.utf8.first ?? 0, to: FastHash.of(surname.utf8))
  }

  /// Whether "Ph.D." or "M.D.", which fold to two words, follows a name of at least two.
  private static func endsInDottedDegree(_ words: [String]) -> Bool {
    guard words.count > 3, words.last == "d" else { return false }

    let lastButOne = words[words.count - 2]
    return lastButOne == "ph" || lastButOne == "m"
  }

  private static func isAuthor(role: String?) -> Bool {
    guard let role else { return true }
    return role.hasPrefix("edit") || role.hasSuffix("author") || role == "writer"
  }

  /// Turns "King, Martin Luther, Jr., 1929-1968" round, and drops a remark in brackets.
  private static func inReadingOrder(_ name: String) -> [String] {
    guard name.has(",") || name.has("(") else { return name.foldedWords }

    let beforeBrackets = name.prefix(mostCharacters).prefix { $0 != "(" }
    let turned = Names.person(catalogued: String(beforeBrackets)).name
    let pieces = turned.pieces(between: ",")

    // What still follows a comma is a generation, which is kept, or a degree.
    var words: [String] = []
    for (index, piece) in pieces.enumerated() {
      let isSuffix = index > 0 && NameWords.isSuffix(piece, after: pieces[..<index].joined(separator: ", "))
      let isDegree = isSuffix && !NameWords.isGeneration(piece)
      if !isDegree { words += piece.foldedWords }
    }
    return words
  }
}
