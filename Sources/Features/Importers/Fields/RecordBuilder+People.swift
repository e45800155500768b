import Books

/// The cells that name people.
extension RecordBuilder {
  mutating func addPeople(_ cell: Cell) {
    if cell.column.holdsFreeNames, isHomemade, names != nil, cell.text.has("\n") { return addLines(of: cell) }
    let text = line(cell.text)
    guard !text.isEmpty else { return }
    switch cell.column {
    case .author: add(person: Contributor(name: text))
    case .listedContributors where isHomemade: people(in: cell, text: text).forEach { add(person: $0) }
    case .listedAuthors, .listedContributors: people(listed: text).forEach { add(person: $0) }
    case .cataloguedAuthor, .cataloguedContributors:
      text.pieces(between: "|").forEach { add(person: Names.person(catalogued: $0)) }
    case .role, .roles:
      let places = record.contributors.indices.dropFirst(cell.column == .role ? 0 : 1)
      for (index, role) in zip(places, text.pieces(between: "|", keepingEmpty: true)) {
        record.contributors[index].role = Names.role(role)
      }
    case .spareAuthors, .givenName, .familyName: addSpareName(text, from: cell)
    case .contributors: addContributors(text)
    default:
      for var person in people(in: cell, text: text) {
        person.role = Self.roles[cell.column] ?? person.role
        add(person: person)
      }
    }
  }

  /// Each line of a cell names people, unless it spells those of the first line in another script, or is the rest of a
  /// name that was wrapped.
  private mutating func addLines(of cell: Cell) {
    let lines = cell.text.pieces(between: "\n")
    func isLatin(_ line: String) -> Bool { line.folded.utf8.allSatisfy { $0 < 0xCE } }
    let isRespelled = lines.count == 2 && isLatin(lines[0]) != isLatin(lines[1])
    if isRespelled { keep(cell) }
    let isWrapped =
      lines.contains { isLatin($0) && !$0.has(" ") || $0.count(where: "(（".contains) != $0.count(where: ")）".contains) }
      || lines.dropLast().contains { $0.hasSuffix(",") || $0.hasSuffix("&") || $0.hasSuffix(" and") }
    addPeople(
      cell.moved(to: cell.column, text: isRespelled ? lines[0] : lines.joined(separator: isWrapped ? " " : "; ")))
  }

  mutating func add(person: Contributor) {
    guard isVerbatim || (person.name != "Unknown" && !person.name.isEmpty) else { return }
    record.contributors.append(person)
  }

  private static let roles: [Column: String] = [
    .translators: "translator", .illustrators: "illustrator", .editors: "editor", .narrators: "narrator",
    .photographers: "photographer",
  ]

  private func people(listed text: String) -> [Contributor] {
    names == nil ? Names.people(listed: text) : Credits(listed: text).people
  }

  private mutating func people(in cell: Cell, text: String) -> [Contributor] {
    if isVerbatim { return items(in: cell, between: ";").map { Contributor(name: $0) } }
    if let items = cell.isOneItem ? [text] : text.bracketedItems { return items.map(person(listedAs:)) }
    guard let habit = names?.habit(of: cell) else { return Names.people(in: text) }
    // Calibre parts people with "&", and doubles one that is part of a name.
    guard !text.includes("&&") else {
      return text.split(separator: " & ").map { Names.person(catalogued: $0.replacing("&&", with: "&").description) }
    }
    let credits = Credits(text, habit: habit)
    if credits.isDoubtful { advice.append(.doubtfulNames(cell, readAs: credits.people)) }
    if cell.column == .authors, credits.restsOnHabit {
      record.writtenCells.append(Record.WrittenCell(.contributors, text: text, isGuess: !habit.isGiven))
    }
    return credits.people
  }

  /// An item of a list is one person, whatever it holds.
  private func person(listedAs text: String) -> Contributor {
    var habit = NameHabit()
    habit.order = .lastFirst
    let people = names == nil ? [] : Credits(text, habit: habit).people
    return people.count == 1 ? people[0] : Names.person(catalogued: text)
  }

  private mutating func addSpareName(_ text: String, from cell: Cell) {
    if cell.column == .familyName, let given = givenName {
      record.contributors[0].name = given + " " + text
    } else if record.contributors.isEmpty {
      let isList = cell.column == .spareAuthors
      let found = !isList ? [Contributor(name: text)] : names.map { Credits(text, habit: $0.habit(of: cell)).people }
      (found ?? Names.people(in: text)).forEach { add(person: $0) }
      if cell.column == .givenName { givenName = record.contributors.first?.name }
    }
  }

  private mutating func addContributors(_ text: String) {
    for (role, name) in Self.labelled(in: text) {
      let people = role.map { [Contributor(name: name, role: isVerbatim ? $0 : Names.role($0))] }
      (people ?? self.people(listed: name)).forEach { add(person: $0) }
    }
  }
}
