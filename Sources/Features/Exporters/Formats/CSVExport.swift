import Books
import CSV

/// One row for each book, for spreadsheets. With all its columns it imports back to the same values.
package struct CSVExport: BookEncoder {
  /// A column, with what is the same for every row worked out once.
  private struct Slot {
    let column: ExportColumn
    let nameInKey: RowKey.ColumnName?
    /// A negative number starts as a formula does, but needs no guard.
    let holdsNumbers: Bool
  }

  private let slots: [Slot]
  private let cells: CSVCells
  private let fillsKeys: Bool
  private let isWholeExport: Bool
  private let hasTitleColumn: Bool
  private var writer: CSVWriter = CSVWriter(formulaGuard: .apostrophe)
  /// The current row, one array for each column. They are kept between rows, so that a cell allocates nothing.
  private var row: [[UInt8]]

  /// `list` is the reading list that `position` is about. Without `withKeys`, the column `row_key` stays empty.
  package init(columns: [ExportColumn] = ExportColumn.all, list: String? = nil, withKeys: Bool = true) {
    slots = columns.map { column in
      Slot(column: column, nameInKey: column.nameInKey, holdsNumbers: column.field?.row.kind == .number)
    }
    cells = CSVCells(columns: columns, list: list)
    fillsKeys = withKeys && columns.contains { $0.content == .rowKey }
    isWholeExport = columns == ExportColumn.all
    hasTitleColumn = columns.contains { $0.content == .field(.title) }
    row = Array(repeating: [], count: columns.count)
  }

  package mutating func start(_ output: inout [UInt8]) {
    output += CSVWriter.byteOrderMark
    for slot in slots {
      writer.text(slot.column.heading, to: &output)
    }
    writer.endRow(to: &output)
  }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    for index in slots.indices {
      row[index].removeAll(keepingCapacity: true)
      cells.put(slots[index].column.content, of: shown.book, into: &row[index])
    }
    let key = fillsKeys ? key(of: shown.book) : nil

    for index in slots.indices {
      if let key, case .rowKey = slots[index].column.content {
        writer.text(key.bytes, to: &output)
      } else if slots[index].holdsNumbers {
        writer.literal(String(decoding: row[index], as: UTF8.self), to: &output)
      } else {
        writer.text(row[index], to: &output)
      }
    }
    writer.endRow(to: &output)
  }

  /// The key of the current row.
  private func key(of book: Book) -> RowKey? {
    guard let record = book.sources.first else { return nil }

    var key = RowKey(of: record, isOfWholeExport: isWholeExport)
    if !hasTitleColumn {
      key.add(RowKey.Digest(of: book.title ?? ""), in: .title)
    }
    for index in slots.indices {
      guard let name = slots[index].nameInKey else { continue }
      key.add(RowKey.Digest(of: row[index]), in: name)
    }
    return key
  }

  /// Whether a file starts with the headings that are asked for, or with those of another export.
  static func recognizes(start: [UInt8], columns: [ExportColumn]) -> Bool {
    guard start.starts(with: CSVWriter.byteOrderMark) else { return false }
    guard let endOfLine = start.firstIndex(of: UInt8(ascii: "\r")) else { return false }

    let line = start[CSVWriter.byteOrderMark.count..<endOfLine]
    let headings = line.split(separator: UInt8(ascii: ",")).map { String(decoding: $0, as: UTF8.self) }
    let askedFor = columns.filter { $0.content != .rowKey }.map(\.heading)
    if headings == askedFor || headings.contains(RowKey.heading) { return true }

    // A user's sheet may have a byte order mark and known headings too, but hardly a `sources` column.
    return headings.contains("sources") && headings.allSatisfy { ExportColumn(heading: $0).isStandard }
  }
}
