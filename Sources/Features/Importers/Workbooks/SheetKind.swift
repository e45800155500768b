import Books

/// Distinguishes a list of books from the other sheets that have a column of titles.
///
/// It judges by the sheet's name, its headings and its first rows. A sheet called "Films" is skipped, and so is one
/// headed "Date | Title | Pages read" in which the same titles come again and again.
struct SheetKind {
  private let name: SheetName
  private let header: TableHeader
  /// The first rows below the header.
  private let rows: [SheetRow]

  init(name: String, header: TableHeader, rows: [SheetRow]) {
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
    if isLogOfSessions(titles: titles) { return "a log of sessions" }
    return nil
  }

  /// Whether a cell under "Type" names something that is not a book.
  static func isOtherType(_ text: String) -> Bool {
    otherTypes.contains(text.folded)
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

    let types = texts(inColumn: header.typeIndex)
    if !types.isEmpty { return types.allSatisfy(Self.isOtherType) }

    let hasOtherHeadings = headingKeys.contains(where: Self.headingsOfOtherThings.contains)
    let hasISBNs = header.slots.contains { $0.column == .isbn || $0.column == .isbn13 }
    return hasOtherHeadings && !hasISBNs && !headingKeys.contains("pages")
  }

  /// The sheet has a row for each sitting, so the same books come again and again.
  private func isLogOfSessions(titles: [String]) -> Bool {
    // With any of these columns, rows of one title may be different books.
    let columns = Set(header.slots.map(\.column))
    guard columns.isDisjoint(with: [.seriesNumber, .subtitle, .isbn, .isbn13]) else { return false }

    let repeats = titles.count - Set(titles.map(\.folded)).count
    let hasOpinions = [Field.rating, .review, .status].contains(where: header.style.stated.has)
    let hasDatesWithoutOpinions = columns.contains(.date) && !hasOpinions

    let mentionsSessions = headingKeys.contains(where: Self.headingsOfSessions.contains) || name.namesSessions
    if mentionsSessions {
      let isQuarterRepeated = 4 * repeats >= max(titles.count, 1)
      return isQuarterRepeated || (hasDatesWithoutOpinions && !columns.contains(.authors))
    }

    let isHalfRepeated = titles.count >= 6 && 2 * repeats >= titles.count
    return hasDatesWithoutOpinions && isHalfRepeated
  }

  // MARK: Headings and cells

  private var headingKeys: [String] { header.headings.map(\.headingKey) }

  /// The texts in a column, without the empty ones. There are none if `index` is nil.
  private func texts(inColumn index: Int?) -> [String] {
    guard let index else { return [] }

    return rows.compactMap { row in
      row.cells.first { cell in cell.index == index && !cell.text.isEmpty }?.text
    }
  }

  static let headingsOfSessions: Set<String> = keySet(
    """
    pages read, minutes, minutes read, mins, time spent, time read, reading time, duration, hours, session, start page
    end page, from page, to page, page from, page to, page start, page end, current page, pages today, progress
    start time, end time, gelesene seiten, minuten, pages lues, páginas leídas, minutos
    """)

  private static let headingsOfOtherThings: Set<String> = keySet(
    "doi, journal, journal name, director, directed by, regie, réalisateur, season, episode, date watched, watched, album, artist"
  )

  private static let otherTypes: Set<String> = Set(
    """
    article, articles, journal article, news article, research paper, blog, blog post, post, web page, website
    newsletter, powerpoint, slides, presentation, code, video, film, movie, documentary, tv, tv show, tv series, show
    podcast, game, video game, album, song, course, talk, magazine, newspaper, artikel, articulo, pelicula
    """.pieces(between: ",\n"))

  private static func keySet(_ headings: String) -> Set<String> {
    Set(headings.pieces(between: ",\n").map(\.headingKey))
  }
}

extension TableHeader {
  /// The first slot that holds titles.
  var slotOfTitles: Slot? { slots.first { $0.column == .title || $0.column == .fallbackTitle } }

  /// The index of a column such as "Type", which may distinguish books from other things.
  var typeIndex: Int? {
    let typeKeys = ["type", "itemtype", "mediatype", "kind", "medium", "media", "typ", "tipo"]
    return headings.firstIndex { typeKeys.contains($0.headingKey) }
  }
}
