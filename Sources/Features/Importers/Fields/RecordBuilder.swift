import Books

/// Makes a record from cells that arrive in the order of `Column`. A value that no field can take goes to the extras.
struct RecordBuilder {
  enum Outcome {
    case book
    case rejected(String)
    /// Left out on purpose; `problems` says why.
    case skipped
  }

  var record: Record = Record()
  /// Warnings about this entry.
  var problems: [String] = []
  var references: [Reference] = []
  var outcome: Outcome = .book
  /// It matters only if no other cell gives an ISBN.
  var isbnProblem: String?
  /// Set while the only contributor is a first name that waits for its surname.
  var givenName: String?
  /// Shelves state a status too, but their naming none does not mean that a finished book is unread.
  var hasShelves: Bool = false
  /// The series' cell said yes or no, so a number beside it is no volume of the title.
  var hasSeriesAnswer: Bool = false
  /// A cell said that the book is not finished, or is paused, so a date beside it is when the reader stopped.
  var isUnfinished: Bool = false
  /// How many cells told of finished readings. Two may tell of one.
  var finishCells: Int = 0
  /// What the reader is told once a file, rather than for each row.
  var advice: [Advice] = []
  let style: Style
  let dateOrders: DateOrders
  /// By heading, for the rating columns that are not out of five.
  let ratingScales: [String: Double]
  /// Nil to read names by the frozen rules that keys rest on.
  let names: NameSurvey?
  var isVerbatim: Bool { style.isVerbatim }
  var isHomemade: Bool { style.isHomemade }

  enum Advice {
    case doubtfulNames(Cell, readAs: [Contributor])
    case seemsHTML(Cell)
  }

  init(
    style: Style = Style(), dateOrders: DateOrders = DateOrders(), ratingScales: [String: Double] = [:],
    names: NameSurvey? = NameSurvey()
  ) {
    record.stated = style.stated
    record.isForOthers = style.isForOthers
    self.style = style
    self.dateOrders = dateOrders
    self.ratingScales = ratingScales
    self.names = names
  }

  /// Notes what the frozen rules make of the cells that a key hashes, which is what catalogs know the row by.
  mutating func keepKeyText(of cells: [Cell]) {
    guard record.ownID == nil, !isVerbatim,
      record.edition.isbn == nil || cells.contains(where: { $0.column == .isbnAsKey })
    else { return }
    var released = RecordBuilder(names: nil)
    for cell in cells where cell.column.feedsKey { released.add(cell) }
    guard (released.record.title != nil && record.title != nil) || released.record.edition.isbn != nil else { return }
    record.keyText = Record.KeyText(of: released.record)
  }

  /// For formats whose entries each have their own parts. Nil is unknown, and empty text clears the field.
  mutating func add(_ column: Column, _ text: String?, from heading: String, isOneItem: Bool = false) {
    guard let text = text?.stripped else { return }
    record.stated.formUnion(column.fields)
    if !text.isEmpty { add(Cell(column: column, heading: heading, text: text, isOneItem: isOneItem)) }
  }

  mutating func add(_ cell: Cell) {
    if isHomemade, cell.text.isPlaceholder, isBlank(placeholder: cell) { return }
    switch cell.column {
    case .ownID, .spareID: if record.ownID == nil { record.ownID = cell.text.asID } else { keep(cell) }
    case .title, .spareTitle, .subtitle, .series, .seriesNumber, .seriesIndex: addToTitle(cell)
    case .author ... .contributors: addPeople(cell)
    case .year, .publisher ... .otherEditions: addToEdition(cell)
    case .isbn13, .isbn, .isbnOrID, .isbnAsKey: addISBNs(cell)
    case .asin ... .identifiers: addIdentifiers(cell)
    case .statusCode ... .lists: addToShelves(cell)
    case .rating ... .description: addOpinion(cell)
    case .readings ... .modified: addDates(cell)
    case .plain(let field): add(cell, to: field)
    case .subjects: record.subjects += items(in: cell, between: ";|")
    case .cover: addCover(cell)
    case .isDeleted, .itemType: judge(cell)
    case .privacy(let column): addPrivacy(cell, in: column)
    case .sources: record.exportedFrom = cell.text.pieces(between: ";").compactMap(Self.recordKey)
    case .kept: if cell.text.withoutFloatPoint != "0" { keep(cell) }
    case .ignored: break
    // shelfie's own list of them, in an export of chosen columns.
    case .unknown where cell.heading == "extras" && Self.labelled(in: cell.text).allSatisfy { $0.label != nil }:
      record.extras += Self.labelled(in: cell.text).map { Record.Extra(name: $0.label ?? cell.heading, value: $0.text) }
    default: keep(cell)
    }
  }

  mutating func add(_ cell: Cell, to field: Field) {
    switch field.row.kind {
    case .text: record[field] = choose(record[field], or: .text(cell.text), from: cell)
    case .date: addDates(cell)
    case .names:
      guard !isHomemade || cell.text.flag == nil else { return keep(cell) }
      let names = items(in: cell, between: ";,|").filter { !isHomemade || !($0.isPlaceholder || $0.meansNothing) }
      record[field] = .names((record[field]?.items ?? []) + names)
    case .readings where isVerbatim:
      record[field] = .readings(DateSpan.all(in: cell.text)?.compactMap { $0.reading(in: nil) } ?? [])
    case .extras where isVerbatim:
      record.extras += Self.labelled(in: cell.text).map { Record.Extra(name: $0.label ?? cell.heading, value: $0.text) }
    case .number:
      guard let count = LooseNumber.count(cell.text) else { return doubt(cell, expected: "a count") }
      if count > 0 { record[field] = .number(count) }
    case .flag:
      guard let isSet = cell.text.flag else { return doubt(cell, expected: "yes or no") }
      if isSet { record[field] = .yes }
    // These kinds have columns of their own.
    case .rating, .status, .isbn, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells:
      keep(cell)
    }
  }

  mutating func finish() -> Outcome {
    record.tags.removeRepeats()
    record.subjects.removeRepeats()
    record.genres.removeRepeats()
    record.identifiers.removeRepeats()
    forgetMissingOpenLibraryTitle()
    // An export for others has only the cover's name, which leads to no file.
    if record.isForOthers { record.coverPath = nil }
    finishReview()
    finishReadings()
    for index in record.series.indices where !isVerbatim {
      record.series[index].number = record.series[index].number?.withoutFloatPoint
    }
    if !isVerbatim {
      record.contributors.removeRepeats { $0.name.isEmpty ? $0.openLibraryID : $0.name.folded + ($0.role ?? "") }
    }
    if record.status == nil, let status = style.listStatus, fits(listStatus: status) {
      record.status = status
      record.stated.add(.status)
    }
    if record.status == nil, isHomemade || !record.stated.has(.status),
      record.readings.contains(where: { $0.finished != nil })
    {
      record.status = .read
    }
    if hasShelves { record.stated.add(.status) }
    guard case .book = outcome else { return outcome }
    guard record.title != nil || record.edition.isbn != nil || !record.identifiers.isEmpty else {
      return .rejected(isbnProblem.map { "no title, and " + $0 } ?? "no title, ISBN or other identifier")
    }
    if let isbnProblem, record.edition.isbn == nil { problems.append(isbnProblem) }
    return .book
  }

  /// A book on a sheet of those read may only have been begun, and one on a sheet of those to read may be finished.
  private func fits(listStatus status: Status) -> Bool {
    let isFinished = record.readings.contains { $0.finished != nil }
    return record.readings.isEmpty || status == .abandoned
      || (status == .read ? isFinished : status == .reading && !isFinished)
  }

  /// A logged work that was merged has no title, and one that was deleted "[Record deleted]" in the reader's language.
  /// Neither says that the book has changed.
  private mutating func forgetMissingOpenLibraryTitle() {
    guard record.contributors.isEmpty, !isVerbatim, record.title?.isBracketed ?? true,
      record.identifiers.contains(where: { $0.scheme == .openLibraryWork }), record.edition.isEmpty,
      record.title == nil || record.subjects.isEmpty
    else { return }
    record.title = nil
    record.stated.subtract(FieldSet(fields: [.title, .contributors]))
  }

  mutating func keep(_ cell: Cell) {
    record.extras.append(Record.Extra(name: cell.heading, value: cell.text.composed))
  }

  /// For a value that cannot be read. Its field is then unknown, rather than cleared.
  mutating func doubt(_ cell: Cell, expected: String) {
    guard !cell.text.meansNothing else { return }
    keep(cell)
    record.stated.subtract(cell.column.fields)
    problems.append("\(cell.heading) \(cell.text.cited) is not \(expected); it is kept among the extras")
  }

  /// Text for a field of one line.
  func line(_ text: String) -> String {
    if isVerbatim { return text.composed }
    return text.isPlainLine ? text : (style.isAllHTML ? Review(marked: HTML.text(of: text)).plain : text).tidied
  }

  /// The entries of "label: text; label: text", in which a backslash makes the next character literal.
  static func labelled(in list: String) -> [(label: String?, text: String)] {
    list.pieces(between: ";").map { entry in
      let parts = entry.pieces(between: ":", keepingEmpty: true)
      guard parts.count > 1 else { return (nil, entry.unescaped.composed) }
      let text = entry.withBytes { bytes in
        let colon = bytes[parts[0].utf8.count...].firstIndex(of: UInt8(ascii: ":")) ?? 0
        return String(utf8: bytes[(colon + 1)...].stripped)
      }
      return (parts[0].unescaped.composed, text.unescaped.composed)
    }
  }

  /// A title may be "?", and "None" may be all that the reader has to say. A dash is never more than a blank.
  private func isBlank(placeholder cell: Cell) -> Bool {
    switch cell.column {
    case .ownID ... .spareTitle: false
    case .reviewTitle ... .description, .kept, .unknown:
      cell.text.folded.isEmpty && cell.text != "?" || cell.column < .kept && cell.text.has("/")
    default: true
    }
  }

  func items(in cell: Cell, between marks: StaticString) -> [String] {
    if cell.isOneItem { return [line(cell.text)].filter { !$0.isEmpty } }
    guard !isVerbatim else { return cell.text.pieces(between: ";").map(\.unescaped.composed) }
    // Entities end in a semicolon, so they are read before the text is split.
    let text = line(cell.text)
    return text.bracketedItems ?? text.pieces(between: marks).map(\.unescaped)
  }

  private static func recordKey(_ entry: String) -> RecordKey? {
    let parts = entry.pieces(between: ":", keepingEmpty: true).map(\.unescaped)
    return parts.count < 2 ? nil : RecordKey(source: parts[0], id: parts.dropFirst().joined(separator: ":"))
  }

  private mutating func addCover(_ cell: Cell) {
    let start = cell.text.prefix(8).lowercased()
    if start.hasPrefix("http://") || start.hasPrefix("https://") {
      guard !cell.text.includes("/nophoto/") else { return }
      if record.coverURL == nil { record.coverURL = cell.text } else { keep(cell) }
    } else if !cell.text.meansNothing {
      if record.coverPath == nil { record.coverPath = cell.text } else { keep(cell) }
    }
  }

  /// The cell is kept as well, since it may say more than yes or no, such as "Followers".
  private mutating func addPrivacy(_ cell: Cell, in column: PrivacyColumn) {
    if column.isPrivate(cell.text, flag: cell.text.flag) == true { record.isPrivate = true }
    if !isVerbatim { keep(cell) }
  }

  private mutating func judge(_ cell: Cell) {
    let name = (record.title ?? "the entry").cited
    if cell.column == .isDeleted, cell.text.flag == true {
      outcome = .skipped
      problems = ["\(name) is marked as deleted, and was left out"]
    } else if cell.column == .itemType, !cell.text.folded.includes("book") {
      outcome = .skipped
      problems = ["\(name) is of the type \(cell.text.cited), not a book, and was left out"]
    }
  }
}
