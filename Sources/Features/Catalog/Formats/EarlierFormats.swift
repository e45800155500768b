import Books
import SQLite

/// Adopts the facts of formats 1 and 2, whether they come from an upgrade or from a sync folder.
///
/// To adopt a fact is to rewrite it in the current format, so that nothing outside this folder has to know the others.
extension Catalog {
  /// The first format whose facts need no adopting.
  private static let firstFormatWithAges: Int = 3

  /// Does what an upgrade needs beyond the steps in `Schema`. Use it inside the upgrade's transaction.
  func adoptCatalog(ofFormat format: Int) throws {
    guard format < Self.firstFormatWithAges else { return }

    let inboxPaths = try adoptInboxNotes()
    try adoptSourceFiles(pathsByHash: inboxPaths)
    _ = try adoptEarlierFormats(in: entries().map(\.number), keyConflicts: KeyConflicts(self))
  }

  /// Returns the records that must be derived again. Entries of the current format are left as they are.
  func adoptEarlierFormats(in entries: [Int], keyConflicts: KeyConflicts) throws -> [Int] {
    let format1Entries = try entriesWithoutFiles(among: entries)
    if !format1Entries.isEmpty {
      try describeFormat1Files(of: format1Entries)
      try separateFormat1Books(in: format1Entries, keyConflicts: keyConflicts)
    }

    // The current format has no such change, since each file holds its own age.
    let isSourceAge = #"entry_id IN \#(Self.integerList) AND body GLOB '{"sourceAge"*'"#
    try removeChanges(where: isSourceAge, [IntegerList(entries)])

    var adoptedRecords: [Int] = []
    for source in try sourcesWithEarlierFiles(in: entries) {
      try adoptFiles(ofSource: source)
      adoptedRecords += try records(ofSource: source)
    }
    return adoptedRecords
  }

  func removeChanges(where condition: String, _ values: [any SQLValue]) throws {
    let ids = IntegerList(try database.integers("SELECT id FROM changes WHERE \(condition)", values))
    try database.run("DELETE FROM change_records WHERE change_id IN \(Self.integerList)", [ids])
    try database.run("DELETE FROM changes WHERE id IN \(Self.integerList)", [ids])
  }

  // MARK: - Imported files

  private func adoptFiles(ofSource source: String) throws {
    var files = try earlierFiles(ofSource: source)
    try adoptFormat1Rows(of: &files, source: source)
    for (file, details) in zip(files, EarlierFile.details(of: files, source: source)) {
      try insertFile(file.body(with: details), source: source, entry: file.entry, part: file.name.part)
    }
  }

  /// The imports, and the edits that add a book, that lack their rows in `files`. Those are format 1's, which had none.
  private func entriesWithoutFiles(among entries: [Int]) throws -> [Int] {
    let addsBookByHand = """
      EXISTS (
        SELECT 1 FROM record_versions
        WHERE entry_id = journal.id AND record_id IN (
          SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = 'manual')))
      """
    let sql = """
      SELECT id FROM journal
      WHERE id IN \(Self.integerList)
        AND id NOT IN (SELECT entry_id FROM files)
        AND (kind = 'import' OR (kind = 'edit' AND \(addsBookByHand)))
      """
    return try database.integers(sql, [IntegerList(entries)])
  }

  /// Files that another device has adopted count too, since the order of a source's files rests on all of them together.
  private func sourcesWithEarlierFiles(in entries: [Int]) throws -> [String] {
    let sql = """
      SELECT DISTINCT name FROM files
      JOIN sources s ON s.id = source_id
      WHERE entry_id IN \(Self.integerList) AND \(EarlierFile.condition)
      """
    return try database.texts(sql, [IntegerList(entries)])
  }

  /// In the order of import.
  private func earlierFiles(ofSource source: String) throws -> [EarlierFile] {
    let sql = """
      SELECT j.id, j.clock, j.nonce, f.part, j.time, f.body
      FROM files f
      CROSS JOIN journal j ON j.id = f.entry_id
      WHERE f.source_id = (SELECT id FROM sources WHERE name = ?) AND \(EarlierFile.condition)
      ORDER BY j.clock, j.nonce, f.part
      """
    return try database.all(sql, [source]) { row in
      let name = ImportedFile.Name(entry: row.stamp(startingAt: 1), part: row.int(3))
      return try EarlierFile(name: name, entry: row.int(0), time: row.int(4), body: row.text(5))
    }
  }

  // MARK: - Paths on this device

  /// A file that format 2 imported on this device.
  private struct LocalImport {
    let source: String
    let pathHash: String
    let isSheet: Bool
  }

  /// Rewrites what format 2 noted of an inbox's files, and returns their paths by hash.
  ///
  /// Its note was one text: a digest, and then words for how the file was read, as in "DIGEST old".
  private func adoptInboxNotes() throws -> [String: String] {
    let oldNotes = try database.all("SELECT path, content FROM inbox_files") { row in
      (path: row.text(0), text: row.text(1))
    }

    var pathsByHash: [String: String] = [:]
    for (path, text) in oldNotes {
      pathsByHash[Self.hash(ofPath: path)] = path

      let digest = text.prefix { $0 != " " }
      var note = InboxNote(content: String(digest))
      note.reading.isOld = text.hasSuffix(" old")
      if let parts = text.cut(at: " covers:") {
        note.reading.coverFolder = String(parts.after)
      }
      try remember(note, on: path)
    }
    return pathsByHash
  }

  /// Notes where each source's files were. Format 2 knew the paths of an inbox's files, and of the others only a hash.
  private func adoptSourceFiles(pathsByHash: [String: String]) throws {
    let sql = """
      SELECT name, json_extract(body, '$.path') AS path, json_extract(body, '$.sheet') NOTNULL
      FROM files
      JOIN sources s ON s.id = source_id
      JOIN journal j ON j.id = entry_id
      WHERE path NOTNULL AND NOT j.undone AND j.device ISNULL
      ORDER BY j.clock, part
      """
    let imports = try database.all(sql) { row in
      LocalImport(source: row.text(0), pathHash: row.text(1), isSheet: row.bool(2))
    }

    var lastSheetPaths: [String: String] = [:]
    for file in imports {
      let path = pathsByHash[file.pathHash]
      try remember(fileAt: path, pathHash: file.pathHash, of: file.source)
      if file.isSheet {
        lastSheetPaths[file.source] = path
      }
    }

    // Format 2 took a private or hidden column for the review, and only reading the file again shows which it was.
    for path in lastSheetPaths.values {
      guard var note = try inboxNote(on: path) else { continue }
      note.reading.mayShowPrivateText = true
      try remember(note, on: path)
    }
  }
}
