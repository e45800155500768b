import Books
import SQLite

/// The door through which the facts of formats 1 and 2 come in, from an upgrade or from a sync folder alike.
///
/// Each is turned into today's facts here, so that nothing outside this folder has to know of those formats.
extension Catalog {
  /// What an upgrade needs beyond the steps in `Schema`. Use it inside the upgrade's transaction.
  func adoptCatalog(ofFormat format: Int) throws {
    guard format < 3 else { return }
    try adoptInputPaths()
    _ = try adoptEarlierFormats(in: entries().map(\.number), holders: KeyConflicts(self))
  }

  /// Returns the records that must be derived again. Entries of today's format are left as they are.
  func adoptEarlierFormats(in entries: [Int], holders: KeyConflicts) throws -> [Int] {
    let undescribed = try entriesWithoutFiles(among: entries)
    if !undescribed.isEmpty {
      try describeFormat1Files(of: undescribed)
      try partFormat1Books(in: undescribed, holders: holders)
    }
    try removeChanges(where: #"entry_id IN \#(Self.listed) AND body GLOB '{"sourceAge"*'"#, [IntegerList(entries)])
    var records: [Int] = []
    for source in try sourcesWithEarlierFiles(in: entries) {
      var files = try earlierFiles(ofSource: source)
      try adoptFormat1Rows(of: &files, source: source)
      for (file, details) in zip(files, EarlierFile.details(of: files, source: source)) {
        try insertFile(file.body(with: details), source: source, entry: file.entry, part: file.name.part)
      }
      records += try self.records(ofSource: source)
    }
    return records
  }

  func removeChanges(where condition: String, _ values: [any SQLValue]) throws {
    let ids = IntegerList(try database.integers("SELECT id FROM changes WHERE \(condition)", values))
    try database.run("DELETE FROM change_records WHERE change_id IN \(Self.listed)", [ids])
    try database.run("DELETE FROM changes WHERE id IN \(Self.listed)", [ids])
  }

  /// Format 1 has no rows for files. Only an import, and an edit that adds a book, have any.
  private func entriesWithoutFiles(among entries: [Int]) throws -> [Int] {
    let sql = """
      SELECT id FROM journal WHERE id IN \(Self.listed) AND id NOT IN (SELECT entry_id FROM files)
      AND (kind = 'import' OR (kind = 'edit' AND EXISTS (
        SELECT 1 FROM record_versions WHERE entry_id = journal.id AND record_id IN (
          SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = 'manual')))))
      """
    return try database.integers(sql, [IntegerList(entries)])
  }

  /// Also those whose files another device has adopted, since their order rests on all of them together.
  private func sourcesWithEarlierFiles(in entries: [Int]) throws -> [String] {
    let sql = """
      SELECT DISTINCT name FROM files JOIN sources s ON s.id = source_id
      WHERE entry_id IN \(Self.listed) AND \(EarlierFile.condition)
      """
    return try database.all(sql, [IntegerList(entries)]) { $0.text(0) }
  }

  /// In the order of import.
  private func earlierFiles(ofSource source: String) throws -> [EarlierFile] {
    let sql = """
      SELECT j.id, j.clock, j.nonce, f.part, j.time, f.body FROM files f CROSS JOIN journal j ON j.id = f.entry_id
      WHERE f.source_id = (SELECT id FROM sources WHERE name = ?) AND \(EarlierFile.condition) ORDER BY 2, 3, 4
      """
    return try database.all(sql, [source]) { row in
      let name = ImportedFile.Name(entry: Stamp(clock: row.int(1), nonce: row.int(2)), part: row.int(3))
      return try EarlierFile(name: name, entry: row.int(0), time: row.int(4), body: row.text(5))
    }
  }

  /// Format 2 knew the paths of an inbox's files, and of all other files only a hash.
  private func adoptInputPaths() throws {
    var paths: [String: String] = [:]
    for (path, content) in try database.all("SELECT path, content FROM inbox_files", [], { ($0.text(0), $0.text(1)) }) {
      paths[Self.hash(ofPath: path)] = path
      // What follows the digest says how the file was read.
      var note = InboxNote(content: String(content.prefix { $0 != " " }))
      note.reading.isOld = content.hasSuffix(" old")
      note.reading.coverFolder = content.cut(at: " covers:").map { String($0.after) }
      try remember(note, on: path)
    }
    let sql = """
      SELECT name, json_extract(body, '$.path') AS path, json_extract(body, '$.sheet') NOTNULL
      FROM files JOIN sources s ON s.id = source_id JOIN journal j ON j.id = entry_id
      WHERE path NOTNULL AND NOT j.undone AND j.device ISNULL ORDER BY j.clock, part
      """
    var lastSheets: [String: String] = [:]
    for (source, hash, isSheet) in try database.all(sql, [], { ($0.text(0), $0.text(1), $0.bool(2)) }) {
      try remember(fileAt: paths[hash], pathHash: hash, of: source)
      if isSheet { lastSheets[source] = paths[hash] }
    }
    // Format 2 took a private or hidden column for the review, and only the file can tell which column it was.
    for path in lastSheets.values {
      guard var note = try inboxNote(on: path) else { continue }
      note.reading.isOutdated = true
      try remember(note, on: path)
    }
  }
}
