import Books
import CSV

/// The current row of a text file, as a `TableReader` takes it.
extension CSVReader: RowCells {
  var number: Int { line }
  var width: Int { count }

  func hasValue(at index: Int) -> Bool { !isEmpty(at: index) }

  func value(at index: Int) -> TableCell? {
    guard !isEmpty(at: index) else { return nil }
    let text = cell(at: index, decode: Self.text(of:))
    return text.isEmpty ? nil : TableCell(index: index, text: text)
  }

  var whole: TableRow {
    TableRow(number: line, cells: (0..<count).compactMap(value(at:)), statedWidth: count)
  }

  /// A cell's text, without what keeps a spreadsheet from taking it for a number or a formula.
  private static func text(of cell: UnsafeBufferPointer<UInt8>) -> String {
    var bytes = cell[...].stripped
    if isQuotingFormula(bytes) {
      bytes = bytes.dropFirst(2).dropLast().stripped
    } else if hasFormulaGuard(bytes) {
      bytes = bytes.dropFirst().stripped
    }
    return String(utf8: bytes)
  }

  /// Such as `="0141439580"`.
  private static func isQuotingFormula(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    guard bytes.first == UInt8(ascii: "="), bytes.count >= 3 else { return false }
    return bytes.starts(with: "=\"".utf8) && bytes.last == UInt8(ascii: "\"")
  }

  /// Such as the apostrophe in `'=1+1`.
  private static func hasFormulaGuard(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    let apostrophe = UInt8(ascii: "'")
    guard bytes.first == apostrophe, let next = bytes.first(where: { $0 != apostrophe }) else { return false }
    return "=+-@\t\n".utf8.contains(next)
  }
}
