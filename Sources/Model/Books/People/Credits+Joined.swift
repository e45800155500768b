/// Reads names that are joined by "and", or by its equivalent in another language.
///
/// The words are split at each conjunction that separates people, a surname that two people share is given to both, and
/// each part is then read for its commas. So "Jacob and Wilhelm Grimm" gives Jacob Grimm and Wilhelm Grimm, while
/// "José Ortega y Gasset" stays one person.
extension Credits {
  /// The words between two conjunctions.
  private struct Part {
    var words: [String] = []
    /// The word that joins it to the part before, as written. Empty for the first part.
    var conjunction: String = ""

    var text: String { words.joined(separator: " ") }
    var conjunctionKind: Conjunction? { Credits.conjunctions[conjunction.lowercased()] }

    /// A comma at its end does not count.
    var hasComma: Bool { words.dropLast().contains { $0.hasSuffix(",") } }
  }

  /// The kinds of word that join names.
  private enum Conjunction {
    /// Such as "and", which is never part of a person's name.
    case plain
    /// Such as "with". It adds a helper, who shares no surname.
    case helper
    /// The Spanish "y".
    case alsoInSurnames
    /// Such as "e", which is also a name, an initial or a particle. So a given name has to follow it.
    case alsoInNames
  }

  mutating func names(in words: [String]) -> [Contributor] {
    let text = words.joined(separator: " ")
    if Self.isOrganization(text) {
      // An "and" may belong to an organization's name, but an East Asian comma still separates names.
      guard words.contains(RoleWords.eastAsianComma) else { return [Self.organization(named: text)] }
      return words.split(separator: RoleWords.eastAsianComma).flatMap { names(in: Array($0)) }
    }

    var parts = Self.parts(of: words)
    shareSurnames(among: &parts)
    hasDoubtfulComma = false
    let people = parts.flatMap { names(betweenCommas: $0.text) }

    // "Abara, Okoye, and Wood" is right as it was typed, and would not be in part.
    guard hasDoubtfulComma, !words.contains(RoleWords.eastAsianComma) else { return people }
    return [Contributor(name: text)]
  }

  // MARK: Splitting at conjunctions

  /// Splits at every conjunction, and then joins the pieces again where it did not separate two people.
  private static func parts(of words: [String]) -> [Part] {
    var pieces = [Part()]
    for word in words {
      if isConjunction(word) {
        pieces.append(Part(conjunction: word))
      } else {
        pieces[pieces.count - 1].words.append(word)
      }
    }

    var parts: [Part] = []
    for piece in pieces {
      if let last = parts.last, !areSeparatePeople(last, piece) {
        parts[parts.count - 1].words += [piece.conjunction] + piece.words
      } else {
        parts.append(piece)
      }
    }
    return parts
  }

  /// Case is ignored, except that a single capital, such as "E", is an initial.
  private static func isConjunction(_ word: String) -> Bool {
    let key = word.utf8.count > 1 ? word.lowercased() : word
    return conjunctions[key] != nil
  }

  private static func areSeparatePeople(_ left: Part, _ right: Part) -> Bool {
    guard !left.words.isEmpty, let nextWord = right.words.first else { return false }

    switch right.conjunctionKind {
    case .plain:
      return !isOneTitle(left, right)
    case .helper:
      return true
    case .alsoInSurnames:
      // Each of these is one person: "José Ortega y Gasset", "Ruiz de Alarcón y de la Cerda" and
      // "Ramón y Cajal, Santiago".
      let endsSurnameBeforeComma = right.hasComma && !left.hasComma
      return areWholeNames(left, right) && !NameWords.isParticle(nextWord) && !endsSurnameBeforeComma
    case .alsoInNames, nil:
      return areWholeNames(left, right) && GivenNames.areAll(nextWord)
    }
  }

  /// "Better Homes and Gardens" ends in one plural word, and has no given name on either side.
  private static func isOneTitle(_ left: Part, _ right: Part) -> Bool {
    guard right.conjunction == "and", right.words.count == 1 else { return false }
    guard left.words.count > 1, !left.hasComma else { return false }

    let lastWord = right.words[0]
    return !GivenNames.areAll(lastWord) && !GivenNames.areAll(left.words[0]) && lastWord.hasSuffix("s")
  }

  /// The left one may also be a given name that shares the surname of the right one.
  private static func areWholeNames(_ left: Part, _ right: Part) -> Bool {
    guard right.words.count > 1 else { return false }
    return left.words.count > 1 || GivenNames.areAll(left.text)
  }

  // MARK: Shared surnames

  /// Gives both people the surname in "Jacob and Wilhelm Grimm", or in "Grimm, Jacob and Wilhelm".
  private mutating func shareSurnames(among parts: inout [Part]) {
    for index in parts.indices.dropFirst().reversed() {
      let left = parts[index - 1]
      let right = parts[index]
      guard right.conjunctionKind != .helper, !right.hasComma else { continue }

      let leftPieces = left.text.pieces(between: ",")
      if Self.takesSurname(right, from: leftPieces) {
        parts[index].words.insert(leftPieces[0] + ",", at: 0)
      } else if lendsSurname(right, to: leftPieces) {
        let surnameWords = Self.surnameWords(of: right)
        let wholeNames = leftPieces.map { Part(words: [$0] + surnameWords) }
        parts.replaceSubrange((index - 1)..<index, with: wholeNames)
        parts[index - 1].conjunction = left.conjunction
      }
    }
  }

  /// Whether `right` is only given names, and follows a name that has its surname first: "Grimm, Jacob and Wilhelm".
  private static func takesSurname(_ right: Part, from leftPieces: [String]) -> Bool {
    guard leftPieces.count == 2 else { return false }
    let surname = leftPieces[0]
    let givenName = leftPieces[1]

    // Several words take no surname if they may have their own, or if the first piece may be a given name.
    if right.words.count != 1 {
      guard GivenNames.areAllWithoutSurname(right.text), !GivenNames.areAll(surname) else { return false }
    }
    if GivenNames.areAll(right.text) { return true }
    return !surname.has(" ") && GivenNames.areAll(givenName)
  }

  /// Whether `right` is a whole name that follows only given names: "Anne, Emily and Charlotte Brontë".
  ///
  /// One word before "and" may also be all of someone's name. That is known if the column names them alone. An unknown
  /// word makes the cell doubtful.
  private mutating func lendsSurname(_ right: Part, to leftPieces: [String]) -> Bool {
    guard right.words.count > 1, right.conjunction != RoleWords.eastAsianComma else { return false }
    guard let first = leftPieces.first, !nameStyle.singleNames.contains(first.folded) else { return false }

    if leftPieces.allSatisfy(Self.lacksSurname) { return true }
    if leftPieces.count == 1, !first.has(" ") { isDoubtful = true }
    return false
  }

  /// True for "Henry" and "Mary Ann", but not for "Henry James".
  private static func lacksSurname(_ name: String) -> Bool {
    if name.has(" ") { return GivenNames.areAllWithoutSurname(name) }
    return GivenNames.areAll(name)
  }

  /// The surname with its lower-case particles: "von" and "Humboldt" for "Wilhelm von Humboldt".
  private static func surnameWords(of part: Part) -> [String] {
    let surname = PersonName.surnameFirst(part.text).pieces(between: ",")[0]
    let particles = part.words.dropFirst().filter { word in
      word.first?.isLowercase == true && NameWords.isParticle(word)
    }
    return particles + [surname]
  }

  // MARK: Word lists

  private static func isOrganization(_ text: String) -> Bool {
    if Names.isOrganization(text) { return true }
    let words = text.folded.pieces(between: " ")
    if words.contains(where: organizationWords.contains) { return true }

    // "Friends of trees, parks and rivers" ends in a common noun, as no name does.
    let endsInLowercase = text.pieces(between: " ").last?.first?.isLowercase == true
    return text.first?.isUppercase == true && endsInLowercase && words.contains { $0 == "of" || $0 == "for" }
  }

  /// Its commas stay where they are, unless the word that seemed to show it is a surname, as in "Board, Ann".
  private static func organization(named text: String) -> Contributor {
    let pieces = text.pieces(between: ",")
    let isPerson = pieces.count == 2 && GivenNames.areAll(pieces[1])
    return pieces.count < 2 || isPerson ? Names.person(catalogued: text) : Contributor(name: text)
  }

  private static let conjunctions: [String: Conjunction] = wordTable([
    (.plain, "and, &, +, und, u., et, och, og, и, 、"),
    (.helper, "with, feat., w/"),
    (.alsoInSurnames, "y"),
    (.alsoInNames, "e, en, i, mit, avec, con"),
  ])

  /// These add to the words of `Names.isOrganization`, which cannot change.
  private static let organizationWords: Set<String> = wordSet(
    """
    organization organisation academy agency bureau commission ministry college school board services team
    books editions verlag gesellschaft institut ministere ministerio universidad universite universitat
    """)
}
