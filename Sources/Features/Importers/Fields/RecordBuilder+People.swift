import Books

/// The cells that name people.
extension RecordBuilder {
  private static let roles: [Column: String] = [
    .translators: "translator", .illustrators: "illustrator", .editors: "editor", .narrators: "narrator",
    .photographers: "photographer",
  ]

  mutating func addPeople(_ cell: Cell) {
    let mayListNamesByLine = isHomemade && !usesFrozenRules && cell.column.holdsFreeNames
    if mayListNamesByLine, cell.text.has("\n") {
      addLines(of: cell)
      return
    }

    let text = cleanLine(cell.text)
    guard !text.isEmpty else { return }
    switch cell.column {
    case .author: add(person: Contributor(name: text))
    case .listedContributors where isHomemade: add(people: people(in: cell, text: text))
    case .listedAuthors, .listedContributors: add(people: people(listed: text))
    case .cataloguedAuthor, .cataloguedContributors: addCatalogued(text)
    case .role: setRoles(text, fromContributor: 0)
    case .roles: setRoles(text, fromContributor: 1)
    case .fallbackAuthors: addFallbackAuthors(text, from: cell)
    case .givenName: addGivenName(text)
    case .familyName: addFamilyName(text)
    case .contributors: addContributors(text)
    default: addFreeNames(text, from: cell)
    }
  }

  mutating func add(person: Contributor) {
    // Calibre writes "Unknown" for a book without an author.
    guard isVerbatim || (person.name != "Unknown" && !person.name.isEmpty) else { return }
    record.contributors.append(person)
  }

  private mutating func add(people: [Contributor]) {
    for person in people {
      add(person: person)
    }
  }

  /// Adds the authors, or the people in the role that the column is for.
  private mutating func addFreeNames(_ text: String, from cell: Cell) {
    for var person in people(in: cell, text: text) {
      person.role = Self.roles[cell.column] ?? person.role
      add(person: person)
    }
  }

  /// Reads "Smith, Jessie|Roe, Ann".
  private mutating func addCatalogued(_ text: String) {
    for name in text.pieces(between: "|") {
      add(person: Names.person(catalogued: name))
    }
  }

  /// Gives the roles in "Illustrator|Editor" to the contributors from this index on.
  private mutating func setRoles(_ text: String, fromContributor first: Int) {
    let roles = text.pieces(between: "|", keepingEmpty: true)
    for (index, role) in zip(record.contributors.indices.dropFirst(first), roles) {
      record.contributors[index].role = Names.role(role)
    }
  }

  /// Reads "translator: Ann Lee; Bo Chen", in which an entry without a role may list several people.
  private mutating func addContributors(_ text: String) {
    for entry in LabelledText.all(in: text) {
      if let label = entry.label {
        let role = isVerbatim ? label : Names.role(label)
        add(person: Contributor(name: entry.text, role: role))
      } else {
        add(people: people(listed: entry.text))
      }
    }
  }

  // MARK: Columns that count only if no other has named anyone

  private mutating func addFallbackAuthors(_ text: String, from cell: Cell) {
    guard record.contributors.isEmpty else { return }
    if usesFrozenRules {
      add(people: Names.people(in: text))
    } else {
      add(people: Credits(text, nameStyle: cell.nameStyle).people)
    }
  }

  private mutating func addGivenName(_ name: String) {
    guard record.contributors.isEmpty else { return }
    add(person: Contributor(name: name))
    givenName = record.contributors.first?.name
  }

  private mutating func addFamilyName(_ name: String) {
    if let givenName {
      record.contributors[0].name = givenName + " " + name
    } else if record.contributors.isEmpty {
      add(person: Contributor(name: name))
    }
  }

  // MARK: Cells of several lines

  /// Each line names people, unless it repeats the first line in another script or is the rest of a wrapped name.
  private mutating func addLines(of cell: Cell) {
    let lines = cell.text.pieces(between: "\n")
    let isInTwoScripts = lines.count == 2 && Self.isLatin(lines[0]) != Self.isLatin(lines[1])

    if isInTwoScripts {
      keepAsExtra(cell)
      addPeople(cell.with(text: lines[0]))
    } else if Self.isWrapped(lines) {
      addPeople(cell.with(text: lines.joined(separator: " ")))
    } else {
      addPeople(cell.with(text: lines.joined(separator: "; ")))
    }
  }

  private static func isLatin(_ line: String) -> Bool {
    // In UTF-8, Greek starts at this byte, and the other scripts come after it.
    let firstLeadOfOtherScripts: UInt8 = 0xCE
    return line.folded.utf8.allSatisfy { $0 < firstLeadOfOtherScripts }
  }

  /// Whether the lines are one text that was broken to fit its cell.
  private static func isWrapped(_ lines: [String]) -> Bool {
    let hasLoneWord = lines.contains { isLatin($0) && !$0.has(" ") }
    let breaksInBrackets = lines.contains { $0.count(where: "(（".contains) != $0.count(where: ")）".contains) }
    let breaksAfterLink = lines.dropLast().contains { $0.hasSuffix(",") || $0.hasSuffix("&") || $0.hasSuffix(" and") }
    return hasLoneWord || breaksInBrackets || breaksAfterLink
  }

  // MARK: Splitting text into people

  /// The people in a list of names in reading order, such as "Ann Lee, Bo Chen".
  private func people(listed text: String) -> [Contributor] {
    if usesFrozenRules { return Names.people(listed: text) }
    return Credits(listed: text).people
  }

  /// The people in a cell of names in any style. `text` is the cell's text, cleaned.
  private mutating func people(in cell: Cell, text: String) -> [Contributor] {
    if isVerbatim { return items(in: cell, between: ";").map { Contributor(name: $0) } }
    if cell.isOneItem { return [person(listedAs: text)] }
    if let items = text.bracketedItems { return items.map(person(listedAs:)) }
    if usesFrozenRules { return Names.people(in: text) }
    let nameStyle = cell.nameStyle

    // Calibre separates people with "&", and doubles one that is part of a name.
    if text.includes("&&") {
      return text.split(separator: " & ").map { name in
        Names.person(catalogued: String(name.replacing("&&", with: "&")))
      }
    }

    let credits = Credits(text, nameStyle: nameStyle)
    if credits.isDoubtful {
      advice.append(.doubtfulNames(cell, readAs: credits.people))
    }
    if cell.column == .authors, credits.dependsOnStyle {
      record.writtenCells.append(Record.WrittenCell(.contributors, text: text, isGuess: !nameStyle.isOrderStated))
    }
    return credits.people
  }

  /// An item of a list is one person, whatever it holds.
  private func person(listedAs text: String) -> Contributor {
    if !usesFrozenRules {
      var nameStyle = NameStyle()
      nameStyle.order = .lastFirst
      let people = Credits(text, nameStyle: nameStyle).people
      if people.count == 1 { return people[0] }
    }
    return Names.person(catalogued: text)
  }
}
