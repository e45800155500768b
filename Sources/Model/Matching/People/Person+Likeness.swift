/// The rules on whether two names are one person's.
extension Person {
  /// How alike two names are, from least to most.
  enum Likeness: Comparable {
    case different
    /// The names are a letter or two apart, as transliterations are.
    case spelledAlike
    /// One leaves out a first name, or all but the surname.
    case partial
    /// The same but for initials, short forms, middle names and word order.
    case same
  }

  func likeness(to other: Person) -> Likeness {
    let areFatherAndSon = generation != nil && other.generation != nil && generation != other.generation
    if areFatherAndSon { return .different }
    if words == other.words { return .same }

    if surname == other.surname {
      let likeness = GivenNameMatch.likeness(givenNames, other.givenNames)
      if likeness != .different { return likeness }
    }

    if isRespacing(of: other) || isReordering(of: other) { return .same }
    if extends(other) || other.extends(self) { return .partial }
    if isSpelledLike(other) { return .spelledAlike }
    return .different
  }

  /// "Daphne du Maurier" and "Daphne DuMaurier".
  private func isRespacing(of other: Person) -> Bool { words.joinedHash == other.words.joinedHash }

  /// "Murakami Haruki" and "Haruki Murakami".
  private func isReordering(of other: Person) -> Bool {
    guard words.count == other.words.count, words.contains(other.surname), surname != other.surname else {
      return false
    }
    return words.sorted() == other.words.sorted()
  }

  /// Whether this name is the other with more words at its end, as a married name may be. That is only `partial`,
  /// since "Mary Wollstonecraft Shelley" is not "Mary Wollstonecraft".
  private func extends(_ other: Person) -> Bool {
    let isFullName = other.words.count > 1 && other.surname.utf8.count > 2
    return isFullName && words.count > other.words.count && words.starts(with: other.words)
  }

  // MARK: Variant spellings

  /// Shorter names than these are different names when they differ at all.
  private static var shortestVariantSurname: Int { 6 }
  private static var shortestVariantGivenName: Int { 5 }
  /// From this length, variants may differ by two letters rather than one.
  private static var shortestNameWithTwoEdits: Int { 9 }
  /// Names with fewer consonants than these share them by chance.
  private static var leastSharedConsonants: Int { 5 }

  /// Whether the surnames are the same, or variants such as "Dostoevsky" and "Dostoyevsky".
  func hasSurname(like other: Person) -> Bool {
    surname == other.surname || Self.areVariants(surname, other.surname, shortest: Self.shortestVariantSurname)
  }

  private func isSpelledLike(_ other: Person) -> Bool {
    guard hasSurname(like: other) else { return false }
    guard let first = givenNames.first, let otherFirst = other.givenNames.first else {
      return words.count == other.words.count
    }
    guard Self.areFirstNamesAlike(first, otherFirst) else { return false }

    let middleNames = zip(givenNames, other.givenNames).dropFirst()
    return middleNames.allSatisfy { name, otherName in
      GivenNameMatch.agree(name, otherName)
        || Self.areVariants(name, otherName, shortest: Self.shortestVariantGivenName)
    }
  }

  /// "Cristina" is "Christina", but "Daniela" is not "Daniel", so variants must end alike.
  private static func areFirstNamesAlike(_ name: String, _ other: String) -> Bool {
    if GivenNameMatch.agree(name, other) { return true }
    return name.last == other.last && areVariants(name, other, shortest: shortestVariantGivenName)
  }

  /// Whether two words are a letter or two apart, or have the same consonants.
  private static func areVariants(_ word: String, _ other: String, shortest: Int) -> Bool {
    let length = min(word.utf8.count, other.utf8.count)
    guard length >= shortest, word.isASCII, other.isASCII else { return false }

    let mostEdits = length >= shortestNameWithTwoEdits ? 2 : 1
    if word.isWithin(mostEdits, editsOf: other) { return true }

    let consonants = Transliteration.consonants(of: word)
    return consonants.count >= leastSharedConsonants && consonants == Transliteration.consonants(of: other)
  }

  // MARK: Misspellings

  /// Looser than `spelledAlike`: one slip anywhere in the name, or all its accented letters lost.
  func isMisspelling(of other: Person) -> Bool {
    guard generation == other.generation, words.count > 1, other.words.count > 1 else { return false }

    if differsByLostLetters(from: other) { return true }
    if surname == other.surname { return hasSlipInFirstName(of: other) }
    return hasSlipInSurname(of: other)
  }

  /// "Émile Zola" and "mile Zola".
  private func differsByLostLetters(from other: Person) -> Bool {
    spelling.isASCII != other.spelling.isASCII && sortedASCIIWords == other.sortedASCIIWords
  }

  private var sortedASCIIWords: [String] { String(spelling.filter(\.isASCII)).foldedWords.sorted() }

  /// "Jean Marlow" and "Jan Marlow". The slip must be inside the name, since "Daniela" is not "Daniel".
  private func hasSlipInFirstName(of other: Person) -> Bool {
    let name = words[0]
    let otherName = other.words[0]
    guard name != otherName, name.count > 2 else { return false }

    let haveSameEnds = name.first == otherName.first && name.last == otherName.last
    return haveSameEnds && name.isWithin(1, editsOf: otherName)
  }

  /// "Ann Holt" and "A. Hollt". With the very same first name, a long surname may have two slips.
  private func hasSlipInSurname(of other: Person) -> Bool {
    guard GivenNameMatch.agree(words[0], other.words[0]), surname.first == other.surname.first else { return false }
    guard min(surname.count, other.surname.count) > 3 else { return false }

    let allowsTwoSlips = words[0] == other.words[0] && surname.count > 5
    let mostEdits = allowsTwoSlips ? 2 : 1
    return surname.isWithin(mostEdits, editsOf: other.surname)
  }
}
