import Books

/// Turns the XML of one Excel sheet into rows.
final class ExcelSheet: XMLHandler {
  struct Address: Hashable {
    /// From 0.
    var column: Int = 0
    /// From 1.
    var row: Int = 0

    /// Of "B12".
    init(_ name: UnsafeBufferPointer<UInt8>) {
      for byte in name.prefix(12) {
        if byte.isDigit {
          row = row * 10 + Int(byte - 48)
        } else if byte.isLetter {
          column = column * 26 + Int(byte & 31)
        }
      }
      column = max(0, column - 1)
    }

    init(column: Int, row: Int) { (self.column, self.row) = (column, row) }
  }

  private enum ValueType { case number, shared, text, flag, error, date }

  private let strings: SharedStrings
  private let formats: [NumberFormat]
  private let merges: [Address: (columns: Int, rows: Int)]
  private let reader: WorkbookReader
  private var row: Int = 0
  private var column: Int = -1
  private var cells: [SheetCell] = []
  private var type: ValueType = .number
  private var style: Int = 0
  private var hasFormula: Bool = false
  private var isInValue: Bool = false
  private var runs: TextRuns = TextRuns()
  private var value: [UInt8] = []

  init(
    strings: SharedStrings, formats: [NumberFormat], merges: [Address: (columns: Int, rows: Int)],
    reader: WorkbookReader
  ) {
    (self.strings, self.formats, self.merges, self.reader) = (strings, formats, merges, reader)
  }

  func begin(_ tag: XMLTag) {
    switch tag.name {
    case "c": begin(cell: tag)
    case "col": begin(columns: tag)
    case "v": isInValue = true
    case "f": hasFormula = true
    case "row":
      (row, column) = (row + 1, -1)
      tag.forEachAttribute { if "r" ~= $0 { row = Self.number($1) } }
    default: runs.begin(tag.name)
    }
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard isInValue || runs.isInText else { return }
    value += text
    if value.count > Limits.cellBytes { throw reader.cellTooLong(inRow: row) }
  }

  func end(_ name: XMLName) throws {
    switch name {
    case "v": isInValue = false
    case "c":
      guard var cell = try finishedCell() else { return }
      if !merges.isEmpty, let span = merges[Address(column: column, row: row)] { cell.span = span }
      try reader.check(cell, after: cells.count, inRow: row)
      cells.append(cell)
    case "row":
      guard !cells.isEmpty else { return }
      guard try reader.add(SheetRow(number: row, cells: cells)) else { throw XMLScanner.Enough() }
      cells.removeAll(keepingCapacity: true)
    default: runs.end(name)
    }
  }

  /// A column that was dragged shut has no width, and some programs write only that.
  private func begin(columns tag: XMLTag) {
    let isHidden = tag["hidden"]?.flag == true || tag["width"].flatMap(Double.init) == 0
    guard isHidden, let first = tag["min"].flatMap({ Int32($0) }) else { return }
    let last = tag["max"].flatMap { Int32($0) } ?? first
    reader.hideColumns(from: Int(first) - 1, count: Int(last) - Int(first) + 1)
  }

  private func begin(cell tag: XMLTag) {
    (column, type, style, hasFormula) = (column + 1, .number, 0, false)
    value.removeAll(keepingCapacity: true)
    tag.forEachAttribute { name, text in
      switch name {
      case "r": column = Address(text).column
      case "s": style = Self.number(text)
      case "t":
        switch Unicode.Scalar(text.first ?? 0) {
        case "s": type = text.count == 1 ? .shared : .text
        case "i": type = .text
        case "b": type = .flag
        case "e": type = .error
        case "d": type = .date
        default: break
        }
      default: break
      }
    }
  }

  private func finishedCell() throws -> SheetCell? {
    guard !value.isEmpty else {
      return hasFormula && type == .number ? SheetCell(index: column, text: "", kind: .unsaved) : nil
    }
    let found = value.withUnsafeBufferPointer {
      type == .shared ? strings[Self.number($0)] : TextRuns.text(of: $0[...])
    }
    guard let text = found else {
      throw Refusal("the workbook is damaged: a cell's text is missing", at: reader.place(row))
    }
    guard !text.isEmpty else { return nil }
    switch type {
    case .shared, .text: return SheetCell(index: column, text: text)
    case .flag: return SheetCell(index: column, text: text == "0" ? "FALSE" : "TRUE")
    case .error: return SheetCell(index: column, text: text, kind: .error)
    case .date: return SheetCell(index: column, text: String(text.prefix(10)), kind: .date(shown: text))
    case .number:
      return (style < formats.count ? formats[style] : .plain).cell(at: column, stored: text, epoch: reader.epoch)
    }
  }

  private static func number(_ digits: UnsafeBufferPointer<UInt8>) -> Int {
    digits.prefix(12).reduce(0) { $1.isDigit ? $0 * 10 + Int($1 - 48) : $0 }
  }
}
