import Books

/// Finds the column that sets the books of a list apart from its films, podcasts and articles, and leaves those out.
///
/// That is a column with a heading such as "Type", or one under any heading that calls some rows "Book" and others
/// "Film".
struct TypeSurvey: Survey {
  /// Heading keys.
  static let headings: Set<String> = wordSet("type itemtype mediatype contenttype kind medium media typ tipo")

  private static let longestType: Int = 20
  private static let otherTypes: Set<String> = Set(
    """
    article, articles, journal article, news article, research paper, blog, blog post, post, web page, website
    newsletter, powerpoint, slides, presentation, code, video, film, movie, documentary, tv, tv show, tv series, show
    podcast, game, video game, album, song, course, talk, magazine, newspaper, artikel, articulo, pelicula
    films, movies, tv shows, shows, podcasts, games, video games, videogame, albums, music, anime
    """.pieces(between: ",\n"))

  /// Whether a cell under "Type" names something that is not a book.
  static func isOtherType(_ text: String) -> Bool {
    text.utf8.count <= longestType && otherTypes.contains(text.folded)
  }

  /// What the warning says of the rows that this column leaves out.
  static func problem(in column: ListColumn) -> String {
    "left out, as \(column.heading.quotedForMessage) says that they are not books; "
      + "\(column.option(toReadAs: "extra")) takes them"
  }

  func decide(from entries: [Entry]) -> [ImportEvent] {
    for sample in ColumnSample.ofNewLists(in: entries) where sample.isHomemade && !sample.list.keepsOtherTypes {
      let columns = sample.columns(meaning: [.unknown, .format, .subjects, .plain(.genres)]).filter { !$0.isMapped }
      let headed = columns.first { Self.headings.contains($0.heading.headingKey) }
      sample.list.typeColumn =
        headed
        ?? columns.first { Self.namesTypes(sample.texts(in: $0)) || Self.marksRowsWithoutAuthors($0, in: sample) }
    }
    return []
  }

  func apply(to entry: inout Entry) {
    guard let column = entry.list.typeColumn, let cell = entry.cells.first(where: { $0.source === column }) else {
      return
    }
    if Self.isOtherType(cell.text) {
      entry.omission = .otherType(column)
    }
  }

  /// "Film" alone may be what a book is about. Beside "Book" it is a type.
  private static func namesTypes(_ texts: [String]) -> Bool {
    let types = Set(texts.filter { $0.utf8.count <= longestType }).map(\.folded)
    guard !Column.wordsForBooks.isDisjoint(with: types), !otherTypes.isDisjoint(with: types) else { return false }
    return texts.has(share: 0.5) { Column.wordsForBooks.contains($0.folded) || isOtherType($0) }
  }

  /// So it is where none of the rows that have it names an author, and most of the others do.
  private static func marksRowsWithoutAuthors(_ column: ListColumn, in sample: ColumnSample) -> Bool {
    func isMarked(_ cells: [Cell]) -> Bool { cells.contains { $0.source === column && isOtherType($0.text) } }
    func hasAuthor(_ cells: [Cell]) -> Bool { cells.contains(where: \.column.namesAuthor) }

    guard sample.stated.has(.contributors), column.meaning != .unknown else { return false }
    let marked = sample.rows.filter(isMarked)
    guard marked.count > 1, !marked.contains(where: hasAuthor) else { return false }
    return sample.rows.filter { !isMarked($0) }.has(share: 0.5, where: hasAuthor)
  }
}
