/// The last cell of an exported row. It names the row's book, and remembers what the other cells held.
///
/// Suppose that *Emma* is exported with 4 stars. If the row comes back with a 3, the key shows that the reader changed
/// the cell. If it comes back with a 4 while the catalog says 5, the key shows that only the catalog has changed.
///
/// The text is a letter and then hexadecimal digits, which no spreadsheet takes for a number or a date:
///
///     s 02    5be1c09a77d2 91ac 0e44f1 27b0 c3a985 6d12
///     │ round record       title       rating      checksum
///     └ "s" for some columns, or "w" for the whole export, which leaves out the empty cells
///
/// The round counts the sheets that the catalog had taken edits from. So a row that is exported after an import differs
/// from one that was exported before it, even if its cells are the same again.
package struct RowKey: Hashable, Sendable {
  /// Stands for the text of a cell.
  package struct Digest: Hashable, Sendable {
    package static let empty: Digest = Digest(of: "")

    package let number: Int

    package init(number: Int) { self.number = number }
    package init(of bytes: [UInt8]) { number = RowKey.hash(of: bytes, digits: Digits.cell) }
    package init(of text: String) { number = RowKey.hash(of: text.utf8, digits: Digits.cell) }
  }

  /// Stands for the name of a column, whatever its letter case.
  package struct ColumnName: Hashable, Sendable {
    package static let title: ColumnName = ColumnName("title")

    package let number: Int

    fileprivate init(number: Int) { self.number = number }
    package init(_ name: String) { number = RowKey.hash(of: name.caseFolded.utf8, digits: Digits.column) }
  }

  private struct Cell: Hashable, Sendable {
    let column: ColumnName
    let digest: Digest
  }

  /// How many hexadecimal digits each part has.
  private enum Digits {
    static let round: Int = 2
    static let record: Int = 12
    static let column: Int = 4
    static let cell: Int = 6
    static let checksum: Int = 4
  }

  package static let heading: String = "row_key"
  private static let markOfWholeExport: UInt8 = UInt8(ascii: "w")
  private static let markOfSomeColumns: UInt8 = UInt8(ascii: "s")

  /// The `number(of:)` of one of the book's records.
  package let record: Int
  /// The export had all the standard columns.
  package let isOfWholeExport: Bool
  private let round: Int
  private var cells: [Cell] = []

  package init(of record: RecordKey, isOfWholeExport: Bool, round: Int = 0) {
    self.round = round % (1 << (4 * Digits.round))
    self.record = Self.number(of: record)
    self.isOfWholeExport = isOfWholeExport
  }

  /// What a key calls a record. Unlike a book's id, it is the same on every device.
  package static func number(of record: RecordKey) -> Int {
    hash(of: record.description.utf8, digits: Digits.record)
  }

  package mutating func add(_ digest: Digest, in column: ColumnName) {
    if isOfWholeExport, digest == .empty { return }
    cells.append(Cell(column: column, digest: digest))
  }

  /// What the cell held. Nil for a column that the export did not have.
  package func digest(in column: ColumnName, isStandard: Bool) -> Digest? {
    if let cell = cells.first(where: { $0.column == column }) { return cell.digest }
    return isOfWholeExport && isStandard ? .empty : nil
  }

  /// Every key has the title, even if its row does not.
  package var title: Digest { digest(in: .title, isStandard: true) ?? .empty }

  // MARK: As text

  package var bytes: [UInt8] {
    var bytes = [isOfWholeExport ? Self.markOfWholeExport : Self.markOfSomeColumns]
    bytes.reserveCapacity(256)
    Self.append(round, digits: Digits.round, to: &bytes)
    Self.append(record, digits: Digits.record, to: &bytes)
    for cell in cells {
      Self.append(cell.column.number, digits: Digits.column, to: &bytes)
      Self.append(cell.digest.number, digits: Digits.cell, to: &bytes)
    }
    Self.append(Self.hash(of: bytes, digits: Digits.checksum), digits: Digits.checksum, to: &bytes)
    return bytes
  }

  /// Nil if the text has been changed or cut short.
  package init?(_ text: String) {
    let bytes = Array(text.lowercased().utf8)
    let content = bytes.dropLast(Digits.checksum)
    var checksum = bytes.suffix(Digits.checksum)
    guard Self.take(Digits.checksum, from: &checksum) == Self.hash(of: content, digits: Digits.checksum) else {
      return nil
    }

    var rest = content.dropFirst()
    guard let round = Self.take(Digits.round, from: &rest) else { return nil }
    guard let record = Self.take(Digits.record, from: &rest) else { return nil }
    self.round = round
    self.record = record
    isOfWholeExport = content.first == Self.markOfWholeExport

    while !rest.isEmpty {
      guard let column = Self.take(Digits.column, from: &rest), let cell = Self.take(Digits.cell, from: &rest) else {
        return nil
      }
      cells.append(Cell(column: ColumnName(number: column), digest: Digest(number: cell)))
    }
  }

  private static func hash(of bytes: some Sequence<UInt8>, digits: Int) -> Int {
    // Joining mixes the last bytes into the high bits, which are the ones that are kept.
    let mixed = FastHash.joining(0, FastHash.of(bytes))
    return Int(mixed >> UInt64(64 - 4 * digits))
  }

  private static func append(_ number: Int, digits: Int, to bytes: inout [UInt8]) {
    for place in (0..<digits).reversed() {
      let digit = UInt8((number >> (4 * place)) & 0xF)
      bytes.append(digit < 10 ? UInt8(ascii: "0") + digit : UInt8(ascii: "a") + digit - 10)
    }
  }

  private static func take(_ digits: Int, from bytes: inout ArraySlice<UInt8>) -> Int? {
    guard bytes.count >= digits else { return nil }
    defer { bytes = bytes.dropFirst(digits) }
    return Int(String(decoding: bytes.prefix(digits), as: UTF8.self), radix: 16)
  }
}
