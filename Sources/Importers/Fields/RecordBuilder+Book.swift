import Books

/// The cells that describe the book itself.
extension RecordBuilder {
  mutating func addToTitle(_ cell: Cell) {
    switch cell.column {
    case .series: addSeries(cell)
    case .seriesNumber, .seriesIndex: addSeriesNumber(cell)
    case .subtitle:
      let subtitle = line(cell.text)
      guard let title = record.title, !subtitle.isEmpty else { return keep(cell) }
      guard !title.folded.hasSuffix(" " + subtitle.folded), title != subtitle else { return }
      record.title = title + (title.hasSuffix(":") ? " " : ": ") + subtitle
    default:
      let text = line(cell.text)
      guard record.title == nil else { return text == record.title ? () : keep(cell) }
      guard !text.isEmpty else { return }
      (record.title, record.series) = isVerbatim ? (text, []) : SeriesPlace.split(title: text)
    }
  }

  mutating func addPeople(_ cell: Cell) {
    let text = line(cell.text)
    guard !text.isEmpty else { return }
    switch cell.column {
    case .author: add(person: Contributor(name: text))
    case .listedAuthors, .listedContributors: Names.people(listed: text).forEach { add(person: $0) }
    case .cataloguedAuthor, .cataloguedContributors:
      text.pieces(between: "|").forEach { add(person: Names.person(catalogued: $0)) }
    case .role, .roles:
      let places = record.contributors.indices.dropFirst(cell.column == .role ? 0 : 1)
      for (index, role) in zip(places, text.pieces(between: "|", keepingEmpty: true)) {
        record.contributors[index].role = Names.role(role)
      }
    case .spareAuthors, .givenName, .familyName: addSpareName(text, from: cell.column)
    case .contributors: addContributors(cell)
    default:
      for var person in people(in: cell, text: text) {
        person.role = Self.roles[cell.column] ?? person.role
        add(person: person)
      }
    }
  }

  mutating func add(person: Contributor) {
    guard isVerbatim || (person.name != "Unknown" && !person.name.isEmpty) else { return }
    record.contributors.append(person)
  }

  mutating func addToEdition(_ cell: Cell) {
    switch cell.column {
    case .year: record.year = choose(record.year, or: year(in: cell), from: cell)
    case .editionYear: record.edition.year = choose(record.edition.year, or: year(in: cell), from: cell)
    case .publisher: record.edition.publisher = choose(record.edition.publisher, or: words(line(cell.text)), from: cell)
    case .imprint:
      record.edition.publisher = record.edition.publisher ?? words(Self.publisher(inImprint: line(cell.text)))
      keep(cell)
    case .pages:
      guard let pages = LooseNumber.count(cell.text) else { return doubt(cell, expected: "a number of pages") }
      record.edition.pages = choose(record.edition.pages, or: pages > 0 ? pages : nil, from: cell)
    case .language:
      let first = isVerbatim ? cell.text : items(in: cell, between: ";,|").first.flatMap(Language.code(for:))
      record.edition.language = record.edition.language ?? first
    case .format:
      let format = isVerbatim ? cell.text : line(cell.text).lowercased().replacingUnderscores
      record.edition.format = choose(
        record.edition.format, or: format == "unknown binding" ? nil : words(format), from: cell)
    default: record.otherEditions += cell.text.pieces(between: ";").map(Self.edition(from:)).filter { !$0.isEmpty }
    }
  }

  /// The first value stays, and a different one is kept among the extras.
  mutating func choose<Value: Equatable>(_ present: Value?, or new: Value?, from cell: Cell) -> Value? {
    if let present, let new, present != new { keep(cell) }
    return present ?? new
  }

  private static let roles: [Column: String] = [
    .translators: "translator", .illustrators: "illustrator", .editors: "editor", .narrators: "narrator",
    .photographers: "photographer",
  ]

  private func words(_ text: String) -> String? { text.isEmpty ? nil : text }

  private func people(in cell: Cell, text: String) -> [Contributor] {
    if isVerbatim { return items(in: cell, between: ";").map { Contributor(name: $0) } }
    if cell.isOneItem { return [Names.person(catalogued: text)] }
    return text.bracketedItems?.map(Names.person(catalogued:)) ?? Names.people(in: text)
  }

  private mutating func addSpareName(_ text: String, from column: Column) {
    if column == .familyName, let given = givenName {
      record.contributors[0].name = given + " " + text
    } else if record.contributors.isEmpty {
      (column == .spareAuthors ? Names.people(in: text) : [Contributor(name: text)]).forEach { add(person: $0) }
      if column == .givenName { givenName = record.contributors.first?.name }
    }
  }

  private mutating func addContributors(_ cell: Cell) {
    for entry in (isVerbatim ? cell.text : line(cell.text)).pieces(between: ";") {
      let parts = entry.pieces(between: ":", keepingEmpty: true)
      guard parts.count > 1 else {
        Names.people(listed: entry).forEach { add(person: $0) }
        continue
      }
      let name = entry.withBytes { bytes in
        let colon = bytes[parts[0].utf8.count...].firstIndex(of: UInt8(ascii: ":")) ?? 0
        return String(validated: bytes[(colon + 1)...].stripped)
      }
      let role = parts[0].unescaped
      add(person: Contributor(name: name.unescaped.composed, role: isVerbatim ? role : Names.role(role)))
    }
  }

  private mutating func addSeries(_ cell: Cell) {
    let text = line(cell.text)
    let places = (cell.isOneItem ? [text] : text.pieces(between: ";")).filter { !$0.isEmpty }.map { entry in
      if !isVerbatim, !entry.has("\\") { return SeriesPlace(numbered: entry) ?? SeriesPlace(name: entry) }
      let parts = entry.pieces(between: "#", keepingEmpty: true).map(\.unescaped)
      return SeriesPlace(name: parts[0], number: parts.dropFirst().first.flatMap(words))
    }
    for place in places where isVerbatim ? !place.name.isEmpty : !place.name.meansNothing {
      if !isVerbatim, let known = record.series.prefix(16).firstIndex(where: { $0.name == place.name }) {
        record.series[known].number = place.number ?? record.series[known].number
      } else {
        record.series.append(place)
      }
    }
  }

  private mutating func addSeriesNumber(_ cell: Cell) {
    let text = line(cell.text)
    let number = (LooseNumber.decimal(text) == nil ? text : text.pieces(between: ",").joined(separator: "."))
      .withoutFloatPoint
    if record.series.count == 1, record.series[0].number == nil { return record.series[0].number = number }
    let isDefault = number.meansNothing || (cell.column == .seriesIndex && number == "1")
    guard !isDefault, !record.series.contains(where: { $0.number == number }) else { return }
    // A volume of no named series is a volume of its title, unless the title says so itself.
    guard cell.column == .seriesNumber, record.series.isEmpty, let title = record.title,
      !title.folded.hasSuffix(" " + number.folded)
    else { return keep(cell) }
    record.series = [SeriesPlace(name: title, number: number)]
    record.stated.add(.series)
  }

  private mutating func year(in cell: Cell) -> Int? {
    if isVerbatim, let year = Int16(cell.text) { return Int(year) }
    guard !cell.text.isNoDate else { return nil }
    let year = LooseNumber.year(cell.text)
    if year == nil { doubt(cell, expected: "a year") }
    return year
  }

  /// From "Dover (1971), Paperback" or a library's "New York : Dover, c1971.".
  private static func publisher(inImprint imprint: String) -> String {
    let name = (imprint.cut(at: " : ")?.after ?? imprint).pieces(between: "([", keepingEmpty: true).first ?? ""
    let parts = name.pieces(between: ",").prefix { !$0.utf8.contains(where: \.isDigit) && !$0.hasPrefix("Edition") }
    return parts.isEmpty && imprint.has("(") ? name : parts.joined(separator: ", ")
  }

  /// From "isbn13|publisher|year|pages|language|format".
  private static func edition(from entry: String) -> Edition {
    let parts = entry.pieces(between: "|", keepingEmpty: true)
    func part(_ index: Int) -> String? {
      index < parts.count && !parts[index].isEmpty ? parts[index].unescaped.composed : nil
    }
    return Edition(
      isbn: part(0).flatMap { ISBN($0) }, publisher: part(1), year: part(2).flatMap(LooseNumber.year),
      pages: part(3).flatMap(LooseNumber.count), language: part(4), format: part(5))
  }
}

extension String {
  fileprivate var replacingUnderscores: String { has("_") ? pieces(between: "_").joined(separator: " ") : self }
}
