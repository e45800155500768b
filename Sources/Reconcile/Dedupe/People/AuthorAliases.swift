import Books

/// Finds the spellings that joined records show to be one person.
enum AuthorAliases {
  private struct Name {
    let person: Person
    var uses = 0
    /// The other names that this one stood beside in a joined pair.
    var partners: Set<String> = []
    /// Other names in the library that it could also be short for.
    var rivals: [Person] = []
  }

  private static var mostRivals: Int { 32 }

  static func find(in joins: [(Candidate, Candidate)], among candidates: [Candidate]) -> [String: String] {
    var names = linkedNames(in: joins)
    guard !names.isEmpty else { return [:] }
    survey(candidates, for: &names)
    let vague = Set(names.filter { isVague($0.value) }.keys)
    var aliases: [String: String] = [:]
    var seen = vague
    for start in names.keys.sorted() where seen.insert(start).inserted {
      var family = [start]
      var next = 0
      while next < family.count {
        family += (names[family[next]]?.partners ?? []).sorted().filter { seen.insert($0).inserted }
        next += 1
      }
      guard let best = family.compactMap({ names[$0] }).max(by: isWorse)?.person.spelling else { continue }
      for spelling in family where spelling != best { aliases[spelling] = best }
    }
    return aliases
  }

  private static func linkedNames(in joins: [(Candidate, Candidate)]) -> [String: Name] {
    var names: [String: Name] = [:]
    for (left, right) in joins {
      // A name that both records have is accounted for, so it is not also a spelling of a relative's.
      let ones = left.people.filter { one in !right.people.contains { $0.spelling == one.spelling } }
      let others = right.people.filter { other in !left.people.contains { $0.spelling == other.spelling } }
      for one in ones {
        for other in others where areOnePerson(one, other) {
          names[one.spelling, default: Name(person: one)].partners.insert(other.spelling)
          names[other.spelling, default: Name(person: other)].partners.insert(one.spelling)
        }
      }
    }
    return names
  }

  private static func areOnePerson(_ one: Person, _ other: Person) -> Bool {
    let likeness = one.likeness(to: other)
    return likeness == .partial
      ? one.surname == other.surname && min(one.words.count, other.words.count) > 1 : likeness != .different
  }

  /// Counts each name's uses, and gathers the names that it fits.
  private static func survey(_ candidates: [Candidate], for names: inout [String: Name]) {
    let surnames = Set(names.values.map(\.person.surname))
    var namesakes: [UInt64: [Person]] = [:]
    var known: Set<String> = []
    for person in candidates.lazy.flatMap(\.people) where surnames.contains(person.surname) {
      names[person.spelling]?.uses += 1
      if known.insert(person.spelling).inserted { namesakes[initialKey(person), default: []].append(person) }
    }
    for (spelling, name) in names {
      names[spelling]?.rivals = namesakes[initialKey(name.person), default: []].prefix(mostRivals).filter {
        $0.likeness(to: name.person) == .same
      }
    }
  }

  private static func initialKey(_ person: Person) -> UInt64 {
    FastHash.adding(person.words[0].utf8.first ?? 0, to: FastHash.of(person.surname.utf8))
  }

  /// "J. Smith" is vague in a library that has both a John and a Jane.
  private static func isVague(_ name: Name) -> Bool {
    name.rivals.indices.contains { index in
      name.rivals[..<index].contains { $0.likeness(to: name.rivals[index]) == .different }
    }
  }

  /// The best spelling is in mixed case and reading order; then the most used; then the fullest.
  private static func isWorse(_ one: Name, than other: Name) -> Bool {
    func merit(_ name: Name) -> (Int, Int, Int, String) {
      let spelling = name.person.spelling
      let flaws = [
        !spelling.contains(where: \.isLowercase), !spelling.contains(where: \.isUppercase),
        spelling.contains { $0 == "," || $0 == "(" || $0.isNumber },
      ]
      return (-flaws.count { $0 }, name.uses, spelling.utf8.count, spelling)
    }
    return merit(one) < merit(other)
  }
}
