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
  /// Nil if the rows get no keys.
  private let roundOfKeys: Int?
  private let isWholeExport: Bool
  private let hasTitleColumn: Bool
  private var writer: CSVWriter = CSVWriter(formulaGuard: .apostrophe)
  /// The current row, one array for each column. They are kept between rows, so that a cell allocates nothing.
  private var row: [[UInt8]]

  /// `list` is the reading list that `position` is about. With no `roundOfKeys`, the column `row_key` stays empty.
  package init(columns: [ExportColumn] = ExportColumn.all, list: String? = nil, roundOfKeys: Int? = 0) {
    slots = columns.map { column in
      Slot(column: column, nameInKey: column.nameInKey, holdsNumbers: column.field?.row.kind == .number)
    }
    cells = CSVCells(columns: columns, list: list)
    self.roundOfKeys = columns.contains { $0.content == .rowKey } ? roundOfKeys : nil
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
    let key = key(of: shown.book)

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
    guard let roundOfKeys, let record = book.sources.first else { return nil }

    var key = RowKey(of: record, isOfWholeExport: isWholeExport, round: roundOfKeys)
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
    guard let headings = headings(start: start) else { return false }
    let askedFor = columns.filter { $0.content != .rowKey }.map(\.heading)
    if headings == askedFor || headings.contains(RowKey.heading) { return true }

    // A user's sheet may have a byte order mark and known headings too, but hardly a `sources` column.
    return headings.contains("sources") && headings.allSatisfy { ExportColumn(heading: $0).isStandard }
  }

  /// Whether a file starts as an export of some columns does. A user's sheet may do so too.
  package static func hasOnlyOwnHeadings(start: [UInt8]) -> Bool {
    guard let headings = headings(start: start) else { return false }
    return headings.allSatisfy { heading in
      let column = ExportColumn(heading: heading)
      return heading == heading.lowercased() && (column.isStandard || column.content == .position)
    }
  }

  /// Nil unless the file starts with a byte order mark, and its first line ends as those of an export do.
  private static func headings(start: [UInt8]) -> [String]? {
    guard start.starts(with: CSVWriter.byteOrderMark) else { return nil }
    guard let endOfLine = start.firstIndex(of: UInt8(ascii: "\r")) else { return nil }

    let line = start[CSVWriter.byteOrderMark.count..<endOfLine]
    return line.split(separator: UInt8(ascii: ",")).map { String(decoding: $0, as: UTF8.self) }
  }
}
