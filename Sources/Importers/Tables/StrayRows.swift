import Books

/// Tells the rows of a table that are books from totals, statistics, headings of sections and empty forms.
struct StrayRows {
  private let isHomemade: Bool
  private let isVerbatim: Bool
  private let isSheet: Bool
  private let width: Int
  private let hasAuthors: Bool
  /// The year or month of reading that the sheet's name or the last heading of a section gave.
  private var period: String?
  private let listYear: Int?
  private var followsBlank: Bool = false
  private var isFirst: Bool = true
  private var hasSections: Bool = false
  /// The rows of figures since the last book.
  private var figures: (first: Place, count: Int)?
  /// All such rows.
  private(set) var figureCount: Int = 0

  init(header: TableHeader, isSheet: Bool = false, listYear: Int? = nil) {
    (isHomemade, isVerbatim, self.isSheet) = (header.dialect.isPlain, header.dialect.isShelfie, isSheet)
    width = header.headings.count { !$0.isEmpty }
    hasAuthors = header.slots.contains(where: \.column.namesAuthor)
    self.listYear = isHomemade ? listYear : nil
    period = self.listYear?.description
  }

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

  /// Whether the row is meant as a book. If so, it gets the year of its section. `isMerged` says that its one cell
  /// runs across the table.
  mutating func admit(_ cells: inout [Cell], isMerged: Bool = false, at place: Place, telling collector: Collector)
    throws -> Bool
  {
    let title = cells.first { $0.column == .title || $0.column == .spareTitle }
    guard !cells.isEmpty, !isRule(cells), title != nil || !isEmptyForm(cells) else {
      followsBlank = true
      return false
    }
    let author = cells.first { $0.column.namesAuthor && !$0.text.isPlaceholder }
    defer { (followsBlank, isFirst) = (false, false) }
    if isFigures(cells, title: title, author: author) {
      figures = (figures?.first ?? place, (figures?.count ?? 0) + 1)
      figureCount += 1
      return false
    }
    try finish(telling: collector)
    figures = nil
    if cells.count == 1, isHomemade, width > 1,
      try beginSection(cells[0].text, isMerged: isMerged, at: place, telling: collector)
    {
      return false
    }
    if isHomemade, let title, title.text == author?.text, cells.count(where: { $0.text == title.text }) > 3 {
      try collector.warn("a row that only repeats \(title.text.cited) was left out", at: place)
      return false
    }
    if let period {
      cells.insert(
        Cell(column: .listYear, heading: "year of the list", text: period),
        at: cells.firstIndex { $0.column > .listYear } ?? cells.count)
    }
    return true
  }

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
    let hasName = author?.text.hasLetters == true
    guard width > 1, !isVerbatim, !hasName || title == nil || figures != nil || title?.text == author?.text else {
      return false
    }
    let isSetOff = followsBlank || figures != nil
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
    let isLabel =
      words.contains(where: Self.wordsOfFigures.contains)
      && words.allSatisfy {
        $0.isDigits || Self.wordsOfFigures.contains($0) || Self.wordsOfLabels.contains($0)
      }
    let others = cells.filter { $0.text != label.text }
    let areNumbers = others.allSatisfy { LooseNumber.decimal($0.text) != nil || (title == nil && $0.column > .day) }
    if isLabel, Self.wordsOfSums.contains(words[0]), areNumbers, !others.isEmpty || words.count == 1 || isSetOff {
      return true
    }
    guard isHomemade, isSetOff else { return false }
    if hasName { return isLabel && figures != nil }
    let isMonthsCount =
      words.count == 1 && (LooseDate.month(named: words[0]) != nil || words[0].isDigits) && !others.isEmpty
      && areNumbers
    // Nobody is called 31.
    let hasCountForAuthor = author.flatMap { LooseNumber.decimal($0.text) } != nil
    return isLabel || hasCountForAuthor
      || (figures != nil
        && (title == nil || isMonthsCount || (hasAuthors && words.count > 2 && Self.wordsOfSums.contains(words[0]))))
  }

  /// "2023" or "March" alone in a row. It could be a title, so it has to stand where a heading would.
  private mutating func beginSection(_ text: String, isMerged: Bool, at place: Place, telling collector: Collector)
    throws -> Bool
  {
    guard isMerged || (hasAuthors && (isFirst || followsBlank || hasSections)) else { return false }
    let words = text.folded.pieces(between: " ")
    let month = words.first.flatMap(LooseDate.month).flatMap { words.dropFirst().allSatisfy(\.isDigits) ? $0 : nil }
    let year = PlainJSON.year(named: words.dropFirst(month == nil ? 0 : 1).joined(separator: " ")).flatMap {
      $0 >= 1990 ? $0 : nil
    }
    guard isMerged || month != nil || year != nil || text.hasSuffix(":") else { return false }
    hasSections = true
    let lastYear = period.flatMap { Int($0.prefix(4)) }
    period = (year ?? (month == nil ? listYear : lastYear)).flatMap { PartialDate(year: $0, month: month)?.description }
    try collector.warn("\(text.cited) is taken for a heading, not a book", at: place)
    return true
  }

  private static let wordsOfSums: Set<String> = wordSet(
    "total totals grand subtotal average summe gesamt insgesamt totale totaal 合計 合计 总计 합계")
  private static let wordsOfFigures: Set<String> = wordsOfSums.union(
    wordSet(
      """
      averages avg mean median sum count stats statistics summary books pages goal longest shortest most favorite
      favourite statistik durchschnitt schnitt moyenne statistiques promedio media estadisticas
      """))
  private static let wordsOfLabels: Set<String> = wordSet(
    """
    book page read reading finished number no of per by for the this in to so far all a day days week month months year
    years time date rating ratings rated stars score length percentage percent author authors genre genres remaining left published
    bucher seiten bewertung livres libros paginas de des leidos lus gelesen
    """)
}

extension String {
  /// In any script.
  fileprivate var hasLetters: Bool { withBytes { $0.contains { $0.isLetter || $0 >= 0xC3 && $0 != 0xE2 } } }
}
