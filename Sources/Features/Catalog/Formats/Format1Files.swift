import Books
import SQLite

/// One file of an import of format 1, as far as the entry's other rows show it.
private struct Format1File {
  /// Names the file within this catalog.
  struct Place: Hashable {
    let entry: Int
    let part: Int
  }

  let source: String
  let place: Place
  /// When it was imported, in seconds since 1970.
  let time: Int
  /// The date that the reader gave, or else the newest date in the file. Format 1 does not say which.
  let date: PartialDate?

  /// Whether the date is as late as the import itself, give or take a day, so that the reader may have given "now".
  var mayHaveGivenDate: Bool {
    guard let date else { return false }
    return date.dayNumber >= UnixTime.day(of: time) - 1
  }

  /// `rowDates` has the newest date of each of the file's rows. They are needed only if `mayHaveGivenDate`.
  func description(rowDates: Set<PartialDate>) -> EarlierFile.Description {
    var description = EarlierFile.Description()
    guard let date else { return description }

    // A date that no row has cannot have come from the file.
    let wasGiven = mayHaveGivenDate && !rowDates.contains(date)
    if wasGiven {
      let datesUpToGiven = rowDates.filter { $0 <= date }
      description.asOf = date
      description.dates = Array(datesUpToGiven.sorted().suffix(1))
    } else {
      description.dates = [date]
    }
    return description
  }
}

extension Catalog {
  /// Adds a row to `files` for each file of these entries, as format 2 would have written it. Format 1 has none.
  func describeFormat1Files(of entries: [Int]) throws {
    let files = try format1Files(of: entries)
    let entriesToRead = files.filter(\.mayHaveGivenDate).map(\.place.entry)
    let rowDates = try newestRowDates(in: entriesToRead)

    for file in files {
      let description = file.description(rowDates: rowDates[file.place] ?? [])
      let body = try JSONCoding.encode(description)
      try insertFile(body, source: file.source, entry: file.place.entry, part: file.place.part)
    }
  }

  /// A file is known from its versions. A source of which an import only confirmed records gets one file, as part -1.
  private func format1Files(of entries: [Int]) throws -> [Format1File] {
    let sql = """
      WITH chosen AS \(Self.integerList),
      with_versions AS (
        SELECT DISTINCT source_id, entry_id, part FROM record_versions
        JOIN records r ON r.id = record_id
        WHERE entry_id IN chosen
      ),
      parts AS (
        SELECT * FROM with_versions
        UNION ALL
        SELECT *, -1 FROM (
          SELECT source_id, entry_id FROM confirmations JOIN records r ON r.id = record_id WHERE entry_id IN chosen
          EXCEPT
          SELECT source_id, entry_id FROM with_versions)
      )
      SELECT s.name, entry_id, part, j.time,
        (SELECT as_of FROM import_parts i WHERE i.entry_id = p.entry_id AND i.part = p.part)
      FROM parts p
      JOIN sources s ON s.id = source_id
      JOIN journal j ON j.id = entry_id
      """
    return try database.all(sql, [IntegerList(entries)]) { row in
      let place = Format1File.Place(entry: row.int(1), part: row.int(2))
      return Format1File(source: row.text(0), place: place, time: row.int(3), date: PartialDate(packed: row.int(4)))
    }
  }

  /// Each row's newest date, by file.
  private func newestRowDates(in entries: [Int]) throws -> [Format1File.Place: Set<PartialDate>] {
    let sql = "SELECT entry_id, part, body FROM record_versions WHERE entry_id IN \(Self.integerList)"
    var dates: [Format1File.Place: Set<PartialDate>] = [:]
    try database.forEach(sql, [IntegerList(entries)]) { row in
      guard let date = try RecordCoding.decode(row.bytes(2)).latestActivity else { return }
      let place = Format1File.Place(entry: row.int(0), part: row.int(1))
      dates[place, default: []].insert(date)
    }
    return dates
  }
}
