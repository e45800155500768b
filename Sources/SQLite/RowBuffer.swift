import CSQLite

/// Rows for one table, laid out flat, so that one thread can prepare them and another insert them with little work.
package final class RowBuffer {
  private enum Kind: UInt8 { case null, integer, real, text, blob }

  private let table: String
  private let columns: [String]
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
    let row = "(" + columns.map { _ in "?" }.joined(separator: ",") + ")"
    for size in [rowsPerStatement, 1] where remaining >= size {
      // OR FAIL spares SQLite a statement journal. A failure rolls the whole transaction back anyway.
      let sql =
        "INSERT OR FAIL INTO \(table)(\(columns.joined(separator: ","))) VALUES "
        + repeatElement(row, count: size).joined(separator: ",")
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

  private func bindCell(at offset: inout Int, to statement: OpaquePointer, _ index: Int32) -> Int32 {
    let kind = Kind(rawValue: storage.load(fromByteOffset: offset, as: UInt8.self)) ?? .null
    offset += 1
    if kind == .null { return sqlite3_bind_null(statement, index) }
    let number = storage.loadUnaligned(fromByteOffset: offset, as: Int.self)
    let bytes = storage + offset + 8
    offset += kind == .text || kind == .blob ? 8 + number : 8
    switch kind {
    case .real: return sqlite3_bind_double(statement, index, Double(bitPattern: UInt64(truncatingIfNeeded: number)))
    case .blob: return sqlite3_bind_blob64(statement, index, bytes, UInt64(number), nil)
    case .text:
      let text = bytes.assumingMemoryBound(to: CChar.self)
      return sqlite3_bind_text64(statement, index, text, UInt64(number), nil, UInt8(SQLITE_UTF8))
    default: return sqlite3_bind_int64(statement, index, Int64(number))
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
