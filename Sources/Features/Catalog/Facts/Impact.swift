import Books
import SQLite

/// What must be derived again because some entries came into force, or left it.
package struct Impact {
  package var records: Set<Int> = []
  /// Set when the books concerned cannot be told from the derived tables.
  package var isTotal: Bool = false
  package var touchesGenreRules: Bool = false
  package var touchesDeclarations: Bool = false

  package init() {}
}

extension Catalog {
  /// For the newest entry, of which the writer knows much already.
  package func impact(of writer: EntryWriter) throws -> Impact {
    var impact = try impactOfChanges(in: [writer.number], areNewest: true)
    impact.records.formUnion(writer.touchedRecords)
    return impact
  }

  /// For entries anywhere in the journal.
  package func impact(ofEntries numbers: [Int]) throws -> Impact {
    var impact = try impactBesidesFiles(of: numbers)
    guard try !sources(withFilesIn: numbers).isEmpty else { return impact }
    let sql = "SELECT record_id FROM record_versions WHERE entry_id IN \(Self.listed)"
    impact.records.formUnion(try database.integers(sql, [IntegerList(numbers)]))
    impact.records.formUnion(try records(reachedByFilesOf: numbers))
    return impact
  }

  /// The records that these entries' files may matter to although they have no version in them.
  package func records(reachedByFilesOf numbers: [Int]) throws -> [Int] {
    var records: [Int] = []
    for (source, entries) in try sources(withFilesIn: numbers) where try !endPlainly(entries, source: source) {
      records += try self.records(ofSource: source)
    }
    return records
  }

  /// The records that these entries say something new about. A row that repeats the one before it does not count, nor
  /// does a record that a file lacks, unless records leave through the file.
  func news(inEntries numbers: [Int]) throws -> Impact {
    var impact = try impactBesidesFiles(of: numbers)
    let sql = """
      SELECT record_id FROM record_versions v WHERE entry_id IN \(Self.listed)
      AND (mode != 3 OR entry_id IN (
        SELECT entry_id FROM files WHERE json_extract(body, '$.prunes') OR json_extract(body, '$.isWhole')))
      AND body IS NOT (SELECT body FROM record_versions WHERE record_id = v.record_id AND entry_id < v.entry_id
        ORDER BY entry_id DESC, part DESC)
      """
    impact.records.formUnion(try database.integers(sql, [IntegerList(numbers)]))
    return impact
  }

  private func impactBesidesFiles(of numbers: [Int]) throws -> Impact {
    var impact = try impactOfChanges(in: numbers, areNewest: false)
    let list = IntegerList(numbers)
    // Links have no index by entry, so they are read only for entries that can have some.
    guard try database.exists("SELECT 1 FROM journal WHERE id IN \(Self.listed) AND kind = 'dedupe'", [list]) else {
      return impact
    }
    impact.records.formUnion(
      try database.integers("SELECT record_id FROM links WHERE entry_id IN \(Self.listed)", [list]))
    return impact
  }

  /// An entry that was just undone is judged as it stood while it was in force.
  private func endPlainly(_ entries: Set<Stamp>, source: String) throws -> Bool {
    var files = try files(ofSource: source)
    for index in files.indices where files[index].isUndone && entries.contains(files[index].name.entry) {
      guard entries.count == 1 else { return false }
      files[index].isUndone = false
    }
    return SourceHistory(files: files).endsPlainly(with: entries)
  }

  private func impactOfChanges(in numbers: [Int], areNewest: Bool) throws -> Impact {
    var impact = Impact()
    let list = IntegerList(numbers)
    func include(_ sql: String, _ values: [any SQLValue]) throws {
      impact.records.formUnion(try database.integers(sql, values))
    }
    try include(
      "SELECT record_id FROM changes c JOIN change_records ON change_id = c.id WHERE c.entry_id IN \(Self.listed)",
      [list])
    // A split can hand an earlier edit on to any other record that the edit names.
    try include(
      """
      SELECT record_id FROM change_records WHERE change_id IN (SELECT change_id FROM change_records WHERE record_id IN (
        SELECT record_id FROM changes c JOIN change_records ON change_id = c.id
        WHERE c.entry_id IN \(Self.listed) AND c.body GLOB '{"keepApart"*'))
      """, [list])
    try include(
      "SELECT book_id FROM key_references r JOIN cited_keys USING (key) WHERE r.entry_id IN \(Self.listed)", [list])
    for key in try aliasedKeys(in: list, areNewest: areNewest) {
      impact.records.formUnion(try books(.authors, key: key))
    }
    for recorded in try changes(where: "c.entry_id IN \(Self.listed) AND NOT c.names_records", [list]) {
      switch recorded.change {
      case .renameTag(let name, _), .discard(.tag, let name):
        impact.records.formUnion(try books(.tags, key: name.caseFolded))
        // A private tag makes the tag that it is merged into private too.
        impact.isTotal = try impact.isTotal || !areNewest || tagRules().isPrivate(name)
      case .discard(.list, let name):
        impact.records.formUnion(try books(.lists, key: name.caseFolded))
        impact.isTotal = impact.isTotal || !areNewest
      case .renameAuthor, .markTag, .renameSource, .preferSource: impact.isTotal = true
      case .genreRules, .genreGuesses: impact.touchesGenreRules = true
      default: break
      }
      impact.touchesDeclarations = true
    }
    return impact
  }

  /// The keys under which the authors that these entries' aliases concern may now be stored.
  private func aliasedKeys(in entries: IntegerList, areNewest: Bool) throws -> Set<String> {
    var keys: Set<String> = []
    let sql = """
      SELECT every.key, every.value, every.entry_id = new.entry_id FROM key_references new INDEXED BY key_references_by_entry
      CROSS JOIN key_references every USING (kind, key) WHERE new.entry_id IN \(Self.listed) AND new.kind = ?
      """
    var newSpellings: Set<String> = []
    try database.forEach(sql, [entries, Reference.Kind.authorAlias.rawValue]) {
      keys.insert($0.text(0))
      // The newest entry's aliases have not been applied yet, so no book is under their spellings because of them.
      if !areNewest || !$0.bool(2) {
        keys.insert(PersonName.key($0.text(1)))
      } else {
        newSpellings.insert(PersonName.key($0.text(1)))
      }
    }
    guard !keys.isEmpty else { return keys }
    // The reader may have renamed any of them, and a rename then reaches the new spelling too.
    for case .renameAuthor(_, let new) in try changes(where: "NOT c.names_records").map(\.change) {
      keys.insert(PersonName.key(new))
      keys.formUnion(newSpellings)
    }
    return keys
  }

  private func books(_ names: NameKind, key: String) throws -> [Int] {
    try database.integers(names.booksWithKey, [key])
  }
}
