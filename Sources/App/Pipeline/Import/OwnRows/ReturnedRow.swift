import Books
import Catalog
import Exporters
import Importers

/// A row of the catalog's own export, with only the cells that the reader may have changed.
struct ReturnedRow {
  /// A cell whose text is not what was exported. The reader has changed it, or the spreadsheet has.
  struct Cell {
    var column: ExportColumn
    var saved: SavedCell
    let address: CellAddress
    /// Nil in a column that the reader has added.
    let baseline: CellBaseline?

    /// Whether it holds what it did, in a spreadsheet's way of writing that.
    func isAsBefore(order: DateOrder?) -> Bool {
      guard let baseline else { return false }
      return saved.earlierTexts(order: order).contains { RowKey.Digest(of: $0) == baseline.inFile }
    }

    /// Reads a column that the reader has added, such as "Stars" or "Hidden", as any other import would.
    fileprivate mutating func takeUsualMeaning(field: String?) {
      let privacy = PrivacyColumn(heading: column.heading)
      if let isPrivate = privacy?.isPrivate(saved.text, flag: saved.text.flag) {
        column = ExportColumn(heading: Field.isPrivate.row.key)
        saved = SavedCell(answer: isPrivate)
      } else if let field, ExportColumn(heading: field).isStandard {
        column = ExportColumn(heading: field)
      }
    }
  }

  /// What a row with a key has.
  struct Keyed {
    let key: RowKey
    let place: String
    /// How the export spells the cells of this row's table.
    let spelling: CSVCells
    let cells: [Cell]
  }

  let book: Int
  /// Nil for a row without a key, which changes nothing.
  var keyed: Keyed?
  /// It has no key, and says something else than its book does.
  var hasIgnoredValues: Bool = false
}

/// Makes `ReturnedRow`s. It leaves out the cells that are plainly untouched, so that a large file takes little memory.
struct TouchedCells {
  private let takenBefore: [CellAddress: CellBaseline]
  // These describe the current table.
  private var headings: [String] = []
  private var columns: [(column: ExportColumn, name: RowKey.ColumnName?)] = []
  private var spelling: CSVCells = CSVCells(columns: [])

  init(of file: ImportFile, in catalog: Catalog) throws {
    takenBefore = try catalog.takenCells(ofFile: file.pathHash)
  }

  mutating func returnedRow(from row: OwnRow) -> ReturnedRow {
    if row.headings != headings {
      headings = row.headings
      columns = headings.map { ExportColumn(heading: $0) }.map { ($0, $0.nameInKey) }
      spelling = CSVCells(columns: columns.map(\.column))
    }

    var cells: [ReturnedRow.Cell] = []
    for (index, saved) in row.cells.enumerated() {
      let (column, name) = columns[index]
      guard let name else { continue }
      let baseline = baseline(in: column, named: name, of: row.key)
      if RowKey.Digest(of: saved.text) == (baseline?.inFile ?? .empty) { continue }

      let address = CellAddress(row: row.key, column: name)
      var cell = ReturnedRow.Cell(column: column, saved: saved, address: address, baseline: baseline)
      if case .extra = column.content, row.key.digest(in: name, isStandard: false) == nil {
        cell.takeUsualMeaning(field: row.usualFields[index])
      }
      cells.append(cell)
    }
    let keyed = ReturnedRow.Keyed(key: row.key, place: row.place, spelling: spelling, cells: cells)
    return ReturnedRow(book: row.book, keyed: keyed)
  }

  private func baseline(in column: ExportColumn, named name: RowKey.ColumnName, of key: RowKey) -> CellBaseline? {
    if !takenBefore.isEmpty, let taken = takenBefore[CellAddress(row: key, column: name)] { return taken }
    guard let exported = key.digest(in: name, isStandard: column.isStandard) else { return nil }
    return CellBaseline(inFile: exported, inCatalog: exported)
  }
}
