/// Appends RFC 4180 rows to a buffer, in a way that keeps spreadsheets from running text as a formula.
package struct CSVWriter: Sendable {
  /// What goes before text that starts with `=`, `+`, `-`, `@`, a tab or a line break.
  package enum FormulaGuard: Sendable {
    /// Also goes before apostrophes that lead up to such a character, so a reader can always take one away.
    case apostrophe
    /// For readers that know of no guard but trim their cells.
    case space
  }

  /// Without it, Excel reads a file in the system's legacy encoding.
  package static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  private let formulaGuard: FormulaGuard
  private var cellsInRow: Int = 0
  private var rowHasContent: Bool = false

  package init(formulaGuard: FormulaGuard) { self.formulaGuard = formulaGuard }

  /// Appends a cell of text, with a guard if it could be taken for a formula.
  package mutating func text(_ text: String?, to output: inout [UInt8]) {
    var text = text ?? ""
    text.withUTF8 { guardedCell($0, to: &output) }
  }

  package mutating func text(_ bytes: [UInt8], to output: inout [UInt8]) {
    bytes.withUnsafeBufferPointer { guardedCell($0, to: &output) }
  }

  /// A cell with no guard, for values that the program itself spelled, such as a negative number.
  package mutating func literal(_ text: String?, to output: inout [UInt8]) {
    var text = text ?? ""
    text.withUTF8 { cell($0, prefix: nil, to: &output) }
  }

  package mutating func endRow(to output: inout [UInt8]) {
    // Readers skip a blank line, so a row of one empty cell is spelled out.
    if cellsInRow == 1, !rowHasContent {
      output += [CSVByte.quote, CSVByte.quote]
    }
    output.append(UInt8(ascii: "\r"))
    output.append(CSVByte.lineFeed)
    cellsInRow = 0
    rowHasContent = false
  }

  private mutating func guardedCell(_ bytes: UnsafeBufferPointer<UInt8>, to output: inout [UInt8]) {
    cell(bytes, prefix: guardPrefix(for: bytes), to: &output)
  }

  private mutating func cell(_ bytes: UnsafeBufferPointer<UInt8>, prefix: UInt8?, to output: inout [UInt8]) {
    if cellsInRow > 0 {
      output.append(UInt8(ascii: ","))
    }
    cellsInRow += 1
    guard !bytes.isEmpty else { return }

    rowHasContent = true
    if prefix != nil || bytes.contains(where: Self.needsQuotes) {
      Self.appendQuoted(bytes, prefix: prefix, to: &output)
    } else {
      output.append(contentsOf: bytes)
    }
  }

  private static func appendQuoted(_ bytes: UnsafeBufferPointer<UInt8>, prefix: UInt8?, to output: inout [UInt8]) {
    output.append(CSVByte.quote)
    if let prefix {
      output.append(prefix)
    }

    var start = 0
    for index in bytes.indices where bytes[index] == CSVByte.quote {
      // The next piece starts at this same quotation mark, so it is written twice, as CSV escapes it.
      output.append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...index]))
      start = index
    }
    output.append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...]))
    output.append(CSVByte.quote)
  }

  /// Semicolons and tabs count, since spreadsheets offer to split on them as well.
  private static func needsQuotes(_ byte: UInt8) -> Bool {
    let isControl = byte < UInt8(ascii: " ")
    return isControl || byte == CSVByte.quote || byte == UInt8(ascii: ",") || byte == UInt8(ascii: ";")
  }

  /// The byte to put before the text. Nil if it needs no guard.
  private func guardPrefix(for bytes: UnsafeBufferPointer<UInt8>) -> UInt8? {
    switch formulaGuard {
    case .apostrophe:
      let apostrophe = UInt8(ascii: "'")
      guard let first = bytes.first(where: { $0 != apostrophe }), Self.startsFormula(first) else { return nil }
      return apostrophe
    case .space:
      guard let first = bytes.first, Self.startsFormula(first) else { return nil }
      return UInt8(ascii: " ")
    }
  }

  private static func startsFormula(_ byte: UInt8) -> Bool {
    switch byte {
    case UInt8(ascii: "="), UInt8(ascii: "+"), UInt8(ascii: "-"), UInt8(ascii: "@"): true
    case UInt8(ascii: "\t"), UInt8(ascii: "\n"), UInt8(ascii: "\r"): true
    default: false
    }
  }
}
