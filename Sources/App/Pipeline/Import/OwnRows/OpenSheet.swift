import Books
import Catalog
import Exporters
import Importers
import Platform

/// An earlier export with keys that a new one is about to replace. The reader may have typed into it.
struct OpenSheet {
  enum State {
    /// The file has no `RowKey`.
    case noSheet
    /// The catalog has all that the reader has typed.
    case imported
    case notImported
  }

  /// Stands for the book of a key that is not this catalog's.
  private static let noBook: Int = 0
  /// This many rows without keys are looked at.
  private static let mostRowsWithoutKeys: Int = 1000

  private let catalog: Catalog
  private var hasKeys: Bool = false
  private var touchedRows: [ReturnedRow] = []
  private var rowsWithoutKeys: [Record] = []

  static func state(ofFile path: String, in catalog: Catalog) throws -> State {
    guard Files.hasContent(path), let ends = Files.readEnds(of: path, count: 4096) else { return .noSheet }
    guard String(decoding: ends.start, as: UTF8.self).contains(RowKey.heading) else { return .noSheet }

    var sheet = OpenSheet(catalog: catalog)
    do {
      try sheet.read(ImportFile(input: ImportInput(path: path), path: path))
    } catch is ImportError {
      return .noSheet
    }

    guard sheet.hasKeys else { return .noSheet }
    return try sheet.hasNewCell() || sheet.hasNewRow() ? .notImported : .imported
  }

  private mutating func read(_ file: ImportFile) throws {
    var touchedCells = try TouchedCells(of: file, in: catalog)
    var options = ReadOptions()
    // Only the few rows that were touched need their books, which are looked up afterwards.
    options.findBook = { _ in Self.noBook }

    try Importer.read(file.input, options: options) { event in
      if case .record(let record) = event, rowsWithoutKeys.count < Self.mostRowsWithoutKeys {
        rowsWithoutKeys.append(record)
      }
      guard case .ownRow(let ownRow) = event else { return }

      hasKeys = true
      let row = touchedCells.returnedRow(from: ownRow)
      if row.keyed?.cells.isEmpty == false {
        touchedRows.append(row)
      }
    }
  }

  private func hasNewCell() throws -> Bool {
    let findBook = OwnBooks.finder(inCatalog: catalog.path)
    for row in touchedRows.compactMap(\.keyed) {
      let changed = row.cells.filter { !$0.isAsBefore(order: nil) }
      guard !changed.isEmpty else { continue }
      guard let id = try findBook(row.key) else { return true }
      guard let book = try BookReader(catalog).books([id]).first else { continue }

      for cell in changed where !cell.saved.isMade(from: row.spelling.text(in: cell.column, of: book), order: nil) {
        return true
      }
    }
    return false
  }

  private func hasNewRow() throws -> Bool {
    guard !rowsWithoutKeys.isEmpty else { return false }
    let books = try OwnBooks(catalog: catalog.path)
    return try rowsWithoutKeys.contains { try books.books(like: $0).isEmpty }
  }
}
