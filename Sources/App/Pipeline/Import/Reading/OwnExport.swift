import Books
import Catalog
import Exporters
import Importers
import Reconcile

/// Finds the books that the rows of shelfie's own export were made from, so that importing it back adds none.
///
/// Each book that a row names is exported again and read back, and the two rows are compared. Suppose that a reader
/// exports a CSV file, types a rating into the row of *Emma*, and imports the file. That row then becomes an edit of
/// the rating, and the other rows change nothing.
///
/// It reads the catalog as it was before the import, through a connection of its own, which the encoding thread owns.
final class OwnExport {
  /// What a row of the export stands for.
  enum Match {
    /// The book has a record with this id in the export's source, and the row is imported as that record's.
    case record(id: String)
    /// A book, with the changes that the reader typed into its row. `hasIgnoredValues` says that the row also differs
    /// from the book in ways that are not taken, as an old export does.
    case book(id: Int, changes: [Change], hasIgnoredValues: Bool)
    /// A book that has been deleted since.
    case deleted

    /// Whether the row stands for a book rather than for one of its records, and so is not stored as a record.
    var isOfWholeBook: Bool {
      switch self {
      case .book, .deleted: true
      case .record: false
      }
    }
  }

  /// A row that stands for a book, and gets no record.
  struct Row {
    let match: Match
    let title: String

    /// Whether the row changes its book, given the tags that the import adds to every book.
    func isEdit(withTags tags: [String]) -> Bool {
      guard case .book(_, let typed, _) = match else { return false }
      return !typed.isEmpty || !tags.isEmpty
    }
  }

  /// A row and the book that it seems to have been made from.
  private struct Candidate {
    let eventIndex: Int
    let row: Record
    let book: Int
  }

  /// A row without an id is compared with no more than this many books of its title.
  private static let mostBooksCompared: Int = 100
  /// An id of this many bytes, such as an ISBN, does not name another book in another catalog.
  private static let unambiguousIDLength: Int = 10

  private let catalog: Catalog
  private let sourceRules: SourceRules
  private let source: String
  private let format: String
  private let deletedBooks: Set<Int>
  private let makeEncoder: () -> any BookEncoder

  /// Returns nil for a format that shelfie does not write.
  init?(_ detection: Detection, catalog path: String) throws {
    format = detection.format
    source = detection.kind.name
    switch format {
    case "shelfie-json": makeEncoder = { JSONLinesExport() }
    case "shelfie-csv": makeEncoder = { CSVExport() }
    case "goodreads-csv": makeEncoder = { GoodreadsExport() }
    default: return nil
    }
    catalog = try Catalog(path: path, creating: true, waitPolicy: WaitPolicy(job: "import", seconds: 0))
    sourceRules = try catalog.sourceRules()
    deletedBooks = Set(try catalog.deletedBooks().map(\.id))
  }

  /// Returns the matches by their rows' indexes in `events`. A row without one is imported like any other.
  func matches(in events: [ImportEvent]) throws -> [Int: Match] {
    var candidates: [Candidate] = []
    for (eventIndex, event) in events.enumerated() {
      guard case .record(let row) = event, let book = try book(of: row) else { continue }
      candidates.append(Candidate(eventIndex: eventIndex, row: row, book: book))
    }
    guard let first = candidates.first else { return [:] }

    let books = try BookReader(catalog).books(Set(candidates.map(\.book)))
    let currentRows = try exportedRows(of: books, like: first.row)
    let booksByID = Dictionary(uniqueKeysWithValues: books.map { ($0.id, $0) })

    var matches: [Int: Match] = [:]
    for candidate in candidates {
      guard try isConfirmed(candidate, book: booksByID[candidate.book]) else { continue }
      matches[candidate.eventIndex] = try match(
        candidate.row, withBook: candidate.book, current: currentRows[candidate.book])
    }
    return matches
  }

  /// `current` is the row that the book would have if it were exported now.
  private func match(_ row: Record, withBook id: Int, current: Record?) throws -> Match? {
    let namesItsRecords = !row.exportedFrom.isEmpty

    if let recordID = try idInExportsSource(ofBook: id, for: row) {
      guard namesItsRecords else { return nil }
      return .record(id: recordID)
    }
    guard let current else {
      return deletedBooks.contains(id) ? .deleted : nil
    }

    let differing = Field.values.filter { Self.differs(row, from: current, in: $0) }
    if differing.isEmpty { return .book(id: id, changes: [], hasIgnoredValues: false) }
    guard namesItsRecords else { return nil }

    let typed = TypedChanges(row: row, current: current, facts: try FactReader(catalog).facts(ofBook: id))
    let changesByField = differing.map(typed.changes(in:))
    let hasIgnoredValues = changesByField.contains(where: \.isEmpty)
    return .book(id: id, changes: Array(changesByField.joined()), hasIgnoredValues: hasIgnoredValues)
  }

  /// The id of a record that the book has in the export's own source. The one with the row's key is preferred.
  private func idInExportsSource(ofBook book: Int, for row: Record) throws -> String? {
    let keys = try catalog.records(ofBook: book).map(catalog.key)
    let ids = keys.filter { $0.source == source }.map(\.id)
    return ids.first { $0 == KeyRecipe.id(of: row) } ?? ids.first
  }

  /// Whether the row gives the field another value than `current` has. A field that the export leaves out gives none.
  private static func differs(_ row: Record, from current: Record, in field: Field) -> Bool {
    if row.hasSame(field, as: current) || row.withholds(field) { return false }
    // In an export for others, places on a list are counted without the private books.
    if row.isForOthers, field == .lists { return false }
    return row.stated.has(field) || !row.isEmpty(field)
  }

  /// The book that the row seems to have been made from.
  private func book(of row: Record) throws -> Int? {
    let namedRecords = try row.exportedFrom.map(sourceRules.stored).compactMap(catalog.recordID)
    if let record = namedRecords.first {
      return try catalog.book(ofRecord: record)
    }

    // A row in Goodreads' format that lacks Goodreads' id is not from Goodreads. It can be found only by its values.
    guard format == "goodreads-csv", row.ownID == nil, let title = row.title else { return nil }
    let idsWithTitle = try catalog.bookIDs(named: title).prefix(Self.mostBooksCompared)
    let booksWithTitle = try BookReader(catalog).books(idsWithTitle)
    let equalRows = try exportedRows(of: booksWithTitle, like: row).filter { _, current in
      !Field.values.contains { field in Self.differs(row, from: current, in: field) }
    }
    return equalRows.keys.min()
  }

  /// Checks a book that was found by the records that the row names.
  ///
  /// Another catalog's `books:1` may be any book, so a short id needs the row to have a title that the book has had.
  private func isConfirmed(_ candidate: Candidate, book: Book?) throws -> Bool {
    let row = candidate.row
    if row.exportedFrom.isEmpty { return true }
    if let book, !TitleKey.clearlyDiffer(book.title, row.title) { return true }

    let namedKeys = row.exportedFrom.map(sourceRules.stored)
    for facts in try FactReader(catalog).facts(ofBook: candidate.book) {
      let hasLongID = facts.key.id.utf8.count >= Self.unambiguousIDLength
      if hasLongID, namedKeys.contains(facts.key) { return true }

      let hasHadTitle = Self.pastTitles(in: facts).contains { !TitleKey.clearlyDiffer($0, row.title) }
      if hasHadTitle { return true }
    }
    return false
  }

  /// The titles that a record's rows and edits have given it.
  private static func pastTitles(in facts: RecordFacts) -> [String] {
    var titles = facts.versions.compactMap(\.record.title)
    for recorded in facts.changes {
      if case .set(let edit) = recorded.change, edit.field == .title, let title = edit.value?.text {
        titles.append(title)
      }
    }
    return titles
  }

  /// What each book's row would be read as if it were exported now, for the same audience as `row` was.
  private func exportedRows(of books: [Book], like row: Record) throws -> [Int: Record] {
    guard !books.isEmpty else { return [:] }

    let audience: Audience = row.isForOthers ? .others(seesPrivateBooks: true, seesNotes: true) : .reader()
    var encoder = makeEncoder()
    var bytes: [UInt8] = []
    encoder.start(&bytes)
    for book in books {
      guard let shown = audience.show(book) else { continue }
      encoder.add(shown, to: &bytes)
    }

    var options = ReadOptions()
    options.format = format
    var records: [Record] = []
    try Importer.read(ImportInput(bytes: bytes, name: "the catalog"), options: options) { event in
      switch event {
      case .record(let record): records.append(record)
      // An empty record keeps the later rows in step with their books.
      case .rejected: records.append(Record())
      default: break
      }
    }

    guard records.count == books.count else { return [:] }
    return Dictionary(uniqueKeysWithValues: zip(books.map(\.id), records))
  }
}
