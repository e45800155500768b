import Books
import Catalog
import Importers

/// Recognizes the rows of the catalog's own export that have no `RowKey`: JSON, Goodreads' format, and a CSV for others.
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
    .status, .rating, .notes, .year, .series, .tags, .genres, .readings, .favorite,
  ]

  private let books: OwnBooks
  private let isOwnFormat: Bool

  /// Nil for a format that shelfie does not write.
  init?(_ detection: Detection, catalog path: String) throws {
    isOwnFormat = detection.kind.isOwnExport
    guard isOwnFormat || detection.format == "goodreads-csv" else { return nil }
    books = try OwnBooks(catalog: path)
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
    if isOwnFormat { return try books.book(namedBy: row) }

    // A row in Goodreads' format that lacks Goodreads' id is not from Goodreads. It can be found only by its values.
    guard row.ownID == nil else { return nil }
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
