import CSQLite
import Glibc

/// Rows for one table, laid out flat, so that one thread can prepare them and another insert them with little work.
package final class RowBuffer {
  private enum Kind: UInt8 { case null, integer, real, text, blob }

  package let table: String
  package let columns: [String]
  private let rowsPerStatement: Int
  /// Each cell is its kind, then a number or a length in eight bytes, then any bytes. Null is its kind alone.
  private var storage: UnsafeMutableRawPointer = .allocate(byteCount: 256, alignment: 8)
  private var capacity: Int = 256
  private var cells: Int = 0
  package private(set) var byteCount: Int = 0

  /// Many rows a statement save opening the table for each.
  package init(_ table: String, _ columns: [String], rowsPerStatement: Int = 64) {
    self.rowsPerStatement = rowsPerStatement
    self.table = table
    self.columns = columns
  }

  deinit { storage.deallocate() }

  package func add(_ value: Int?) {
    guard let value else { return addNull() }
    addCell(.integer, value, extra: 0)
  }

  package func add(_ value: Double?) {
    guard let value else { return addNull() }
    addCell(.real, Int(truncatingIfNeeded: value.bitPattern), extra: 0)
  }

  package func add(_ value: String?) {
    guard var value else { return addNull() }
    value.withUTF8 { addBytes(.text, UnsafeRawBufferPointer($0)) }
  }

  package func add(blob: UnsafeRawBufferPointer) { addBytes(.blob, blob) }

  package func insert(into database: Database) throws {
    var remaining = cells / columns.count
    var offset = 0
    guard remaining > 0 else { return }
    let row = "(?" + String(repeating: ",?", count: columns.count - 1) + ")"
    for size in [64, 8, 1] where size <= min(remaining, rowsPerStatement) {
      // OR FAIL spares SQLite a statement journal. A failure rolls the whole transaction back anyway.
      let sql =
        "INSERT OR FAIL INTO \(table)(\(columns.joined(separator: ","))) VALUES "
        + row + String(repeating: "," + row, count: size - 1)
      try database.withStatement(sql, []) { statement in
        defer { sqlite3_clear_bindings(statement) }
        while remaining >= size {
          for index in 1...Int32(size * columns.count) {
            let code = bindCell(at: &offset, to: statement, index)
            if code != SQLITE_OK { try database.check(code) }
          }
          _ = try database.step(statement)
          sqlite3_reset(statement)
          remaining -= size
        }
      }
    }
  }

  /// Drops the rows that the table has already, and returns those of the `keys` whose stored rows have to go.
  ///
  /// The first column is the key. A key's rows stand together, and are kept or dropped together.
  package func dropStoredRows(of keys: KeyRanges, in database: Database) throws -> [Int] {
    let stored = RowBuffer(table, columns)
    let sql = "SELECT \(columns.joined(separator: ",")) FROM \(table) WHERE \(columns[0]) BETWEEN ? AND ? ORDER BY 1"
    for range in keys.ranges {
      try database.forEach(sql, [range.lowerBound, range.upperBound]) { if keys.contains($0.int(0)) { stored.add($0) } }
    }
    if byteCount == stored.byteCount, memcmp(storage, stored.storage, byteCount) == 0 {
      (cells, byteCount) = (0, 0)
      return []
    }
    var outdated = Dictionary(stored.runs().map { ($0.key, $0.bytes) }) { first, _ in first }
    let all = runs()
    (cells, byteCount) = (0, 0)
    for run in all {
      if let old = outdated[run.key], old.count == run.bytes.count,
        memcmp(storage + run.bytes.lowerBound, stored.storage + old.lowerBound, old.count) == 0
      {
        outdated[run.key] = nil
      } else {
        (storage + byteCount).copyMemory(from: storage + run.bytes.lowerBound, byteCount: run.bytes.count)
        (cells, byteCount) = (cells + run.cells, byteCount + run.bytes.count)
      }
    }
    return outdated.keys.sorted()
  }

  private func add(_ row: Row) {
    for column in 0..<Int32(columns.count) {
      switch sqlite3_column_type(row.statement, column) {
      case SQLITE_NULL: addNull()
      case SQLITE_INTEGER: add(row.int(column))
      case SQLITE_FLOAT: add(row.double(column))
      case let type: addBytes(type == SQLITE_TEXT ? .text : .blob, row.bytes(column))
      }
    }
  }

  /// The stretches of rows that have the same key.
  private func runs() -> [(key: Int, bytes: Range<Int>, cells: Int)] {
    var runs: [(key: Int, bytes: Range<Int>, cells: Int)] = []
    var offset = 0
    while offset < byteCount {
      let (start, key) = (offset, nextCell(at: &offset).number)
      for _ in 1..<columns.count { _ = nextCell(at: &offset) }
      let before = runs.last?.key == key ? runs.removeLast() : (key: key, bytes: start..<start, cells: 0)
      runs.append((key, before.bytes.lowerBound..<offset, before.cells + columns.count))
    }
    return runs
  }

  @inline(__always)
  private func nextCell(at offset: inout Int) -> (kind: Kind, number: Int, bytes: UnsafeMutableRawPointer) {
    let kind = Kind(rawValue: storage.load(fromByteOffset: offset, as: UInt8.self)) ?? .null
    offset += 1
    if kind == .null { return (kind, 0, storage) }
    let (number, bytes) = (storage.loadUnaligned(fromByteOffset: offset, as: Int.self), storage + offset + 8)
    offset += kind == .text || kind == .blob ? 8 + number : 8
    return (kind, number, bytes)
  }

  private func bindCell(at offset: inout Int, to statement: OpaquePointer, _ index: Int32) -> Int32 {
    let (kind, number, bytes) = nextCell(at: &offset)
    switch kind {
    case .null: return sqlite3_bind_null(statement, index)
    case .real: return sqlite3_bind_double(statement, index, Double(bitPattern: UInt64(truncatingIfNeeded: number)))
    case .blob: return sqlite3_bind_blob64(statement, index, bytes, UInt64(number), nil)
    case .text:
      let text = bytes.assumingMemoryBound(to: CChar.self)
      return sqlite3_bind_text64(statement, index, text, UInt64(number), nil, UInt8(SQLITE_UTF8))
    case .integer: return sqlite3_bind_int64(statement, index, Int64(number))
    }
  }

  private func addNull() {
    reserve(1)
    storage.storeBytes(of: Kind.null.rawValue, toByteOffset: byteCount, as: UInt8.self)
    byteCount += 1
    cells += 1
  }

  private func addBytes(_ kind: Kind, _ bytes: UnsafeRawBufferPointer) {
    addCell(kind, bytes.count, extra: bytes.count)
    if let start = bytes.baseAddress { (storage + byteCount).copyMemory(from: start, byteCount: bytes.count) }
    byteCount += bytes.count
  }

  private func addCell(_ kind: Kind, _ number: Int, extra: Int) {
    reserve(9 + extra)
    storage.storeBytes(of: kind.rawValue, toByteOffset: byteCount, as: UInt8.self)
    storage.storeBytes(of: number, toByteOffset: byteCount + 1, as: Int.self)
    byteCount += 9
    cells += 1
  }

  private func reserve(_ count: Int) {
    guard byteCount + count > capacity else { return }
    capacity = max(capacity * 4, byteCount + count)
    let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 8)
    larger.copyMemory(from: storage, byteCount: byteCount)
    storage.deallocate()
    storage = larger
  }
}
