import Books
import Catalog
import Exporters
import Importers

/// A cell that has become an edit.
package struct CellEdit: Sendable {
  /// The heading as the file has it.
  package let column: String
  package let old: String
  package let new: String
}

/// A changed cell that has not become an edit.
package struct RefusedCell: Sendable {
  /// Such as "line 12".
  package let place: String
  package let title: String
  package let column: String
  package let reason: String
  /// The catalog has changed the same value since the export.
  package let isClash: Bool

  package var description: String { "\(place) (\(title)): \(column) was not taken: \(reason)" }
}

/// What the rows of the catalog's own export did.
struct SheetEdits {
  /// A book that a row has changed.
  struct EditedBook {
    let id: Int
    let title: String
    /// Empty if the book only got the tags that the import gives to all.
    var cells: [CellEdit] = []
    /// The row's cells that were taken, and how the export spells them.
    var takenCells: [ReturnedRow.Cell] = []
    var spelling: CSVCells?
  }

  var rowCount: Int = 0
  var keyedRowCount: Int = 0
  /// The rows of books that have been deleted since.
  var deletedCount: Int = 0
  /// The rows without a key that differ from their books.
  var ignoredCount: Int = 0
  var books: [EditedBook] = []
  var refused: [RefusedCell] = []

  /// Notes what each taken cell and its book hold now. Call it once the books have been derived again.
  func rememberCells(ofFile pathHash: String, entry: Int, in catalog: Catalog) throws {
    let reader = BookReader(catalog)
    for edited in books {
      guard let spelling = edited.spelling, let book = try reader.books([edited.id]).first else { continue }
      for cell in edited.takenCells {
        let baseline = CellBaseline(
          inFile: RowKey.Digest(of: cell.saved.text),
          inCatalog: RowKey.Digest(of: spelling.text(in: cell.column, of: book)))
        try catalog.remember(baseline, at: cell.address, ofFile: pathHash, entry: entry)
      }
    }
  }
}
