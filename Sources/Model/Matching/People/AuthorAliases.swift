import Books

/// Finds the spellings that joined records show to be one person.
package enum AuthorAliases {
  /// The spellings that share a `PersonName.key`.
  private struct Name {
    var person: Person
    var uses = 0
    /// The keys of the names that this one stood for in a joined pair.
    var partners: Set<String> = []
    /// Whether it fits two people in the library, as "J. Smith" fits both John and Jane.
    var isVague = false
  }

  private static var mostNamesakes: Int { 32 }

  /// From a `PersonName.key` to the best spelling of that person's name. Only counted profiles vote on it.
  package static func find(
    in joins: [(BookProfile, BookProfile)], among profiles: [BookProfile], counting isCounted: (Int) -> Bool
  ) -> [String: String] {
    var names = linkedNames(in: joins)
    guard !names.isEmpty else { return [:] }
    survey(profiles.indices.filter(isCounted).lazy.flatMap { profiles[$0].people }, for: &names)
    var aliases: [String: String] = [:]
    var seen = Set(names.filter(\.value.isVague).keys)
    for start in names.keys.sorted() where seen.insert(start).inserted {
      var family = [start]
      var next = 0
      while next < family.count {
        family += (names[family[next]]?.partners ?? []).filter { seen.insert($0).inserted }
        next += 1
      }
      guard
        let best = family.compactMap({ names[$0] }).max(by: {
          merit($0.person, uses: $0.uses) < merit($1.person, uses: $1.uses)
        })
      else { continue }
      for key in family where key != best.person.key { aliases[key] = best.person.spelling }
    }
    return aliases
  }

  private static func linkedNames(in joins: [(BookProfile, BookProfile)]) -> [String: Name] {
    var names: [String: Name] = [:]
    for (left, right) in joins {
      // A name that both records have is accounted for, so it is not also a spelling of a relative's.
      let ones = left.people.filter { one in !right.people.contains { $0.spelling == one.spelling } }
      let others = right.people.filter { other in !left.people.contains { $0.spelling == other.spelling } }
      for one in ones {
        for other in others where areOnePerson(one, other) && one.key != other.key {
          names[one.key, default: Name(person: one)].partners.insert(other.key)
          names[other.key, default: Name(person: other)].partners.insert(one.key)
        }
      }
    }
    return names
  }

  private static func areOnePerson(_ one: Person, _ other: Person) -> Bool {
    let likeness = one.likeness(to: other)
    guard likeness == .partial else { return likeness != .different }
    return one.surname == other.surname && min(one.words.count, other.words.count) > 1
  }

  /// Finds each name's uses, its best spelling, and whether it is vague.
  private static func survey(_ people: some Sequence<Person>, for names: inout [String: Name]) {
    let wanted = Set(names.values.map { $0.person.family })
    var namesakes: [UInt64: [Person]] = [:]
    for person in people where wanted.contains(person.family) {
      let known = namesakes[person.family, default: []]
      if known.count < mostNamesakes,
        !known.contains(where: { $0.words == person.words && $0.generation == person.generation })
      {
        namesakes[person.family] = known + [person]
      }
      guard let index = names.index(forKey: person.key) else { continue }
      names.values[index].uses += 1
      let best = names.values[index].person
      if best.spelling != person.spelling, merit(best) < merit(person) { names.values[index].person = person }
    }
    names = names.mapValues { name in
      var name = name
      let fitting = namesakes[name.person.family, default: []].filter {
        $0.likeness(to: name.person) == .same
      }
      name.isVague = fitting.indices.contains { index in
        fitting[..<index].contains { $0.likeness(to: fitting[index]) == .different }
      }
      return name
    }
  }

  /// The best spelling is not garbled, and is in mixed case and reading order, without dates; then the most used; then the fullest.
  private static func merit(_ person: Person, uses: Int = 0) -> (Int, Int, Int, String) {
    let spelling = person.spelling
    let flaws = [
      !spelling.contains(where: \.isLowercase), !spelling.contains(where: \.isUppercase),
      spelling.utf8.contains { ",(0123456789".utf8.contains($0) },
    ]
    return (spelling.withoutGarbling == spelling ? -flaws.count { $0 } : .min, uses, spelling.utf8.count, spelling)
  }
}
