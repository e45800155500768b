import Books

/// Tells the rows of a table that are books from totals, statistics, headings of sections and empty forms.
struct StrayRows {
  private let isHomemade: Bool
  private let isVerbatim: Bool
  private let isSheet: Bool
  private let width: Int
  private let hasAuthors: Bool
  /// It has a column in which the books that were read are ticked.
  private let hasTicks: Bool
  /// What the sheet's name says, and what it or the last heading of a section says.
  private let list: SheetName?
  private(set) var section: (period: PartialDate?, status: Status?)
  private var lastAuthor: String?
  private var followsBlank: Bool = false
  private var isFirst: Bool = true
  private var hasSections: Bool = false
  private var followsHeading: Bool = false
  /// The rows of figures since the last book.
  private var figures: (first: Place, count: Int)?
  /// All such rows.
  private(set) var figureCount: Int = 0

  init(header: TableHeader, sheet: SheetName? = nil) {
    (isHomemade, isVerbatim, isSheet) = (header.dialect.isPlain, header.dialect.isShelfie, sheet != nil)
    width = header.headings.count { !$0.isEmpty }
    hasAuthors = header.slots.contains(where: \.column.namesAuthor)
    hasTicks = header.slots.contains { $0.column == .isRead && $0.heading.folded != "finished" }
    list = isHomemade ? sheet : nil
    section = (list?.period, list?.status)
  }

  /// Whether the next row follows something that was no book, as the header of another table would.
  var isAtBreak: Bool { followsBlank || followsHeading }

  /// For a table that starts below another, in the same section.
  mutating func resume(after other: StrayRows) { section = other.section }

  mutating func noteBlankRow() { followsBlank = true }

  /// A row of dashes, or the header again where two tables were joined.
  func isRule(_ cells: [Cell]) -> Bool {
    guard let first = cells.first, !isVerbatim, first.text.utf8.first?.isDigit == false else { return false }
    if first.text.utf8.count <= first.heading.utf8.count + 3, cells.count > 1,
      cells.allSatisfy({ $0.text.utf8.reversed().starts(with: $0.heading.utf8.reversed()) })
    {
      return true
    }
    return cells.allSatisfy { $0.text.withBytes { $0.allSatisfy("-=:".utf8.contains) } }
  }

  /// Whether the row is meant as a book. If so, it gets the year and the status of its section. `isMerged` says that its one cell
  /// runs across the table.
  mutating func admit(
    _ cells: inout [Cell], style: inout Style, isMerged: Bool = false, at place: Place, telling collector: Collector
  )
    throws -> Bool
  {
    var title = cells.first { $0.column == .title || $0.column == .spareTitle }
    var author = cells.first { $0.column.namesAuthor && !$0.text.isPlaceholder }
    // A formula that points at an empty cell gives 0, and a slot in a challenge waits with "TBD".
    if isSheet, let text = title?.text, text == "0" || text.isPlaceholder, author?.text ?? "0" == "0" {
      cells.removeAll { $0.text == text }
      (title, author) = (nil, nil)
    }
    guard !cells.isEmpty, !isRule(cells), title != nil || !isEmptyForm(cells) else {
      followsBlank = true
      return false
    }
    defer { (followsBlank, isFirst) = (false, false) }
    let wasAtBreak = isAtBreak
    followsHeading = false
    if isFigures(cells, title: title, author: author) {
      figures = (figures?.first ?? place, (figures?.count ?? 0) + 1)
      figureCount += 1
      return false
    }
    try finish(telling: collector)
    figures = nil
    guard isHomemade else { return true }
    if cells.count == 1, width > 1, try beginSection(cells[0].text, isMerged: isMerged, at: place, telling: collector) {
      followsHeading = true
      return false
    }
    if let title, let author, wasAtBreak || isFirst || title.text == author.text,
      try isForm(cells, title: title, author: author, at: place)
    {
      try collector.warn("\(title.text.cited) is taken for a part of the form, not a book", at: place)
      return false
    }
    if let text = author?.text, let index = cells.firstIndex(where: \.column.namesAuthor) {
      if let lastAuthor, Self.dittos.contains(text) {
        cells[index] = cells[index].moved(to: cells[index].column, text: lastAuthor)
      }
      lastAuthor = cells[index].text
    }
    guard !hasTicks || cells.contains(where: { $0.column == .isRead }) || section.status ?? .read != .read else {
      return true
    }
    style.listStatus = section.status
    if let period = section.period {
      let index = cells.firstIndex { $0.column > .listYear } ?? cells.count
      cells.insert(Cell(column: .listYear, heading: "year of the list", text: period.description), at: index)
    }
    return true
  }

  /// A row of hints such as "Enter the title", one that only repeats a word, or the headings again.
  private func isForm(_ cells: [Cell], title: Cell, author: Cell, at place: Place) throws -> Bool {
    if cells.count(where: { $0.text == title.text }) > 3 { return true }
    if [title, author].allSatisfy({
      ["enter", "type", "insert", "your"].contains($0.text.folded.prefix { $0 != " " }) && $0.text.has(" ")
    }) {
      return true
    }
    let columns = [title, author].map { Column(heading: $0.text) }
    guard columns != [.authors, .title] else {
      throw Refusal(
        "another table starts here, with its columns in another order; save it as a file of its own", at: place)
    }
    return columns == [.title, .authors]
  }

  private static let dittos: Set<String> = ["\"", "”", "〃", "''", "-\"-", "ditto", "Ditto", "same", "Same", "同上"]

  func finish(telling collector: Collector) throws {
    // The report on a workbook counts them by sheet.
    guard let (first, count) = figures, !isSheet else { return }
    try collector.warn(
      count == 1 ? "a row of totals was left out" : "\(count.grouped) rows of totals and statistics were left out",
      at: first)
  }

  /// A row that was numbered or given its formulas ahead of time, or that only has a note beside the table.
  private func isEmptyForm(_ cells: [Cell]) -> Bool {
    isHomemade
      && cells.allSatisfy { cell in
        let isAside = cell.column >= .mayBeFinished || cell.column == .ownID
        return isAside ? isSheet || !cell.text.hasLetters : cell.text.flag == false
      }
  }

  private func isFigures(_ cells: [Cell], title: Cell?, author: Cell?) -> Bool {
    let isSetOff = isAtBreak || figures != nil
    var hasName = author?.text.hasLetters == true
    guard width > 1, !isVerbatim, !hasName || title == nil || isSetOff || title?.text == author?.text else {
      return false
    }
    guard let label = title.flatMap({ $0.text.hasLetters ? $0 : nil }) ?? cells.first(where: \.text.hasLetters) ?? title
    else {
      return isSheet && isSetOff && !cells.contains { $0.column.namesBook }
    }
    // A book may be called "Total", and then its ISBN shows it.
    if label.column == .title,
      cells.contains(where: { $0.column != .title && $0.column.namesBook && ISBN($0.text) != nil })
    {
      return false
    }
    let words = label.text.folded.pieces(between: " ")
    let areKnown = !words.isEmpty && words.allSatisfy(Self.isWordOfLabel)
    let isLabel = areKnown && words.contains(where: Self.wordsOfFigures.contains)
    let others = cells.filter { $0.text != label.text }
    let areNumbers = others.allSatisfy { LooseNumber.decimal($0.text) != nil || (title == nil && $0.column > .day) }
    if isLabel, Self.wordsOfSums.contains(words[0]), areNumbers, !others.isEmpty || words.count == 1 || isSetOff {
      return true
    }
    guard isHomemade else { return false }
    // Nobody is called 31, or Count.
    let hasCountForAuthor = author.flatMap { LooseNumber.decimal($0.text) } != nil
    if isSheet, areNumbers, !others.isEmpty,
      hasCountForAuthor || (isLabel && hasAuthors && words.count > 1) || words.first?.wholeMatch(of: /q[1-4]/) != nil
    {
      return true
    }
    guard isSetOff else { return false }
    if areKnown, author?.text.folded.pieces(between: " ").allSatisfy(Self.isWordOfLabel) == true { hasName = false }
    if hasName { return isLabel && (figures != nil || words.count > 2) }
    let isNote =
      others.isEmpty
      && (label.text.includes(" = ") || words.starts(with: ["last", "updated"])
        || ["key", "legend"].contains(words.joined()) && label.text.hasSuffix(":"))
    let isCaption = areKnown && (author != nil || words.first == "by")
    let isMonthsCount = areKnown && words.count == 1 && !others.isEmpty && areNumbers
    return isLabel || isNote || isCaption || hasCountForAuthor
      || (figures != nil
        && (title == nil || isMonthsCount || (hasAuthors && words.count > 2 && Self.wordsOfSums.contains(words[0]))))
  }

  private static func isWordOfLabel(_ word: String) -> Bool {
    word.isDigits || wordsOfFigures.contains(word) || wordsOfLabels.contains(word)
      || LooseDate.month(named: word) != nil
  }

  /// "2023" or "March" alone in a row. It could be a title, so it has to stand where a heading would.
  private mutating func beginSection(_ text: String, isMerged: Bool, at place: Place, telling collector: Collector)
    throws -> Bool
  {
    guard isMerged || (hasAuthors && (isFirst || followsBlank || hasSections)) else { return false }
    let name = SheetName(text, year: section.period?.year)
    let period = name.period.flatMap { $0.year >= 1990 ? $0 : nil }
    // "Done" and "Dropped" may be books, where "To read" is none.
    let status =
      text.has(" ") || text.uppercased() == text || text.folded == "read" || text.hasSuffix(":") ? name.status : nil
    guard
      isMerged || period != nil || status != nil || LooseDate.month(named: text.folded) != nil || text.hasSuffix(":")
    else { return false }
    hasSections = true
    section = (
      period ?? (status ?? .read == .read ? list?.period : nil), status ?? (period == nil ? list?.status : nil)
    )
    try collector.warn("\(text.cited) is taken for a heading, not a book", at: place)
    return true
  }

  private static let wordsOfSums: Set<String> = wordSet(
    "total totals grand subtotal average summe gesamt insgesamt totale totaal 合計 合计 总计 합계")
  private static let wordsOfFigures: Set<String> = wordsOfSums.union(
    wordSet(
      """
      averages avg mean median sum count stats statistics summary books pages goal longest shortest most best worst favorite
      favourite statistik durchschnitt schnitt moyenne statistiques promedio media estadisticas
      """))
  private static let wordsOfLabels: Set<String> = wordSet(
    """
    book page read reading finished number no of per by for the this in to so far all a day days week month months year
    years time date rating ratings rated stars score length percentage percent author authors genre genres remaining left published format status
    bucher seiten bewertung livres libros paginas de des leidos lus gelesen
    """)
}

extension String {
  /// In any script.
  fileprivate var hasLetters: Bool { withBytes { $0.contains { $0.isLetter || $0 >= 0xC3 && $0 != 0xE2 } } }
}
