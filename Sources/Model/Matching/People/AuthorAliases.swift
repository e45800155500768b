import Books

/// Finds the spellings that joined records show to be one person.
///
/// If dedupe joins a record by "A. Lee" with one by "Ann Lee", the two names are linked, and the better spelling, "Ann
/// Lee", stands for both. But if the library also has an "Alice Lee", then "A. Lee" is ambiguous, and is left alone.
package enum AuthorAliases {
  /// The spellings that share a `PersonName.key`.
  private struct Name {
    /// The best of those spellings.
    var person: Person
    var uses: Int = 0
    /// The keys of the names that this one stood for in a joined pair.
    var linkedKeys: Set<String> = []
    /// Whether it fits two people in the library, as "J. Smith" fits both John and Jane.
    var isAmbiguous: Bool = false

    var quality: Quality { Quality(of: person, uses: uses) }
  }

  /// Orders spellings from worst to best. The best has the fewest flaws; then the most uses; then it is the fullest.
  private struct Quality: Comparable {
    private let flaws: Int
    private let uses: Int
    private let spelling: String

    init(of person: Person, uses: Int = 0) {
      self.flaws = Self.flaws(in: person.spelling)
      self.uses = uses
      self.spelling = person.spelling
    }

    /// A good spelling is in mixed case and reading order, without dates. A garbled one is worse than any other.
    private static func flaws(in spelling: String) -> Int {
      guard spelling.withoutGarbling == spelling else { return .max }

      var flaws = 0
      if !spelling.contains(where: \.isLowercase) { flaws += 1 }
      if !spelling.contains(where: \.isUppercase) { flaws += 1 }
      if spelling.utf8.contains(where: ",(0123456789".utf8.contains) { flaws += 1 }
      return flaws
    }

    static func < (left: Quality, right: Quality) -> Bool {
      if left.flaws != right.flaws { return left.flaws > right.flaws }
      if left.uses != right.uses { return left.uses < right.uses }

      let leftLength = left.spelling.utf8.count
      let rightLength = right.spelling.utf8.count
      if leftLength != rightLength { return leftLength < rightLength }
      return left.spelling < right.spelling
    }
  }

  /// The most people with one initial and surname who are compared with one another.
  private static var mostNamesakes: Int { 32 }

  /// From a `PersonName.key` to the best spelling of that person's name.
  ///
  /// `joins` are the pairs that dedupe found to be one book. `isCounted` takes an index into `profiles`, and says
  /// whether that record's spellings count in choosing the best.
  package static func find(
    in joins: [(BookProfile, BookProfile)], among profiles: [BookProfile], counting isCounted: (Int) -> Bool
  ) -> [String: String] {
    var names = linkedNames(in: joins)
    guard !names.isEmpty else { return [:] }

    let countedPeople = profiles.indices.filter(isCounted).lazy.flatMap { profiles[$0].people }
    countUses(of: countedPeople, for: &names)

    var aliases: [String: String] = [:]
    // Ambiguous names count as visited, so that they neither get an alias nor link two others.
    var visited = Set(names.filter(\.value.isAmbiguous).keys)
    for start in names.keys.sorted() where !visited.contains(start) {
      let group = keys(linkedTo: start, in: names, visited: &visited)
      let members = group.compactMap { names[$0] }
      guard let best = members.max(by: { $0.quality < $1.quality }) else { continue }

      for key in group where key != best.person.key {
        aliases[key] = best.person.spelling
      }
    }
    return aliases
  }

  /// `start`, and each key not yet visited that a chain of links leads to from there.
  private static func keys(linkedTo start: String, in names: [String: Name], visited: inout Set<String>) -> [String] {
    visited.insert(start)
    var group = [start]
    var next = 0
    while next < group.count {
      let linkedKeys = names[group[next]]?.linkedKeys ?? []
      for key in linkedKeys where !visited.contains(key) {
        visited.insert(key)
        group.append(key)
      }
      next += 1
    }
    return group
  }

  /// The names that stand for another in some joined pair, by their keys.
  private static func linkedNames(in joins: [(BookProfile, BookProfile)]) -> [String: Name] {
    var names: [String: Name] = [:]
    for (left, right) in joins {
      // A name that both records have is accounted for, so it is not also a spelling of a relative's.
      let leftPeople = people(in: left, butNotIn: right)
      let rightPeople = people(in: right, butNotIn: left)

      for one in leftPeople {
        for other in rightPeople where areOnePerson(one, other) && one.key != other.key {
          names[one.key, default: Name(person: one)].linkedKeys.insert(other.key)
          names[other.key, default: Name(person: other)].linkedKeys.insert(one.key)
        }
      }
    }
    return names
  }

  private static func people(in profile: BookProfile, butNotIn other: BookProfile) -> [Person] {
    profile.people.filter { person in
      !other.people.contains { otherPerson in otherPerson.spelling == person.spelling }
    }
  }

  private static func areOnePerson(_ one: Person, _ other: Person) -> Bool {
    switch one.likeness(to: other) {
    case .same, .spelledAlike: true
    case .partial: one.surname == other.surname && !one.givenNames.isEmpty && !other.givenNames.isEmpty
    case .different: false
    }
  }

  /// Counts each name's uses, and on the way finds its best spelling and whether it is ambiguous.
  private static func countUses(of people: some Sequence<Person>, for names: inout [String: Name]) {
    let wanted = Set(names.values.map { $0.person.initialAndSurname })
    var namesakes: [UInt64: [Person]] = [:]

    for person in people where wanted.contains(person.initialAndSurname) {
      add(person, to: &namesakes[person.initialAndSurname, default: []])

      guard let index = names.index(forKey: person.key) else { continue }
      names.values[index].uses += 1
      let best = names.values[index].person
      if best.spelling != person.spelling, Quality(of: best) < Quality(of: person) {
        names.values[index].person = person
      }
    }

    names = names.mapValues { name in
      var name = name
      name.isAmbiguous = fitsTwoPeople(name.person, among: namesakes[name.person.initialAndSurname, default: []])
      return name
    }
  }

  private static func add(_ person: Person, to namesakes: inout [Person]) {
    guard namesakes.count < mostNamesakes else { return }

    let isKnown = namesakes.contains { $0.words == person.words && $0.generation == person.generation }
    if !isKnown { namesakes.append(person) }
  }

  private static func fitsTwoPeople(_ person: Person, among namesakes: [Person]) -> Bool {
    let fitting = namesakes.filter { $0.likeness(to: person) == .same }
    for (index, later) in fitting.enumerated() {
      if fitting[..<index].contains(where: { $0.likeness(to: later) == .different }) { return true }
    }
    return false
  }
}
