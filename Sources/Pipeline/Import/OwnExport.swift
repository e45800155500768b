import Books
import Catalog
import Exporters
import Importers
import Reconcile

/// Finds the books that the rows of shelfie's own export were made from, so that importing it back adds none.
///
/// It reads the catalog as it was before the import, through a connection of its own, so any one thread can use it.
final class OwnExport {
  struct Match {
    /// A record of the book.
    let record: Int
    /// What the row's record is to be called in the export's source.
    let id: String
    /// The row says just what the book does, and the export's source has no record of it.
    var isRedundant: Bool
  }

  private let catalog: Catalog
  private let source: String
  private let format: String
  private let encoder: () -> any BookEncoder

  /// Nil for a format that shelfie does not write.
  init?(format: String, source: String, catalog path: String) throws {
    switch format {
    case "shelfie-json": encoder = { JSONLinesExport() }
    case "shelfie-csv": encoder = { CSVExport() }
    case "goodreads-csv": encoder = { GoodreadsExport() }
    default: return nil
    }
    self.source = source
    self.format = format
    catalog = try Catalog(path: path, creating: true, patience: Patience(job: "import", seconds: 0))
  }

  /// By the rows' places in `events`.
  func matches(in events: [ImportEvent]) throws -> [Int: Match] {
    var rows: [(place: Int, record: Record, book: Int)] = []
    for (place, event) in events.enumerated() {
      if case .record(let record) = event, let book = try book(of: record) { rows.append((place, record, book)) }
    }
    guard !rows.isEmpty else { return [:] }
    let books = try BookReader(catalog).books(Set(rows.map(\.book)))
    let (exported, byID) = (try exportedRows(of: books), Dictionary(uniqueKeysWithValues: books.map { ($0.id, $0) }))
    var matches: [Int: Match] = [:]
    for (place, row, id) in rows where try row.exportedFrom.isEmpty || isFrom(book: id, byID[id], row) {
      let keys = try catalog.records(ofBook: id).map(catalog.key)
      let own = keys.filter { $0.source == source }.map(\.id)
      let name = own.first { $0 == KeyRecipe.id(of: row) } ?? own.first
      let isSame = exported[id].map { now in
        Field.values.allSatisfy { row.hasSame($0, as: now) || (row.isEmpty($0) && !row.stated.has($0)) }
      }
      matches[place] = Match(
        record: id, id: name ?? keys.min()?.description ?? "", isRedundant: isSame == true && name == nil)
    }
    return matches
  }

  /// A row in Goodreads' format that lacks Goodreads' id is not from Goodreads, and has only its title and author.
  private func book(of row: Record) throws -> Int? {
    if let record = try row.exportedFrom.lazy.compactMap(catalog.recordID).first {
      return try catalog.book(ofRecord: record)
    }
    guard format == "goodreads-csv", row.ownID == nil, let title = row.title else { return nil }
    let author = row.contributors.first.map { PersonName.key($0.name) }
    let namesakes = try BookReader(catalog).books(catalog.bookIDs(named: title).prefix(100)).filter {
      $0.title == title && $0.contributors.first.map { PersonName.key($0.name) } == author
    }
    let exported = try exportedRows(of: namesakes)
    return
      (namesakes.first { exported[$0.id] == row }
      ?? namesakes.first { exported[$0.id]?.edition.isbn == row.edition.isbn })?.id
  }

  /// Another catalog's `books:1` may be any book, so a number from a reader's own list needs the title to agree.
  private func isFrom(book id: Int, _ book: Book?, _ row: Record) throws -> Bool {
    if let book, !TitleKey.clearlyDiffer(book.title, row.title) { return true }
    return try FactReader(catalog).facts(ofBook: id).contains { facts in
      let isTelling = facts.key.id.utf8.count >= 10 && row.exportedFrom.contains(facts.key)
      let edited = facts.changes.compactMap {
        if case .set(let edit) = $0.change, edit.field == .title { edit.value?.text } else { nil }
      }
      return isTelling
        || (facts.versions.compactMap(\.record.title) + edited).contains { !TitleKey.clearlyDiffer($0, row.title) }
    }
  }

  /// What each book's row would be read as if it were exported now.
  private func exportedRows(of books: [Book]) throws -> [Int: Record] {
    guard !books.isEmpty else { return [:] }
    var (encoder, bytes, records) = (encoder(), [UInt8](), [Record]())
    encoder.start(&bytes)
    for book in books { encoder.add(book, to: &bytes) }
    var options = ReadOptions()
    options.format = format
    try Importer.read(ImportInput(bytes: bytes, name: "the catalog"), options: options) { event in
      if case .record(let record) = event { records.append(record) }
      if case .rejected = event { records.append(Record()) }
    }
    return records.count == books.count ? Dictionary(uniqueKeysWithValues: zip(books.map(\.id), records)) : [:]
  }
}
