import Books

/// A set of authors that also recognises their names in other spellings. It is quick enough to test millions of names.
///
/// With "Bill Quill" in it, it contains "William Quill" and "B. Quill", but not "Walter Quill".
package struct AuthorIndex {
  /// Each person, under each of their `keys`.
  private var people: [UInt64: [Person]] = [:]
  private var hasAnonymous: Bool = false

  package init() {}

  package mutating func insert(_ name: String) {
    guard let person = Person(Contributor(name: name)) else {
      if !name.isEmpty { hasAnonymous = true }
      return
    }

    for key in Self.keys(of: person) {
      let isKnown = people[key, default: []].contains { $0.words == person.words }
      if !isKnown { people[key, default: []].append(person) }
    }
  }

  package func contains(like name: String) -> Bool {
    guard let person = Person(Contributor(name: name)) else { return hasAnonymous }

    for key in Self.keys(of: person) {
      guard let candidates = people[key] else { continue }
      if candidates.contains(where: { $0.likeness(to: person) != .different }) { return true }
    }
    return false
  }

  /// The surname's consonants with the first initial: for "Bill", both B and William's W.
  static func keys(of person: Person) -> [UInt64] {
    let surname = FastHash.of(Transliteration.consonants(of: person.surname))
    let firstName = person.words[0]

    return [firstName, GivenNameMatch.fullForms[firstName]].compactMap { name in
      guard let initial = name?.utf8.first else { return nil }
      return FastHash.adding(initial, to: surname)
    }
  }
}
