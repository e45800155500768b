import Books

/// Separates the rows of a table that are books from totals, statistics, headings of sections and empty forms.
///
/// A reader's own list holds more than books. What a row is depends on the rows above it, so `judge` must see every
/// row, in order. In this table only Emma is a book, and it gets 2023 as the year in which it was read:
///
///     Title   Author        Pages
///     2023                           the heading of a section
///     Emma    Jane Austen   474      a book
///     Total                 474      statistics, by the rules of `StatisticsRule`
struct StrayRows {
  /// What the header says about all rows of the table.
  struct Table {
    /// No known service wrote it.
    let isHomemade: Bool
    /// shelfie wrote it.
    let isVerbatim: Bool
    /// It is in a workbook, not in a text file.
    let isSheet: Bool
    /// The number of columns that have a heading.
    let width: Int
    let hasAuthors: Bool
    /// It has a column in which the books that were read are ticked. "Finished" may hold dates, so it does not count.
    let hasTicks: Bool

    init(under header: TableHeader, isSheet: Bool) {
      isHomemade = header.dialect.isPlain
      isVerbatim = header.dialect.isShelfie
      self.isSheet = isSheet
      width = header.headings.count { !$0.isEmpty }
      hasAuthors = header.slots.contains(where: \.column.namesAuthor)
      hasTicks = header.slots.contains { $0.column == .isRead && $0.heading.folded != "finished" }
    }
  }

  /// What a row is.
  enum Verdict: Equatable {
    case book
    /// A blank row, a heading or statistics. Whatever there is to say of it has been said.
    case filler
    /// A slip or a note beside the table. `problem` describes all such rows in one warning.
    case stray(problem: String)
  }

  /// What a heading or a sheet's name says about the books below it.
  private struct Section {
    /// The year or the month in which they were read.
    var period: PartialDate?
    var status: Status?
  }

  /// What a row was, as far as that matters to the row below it.
  private enum RowKind {
    /// An empty row, a row of dashes or an empty form.
    case blank
    case heading
    case other
  }

  /// Rows of statistics with no book between them.
  private struct StatisticsBlock {
    let firstPlace: Place
    var count: Int = 0
  }

  /// How many rows of totals and statistics were left out.
  private(set) var statisticsRowCount: Int = 0

  private var table: Table
  /// What the sheet's name says. It holds wherever a heading says nothing else.
  private let wholeSheet: Section
  private var section: Section
  private var hasSections: Bool = false
  private var previousRow: RowKind = .other
  /// Only blank rows have come so far.
  private var isAtStart: Bool = true
  /// The author that a ditto mark stands for.
  private var lastAuthor: String?
  /// Some book has had a date finished of its own.
  private var hasOwnDates: Bool = false
  /// The rows of statistics since the last book.
  private var statistics: StatisticsBlock?

  /// `name` is that of the table's sheet, or its caption.
  init(header: TableHeader, name: SheetName?, isSheet: Bool) {
    table = Table(under: header, isSheet: isSheet)

    if table.isHomemade, let name {
      wholeSheet = Section(period: name.period, status: name.status)
    } else {
      wholeSheet = Section()
    }
    section = wholeSheet
  }

  /// Whether the next row follows a blank row or a heading, as the header of another table would.
  var isAtBreak: Bool { previousRow != .other }

  /// Goes on under the header of another table, in the same section.
  mutating func restart(under header: TableHeader) {
    table = Table(under: header, isSheet: table.isSheet)
    previousRow = .other
    isAtStart = true
  }

  mutating func noteBlankRow() {
    previousRow = .blank
  }

  /// Says what the row is. A book gets the period and the status of its section.
  ///
  /// `isMerged` says that the row has one cell, which runs across the table.
  mutating func judge(
    _ cells: inout [Cell], style: inout Style, isMerged: Bool, at place: Place, reportingTo collector: Collector
  ) throws -> Verdict {
    var title = cells.first { $0.column == .title || $0.column == .fallbackTitle }
    var author = cells.first { $0.column.namesAuthor && !$0.text.isPlaceholder }
    if table.isHomemade, table.width > 1, let text = title?.text, Self.isUnfilled(title: text, author: author) {
      cells.removeAll { $0.text == text }
      title = nil
      author = nil
    }

    if isBlank(cells, hasTitle: title != nil) {
      noteBlankRow()
      // Sheets are full of notes beside their tables, but in a text file such a row may be a book that lacks its title.
      let hasNote = title == nil && !table.isSheet && isEmptyForm(cells) && cells.contains(where: Self.isNote)
      return hasNote ? .stray(problem: "with a note but no title, left out") : .filler
    }

    let followsBlank = previousRow == .blank
    let startsBlock = isAtStart || isAtBreak
    let mayStartSection = isAtStart || followsBlank || hasSections
    // In a table without authors, a lone cell is just a book's title.
    let mayBeHeading = isMerged || (table.hasAuthors && mayStartSection)
    previousRow = .other
    isAtStart = false

    let context = StatisticsRule.Context(table: table, followsBlank: followsBlank, followsStatistics: statistics != nil)
    if StatisticsRule.first(fitting: cells, title: title, author: author, in: context) != nil {
      countStatistics(at: place)
      return .filler
    }
    try endStatistics(reportingTo: collector)
    guard table.isHomemade else { return .book }

    let isLoneCell = cells.count == 1 && table.width > 1
    if isLoneCell, mayBeHeading, let next = section(headedBy: cells[0].text, isMerged: isMerged) {
      section = next
      hasSections = true
      previousRow = .heading
      try collector.warn("\(cells[0].text.quotedForMessage) is taken for a heading, not a book", at: place)
      return .filler
    }
    if isLoneCell, isSlip(cells[0]) {
      return .stray(problem: "with only a stray letter or sign, left out")
    }

    if let title, let author {
      let mayBeForm = startsBlock || title.text == author.text
      if mayBeForm, try FormRule.first(fitting: cells, title: title, author: author, at: place) != nil {
        try collector.warn("\(title.text.quotedForMessage) is taken for a part of the form, not a book", at: place)
        return .filler
      }
    }

    if let author {
      replaceDitto(in: &cells, author: author.text)
    }
    // Below books that have their authors and dates, a bare title is one that was only jotted down.
    let isJottedDown = isLoneCell && table.hasAuthors && hasOwnDates && section.period != nil
    if !isJottedDown {
      applySection(to: &cells, style: &style)
    }
    hasOwnDates = hasOwnDates || cells.contains { $0.column == .finished }
    return .book
  }

  /// Whether a cell that is alone in its row is a key that was hit by mistake. One Chinese character is a word.
  private func isSlip(_ cell: Cell) -> Bool {
    guard cell.text.count == 1, let character = cell.text.first else { return cell.text.isOnlyPunctuation }

    // There are novels called "Q" and "C".
    let mayBeTitle = character.isUppercase && (cell.column == .title || cell.column == .fallbackTitle)
    return !mayBeTitle && (character.isCased || !character.isLetter)
  }

  // MARK: Blank rows

  private func isBlank(_ cells: [Cell], hasTitle: Bool) -> Bool {
    if cells.isEmpty || isSeparator(cells) { return true }
    return !hasTitle && isEmptyForm(cells)
  }

  /// Whether the row is made of dashes, or is the header again where two tables were joined.
  func isSeparator(_ cells: [Cell]) -> Bool {
    guard let first = cells.first, !table.isVerbatim, first.text.utf8.first?.isDigit == false else { return false }

    // The first cell of a joined file may start with a byte order mark.
    let byteOrderMarkLength = 3
    let mayBeHeader = cells.count > 1 && first.text.utf8.count <= first.heading.utf8.count + byteOrderMarkLength
    if mayBeHeader, cells.allSatisfy(Self.endsWithItsHeading) { return true }

    return cells.allSatisfy(Self.isDashes)
  }

  private static func endsWithItsHeading(_ cell: Cell) -> Bool {
    cell.text.utf8.reversed().starts(with: cell.heading.utf8.reversed())
  }

  private static func isDashes(_ cell: Cell) -> Bool {
    cell.text.withBytes { $0.allSatisfy("-=:".utf8.contains) }
  }

  /// A formula that points at an empty cell gives 0, and an open slot in a challenge has a title such as "TBD".
  private static func isUnfilled(title: String, author: Cell?) -> Bool {
    guard title == "0" || title.isPlaceholder else { return false }
    guard let author else { return true }
    return author.text == "0"
  }

  /// Whether the row was only numbered or given its formulas ahead of time, or only has a note beside the table.
  private func isEmptyForm(_ cells: [Cell]) -> Bool {
    guard table.isHomemade else { return false }
    return cells.allSatisfy { cell in
      if cell.column.lacksField || cell.column == .ownID { return true }
      return cell.text.flag == false
    }
  }

  private static func isNote(_ cell: Cell) -> Bool {
    cell.text.hasLetterOfAnyScript && cell.text.flag == nil && cell.text != cell.heading
  }

  // MARK: Statistics

  private mutating func countStatistics(at place: Place) {
    var block = statistics ?? StatisticsBlock(firstPlace: place)
    block.count += 1
    statistics = block
    statisticsRowCount += 1
  }

  /// Warns of the rows of statistics since the last book. Call it at the end of the table too.
  mutating func endStatistics(reportingTo collector: Collector) throws {
    guard let block = statistics else { return }
    statistics = nil

    // The report on a workbook counts them by sheet instead.
    guard !table.isSheet else { return }
    if block.count == 1 {
      try collector.warn("a row of totals was left out", at: block.firstPlace)
    } else {
      try collector.warn("\(block.count.grouped) rows of totals and statistics were left out", at: block.firstPlace)
    }
  }

  // MARK: Sections

  /// An earlier year alone in a row, such as 1984, is taken for a title.
  private static let earliestSectionYear: Int = 1990

  /// The section that a lone cell such as "2023", "March", "To read" or "Fiction:" begins. Nil if it is no heading.
  private func section(headedBy text: String, isMerged: Bool) -> Section? {
    let name = SheetName(text, year: section.period?.year)
    var stated = Section()
    if let period = name.period, period.year >= Self.earliestSectionYear {
      stated.period = period
    }
    if Self.mayNameStatus(text) {
      stated.status = name.status
    }

    let statesSomething = stated.period != nil || stated.status != nil
    let isMonth = LooseDate.month(named: text.folded) != nil
    guard isMerged || statesSomething || isMonth || text.hasSuffix(":") else { return nil }

    // The sheet's name supplies what the heading leaves open, unless the two could disagree.
    var next = stated
    if stated.period == nil, stated.status == nil || stated.status == .read {
      next.period = wholeSheet.period
    }
    if !statesSomething {
      next.status = wholeSheet.status
    }
    return next
  }

  /// "Done" and "Dropped" may be titles, but "To read", "DNF", "Read" and "Done:" are not.
  private static func mayNameStatus(_ text: String) -> Bool {
    text.has(" ") || text.uppercased() == text || text.folded == "read" || text.hasSuffix(":")
  }

  /// Gives a book the status and the period of its section.
  private func applySection(to cells: inout [Cell], style: inout Style) {
    // Where the books that were read are ticked, one without a tick was not read, whatever its section says.
    let isSectionOfRead = section.status == nil || section.status == .read
    if table.hasTicks, isSectionOfRead, !cells.contains(where: { $0.column == .isRead }) { return }

    style.listStatus = section.status
    if let period = section.period {
      cells.add(period: period)
    }
  }

  // MARK: Ditto marks

  private static let dittos: Set<String> = ["\"", "”", "〃", "''", "-\"-", "ditto", "Ditto", "same", "Same", "同上"]

  /// Puts the author of the row above in the place of a ditto mark, and remembers this row's author.
  private mutating func replaceDitto(in cells: inout [Cell], author: String) {
    guard let index = cells.firstIndex(where: \.column.namesAuthor) else { return }
    if let lastAuthor, Self.dittos.contains(author) {
      cells[index] = cells[index].with(text: lastAuthor)
    }
    lastAuthor = cells[index].text
  }
}
