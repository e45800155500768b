extension Person {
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
    guard generation == other.generation || generation == 0 || other.generation == 0 else { return .different }
    if words == other.words { return .same }
    if surname == other.surname {
      let likeness = Self.likeness(ofGiven: givenNames, other.givenNames)
      if likeness != .different { return likeness }
    }
    if words.runTogether == other.words.runTogether || isReordering(of: other) { return .same }
    if extends(other) || other.extends(self) { return .partial }
    return isSpelledLike(other) ? .spelledAlike : .different
  }

  /// "Murakami Haruki" and "Haruki Murakami".
  private func isReordering(of other: Person) -> Bool {
    words.count == other.words.count && words.contains(other.surname) && surname != other.surname
      && words.sorted() == other.words.sorted()
  }

  /// "Mary Wollstonecraft Shelley" is not "Mary Wollstonecraft", but with one title between them they likely are.
  private func extends(_ other: Person) -> Bool {
    words.count > other.words.count && other.words.count > 1 && other.surname.utf8.count > 2
      && words.starts(with: other.words)
  }

  /// Looser than `spelledAlike`: one slip anywhere in the name, or all its accented letters lost.
  func isMisspelling(of other: Person) -> Bool {
    guard generation == other.generation, words.count > 1, other.words.count > 1 else { return false }
    func withoutAccented(_ name: String) -> [String] { String(name.filter(\.isASCII)).foldedWords.sorted() }
    if spelling.isASCII != other.spelling.isASCII, withoutAccented(spelling) == withoutAccented(other.spelling) {
      return true
    }
    let (first, otherFirst) = (words[0], other.words[0])
    // "Daniela" is not "Daniel".
    if surname == other.surname {
      return first != otherFirst && first.count > 2 && first.last == otherFirst.last && first.first == otherFirst.first
        && first.isWithin(1, editsOf: otherFirst)
    }
    return Self.agree(first, otherFirst) && surname.first == other.surname.first
      && min(surname.count, other.surname.count) > 3
      && surname.isWithin(first == otherFirst && surname.count > 5 ? 2 : 1, editsOf: other.surname)
  }

  func hasSurname(like other: Person) -> Bool {
    surname == other.surname || Self.areVariants(surname, other.surname, shortest: 6)
  }

  private func isSpelledLike(_ other: Person) -> Bool {
    guard hasSurname(like: other) else { return false }
    guard let first = givenNames.first, let otherFirst = other.givenNames.first else {
      return words.count == other.words.count
    }
    // "Cristina" is "Christina", but "Daniela" is not "Daniel".
    let firstNamesFit =
      Self.agree(first, otherFirst)
      || (first.last == otherFirst.last && Self.areVariants(first, otherFirst, shortest: 5))
    return firstNamesFit
      && zip(givenNames, other.givenNames).dropFirst().allSatisfy {
        Self.agree($0, $1) || Self.areVariants($0, $1, shortest: 5)
      }
  }

  private static func areVariants(_ word: String, _ other: String, shortest: Int) -> Bool {
    let length = min(word.utf8.count, other.utf8.count)
    guard length >= shortest, word.isASCII, other.isASCII else { return false }
    if word.isWithin(length >= 9 ? 2 : 1, editsOf: other) { return true }
    let skeleton = Transliteration.skeleton(word)
    return skeleton.count >= 5 && skeleton == Transliteration.skeleton(other)
  }

  private static func likeness(ofGiven left: ArraySlice<String>, _ right: ArraySlice<String>) -> Likeness {
    guard !left.isEmpty, !right.isEmpty else { return .partial }
    if zip(left, right).allSatisfy(agree) || areInitials(left, of: right) || areInitials(right, of: left) {
      return .same
    }
    var longer = (left.count > right.count ? left : right).makeIterator()
    let isWithin = (left.count > right.count ? right : left).allSatisfy { name in
      while let next = longer.next() {
        if agree(name, next) { return true }
      }
      return false
    }
    return isWithin ? .partial : .different
  }

  /// "JRR" for "John Ronald Reuel".
  private static func areInitials(_ initials: ArraySlice<String>, of names: ArraySlice<String>) -> Bool {
    initials.count == 1 && names.count > 1 && initials.joined().elementsEqual(names.compactMap(\.first))
  }

  private static func agree(_ left: String, _ right: String) -> Bool {
    let (short, long) = left.utf8.count <= right.utf8.count ? (left, right) : (right, left)
    if short == long || (short.count == 1 && short.isASCII && long.hasPrefix(short)) { return true }
    // A name that is only a letter or two longer is another name: Paul and Paula, Daniel and Danielle.
    if short.count >= 3, long.count > short.count + 2, long.hasPrefix(short) { return true }
    return fullNames[short, default: short] == fullNames[long, default: long]
  }

  /// Short forms and other spellings of first names.
  static let fullNames: [String: String] = [
    "andy": "andrew", "bill": "william", "bob": "robert", "charlie": "charles", "chuck": "charles", "dave": "david",
    "dick": "richard", "ed": "edward", "jim": "james", "jimmy": "james", "joe": "joseph", "kate": "katherine",
    "larry": "lawrence", "liz": "elizabeth", "mike": "michael", "nick": "nicholas", "pete": "peter", "steve": "stephen",
    "steven": "stephen", "sue": "susan", "ted": "edward", "tom": "thomas", "tony": "anthony", "josh": "joshua",
    "phil": "philip", "phillip": "philip", "lev": "leo", "fedor": "fyodor", "feodor": "fyodor",
  ]
}
