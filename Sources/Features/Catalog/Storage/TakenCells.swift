import Books
import SQLite

/// Names one cell of an export.
package struct CellAddress: Hashable, Sendable {
  fileprivate let row: Int
  fileprivate let column: Int

  fileprivate init(row: Int, column: Int) {
    self.row = row
    self.column = column
  }

  /// A row is known by the whole of its key, so a new export to the same path starts afresh.
  package init(row key: RowKey, column: RowKey.ColumnName) {
    self.init(row: Int(truncatingIfNeeded: FastHash.of(key.bytes)), column: column.number)
  }
}

/// What a cell of an export and its book held when they last agreed.
package struct CellBaseline: Sendable {
  package let inFile: RowKey.Digest
  package let inCatalog: RowKey.Digest

  package init(inFile: RowKey.Digest, inCatalog: RowKey.Digest) {
    self.inFile = inFile
    self.inCatalog = inCatalog
  }
}

/// The cells that this device has taken as edits. They are never synced.
///
/// A reader may go on changing an export after they have imported it. Its keys still describe the export, so without
/// these notes the reader's second change to a cell would clash with their first.
extension Catalog {
  /// The latest note on each cell of the file, among the imports that are in force.
  package func takenCells(ofFile pathHash: String) throws -> [CellAddress: CellBaseline] {
    let sql = """
      SELECT row_digest, column_name, in_file, in_catalog FROM taken_cells
      JOIN journal ON journal.id = entry_id
      WHERE path_hash = ? AND NOT undone
      ORDER BY entry_id
      """
    var cells: [CellAddress: CellBaseline] = [:]
    try database.forEach(sql, [pathHash]) { row in
      let address = CellAddress(row: row.int(0), column: row.int(1))
      cells[address] = CellBaseline(
        inFile: RowKey.Digest(number: row.int(2)), inCatalog: RowKey.Digest(number: row.int(3)))
    }
    return cells
  }

  /// How many of the imports that are in force have changed books as an edit does. It is the same on every device.
  package func countImportsWithChanges() throws -> Int {
    let sql = """
      SELECT count(*) FROM journal
      WHERE kind = 'import' AND NOT undone
        AND EXISTS (SELECT 1 FROM changes WHERE entry_id = journal.id AND body NOT GLOB '{"attachCover"*')
      """
    return try database.integer(sql) ?? 0
  }

  /// Use it inside a write.
  package func remember(_ baseline: CellBaseline, at cell: CellAddress, ofFile pathHash: String, entry: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO taken_cells VALUES (?, ?, ?, ?, ?, ?)",
      [pathHash, cell.row, cell.column, entry, baseline.inFile.number, baseline.inCatalog.number])
  }
}
