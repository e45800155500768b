import Books
import SQLite

extension Catalog {
  /// Format 1 has no rows for files, so these are made from what its entries do have.
  func describeFormat1Files(of entries: [Int]) throws {
    let sql = """
      WITH chosen AS \(Self.listed), told AS (
        SELECT DISTINCT source_id, entry_id, part FROM record_versions JOIN records r ON r.id = record_id
        WHERE entry_id IN chosen
      ), parts AS (
        SELECT * FROM told UNION ALL SELECT *, -1 FROM (
          SELECT source_id, entry_id FROM confirmations JOIN records r ON r.id = record_id WHERE entry_id IN chosen
          EXCEPT SELECT source_id, entry_id FROM told))
      SELECT s.name, entry_id, part, j.time, (SELECT as_of FROM import_parts i WHERE i.entry_id = p.entry_id AND i.part = p.part)
      FROM parts p JOIN sources s ON s.id = source_id JOIN journal j ON j.id = entry_id
      """
    let parts = try database.all(sql, [IntegerList(entries)]) {
      (source: $0.text(0), entry: $0.int(1), part: $0.int(2), time: $0.int(3), age: PartialDate(packed: $0.int(4)))
    }
    // Format 1 does not say whether an age was given. One as late as the import itself may be a "now".
    let recent = parts.filter { part in part.age.map { $0.dayNumber >= part.time / 86400 - 1 } ?? false }
    let newestRows = try newestRowDates(in: recent.map(\.entry))
    for part in parts {
      var details = EarlierFile.Description()
      details.dates = part.age.map { [$0] } ?? []
      if let age = part.age, age.dayNumber >= part.time / 86400 - 1 {
        let dates = (newestRows[[part.entry, part.part]] ?? []).filter { $0 <= age }
        if !dates.contains(age) {
          details.asOf = age
          details.dates = Array(dates.sorted().suffix(1))
        }
      }
      try insertFile(JSONCoding.encode(details), source: part.source, entry: part.entry, part: part.part)
    }
  }

  /// Each row's newest date, by entry and part.
  private func newestRowDates(in entries: [Int]) throws -> [[Int]: Set<PartialDate>] {
    var dates: [[Int]: Set<PartialDate>] = [:]
    let sql = "SELECT entry_id, part, body FROM record_versions WHERE entry_id IN \(Self.listed)"
    try database.forEach(sql, [IntegerList(entries)]) { row in
      guard let date = try RecordCoding.decode(row.bytes(2)).latestActivity else { return }
      dates[[row.int(0), row.int(1)], default: []].insert(date)
    }
    return dates
  }
}
