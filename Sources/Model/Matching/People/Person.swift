import Books

/// A contributor's name, taken apart for comparison.
struct Person: Sendable {
  /// As the record spells it.
  let spelling: String
  /// Folded, in reading order, without titles, dates and suffixes. Never empty.
  let words: [String]
  /// What tells father from son; 0 where the name does not say.
  let generation: UInt8
  /// False for a translator, an illustrator and the like. An editor stands in for the authors.
  let isAuthor: Bool

  /// A hash of the first initial and the surname.
  let family: UInt64

  var key: String { PersonName.key(spelling) }
  var surname: String { words[words.count - 1] }
  var givenNames: ArraySlice<String> { words.dropLast() }

  /// A name in Latin letters can be neither matched with one in another script nor told from it.
  var isInLatinLetters: Bool { surname.utf8.first ?? 0 < 0xCD }
  var isInCyrillic: Bool { Transliteration.startsInCyrillic(spelling) }

  private enum Part {
    case honorific, degree, placeholder
    case generation(UInt8)
  }

  private static let parts: [String: Part] = {
    var parts = NameWords.generations.mapValues(Part.generation)
    for (word, usual) in ["snr": "sr", "pere": "sr", "jnr": "jr", "fils": "jr"] { parts[word] = parts[usual] }
    for word in wordSet("dr sir dame prof professor rev lord lady graf count baron saint st") {
      parts[word] = .honorific
    }
    for word in NameWords.degrees.union(wordSet("md sj editor editors eds translator illustrator")) {
      parts[word] = .degree
    }
    for word in wordSet("anonymous anon anonym anonyme anonimo unknown unbekannt various varios") {
      parts[word] = .placeholder
    }
    return parts
  }()

  /// Nil for "Anonymous", "Various" and others that name nobody.
  init?(_ contributor: Contributor) {
    var words: [String] = []
    var generation: UInt8 = 0
    for word in Self.inReadingOrder(contributor.name.withoutGarbling).prefix(12) {
      switch Self.parts[word] {
      case .placeholder where words.isEmpty || words == ["author"]: return nil
      case .honorific where words.isEmpty: break
      case .degree where !words.isEmpty: break
      case .generation(let number) where words.count > 1: generation = number
      default: if !word.startsWithDigit || words.isEmpty { words.append(Transliteration.latin(word)) }
      }
    }
    if words.count > 3, ["ph", "m"].contains(words[words.count - 2]), words.last == "d" { words.removeLast(2) }
    guard !words.isEmpty else { return nil }
    self.spelling = contributor.name
    self.words = words
    family = FastHash.adding(words[0].utf8.first ?? 0, to: FastHash.of(words[words.count - 1].utf8))
    self.generation = generation
    self.isAuthor = contributor.role.map { $0.hasPrefix("edit") || $0.hasSuffix("author") || $0 == "writer" } ?? true
  }

  /// Turns "King, Martin Luther, Jr., 1929-1968" round, and drops a remark in brackets.
  private static func inReadingOrder(_ name: String) -> [String] {
    guard name.has(",") || name.has("(") else { return name.foldedWords }
    let pieces = Names.person(catalogued: String(name.prefix(200).prefix { $0 != "(" })).name.pieces(between: ",")
    // What still follows a comma is a generation or a degree.
    return pieces.enumerated().flatMap { index, piece in
      let isDegree = index > 0 && NameWords.isSuffix(piece, after: pieces[..<index].joined(separator: ", "))
      return isDegree && !NameWords.isGeneration(piece) ? [] : piece.foldedWords
    }
  }
}
