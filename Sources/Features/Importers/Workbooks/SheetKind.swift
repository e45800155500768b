import Books

/// Tells a list of books from the other sheets that have a column of titles.
struct SheetKind {
  let name: SheetName
  let header: TableHeader
  /// The first ones below the header.
  let rows: [SheetRow]

  init(name: String, header: TableHeader, rows: [SheetRow]) {
    (self.name, self.header, self.rows) = (SheetName(name), header, rows)
  }

  /// Nil for a list of books.
  var reasonToPassOver: String? {
    guard header.dialect.isPlain else { return nil }
    let titleSlot = header.slots.first { $0.column == .title || $0.column == .spareTitle }
    let titles = titleSlot.map { texts(at: $0.index) } ?? []
    if titleSlot?.column == .spareTitle, Column.areCounts(titles) { return "statistics" }
    if titles.count > 1, 2 * titles.count(where: { Column(heading: $0) != nil }) > titles.count {
      return "its headings run down the side; turn it"
    }
    if name.namesOverview, !header.slots.contains(where: \.column.namesAuthor) { return "statistics" }
    let types = header.typeIndex.map(texts) ?? []
    let hasOtherHeadings = keys.contains(where: Self.headingsOfOtherThings.contains)
    let hasISBNs = header.slots.contains { [.isbn, .isbn13].contains($0.column) }
    if name.namesOtherThings || (!types.isEmpty && types.allSatisfy(Self.isOtherType))
      || (hasOtherHeadings && !hasISBNs && types.isEmpty && !keys.contains("pages"))
    {
      return "not books"
    }
    return isLogOfSessions(titles: titles) ? "a log of sessions" : nil
  }

  /// Whether a cell under "Type" names something that is not a book.
  static func isOtherType(_ text: String) -> Bool { otherTypes.contains(text.folded) }

  private var keys: [String] { header.headings.map(\.headingKey) }

  private func texts(at index: Int) -> [String] {
    rows.compactMap { row in row.cells.first { $0.index == index && !$0.text.isEmpty }?.text }
  }

  /// It has a row for each sitting, so the same books come again and again within days.
  private func isLogOfSessions(titles: [String]) -> Bool {
    let columns = Set(header.slots.map(\.column))
    guard columns.isDisjoint(with: [.seriesNumber, .subtitle, .isbn, .isbn13]) else { return false }
    let repeats = titles.count - Set(titles.map(\.folded)).count
    let hasVerdicts = [Field.rating, .review, .status].contains(where: header.style.stated.has)
    if keys.contains(where: Self.headingsOfSessions.contains) || name.namesSessions {
      return 4 * repeats >= max(titles.count, 1)
        || (!hasVerdicts && !columns.contains(.authors) && columns.contains(.date))
    }
    return columns.contains(.date) && !hasVerdicts && titles.count >= 6 && 2 * repeats >= titles.count
  }

  static let headingsOfSessions: Set<String> = keys(
    """
    pages read, minutes, minutes read, mins, time spent, time read, reading time, duration, hours, session, start page
    end page, from page, to page, page from, page to, page start, page end, current page, pages today, progress
    start time, end time, gelesene seiten, minuten, pages lues, páginas leídas, minutos
    """)
  private static let headingsOfOtherThings: Set<String> = keys(
    "doi, journal, journal name, director, directed by, regie, réalisateur, season, episode, date watched, watched, album, artist"
  )
  private static let otherTypes: Set<String> = Set(
    """
    article, articles, journal article, news article, research paper, blog, blog post, post, web page, website
    newsletter, powerpoint, slides, presentation, code, video, film, movie, documentary, tv, tv show, tv series, show
    podcast, game, video game, album, song, course, talk, magazine, newspaper, artikel, articulo, pelicula
    """.pieces(between: ",\n"))

  private static func keys(_ headings: String) -> Set<String> { Set(headings.pieces(between: ",\n").map(\.headingKey)) }
}

extension TableHeader {
  /// The place of a column that may tell books from other things.
  var typeIndex: Int? {
    headings.firstIndex {
      ["type", "itemtype", "mediatype", "kind", "medium", "media", "typ", "tipo"].contains($0.headingKey)
    }
  }
}
