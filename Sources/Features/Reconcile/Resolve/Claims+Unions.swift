import Books

/// Fields to which every source adds.
extension Claims {
  var subjects: [String] {
    var subjects = states.first?.record.subjects ?? []
    subjects.appendMissing(states.dropFirst().flatMap(\.record.subjects) + lookups.flatMap(\.found.subjects))
    return subjects
  }

  var identifiers: [Identifier] {
    var identifiers = states.first?.record.identifiers ?? []
    for state in states.dropFirst() { identifiers += state.record.identifiers }
    for lookup in lookups { identifiers += lookup.found.identifiers }
    if isEdited(.identifiers) {
      identifiers.removeAll { $0.scheme == .own }
      if let id = edited.ownID { identifiers.append(Identifier(.own, id)) }
    }
    return identifiers.count < 2 ? identifiers : Set(identifiers).sorted()
  }

  var editions: [Edition] {
    var editions: [Edition] = []
    for state in states {
      // Editions that one record lists apart stay apart.
      let earlier = min(editions.count, Self.comparedEditions)
      if !state.record.edition.isEmpty { Self.add(state.record.edition, to: &editions, comparing: earlier) }
      for edition in state.record.otherEditions where !edition.isEmpty {
        Self.add(edition, to: &editions, comparing: earlier)
      }
    }
    if isEdited(.isbn) { editions = Self.applying(edited.edition.isbn, to: editions) }
    if isEdited(.pages) { Self.set(\.pages, as: edited.edition, in: &editions) }
    if isEdited(.format) { Self.set(\.format, as: edited.edition, in: &editions) }
    return editions
  }

  /// The best source's people, with the roles that any source knows, and authors first.
  mutating func contributors(aliases: [String: String], renames: AuthorRenames?) -> [Contributor] {
    func named(_ people: [Contributor]) -> [Contributor]? {
      let named = people.contains { $0.name.isEmpty } ? people.filter { !$0.name.isEmpty } : people
      return named.isEmpty ? nil : named
    }
    func spelled(_ person: Contributor) -> Contributor {
      Contributor(name: aliases[PersonName.key(person.name)] ?? person.name, role: person.role)
    }
    var people = ranked(.contributors, { named($0.contributors) }, lookup: { named($0.contributors) }) ?? []
    if !isEdited(.contributors) {
      if !aliases.isEmpty { people = people.map(spelled) }
      if states.count > 1 {
        let helpers = states.flatMap(\.record.contributors).filter { $0.role != nil && !$0.name.isEmpty }
        people = Self.adding(helpers.map(spelled), to: people)
      }
    }
    renames?.apply(to: &people, after: edits[.contributors])
    guard people.count > 1 else { return people }
    var seen: Set<String> = []
    people.removeAll { !seen.insert(PersonName.key($0.name) + "/" + ($0.role ?? "")).inserted }
    return people.contains { $0.role != nil }
      ? people.filter { $0.role == nil } + people.filter { $0.role != nil } : people
  }

  /// Keeps the work linear for a book with thousands of editions.
  private static let comparedEditions: Int = 500

  /// Some sources list translators and editors as authors; a role from another source corrects that.
  private static func adding(_ helpers: [Contributor], to people: [Contributor]) -> [Contributor] {
    guard !helpers.isEmpty else { return people }
    var result = people
    var places = Dictionary(people.enumerated().map { (PersonName.key($1.name), $0) }) { first, _ in first }
    var authorCount = people.count { $0.role == nil }
    for helper in helpers {
      let key = PersonName.key(helper.name)
      if let index = places[key] {
        guard result[index].role == nil, authorCount > 1 else { continue }
        result[index].role = helper.role
        authorCount -= 1
      } else {
        places[key] = result.count
        result.append(helper)
      }
    }
    return result
  }

  private static func add(_ new: Edition, to editions: inout [Edition], comparing count: Int) {
    func agree<Value: Equatable>(_ one: Value?, _ other: Value?) -> Bool { one == nil || other == nil || one == other }
    let known = editions.prefix(count)
    let match =
      known.firstIndex { $0.isbn != nil && $0.isbn == new.isbn }
      ?? known.firstIndex {
        agree($0.isbn, new.isbn) && agree($0.publisher, new.publisher) && agree($0.year, new.year)
          && agree($0.pages, new.pages) && agree($0.language, new.language) && agree($0.format, new.format)
      }
    guard let match else { return editions.append(new) }
    let old = editions[match]
    editions[match] = Edition(
      isbn: old.isbn ?? new.isbn, publisher: old.publisher ?? new.publisher, year: old.year ?? new.year,
      pages: old.pages ?? new.pages, language: old.language ?? new.language, format: old.format ?? new.format)
  }

  /// A value goes to the first edition, which is the one that counts. Clearing takes it from all.
  private static func set<Value>(
    _ part: WritableKeyPath<Edition, Value?>, as edited: Edition, in editions: inout [Edition]
  ) {
    if editions.isEmpty { editions = [Edition()] }
    for index in editions.indices where index == 0 || edited[keyPath: part] == nil {
      editions[index][keyPath: part] = edited[keyPath: part]
    }
    editions.removeAll(where: \.isEmpty)
  }

  /// The reader's ISBN corrects a sole edition, and otherwise leads the others.
  private static func applying(_ isbn: ISBN?, to editions: [Edition]) -> [Edition] {
    var editions = editions
    if isbn == nil || editions.count == 1 {
      for index in editions.indices { editions[index].isbn = isbn }
      return editions.filter { !$0.isEmpty }
    }
    let chosen = editions.firstIndex { $0.isbn == isbn }.map { editions.remove(at: $0) }
    return [chosen ?? Edition(isbn: isbn)] + editions
  }
}
