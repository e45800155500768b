import Books

/// Distinguishes a list of books from the other sheets that have a column of titles.
///
/// It judges by the sheet's name, its headings and its first rows. A sheet called "Films" is skipped, and so is one
/// headed "Date | Title | Pages read" in which the same titles come again and again.
struct SheetKind {
  private let name: SheetName
  private let header: TableHeader
  /// The first rows below the header.
  private let rows: [TableRow]

  init(name: String, header: TableHeader, rows: [TableRow]) {
    self.name = SheetName(name)
    self.header = header
    self.rows = rows
  }

  /// Why the sheet should not be imported, or nil if it is a list of books. The first rule that fits gives the reason.
  var reasonToSkip: String? {
    guard header.dialect.isPlain else { return nil }

    let titles = texts(inColumn: header.slotOfTitles?.index)
    if hasCountsForTitles(titles) { return "statistics" }
    if hasHeadingsForTitles(titles) { return "its headings run down the side; turn it" }
    if isOverview { return "statistics" }
    if listsOtherThings { return "not books" }
    if SittingLog(sample) != nil { return SheetReport.sittings }
    return nil
  }

  // MARK: Rules

  /// A heading such as "Books" stands over numbers, as in a table of "Year | Books | Pages".
  private func hasCountsForTitles(_ titles: [String]) -> Bool {
    header.slotOfTitles?.column == .fallbackTitle && Column.areCounts(titles)
  }

  /// Most of the titles are headings, such as "Author" and "Rating", because each book has a column and not a row.
  private func hasHeadingsForTitles(_ titles: [String]) -> Bool {
    let headingCount = titles.count { Column(heading: $0) != nil }
    return titles.count > 1 && 2 * headingCount > titles.count
  }

  /// The sheet has a name such as "Dashboard", and no column of authors.
  private var isOverview: Bool {
    name.namesOverview && !header.slots.contains(where: \.column.namesAuthor)
  }

  /// The sheet is called "Films" or the like, or all its types are such as "Podcast", or it has a heading such as
  /// "Director" and none for types, ISBNs or pages.
  private var listsOtherThings: Bool {
    if name.namesOtherThings { return true }

    let types = texts(inColumn: headingKeys.firstIndex(where: TypeSurvey.headings.contains))
    if !types.isEmpty { return types.allSatisfy(TypeSurvey.isOtherType) }

    let hasOtherHeadings = headingKeys.contains(where: Self.headingsOfOtherThings.contains)
    let hasISBNs = header.slots.contains { $0.column == .isbn || $0.column == .isbn13 }
    return hasOtherHeadings && !hasISBNs && !headingKeys.contains("pages")
  }

  // MARK: Headings and cells

  private var headingKeys: [String] { header.headings.map(\.headingKey) }

  /// The texts in a column, without the empty ones. There are none if `index` is nil.
  private func texts(inColumn index: Int?) -> [String] {
    guard let index else { return [] }

    return rows.compactMap { $0.value(at: index)?.text }.filter { !$0.isEmpty }
  }

  /// The rows as the surveys would see them.
  private var sample: ColumnSample {
    let list = EntryList(name: name.text, options: ReadOptions())
    let sources = header.slots.map { list.addColumn(headed: $0.heading, as: $0.column, isMapped: $0.isMapped) }

    let entries = rows.map { row in
      let cells = zip(header.slots, sources).compactMap { slot, source -> Cell? in
        guard let text = row.value(at: slot.index)?.text, !text.isEmpty else { return nil }
        return Cell(column: slot.column, heading: slot.heading, text: text, source: source)
      }
      return Entry(number: row.number, list: list, cells: cells, style: header.style, place: .line(row.number))
    }
    return ColumnSample(of: list, entries: entries)
  }

  /// Heading keys.
  private static let headingsOfOtherThings: Set<String> = wordSet(
    "doi journal journalname director directedby regie realisateur season episode datewatched watched album artist")
}
