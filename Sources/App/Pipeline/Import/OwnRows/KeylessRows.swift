import Books
import Catalog
import Exporters
import Importers
import Platform

/// Recognizes the rows of the catalog's own export that have no `RowKey`: JSON, Goodreads' format, and a CSV for others.
///
/// An export of a few `--fields` looks like any sheet, and is known only by its rows.
///
/// Nothing in such a row tells the reader's change from an old value, so it neither adds a book nor changes one.
struct KeylessRows {
  /// The book that a row was made from.
  struct Match {
    let book: Int
    /// The row says something else than the book does.
    let differs: Bool
  }

  /// The fields that every format carries as they are.
  private static let comparedFields: [Field] = [.title, .pages]
  /// The fields that shelfie's own formats carry as they are, besides those.
  private static let comparedInOwnFormats: [Field] = [
    .status, .rating, .notes, .year, .series, .tags, .genres, .readings, .favorite, .added, .acquired, .description,
    .publisher, .language, .format,
  ]

  /// A sheet is judged by this many of its rows.
  private static let rowsTried: Int = 200
  /// A sheet is an export if this share of those rows say just what books of the catalog do.
  private static let leastShareAsInCatalog: Double = 0.75

  /// Ends the reading of a file early.
  private struct EnoughRows: Error {}

  private let books: OwnBooks
  private let isOwnFormat: Bool

  /// Nil for a file that shelfie has not written.
  init?(_ snapshot: Snapshot, in catalog: Catalog) throws {
    let isInGoodreadsFormat = snapshot.detection.format == "goodreads-csv"
    let isMarked = snapshot.detection.kind.isOwnExport || isInGoodreadsFormat
    guard try isMarked || Self.mayBeExport(snapshot.file, of: catalog) else { return nil }

    isOwnFormat = !isInGoodreadsFormat
    books = try OwnBooks(catalog: catalog.path)
    guard try isMarked || hasRowsOfCatalog(snapshot.file) else { return nil }
  }

  /// Whether the file starts as an export does, and is not one of the reader's lists already.
  private static func mayBeExport(_ file: ImportFile, of catalog: Catalog) throws -> Bool {
    guard let path = file.path, file.canBeReadAgain, let ends = Files.readEnds(of: path, count: 4096) else {
      return false
    }
    let isOwnJSON = FileMark.export(.json).isOn(path)
    guard isOwnJSON || CSVExport.hasOnlyOwnHeadings(start: ends.start) else { return false }
    return try catalog.inputs()[file.pathHash] == nil
  }

  private func hasRowsOfCatalog(_ file: ImportFile) throws -> Bool {
    var rows: [ImportEvent] = []
    // What is wrong with a file is reported when it is imported.
    try? Importer.read(file.input, options: ReadOptions()) { event in
      guard case .record = event else { return }
      rows.append(event)
      if rows.count == Self.rowsTried { throw EnoughRows() }
    }

    let asInCatalog = try matches(in: rows).values.count { !$0.differs }
    return asInCatalog > 0 && Double(asInCatalog) >= Self.leastShareAsInCatalog * Double(rows.count)
  }

  /// The matches, by their rows' indexes in `events`. A row without one is imported like any other.
  func matches(in events: [ImportEvent]) throws -> [Int: Match] {
    var found: [(index: Int, row: Record, book: Int)] = []
    for (index, event) in events.enumerated() {
      guard case .record(let row) = event, let book = try book(of: row) else { continue }
      found.append((index, row, book))
    }

    let current = try BookReader(books.catalog).books(Set(found.map(\.book)))
    let booksByID = Dictionary(uniqueKeysWithValues: current.map { ($0.id, $0) })

    var matches: [Int: Match] = [:]
    for (index, row, id) in found {
      let differs = booksByID[id].map { self.differs(row, from: $0) } ?? false
      matches[index] = Match(book: id, differs: differs)
    }
    return matches
  }

  private func book(of row: Record) throws -> Int? {
    if !row.exportedFrom.isEmpty { return try books.book(namedBy: row) }

    // A row in Goodreads' format that lacks Goodreads' id is not from Goodreads. It can be found only by its values.
    guard isOwnFormat || row.ownID == nil else { return nil }
    let alike = try books.books(like: row)
    let closest = alike.first { !differs(row, from: $0) } ?? alike.first
    return closest?.id
  }

  private func differs(_ row: Record, from book: Book) -> Bool {
    func differs(in field: Field) -> Bool { !row.isEmpty(field) && row[field] != book[field] }

    if Self.comparedFields.contains(where: differs) { return true }
    guard isOwnFormat else { return !Self.hasRating(of: book, row) }

    let hasOtherNames = !row.contributors.isEmpty && row.contributors.map(\.name) != book.contributors.map(\.name)
    let hasOtherReview = row.review != nil && row.review != (book.markedReview ?? book.review)
    return hasOtherNames || hasOtherReview || Self.comparedInOwnFormats.contains(where: differs)
  }

  /// Goodreads' format has only whole stars.
  private static func hasRating(of book: Book, _ row: Record) -> Bool {
    guard let stars = row.rating, stars != book.rating else { return true }
    return book.rating?.rounds(to: stars) == true
  }
}
