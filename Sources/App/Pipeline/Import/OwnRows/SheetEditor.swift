import Books
import Catalog
import Exporters
import Importers
import Platform

/// Stores the cells that the reader changed in the catalog's own export as edits.
///
/// Three values decide about a cell: what was exported, what the file has now, and what the catalog has now.
///
///     exported  file  catalog
///        4        4      5     Only the catalog has changed. Nothing happens.
///        4        3      4     The reader has changed the cell. It becomes an edit.
///        4        3      5     Both have changed. That is a clash, and the catalog's value stays.
struct SheetEditor {
  private static let batchSize: Int = 2048
  /// A message quotes at most this many characters of a value.
  private static let longestQuote: Int = 60

  private let context: ImportContext
  private let survey: SheetSurvey
  private let covers: RowCovers
  private var library: Library { context.library }

  private var result: SheetEdits = SheetEdits()
  private var listMoves: ListMoves = ListMoves()
  /// The books that are taken off each list, by its case-folded name.
  private var listLeavers: [String: Set<Int>] = [:]
  private var respellings: [Change] = []

  static func store(_ snapshot: Snapshot, in context: ImportContext) throws -> SheetEdits {
    guard !snapshot.ownRows.isEmpty else { return SheetEdits() }

    var editor = SheetEditor(snapshot, in: context)
    if let place = editor.survey.misplacedRow {
      throw ImportRefusal.sortedWithoutKeys(file: snapshot.file.input.name, place: place)
    }
    try editor.store(snapshot.ownRows)
    return editor.result
  }

  private init(_ snapshot: Snapshot, in context: ImportContext) {
    self.context = context
    survey = SheetSurvey(snapshot.ownRows.compactMap(\.keyed), givenOrder: context.job.options.dateOrder)
    covers = RowCovers(of: snapshot.file, root: nil, in: context)
  }

  private mutating func store(_ rows: [ReturnedRow]) throws {
    let deleted = Set(try context.catalog.deletedBooks().map(\.id))
    result.rowCount = rows.count
    result.keyedRowCount = rows.count { $0.keyed != nil }
    result.deletedCount = rows.count { deleted.contains($0.book) }
    result.ignoredCount = rows.count(where: \.hasIgnoredValues)

    let changedRows = rows.filter { !context.job.tags.isEmpty || !changedCells(of: $0).isEmpty }
    for batch in changedRows.batches(of: Self.batchSize) {
      let books = try library.booksByID(batch.map(\.book))
      for row in batch {
        guard let book = books[row.book] else { continue }
        try store(row, in: book)
      }
    }

    try listMoves.store(in: context.entry, catalog: context.catalog, without: listLeavers)
    for respelling in respellings.withoutRepeats(by: \.self) {
      try context.entry.add(respelling)
    }
  }

  private func changedCells(of row: ReturnedRow) -> [ReturnedRow.Cell] {
    let cells = row.keyed?.cells.filter { !$0.isAsBefore(order: order(for: $0)) } ?? []

    // The date read is judged against the readings, which another cell may change.
    return cells.filter { $0.column.content != .dateRead } + cells.filter { $0.column.content == .dateRead }
  }

  /// A date among text, such as a title, may be written in either order.
  private func order(for cell: ReturnedRow.Cell) -> DateOrder? {
    cell.column.holdsDates || cell.column.field == .extras ? survey.dateOrder : nil
  }

  // MARK: One row

  private mutating func store(_ row: ReturnedRow, in book: Book) throws {
    var revision = RowRevision(of: book, order: survey.dateOrder, covers: covers)
    var edited = SheetEdits.EditedBook(id: book.id, title: book.displayTitle, spelling: row.keyed?.spelling)
    if let keyed = row.keyed {
      for cell in changedCells(of: row) {
        guard let edit = try take(cell, of: keyed, into: &revision) else { continue }
        edited.cells.append(edit)
        edited.takenCells.append(cell)
      }
    }

    let newTags = context.job.tags.filter { tag in !book.tags.contains { $0.caseFolded == tag.caseFolded } }
    guard !edited.cells.isEmpty || !newTags.isEmpty else { return }
    result.books.append(edited)

    let editor = BookEditor(library)
    for change in try revision.changes() + newTags.map(Change.tag) {
      try context.entry.add(try editor.withKnownSpelling(change), toBook: book.id)
      if case .list(let name, nil) = change {
        listLeavers[name.caseFolded, default: []].insert(book.id)
      }
    }
    for var place in revision.movedPlaces {
      place.name = try Labels(library).spelling(of: .list, place.name)
      listMoves.add(place, for: book.id)
    }
    respellings += revision.respellings
  }

  /// Returns the edit that the cell has become. If it cannot be taken, the reason is noted.
  private mutating func take(
    _ cell: ReturnedRow.Cell, of row: ReturnedRow.Keyed, into revision: inout RowRevision
  ) throws -> CellEdit? {
    let book = revision.book
    let present = row.spelling.text(in: cell.column, of: book)
    if cell.saved.isMade(from: present, order: order(for: cell)) { return nil }

    func refusal(_ reason: String, isClash: Bool = false) -> RefusedCell {
      RefusedCell(
        place: row.place, title: book.displayTitle, column: cell.column.heading, reason: reason, isClash: isClash)
    }

    var revised = revision
    do {
      guard try revised.take(cell.saved, in: cell.column) else { return nil }
    } catch let unreadable as SavedCell.Unreadable {
      result.refused.append(refusal(unreadable.reason))
      return nil
    }
    if cell.baseline == nil, cell.column.field == .tags {
      revised.keepTags()
    }

    if survey.repeatedKeys.contains(row.key) {
      result.refused.append(refusal("another row has the same \(RowKey.heading). Empty that cell for a new book"))
    } else if cell.saved.hasLostLetters(of: present) {
      result.refused.append(refusal("some of its letters were saved as \"?\". Save the file as CSV UTF-8"))
    } else if try clashes(cell, withPresent: present, of: book) {
      result.refused.append(refusal(Self.clash(of: cell, withPresent: present), isClash: true))
    } else {
      revision = revised
      return CellEdit(column: cell.column.heading, old: present, new: try newText(of: cell))
    }
    return nil
  }

  /// A date is given as it was understood.
  private func newText(of cell: ReturnedRow.Cell) throws -> String {
    if cell.column.holdsDates, let day = try? cell.saved.day(order: survey.dateOrder) { return day.description }
    return try cell.saved.plainText() ?? ""
  }

  /// Whether the reader or a source has changed the value since the export. What shelfie derived or looked up gives way.
  private func clashes(_ cell: ReturnedRow.Cell, withPresent present: String, of book: Book) throws -> Bool {
    guard let field = cell.column.field else { return false }
    guard let baseline = cell.baseline else {
      // A column that the reader added replaces a value, but not a text of theirs that they did not see.
      return [.review, .notes].contains(field) && !present.isEmpty
    }
    guard baseline.inCatalog != RowKey.Digest(of: present) else { return false }
    if field == .genres, try hasRenamedGenre(cell) { return true }

    let facts = try library.facts(ofBook: book.id)
    let isFromSource = facts.states.contains { !$0.record.isEmpty(field) || $0.changes[field] != nil }
    return isFromSource || facts.changes.contains { $0.change.field == field }
  }

  private func hasRenamedGenre(_ cell: ReturnedRow.Cell) throws -> Bool {
    let genres = try cell.saved.names().map(\.caseFolded)
    return try context.catalog.catalogChanges().contains { recorded in
      guard case .renameGenre(let oldName, _) = recorded.change else { return false }
      return genres.contains(oldName.caseFolded)
    }
  }

  private static func clash(of cell: ReturnedRow.Cell, withPresent present: String) -> String {
    let inFile = "the file has \(quote(cell.saved.text))"
    let wasShown = cell.baseline.map { $0.inCatalog != .empty } ?? false
    guard wasShown else { return "\(inFile), but the catalog has \(quote(present)), which the export did not show" }
    return "\(inFile), but it has become \(quote(present)) in the catalog since the export"
  }

  private static func quote(_ text: String) -> String {
    guard !text.isEmpty else { return "empty" }
    let start = String(text.prefix(longestQuote)).tidied
    return text.count > longestQuote ? "\"\(start)…\"" : "\"\(start)\""
  }
}
