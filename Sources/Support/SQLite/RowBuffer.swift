import CSQLite
import Glibc

/// Rows for one table, laid out flat, so that one thread can prepare them and another insert them with little work.
///
/// Cells are added in the order of the columns, one row after another:
///
///     let rows = RowBuffer("books", ["id", "title"])
///     rows.add(1)
///     rows.add("Emma")
///     try rows.insert(into: database)
///
/// In memory, a cell is one byte for its kind, then eight for a number or a length, then the bytes of a text or a blob.
/// A null is its kind alone. So equal rows have equal bytes.
package final class RowBuffer {
  /// The type of a cell's value, as its first byte stores it.
  private enum Kind: UInt8 {
    case null, integer, real, text, blob
  }

  /// A cell as it is read back from the storage.
  private struct Cell {
    let kind: Kind
    /// An integer, the bit pattern of a real, or the length of a text or a blob.
    let number: Int
    /// Where a text or a blob starts.
    let bytes: UnsafeMutableRawPointer
  }

  /// Consecutive rows that have the same key.
  private struct RowGroup {
    let key: Int
    var bytes: Range<Int>
    var cellCount: Int
  }

  private static let kindSize: Int = 1
  private static let numberSize: Int = 8
  private static let initialCapacity: Int = 256
  private static let growthFactor: Int = 4
  /// How many rows one statement inserts. Each size takes what the larger ones have left.
  private static let statementSizes: [Int] = [64, 8, 1]

  package let table: String
  package let columns: [String]
  private let rowsPerStatement: Int
  private var storage: UnsafeMutableRawPointer = .allocate(byteCount: initialCapacity, alignment: 8)
  private var capacity: Int = initialCapacity
  private var cellCount: Int = 0
  package private(set) var byteCount: Int = 0

  /// `rowsPerStatement` is an upper limit. A statement with many rows saves opening the table for each of them.
  package init(_ table: String, _ columns: [String], rowsPerStatement: Int = 64) {
    self.rowsPerStatement = rowsPerStatement
    self.table = table
    self.columns = columns
  }

  deinit { storage.deallocate() }

  // MARK: Adding cells

  package func add(_ value: Int?) {
    if let value {
      addCell(.integer, number: value)
    } else {
      addNull()
    }
  }

  package func add(_ value: Double?) {
    if let value {
      addCell(.real, number: Int(truncatingIfNeeded: value.bitPattern))
    } else {
      addNull()
    }
  }

  package func add(_ value: String?) {
    if var value {
      value.withUTF8 { addBytes(.text, UnsafeRawBufferPointer($0)) }
    } else {
      addNull()
    }
  }

  package func add(blob: UnsafeRawBufferPointer) { addBytes(.blob, blob) }

  private func add(_ row: Row) {
    for column in 0..<Int32(columns.count) {
      switch sqlite3_column_type(row.statement, column) {
      case SQLITE_NULL: addNull()
      case SQLITE_INTEGER: add(row.int(column))
      case SQLITE_FLOAT: add(row.double(column))
      case SQLITE_TEXT: addBytes(.text, row.bytes(column))
      default: addBytes(.blob, row.bytes(column))
      }
    }
  }

  private func addNull() {
    reserve(Self.kindSize)
    storage.storeBytes(of: Kind.null.rawValue, toByteOffset: byteCount, as: UInt8.self)
    byteCount += Self.kindSize
    cellCount += 1
  }

  private func addBytes(_ kind: Kind, _ bytes: UnsafeRawBufferPointer) {
    addCell(kind, number: bytes.count, reservingExtra: bytes.count)
    if let start = bytes.baseAddress {
      (storage + byteCount).copyMemory(from: start, byteCount: bytes.count)
    }
    byteCount += bytes.count
  }

  private func addCell(_ kind: Kind, number: Int, reservingExtra extra: Int = 0) {
    let size = Self.kindSize + Self.numberSize
    reserve(size + extra)
    storage.storeBytes(of: kind.rawValue, toByteOffset: byteCount, as: UInt8.self)
    storage.storeBytes(of: number, toByteOffset: byteCount + Self.kindSize, as: Int.self)
    byteCount += size
    cellCount += 1
  }

  /// Makes room for so many more bytes.
  private func reserve(_ count: Int) {
    guard byteCount + count > capacity else { return }
    capacity = max(capacity * Self.growthFactor, byteCount + count)
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 8)
    larger.copyMemory(from: storage, byteCount: byteCount)
    storage.deallocate()
    storage = larger
  }

  // MARK: Inserting

  /// Inserts the rows, in the order in which they were added.
  package func insert(into database: Database) throws {
    var remainingRows = cellCount / columns.count
    var offset = 0
    for size in Self.statementSizes where size <= min(remainingRows, rowsPerStatement) {
      try database.withStatement(insertSQL(rowCount: size), []) { statement in
        // The bindings point into the storage, and the statement outlives it.
        defer { sqlite3_clear_bindings(statement) }

        while remainingRows >= size {
          for index in 1...Int32(size * columns.count) {
            let code = bindCell(at: &offset, to: statement, index)
            if code != SQLITE_OK {
              try database.check(code)
            }
          }
          _ = try database.step(statement)
          sqlite3_reset(statement)
          remainingRows -= size
        }
      }
    }
  }

  private var columnList: String { columns.joined(separator: ",") }

  private func insertSQL(rowCount: Int) -> String {
    let row = "(?" + String(repeating: ",?", count: columns.count - 1) + ")"
    let rows = row + String(repeating: "," + row, count: rowCount - 1)
    // OR FAIL saves SQLite a statement journal. A failure rolls the whole transaction back anyway.
    return "INSERT OR FAIL INTO \(table)(\(columnList)) VALUES \(rows)"
  }

  /// Binds the cell at `offset` without copying it, and moves `offset` past it.
  private func bindCell(at offset: inout Int, to statement: OpaquePointer, _ index: Int32) -> Int32 {
    let cell = nextCell(at: &offset)
    switch cell.kind {
    case .null:
      return sqlite3_bind_null(statement, index)
    case .integer:
      return sqlite3_bind_int64(statement, index, Int64(cell.number))
    case .real:
      let real = Double(bitPattern: UInt64(truncatingIfNeeded: cell.number))
      return sqlite3_bind_double(statement, index, real)
    case .text:
      let text = cell.bytes.assumingMemoryBound(to: CChar.self)
      return sqlite3_bind_text64(statement, index, text, UInt64(cell.number), nil, UInt8(SQLITE_UTF8))
    case .blob:
      return sqlite3_bind_blob64(statement, index, cell.bytes, UInt64(cell.number), nil)
    }
  }

  /// Reads the cell at `offset`, and moves `offset` past it.
  @inline(__always)
  private func nextCell(at offset: inout Int) -> Cell {
    let kind = Kind(rawValue: storage.load(fromByteOffset: offset, as: UInt8.self)) ?? .null
    offset += Self.kindSize
    if kind == .null { return Cell(kind: kind, number: 0, bytes: storage) }

    let number = storage.loadUnaligned(fromByteOffset: offset, as: Int.self)
    offset += Self.numberSize

    let bytes = storage + offset
    if kind == .text || kind == .blob {
      offset += number
    }
    return Cell(kind: kind, number: number, bytes: bytes)
  }

  // MARK: Comparing with the table

  /// Drops the rows that the table has already, and returns those of the `keys` whose stored rows have to be deleted.
  ///
  /// The first column is the key. A key's rows must be consecutive, and are kept or dropped together. Suppose that the
  /// table has the keys 1, 2 and 3, and this buffer has 1 unchanged, 2 changed and 4. Then the buffer keeps 2 and 4,
  /// and the result is `[2, 3]`.
  package func dropStoredRows(of keys: KeyRanges, in database: Database) throws -> [Int] {
    let stored = try storedRows(of: keys, in: database)
    if hasSameBytes(0..<byteCount, as: 0..<stored.byteCount, of: stored) {
      removeAll()
      return []
    }

    // Each stored key is outdated until this buffer turns out to have the same rows for it.
    let storedGroups = stored.rowGroups().map { ($0.key, $0.bytes) }
    var outdated = Dictionary(storedGroups) { first, _ in first }

    let groups = rowGroups()
    removeAll()
    for group in groups {
      if let storedBytes = outdated[group.key], hasSameBytes(group.bytes, as: storedBytes, of: stored) {
        outdated[group.key] = nil
      } else {
        keep(group)
      }
    }
    return outdated.keys.sorted()
  }

  private func storedRows(of keys: KeyRanges, in database: Database) throws -> RowBuffer {
    let stored = RowBuffer(table, columns)
    let sql = "SELECT \(columnList) FROM \(table) WHERE \(columns[0]) BETWEEN ? AND ? ORDER BY 1"
    for range in keys.ranges {
      try database.forEach(sql, [range.lowerBound, range.upperBound]) { row in
        if keys.contains(row.int(0)) {
          stored.add(row)
        }
      }
    }
    return stored
  }

  private func hasSameBytes(_ range: Range<Int>, as otherRange: Range<Int>, of other: RowBuffer) -> Bool {
    guard range.count == otherRange.count else { return false }
    return memcmp(storage + range.lowerBound, other.storage + otherRange.lowerBound, range.count) == 0
  }

  /// Empties the buffer. The bytes stay in the storage until they are overwritten.
  private func removeAll() {
    cellCount = 0
    byteCount = 0
  }

  /// After `removeAll`, moves a group forward to follow those kept so far. Groups must be kept in their order.
  private func keep(_ group: RowGroup) {
    (storage + byteCount).copyMemory(from: storage + group.bytes.lowerBound, byteCount: group.bytes.count)
    cellCount += group.cellCount
    byteCount += group.bytes.count
  }

  private func rowGroups() -> [RowGroup] {
    var groups: [RowGroup] = []
    var offset = 0
    while offset < byteCount {
      let start = offset
      let key = nextCell(at: &offset).number
      for _ in 1..<columns.count {
        _ = nextCell(at: &offset)
      }

      if let last = groups.last, last.key == key {
        groups[groups.count - 1].bytes = last.bytes.lowerBound..<offset
        groups[groups.count - 1].cellCount += columns.count
      } else {
        groups.append(RowGroup(key: key, bytes: start..<offset, cellCount: columns.count))
      }
    }
    return groups
  }
}
