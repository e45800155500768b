import Books

/// A set of authors that also recognises their names in other spellings. It is quick enough to test millions of names.
package struct AuthorIndex {
  private var people: [UInt64: [Person]] = [:]
  private var hasAnonymous: Bool = false

  package init() {}

  package mutating func insert(_ name: String) {
    guard let person = Person(Contributor(name: name)) else { return hasAnonymous = hasAnonymous || !name.isEmpty }
    for key in Self.keys(of: person) where people[key]?.contains(where: { $0.words == person.words }) != true {
      people[key, default: []].append(person)
    }
  }

  package func contains(like name: String) -> Bool {
    guard let person = Person(Contributor(name: name)) else { return hasAnonymous }
    return Self.keys(of: person).contains { people[$0]?.contains { $0.likeness(to: person) != .different } ?? false }
  }

  /// The surname's consonants with the first initial: for "Bill", both B and William's W.
  private static func keys(of person: Person) -> [UInt64] {
    let surname = FastHash.of(Transliteration.skeleton(person.surname))
    return [person.words[0], Person.fullNames[person.words[0]]].compactMap { name in
      name?.utf8.first.map { FastHash.adding($0, to: surname) }
    }
  }
}
