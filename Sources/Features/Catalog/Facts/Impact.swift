import Books
import SQLite

/// What must be derived again because some entries came into force, or left it.
///
/// A new rating touches only the records of its book. Renaming a tag touches the records of every book with that tag.
/// Preferring a source may change any book, so its impact is total.
package struct Impact {
  package var records: Set<Int> = []
  /// Set when the derived tables cannot show which books are concerned, so that all must be derived again.
  package var affectsAllBooks: Bool = false
  package var touchesGenreRules: Bool = false
  /// Set when the tags, genres and lists that the reader made by hand may be different.
  package var touchesDeclarations: Bool = false

  package init() {}
}

extension Catalog {
  /// The impact of the newest entry, whose writer already knows which records it gave versions and links.
  package func impact(of writer: EntryWriter) throws -> Impact {
    var impact = try impactOfChanges(in: [writer.number], areNewest: true)
    impact.records.formUnion(writer.touchedRecords)
    return impact
  }

  /// The impact of entries anywhere in the journal.
  package func impact(ofEntries numbers: [Int]) throws -> Impact {
    var impact = try impactOfChangesAndLinks(in: numbers)
    guard try !sources(withFilesIn: numbers).isEmpty else { return impact }

    let sql = "SELECT record_id FROM record_versions WHERE entry_id IN \(Self.integerList)"
    impact.records.formUnion(try database.integers(sql, [IntegerList(numbers)]))
    impact.records.formUnion(try records(reachedByFilesOf: numbers))
    return impact
  }

  /// The records that these entries' files may matter to although they have no version in them.
  package func records(reachedByFilesOf numbers: [Int]) throws -> [Int] {
    var reached: [Int] = []
    for (source, entries) in try sources(withFilesIn: numbers) {
      if try !affectOnlyTheirOwnRecords(entries, source: source) {
        reached += try records(ofSource: source)
      }
    }
    return reached
  }

  /// Like `impact(ofEntries:)`, but only with the records for which these entries hold something new.
  ///
  /// A row that repeats the one before it does not count. Nor does a record that a file lacks, unless the file is one
  /// that removes the records that it lacks.
  func impactWithoutRepeats(ofEntries numbers: [Int]) throws -> Impact {
    var impact = try impactOfChangesAndLinks(in: numbers)
    let sql = """
      SELECT record_id FROM record_versions v
      WHERE entry_id IN \(Self.integerList)
        AND (mode != \(StoredMode.absent) OR entry_id IN (
          SELECT entry_id FROM files WHERE json_extract(body, '$.prunes') OR json_extract(body, '$.isWhole')))
        AND body IS NOT (
          SELECT body FROM record_versions
          WHERE record_id = v.record_id AND entry_id < v.entry_id
          ORDER BY entry_id DESC, part DESC)
      """
    impact.records.formUnion(try database.integers(sql, [IntegerList(numbers)]))
    return impact
  }

  /// Whether these entries' files of a source matter only to the records that have a version in them.
  ///
  /// An entry that was just undone is judged as if it were still in force. If it is one of several, the answer is no.
  private func affectOnlyTheirOwnRecords(_ entries: Set<Stamp>, source: String) throws -> Bool {
    var files = try files(ofSource: source)
    for index in files.indices where files[index].isUndone && entries.contains(files[index].name.entry) {
      guard entries.count == 1 else { return false }
      files[index].isUndone = false
    }
    return SourceHistory(files: files).affectsOnlyOwnRecords(entries: entries)
  }

  private func impactOfChangesAndLinks(in numbers: [Int]) throws -> Impact {
    var impact = try impactOfChanges(in: numbers, areNewest: false)

    // Links have no index by entry, so they are read only for entries that can have some.
    let entries = IntegerList(numbers)
    let selectDedupes = "SELECT 1 FROM journal WHERE id IN \(Self.integerList) AND kind = 'dedupe'"
    if try database.exists(selectDedupes, [entries]) {
      impact.records.formUnion(try records(linkedBy: entries))
    }
    return impact
  }

  /// The impact of the entries' changes and references.
  ///
  /// With `areNewest`, the entries come last in the journal and the derived tables show the state just before them.
  private func impactOfChanges(in numbers: [Int], areNewest: Bool) throws -> Impact {
    let entries = IntegerList(numbers)
    var impact = Impact()
    impact.records.formUnion(try records(namedByChangesIn: entries))
    impact.records.formUnion(try records(sharingEditsWithSplitsIn: entries))
    impact.records.formUnion(try books(citingReferencesIn: entries))
    for key in try aliasedAuthorKeys(in: entries, areNewest: areNewest) {
      impact.records.formUnion(try books(.authors, key: key))
    }

    let catalogWide = try changes(where: "c.entry_id IN \(Self.integerList) AND NOT c.names_records", [entries])
    for recorded in catalogWide {
      try addImpact(ofCatalogChange: recorded.change, isNewest: areNewest, to: &impact)
    }
    return impact
  }

  /// A renamed or deleted label leads to its books only if the change `isNewest`. After an earlier one, the derived
  /// tables may no longer have those books under the old name.
  private func addImpact(ofCatalogChange change: Change, isNewest: Bool, to impact: inout Impact) throws {
    switch change {
    case .renameTag(let name, _), .discard(.tag, let name):
      impact.records.formUnion(try books(.tags, key: name.caseFolded))
      if !isNewest {
        impact.affectsAllBooks = true
      } else if !impact.affectsAllBooks {
        // A private tag makes the tag that it is merged into private too.
        impact.affectsAllBooks = try tagRules().isPrivate(name)
      }
    case .discard(.list, let name):
      impact.records.formUnion(try books(.lists, key: name.caseFolded))
      if !isNewest {
        impact.affectsAllBooks = true
      }
    case .renameAuthor, .renameGenre, .markTag, .renameSource, .preferSource:
      impact.affectsAllBooks = true
    case .genreRules, .genreGuesses:
      impact.touchesGenreRules = true
    default:
      break
    }
    impact.touchesDeclarations = true
  }

  private func records(namedByChangesIn entries: IntegerList) throws -> [Int] {
    let sql = """
      SELECT record_id FROM changes c
      JOIN change_records ON change_id = c.id
      WHERE c.entry_id IN \(Self.integerList)
      """
    return try database.integers(sql, [entries])
  }

  /// A split can pass an earlier edit on to any other record that the edit names.
  private func records(sharingEditsWithSplitsIn entries: IntegerList) throws -> [Int] {
    let sql = """
      SELECT record_id FROM change_records WHERE change_id IN (
        SELECT change_id FROM change_records WHERE record_id IN (
          SELECT record_id FROM changes c
          JOIN change_records ON change_id = c.id
          WHERE c.entry_id IN \(Self.integerList) AND c.body GLOB '{"keepApart"*'))
      """
    return try database.integers(sql, [entries])
  }

  private func books(citingReferencesIn entries: IntegerList) throws -> [Int] {
    let sql = """
      SELECT book_id FROM key_references r
      JOIN cited_keys USING (key)
      WHERE r.entry_id IN \(Self.integerList)
      """
    return try database.integers(sql, [entries])
  }

  /// The keys under which the derived tables may hold the authors that these entries have aliases for.
  private func aliasedAuthorKeys(in entries: IntegerList, areNewest: Bool) throws -> Set<String> {
    // Each alias in the entries, joined with every alias that was ever stored for the same key.
    let sql = """
      SELECT every.key, every.value, every.entry_id = new.entry_id
      FROM key_references new INDEXED BY key_references_by_entry
      CROSS JOIN key_references every USING (kind, key)
      WHERE new.entry_id IN \(Self.integerList) AND new.kind = ?
      """
    var keys: Set<String> = []
    var keysOfNewSpellings: Set<String> = []
    try database.forEach(sql, [entries, Reference.Kind.authorAlias.rawValue]) { row in
      keys.insert(row.text(0))

      let spellingKey = PersonName.key(row.text(1))
      let isFromTheseEntries = row.bool(2)
      if areNewest && isFromTheseEntries {
        // The newest entry's aliases have not been applied yet, so no book is under their spellings because of them.
        keysOfNewSpellings.insert(spellingKey)
      } else {
        keys.insert(spellingKey)
      }
    }
    guard !keys.isEmpty else { return keys }

    // The reader may have renamed any of these authors, and a rename then reaches the new spelling too.
    for recorded in try changes(where: "NOT c.names_records") {
      guard case .renameAuthor(_, let newName) = recorded.change else { continue }
      keys.insert(PersonName.key(newName))
      keys.formUnion(keysOfNewSpellings)
    }
    return keys
  }

  private func books(_ kind: NameKind, key: String) throws -> [Int] {
    try database.integers(kind.selectBooksWithKey, [key])
  }
}
