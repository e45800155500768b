import Books
import Catalog
import Exporters
import Importers
import Reconcile

/// Finds the books that the rows of shelfie's own export were made from, so that importing it back adds none.
///
/// It reads the catalog as it was before the import, through a connection of its own, so any one thread can use it.
final class OwnExport {
  enum Match {
    /// The book has a record in the export's source, with this id, which the row goes on to.
    case record(id: String)
    /// What the reader typed into the row. `hasLeftValues` if it differs from the book in other ways too, as an old
    /// export does.
    case book(id: Int, changes: [Change], hasLeftValues: Bool)
    case deleted
  }

  /// A row that stands for a book, and gets no record.
  struct Row {
    let match: Match
    let title: String
  }

  private let catalog: Catalog
  private let sourceRules: SourceRules
  private let source: String
  private let format: String
  private let deletedBooks: Set<Int>
  private let encoder: () -> any BookEncoder

  /// Nil for a format that shelfie does not write.
  init?(_ detection: Detection, catalog path: String) throws {
    format = detection.format
    source = detection.kind.name
    switch format {
    case "shelfie-json": encoder = { JSONLinesExport() }
    case "shelfie-csv": encoder = { CSVExport() }
    case "goodreads-csv": encoder = { GoodreadsExport() }
    default: return nil
    }
    catalog = try Catalog(path: path, creating: true, waitPolicy: WaitPolicy(job: "import", seconds: 0))
    sourceRules = try catalog.sourceRules()
    deletedBooks = Set(try catalog.deletedBooks().map(\.id))
  }

  /// By the rows' places in `events`.
  func matches(in events: [ImportEvent]) throws -> [Int: Match] {
    var rows: [(place: Int, record: Record, book: Int)] = []
    for (place, event) in events.enumerated() {
      if case .record(let record) = event, let book = try book(of: record) { rows.append((place, record, book)) }
    }
    guard !rows.isEmpty else { return [:] }
    let books = try BookReader(catalog).books(Set(rows.map(\.book)))
    let exported = try exportedRows(of: books, like: rows[0].record)
    let byID = Dictionary(uniqueKeysWithValues: books.map { ($0.id, $0) })
    var matches: [Int: Match] = [:]
    for (place, row, id) in rows where try row.exportedFrom.isEmpty || isFrom(book: id, byID[id], row) {
      let own = try catalog.records(ofBook: id).map(catalog.key).filter { $0.source == source }.map(\.id)
      if let name = own.first(where: { $0 == KeyRecipe.id(of: row) }) ?? own.first {
        if !row.exportedFrom.isEmpty { matches[place] = .record(id: name) }
      } else if let now = exported[id] {
        let differing = Field.values.filter { !row.hasSame($0, as: now) && Self.tells($0, in: row) }
        guard differing.isEmpty || !row.exportedFrom.isEmpty else { continue }
        let facts = differing.isEmpty ? [] : try FactReader(catalog).facts(ofBook: id)
        let typed = differing.map { Self.changes(typedInto: $0, of: row, now: now, facts: facts) }
        matches[place] = .book(id: id, changes: Array(typed.joined()), hasLeftValues: typed.contains([]))
      } else if deletedBooks.contains(id) {
        matches[place] = .deleted
      }
    }
    return matches
  }

  private static func tells(_ field: Field, in row: Record) -> Bool {
    // For others, places on a list are counted without the private books.
    if row.withholds(field) || (row.isForOthers && field == .lists) { return false }
    return row.stated.has(field) || !row.isEmpty(field)
  }

  /// A value that the book has had before may just be old, so only one that it never had counts as typed. Nor does one
  /// overrule an edit by hand, since the export may be another reader's, of the same books.
  private static func changes(typedInto field: Field, of row: Record, now: Record, facts: [RecordFacts]) -> [Change] {
    var past = facts.flatMap { $0.versions.map(\.record) }.flatMap {
      [$0[field], field == .year ? $0[.editionYear] : nil]
    }
    for recorded in facts.flatMap(\.changes) {
      switch recorded.change {
      case .set(let edit) where edit.field == field:
        guard recorded.kind != .edit else { return [] }
        past.append(edit.value)
      case .lookup(let found): past.append(found[field])
      case .tag(let name): past.append(.names([name]))
      case .setExtra(let name, let value?): past.append(.extras([Record.Extra(name: name, value: value)]))
      case .addReading(let dates): past.append(.readings([dates]))
      default: break
      }
    }
    let known = Set((past + [now[field]]).flatMap { $0?.items ?? [] }.map(\.folded))
    switch field {
    case .tags: return row.tags.filter { !known.contains($0.folded) }.map(Change.tag)
    case .readings: return row.readings.filter { !known.contains($0.description.folded) }.map(Change.addReading)
    case .extras:
      return row.extras.filter { !known.contains($0.description.folded) }.map {
        .setExtra(name: $0.name, value: $0.value)
      }
    // These follow from other facts, so the book may have had any value.
    case .genres, .readCount, .coverFile, .identifiers, .isbn: return []
    default:
      let isNew = row[field]?.items.contains { !known.contains($0.folded) } ?? false
      return isNew && field.row.option != nil ? [.set(to: Edit(field, row[field]))] : []
    }
  }

  /// A row in Goodreads' format that lacks Goodreads' id is not from Goodreads, and has only its title and author.
  private func book(of row: Record) throws -> Int? {
    if let record = try row.exportedFrom.map(sourceRules.stored).compactMap(catalog.recordID).first {
      return try catalog.book(ofRecord: record)
    }
    guard format == "goodreads-csv", row.ownID == nil, let title = row.title else { return nil }
    let namesakes = try BookReader(catalog).books(catalog.bookIDs(named: title).prefix(100))
    return try exportedRows(of: namesakes, like: row).filter { _, now in
      Field.values.allSatisfy { row.hasSame($0, as: now) || !Self.tells($0, in: row) }
    }.keys.min()
  }

  /// Another catalog's `books:1` may be any book, so a number from a reader's own list needs the title to agree.
  private func isFrom(book id: Int, _ book: Book?, _ row: Record) throws -> Bool {
    if let book, !TitleKey.clearlyDiffer(book.title, row.title) { return true }
    return try FactReader(catalog).facts(ofBook: id).contains { facts in
      let isTelling = facts.key.id.utf8.count >= 10 && row.exportedFrom.map(sourceRules.stored).contains(facts.key)
      let edited = facts.changes.compactMap {
        if case .set(let edit) = $0.change, edit.field == .title { edit.value?.text } else { nil }
      }
      return isTelling
        || (facts.versions.compactMap(\.record.title) + edited).contains { !TitleKey.clearlyDiffer($0, row.title) }
    }
  }

  /// What each book's row would be read as if it were exported now, for the same audience as `row` was.
  private func exportedRows(of books: [Book], like row: Record) throws -> [Int: Record] {
    guard !books.isEmpty else { return [:] }
    var (encoder, bytes, records) = (encoder(), [UInt8](), [Record]())
    encoder.start(&bytes)
    let audience: Audience = row.isForOthers ? .others(seesPrivateBooks: true, seesNotes: true) : .reader()
    for book in books.compactMap({ audience.show($0) }) { encoder.add(book, to: &bytes) }
    var options = ReadOptions()
    options.format = format
    try Importer.read(ImportInput(bytes: bytes, name: "the catalog"), options: options) { event in
      if case .record(let record) = event { records.append(record) }
      if case .rejected = event { records.append(Record()) }
    }
    return records.count == books.count ? Dictionary(uniqueKeysWithValues: zip(books.map(\.id), records)) : [:]
  }
}
