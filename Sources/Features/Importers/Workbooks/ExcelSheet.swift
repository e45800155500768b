import Books

/// Turns the XML of one Excel sheet into rows, and passes them to a `WorkbookReader`.
///
/// A sheet is a list of `row` elements, which hold cells. `<c r="B2" t="s"><v>7</v></c>` is the cell in column B of
/// row 2, and its text is number 7 of the shared strings. A cell with no `t` holds a number, which the format of its
/// style `s` may show as a date. A row or a cell with no `r` follows the one before it.
final class ExcelSheet: XMLHandler {
  /// The position of a cell.
  struct Address: Hashable {
    /// Counted from 0.
    var column: Int = 0
    /// Counted from 1.
    var row: Int = 0

    /// Reads a name such as "B12".
    init(_ name: UnsafeBufferPointer<UInt8>) {
      for byte in name.prefix(ExcelSheet.maxNumberLength) {
        if byte.isDigit {
          row = row * 10 + Int(byte - UInt8(ascii: "0"))
        } else if byte.isLetter {
          // The low five bits of a letter are its place in the alphabet, in either case.
          column = column * 26 + Int(byte & 0b11111)
        }
      }
      column = max(0, column - 1)
    }

    init(column: Int, row: Int) {
      self.column = column
      self.row = row
    }
  }

  /// What a cell's `t` attribute says that its value is.
  private enum ValueType {
    case number, sharedString, text, boolean, error, date

    /// Knows "s", "str", "inlineStr", "b", "e" and "d" by their first letters.
    init?(_ name: UnsafeBufferPointer<UInt8>) {
      switch Unicode.Scalar(name.first ?? 0) {
      case "s" where name.count == 1: self = .sharedString
      case "s", "i": self = .text
      case "b": self = .boolean
      case "e": self = .error
      case "d": self = .date
      default: return nil
      }
    }
  }

  /// Only this many bytes of a number or an address are read, so that it cannot overflow.
  private static let maxNumberLength: Int = 12

  private let strings: SharedStrings
  /// By the number of a cell's style.
  private let formats: [NumberFormat]
  /// The merged ranges, by their top left cells.
  private let merges: [Address: TableCell.Span]
  private let reader: WorkbookReader

  // The current row.
  private var row: Int = 0
  private var cells: [TableCell] = []
  /// The column of the next cell, unless that cell names its own.
  private var nextColumn: Int = 0

  // The current cell.
  /// Counted from 0.
  private var column: Int = 0
  private var type: ValueType = .number
  private var style: Int = 0
  private var hasFormula: Bool = false
  private var isInValue: Bool = false
  private var runs: TextRuns = TextRuns()
  private var value: [UInt8] = []

  init(strings: SharedStrings, formats: [NumberFormat], merges: [Address: TableCell.Span], reader: WorkbookReader) {
    self.strings = strings
    self.formats = formats
    self.merges = merges
    self.reader = reader
  }

  func begin(_ tag: XMLTag) {
    switch tag.name {
    case "c": beginCell(tag)
    case "col": noteHiddenColumns(tag)
    case "v": isInValue = true
    case "f": hasFormula = true
    case "row": beginRow(tag)
    default: runs.begin(tag.name)
    }
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard isInValue || runs.isInText else { return }
    value += text
    guard value.count <= Limits.cellBytes else { throw reader.cellTooLong(inRow: row) }
  }

  func end(_ name: XMLName) throws {
    switch name {
    case "v": isInValue = false
    case "c": try endCell()
    case "row": try endRow()
    default: runs.end(name)
    }
  }

  private func noteHiddenColumns(_ tag: XMLTag) {
    // A column that was dragged shut has no width, and some programs write only that.
    let width = tag["width"].flatMap(Double.init)
    guard tag["hidden"]?.flag == true || width == 0 else { return }
    guard let first = tag["min"].flatMap({ Int32($0) }) else { return }

    let last = tag["max"].flatMap { Int32($0) } ?? first
    reader.hideColumns(from: Int(first) - 1, count: Int(last) - Int(first) + 1)
  }

  private func beginRow(_ tag: XMLTag) {
    row += 1
    nextColumn = 0
    tag.forEachAttribute { name, text in
      if name.matches("r") {
        row = Self.number(text)
      }
    }
  }

  private func endRow() throws {
    guard !cells.isEmpty else { return }

    let wantsMoreRows = try reader.add(TableRow(number: row, cells: cells))
    guard wantsMoreRows else { throw XMLScanner.Stop() }
    cells.removeAll(keepingCapacity: true)
  }

  private func beginCell(_ tag: XMLTag) {
    column = nextColumn
    type = .number
    style = 0
    hasFormula = false
    value.removeAll(keepingCapacity: true)

    tag.forEachAttribute { name, text in
      switch name {
      case "r": column = Address(text).column
      case "s": style = Self.number(text)
      case "t": type = ValueType(text) ?? type
      default: break
      }
    }
    nextColumn = column + 1
  }

  private func endCell() throws {
    guard var cell = try currentCell() else { return }

    if !merges.isEmpty, let span = merges[Address(column: column, row: row)] {
      cell.span = span
    }
    try reader.checkLimits(adding: cell, after: cells.count, inRow: row)
    cells.append(cell)
  }

  /// The cell that has just been read, or nil if it is empty.
  private func currentCell() throws -> TableCell? {
    if value.isEmpty {
      guard hasFormula, type == .number else { return nil }
      return TableCell(index: column, text: "", kind: .uncalculated)
    }

    let text = try currentText()
    guard !text.isEmpty else { return nil }

    let format = style < formats.count ? formats[style] : .plain
    switch type {
    case .sharedString, .text:
      return TableCell(index: column, text: text)
    case .boolean:
      return TableCell(index: column, text: text == "0" ? "FALSE" : "TRUE")
    case .error:
      return TableCell(index: column, text: text, kind: .error)
    case .date:
      guard let date = PartialDate(String(text.prefix("YYYY-MM-DD".utf8.count))) else {
        return TableCell(index: column, text: text)
      }
      return format.cell(at: column, date: date)
    case .number:
      return format.cell(at: column, stored: text, epoch: reader.epoch)
    }
  }

  private func currentText() throws -> String {
    guard type == .sharedString else {
      return value.withUnsafeBufferPointer { TextRuns.text(of: $0[...]) }
    }

    let number = value.withUnsafeBufferPointer { Self.number($0) }
    guard let text = strings[number] else {
      throw Refusal("the workbook is damaged: a cell's text is missing", at: reader.place(row))
    }
    return text
  }

  private static func number(_ digits: UnsafeBufferPointer<UInt8>) -> Int {
    var number = 0
    for byte in digits.prefix(maxNumberLength) where byte.isDigit {
      number = number * 10 + Int(byte - UInt8(ascii: "0"))
    }
    return number
  }
}
