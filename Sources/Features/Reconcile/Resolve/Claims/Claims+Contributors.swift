import Books
import Matching

/// The people who worked on a book.
///
/// The best source names them, and any source can add a role. If the best source lists Homer and Emily Wilson as
/// authors, and another knows Wilson as the translator, the book has one author and one translator.
extension Claims {
  /// Authors first. `aliases` run from a `PersonName.key` to the spelling that dedupe has chosen.
  mutating func contributors(aliases: [String: String], renames: AuthorRenames?) -> [Contributor] {
    let best = ranked(
      .contributors,
      inRecord: { Self.withNames($0.contributors) },
      inLookup: { Self.withNames($0.contributors) })
    var people = best ?? []

    if !isEdited(.contributors) {
      if !aliases.isEmpty {
        people = people.map { $0.respelled(using: aliases) }
      }
      if states.count > 1 {
        let everyone = states.flatMap(\.record.contributors)
        let withRoles = everyone.filter { $0.role != nil && !$0.name.isEmpty }
        people = Self.addingRoles(of: withRoles.map { $0.respelled(using: aliases) }, to: people)
      }
    }
    renames?.apply(to: &people, after: edits[.contributors])

    guard people.count > 1 else { return people }
    Self.removeDuplicates(from: &people)
    if !isEdited(.contributors) {
      people = Self.withoutOtherSpellings(people)
    }
    return Self.authorsFirst(people)
  }

  /// Leaves out those of whom only an Open Library key is known. Nil if nobody is left.
  private static func withNames(_ people: [Contributor]) -> [Contributor]? {
    var named = people
    if people.contains(where: { $0.name.isEmpty }) {
      named = people.filter { !$0.name.isEmpty }
    }
    return named.isEmpty ? nil : named
  }

  /// Some sources list translators and editors as authors, and a role from another source corrects that.
  ///
  /// The last author stays an author. Anyone in `withRoles` who is not among `people` is appended.
  private static func addingRoles(of withRoles: [Contributor], to people: [Contributor]) -> [Contributor] {
    guard !withRoles.isEmpty else { return people }

    var indexByKey: [String: Int] = [:]
    for (index, person) in people.enumerated() {
      let key = PersonName.key(person.name)
      if indexByKey[key] == nil {
        indexByKey[key] = index
      }
    }

    var result = people
    var authorCount = people.count { $0.role == nil }
    for person in withRoles {
      let key = PersonName.key(person.name)
      if let index = indexByKey[key] {
        guard result[index].role == nil, authorCount > 1 else { continue }
        result[index].role = person.role
        authorCount -= 1
      } else {
        indexByKey[key] = result.count
        result.append(person)
      }
    }
    return result
  }

  /// Keeps each person once in each role.
  private static func removeDuplicates(from people: inout [Contributor]) {
    var seen: Set<String> = []
    people.removeAll { person in
      let role = person.role ?? ""
      let isNew = seen.insert(PersonName.key(person.name) + "/" + role).inserted
      return !isNew
    }
  }

  /// Keeps the first spelling of each person in each role.
  private static func withoutOtherSpellings(_ people: [Contributor]) -> [Contributor] {
    // The many authors of an anthology may well have names that are alike.
    let mostPeople = 8
    guard people.count <= mostPeople else { return people }

    func areOne(_ person: Contributor, _ other: Contributor) -> Bool {
      person.role == other.role && AuthorSpellings.areOnePerson(person.name, other.name)
    }
    // "J. Quill" may be John or Jane, so beside both it is neither.
    func isAmbiguous(_ person: Contributor) -> Bool {
      let alike = people.filter { $0 != person && areOne($0, person) }
      return alike.dropFirst().contains { !areOne($0, alike[0]) }
    }

    var kept: [Contributor] = []
    for person in people {
      let isCredited = kept.contains { areOne($0, person) && !isAmbiguous($0) }
      if !isCredited {
        kept.append(person)
      }
    }
    return kept
  }

  private static func authorsFirst(_ people: [Contributor]) -> [Contributor] {
    guard people.contains(where: { $0.role != nil }) else { return people }
    let authors = people.filter { $0.role == nil }
    let others = people.filter { $0.role != nil }
    return authors + others
  }
}
