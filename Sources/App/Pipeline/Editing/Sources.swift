import Books
import Catalog
import Reconcile

/// A source as `shelfie source` shows it.
package struct SourceDescription {
  package let name: String
  package let kind: SourceKind
  /// The path of its last file if that was imported on this device, or else the file's name.
  package let file: String?
  /// The file that its present state comes from.
  package let newest: ImportedFile
  /// Its files whose import is not undone, in the order of import.
  package let files: [ImportedFile]
  package let books: Int
  /// The options of its last import, as they would be typed.
  package let options: [String]
  package let isPreferred: Bool
}

/// Lists, renames, prefers and removes sources.
package final class Sources: Stage {
  /// A source that the reader has named.
  private struct FoundSource {
    /// The name in the catalog's facts, which a rename does not change.
    let storedName: String
    let description: SourceDescription
  }

  /// How many of the existing names an error lists.
  private static let mostNamesShown: Int = 20

  /// The sources sorted by name, without those that were removed or whose imports are all undone.
  package func all() throws -> [SourceDescription] {
    try library.reading {
      let rules = try catalog.sourceRules()
      let sources = try catalog.sourceNames().compactMap { try describe($0, rules: rules) }
      return sources.sorted { $0.name < $1.name }
    }
  }

  package func source(named name: String) throws -> SourceDescription { try find(name).description }

  /// How many books the source once had and no longer lists.
  package func countLeft(from name: String) throws -> Int {
    let storedName = try find(name).storedName
    return try library.reading {
      let rows = try FactReader(catalog).knownRows(ofSource: storedName) { _ in true }
      return rows.count { !$0.isListed && !$0.lists.isEmpty }
    }
  }

  /// Ids, citation keys and the site's addresses stay as they are.
  package func rename(_ old: String, to new: String) throws {
    try catalog.write(.bulk) {
      let source = try findImported(old, toBe: "renamed")
      if try isNameTaken(new, exceptBy: source.storedName) {
        throw StageError("another source has, or once had, the name '\(new)'")
      }
      guard new != source.description.name else { return }

      try library.record(.edit) { entry in
        try entry.add(.renameSource(source: source.storedName, to: new))
        entry.summary = "Renamed the source \(source.description.name) to \(new)"
      }
    }
  }

  /// Makes this source's values win where sources disagree. With nil, none is preferred any more.
  package func prefer(_ name: String?) throws {
    try catalog.write(.bulk) {
      let source = try name.map(find)
      guard try catalog.sourceRules().preferred.first != source?.storedName else { return }

      try library.record(.edit) { entry in
        try entry.add(.preferSource(source: source?.storedName))
        if let source {
          entry.summary = "Preferred the source \(source.description.name)"
        } else {
          entry.summary = "Preferred no source"
        }
      }
    }
  }

  /// Makes all the source's books leave it, as if an empty file had pruned them.
  ///
  /// Returns how many of them leave the catalog, and how many stay.
  package func remove(_ name: String) throws -> (left: Int, kept: Int) {
    try catalog.write(.bulk) {
      let source = try findImported(name, toBe: "removed")
      let countBefore = try library.count()

      let entry = try EntryWriter(.edit, in: catalog)
      entry.summary = "Removed the source \(source.description.name)"
      let emptyFile = Self.emptyFile(ending: source.description, at: entry)
      try entry.add(emptyFile, source: source.storedName, part: 0)
      try Deriver(catalog).refresh(catalog.impact(ofEntries: [entry.number]))

      let leftCount = try countBefore - library.count()
      return (left: leftCount, kept: source.description.books - leftCount)
    }
  }

  /// A file with no rows that prunes, and that is no older than the source's newest.
  private static func emptyFile(ending source: SourceDescription, at entry: EntryWriter) -> ImportedFile.Details {
    let newest = source.newest.details.age.key
    let key = FileAge.Key(day: newest.day, moment: max(newest.moment, entry.time))
    var details = ImportedFile.Details(kind: source.kind, age: FileAge(key: key, reason: .sourceRemoved))
    details.rows = 0
    details.prunes = true
    return details
  }

  private func isNameTaken(_ name: String, exceptBy storedName: String) throws -> Bool {
    let rules = try catalog.sourceRules()
    let others = try catalog.sourceNames().filter { $0 != storedName }
    if name == SourceKind.manual.name { return true }
    return others.contains { $0 == name || rules.shownName(of: $0) == name }
  }

  /// Like `find`, but refuses the manual source. `action` ends the message, as in "cannot be renamed".
  private func findImported(_ name: String, toBe action: String) throws -> FoundSource {
    let source = try find(name)
    guard source.description.kind != .manual else {
      throw StageError("\(name) holds the books that you added by hand, and cannot be \(action)")
    }
    return source
  }

  private func find(_ name: String) throws -> FoundSource {
    try library.reading {
      let rules = try catalog.sourceRules()
      let storedName = rules.storedName(of: name)
      if let description = try describe(storedName, rules: rules) {
        return FoundSource(storedName: storedName, description: description)
      }

      var message = "there is no source '\(name)'"
      let names = try all().prefix(Self.mostNamesShown).map(\.name).joined(separator: ", ")
      if !names.isEmpty {
        message += ". The sources are: \(names)"
      }
      throw StageError(message)
    }
  }

  /// Returns nil for a source that was removed, that has no file in force, or that is no list.
  private func describe(_ storedName: String, rules: SourceRules) throws -> SourceDescription? {
    let history = try FactReader(catalog).history(of: storedName)
    guard let newest = history.newest, newest.details.age.reason != .sourceRemoved else { return nil }
    let files = history.importedFiles
    // An export that came back with edits has brought no books.
    if newest.details.kind.isOwnExport, files.allSatisfy({ $0.details.rows == 0 }) { return nil }

    // An old export that was imported later is not where the source is kept, unless the newest file has its path.
    var oldPathHashes = Set(files.filter(\.details.age.isOld).map(\.details.path))
    oldPathHashes.remove(newest.details.path)
    let lastFile = try catalog.sourceFiles(of: storedName).first { !oldPathHashes.contains($0.pathHash) }

    return SourceDescription(
      name: rules.shownName(of: storedName),
      kind: newest.details.kind,
      file: lastFile?.path ?? newest.details.fileName,
      newest: newest,
      files: files,
      books: try catalog.countBooks(ofSource: storedName),
      options: files.last?.details.options?.typed ?? [],
      isPreferred: rules.preferred.first == storedName)
  }
}
