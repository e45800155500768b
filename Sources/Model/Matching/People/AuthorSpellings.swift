import Books

/// Finds the names in a catalog that seem to be one person's, such as "Fyodor Dostoevsky" and "Fyodor Dostoyevsky".
///
/// Unlike `AuthorAliases` it has no shared book as proof, so what it finds is only for the reader to judge.
package enum AuthorSpellings {
  /// The most names with one key that are compared with one another.
  private static var mostCompared: Int { 32 }

  /// Each pair holds two indexes into `names`, the lower first.
  package static func alikePairs(among names: [String]) -> [(Int, Int)] {
    let people = names.map { Person(Contributor(name: $0)) }

    var indexesByKey: [UInt64: [Int]] = [:]
    for (index, person) in people.enumerated() {
      guard let person, person.words.count > 1 else { continue }
      for key in keys(of: person) where indexesByKey[key, default: []].count < mostCompared {
        indexesByKey[key, default: []].append(index)
      }
    }

    var pairs: Set<[Int]> = []
    for indexes in indexesByKey.values where indexes.count > 1 {
      for (place, later) in indexes.enumerated() {
        for earlier in indexes[..<place] where areAlike(people[earlier], people[later]) {
          pairs.insert([earlier, later])
        }
      }
    }
    return pairs.map { ($0[0], $0[1]) }.sorted(by: <)
  }

  /// Whether two names on one book are one person's, as "Shannon Chakraborty" and "S.A. Chakraborty" are.
  package static func areOnePerson(_ name: String, _ other: String) -> Bool {
    // Reading a name takes long, and most co-authors share no word.
    guard !name.isASCII || !other.isASCII || shareWord(name, other) else { return false }
    return areAlike(Person(Contributor(name: name)), Person(Contributor(name: other)))
  }

  private static func shareWord(_ name: String, _ other: String) -> Bool {
    let otherWords = other.utf8.split(separator: .space)
    return name.utf8.split(separator: .space).contains { word in
      otherWords.contains { $0.elementsEqual(word) }
    }
  }

  /// Names that are alike share at least one of these. The last two find other spacing and another order of words.
  private static func keys(of person: Person) -> Set<UInt64> {
    Set(AuthorIndex.keys(of: person) + [person.words.joinedHash, person.words.sorted().joinedHash])
  }

  private static func areAlike(_ one: Person?, _ other: Person?) -> Bool {
    // With no book in common, "Alexandre Dumas fils" is more likely the son of "Alexandre Dumas".
    guard let one, let other, one.generation == other.generation else { return false }
    if goesByMiddleName(one, lackingIn: other) || goesByMiddleName(other, lackingIn: one) { return false }

    let likeness = one.likeness(to: other)
    return likeness == .same || likeness == .spelledAlike
  }

  /// "G. Willow Wilson" is known as Willow, and so is not "Graeme Wilson".
  private static func goesByMiddleName(_ person: Person, lackingIn other: Person) -> Bool {
    guard person.words[0].count == 1, let usedName = person.givenNames.first(where: { $0.count > 1 }) else {
      return false
    }
    return !other.words.contains(usedName) && person.words.joinedHash != other.words.joinedHash
  }
}
