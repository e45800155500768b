import Books
import Catalog
import Reconcile

/// A source as `shelfie source` tells of it.
package struct SourceDescription {
  package let name: String
  package let kind: SourceKind
  /// The path of its last file if this device has had that, or else the file's name.
  package let file: String?
  /// The file that its present state rests on.
  package let newest: ImportedFile
  /// Those that are not undone, in the order of import.
  package let files: [ImportedFile]
  package let books: Int
  package let options: [String]
  package let isPreferred: Bool
}

/// Lists, renames, prefers and removes sources.
package final class Sources: Stage {
  /// By name, without those that were removed or whose imports are all undone.
  package func all() throws -> [SourceDescription] {
    try library.reading {
      let rules = try catalog.sourceRules()
      return try catalog.sourceNames().compactMap { try describe($0, rules: rules) }.sorted { $0.name < $1.name }
    }
  }

  package func source(named name: String) throws -> SourceDescription { try find(name).description }

  /// How many of its books have left it.
  package func countLeft(from name: String) throws -> Int {
    let stored = try find(name).stored
    return try library.reading {
      try FactReader(catalog).knownRows(ofSource: stored) { _ in true }.count { !$0.isListed && !$0.lists.isEmpty }
    }
  }

  /// Ids, citation keys and the site's addresses stay as they are.
  package func rename(_ old: String, to new: String) throws {
    try catalog.write(.bulk) {
      let (stored, source) = try findImported(old, toBe: "renamed")
      let rules = try catalog.sourceRules()
      let others = try catalog.sourceNames().filter { $0 != stored }
      let isTaken = others.contains { $0 == new || rules.shownName(of: $0) == new } || new == SourceRank.manualSource
      if isTaken { throw StageError("another source has, or once had, the name '\(new)'") }
      guard new != source.name else { return }
      try library.record(.edit) { entry in
        try entry.add(.renameSource(source: stored, to: new))
        entry.summary = "Renamed the source \(source.name) to \(new)"
      }
    }
  }

  /// Where sources disagree, this one is then believed. With nil, none is preferred any more.
  package func prefer(_ name: String?) throws {
    try catalog.write(.bulk) {
      let found = try name.map(find)
      guard try catalog.sourceRules().preferred.first != found?.stored else { return }
      try library.record(.edit) { entry in
        try entry.add(.preferSource(source: found?.stored))
        entry.summary = found.map { "Preferred the source \($0.description.name)" } ?? "Preferred no source"
      }
    }
  }

  /// All its books leave it, as if an empty file had pruned them. Returns how many leave the catalog, and how many stay.
  package func remove(_ name: String) throws -> (left: Int, kept: Int) {
    try catalog.write(.bulk) {
      let (stored, source) = try findImported(name, toBe: "removed")
      let booksBefore = try library.count()
      let entry = try EntryWriter(.edit, in: catalog)
      let last = source.newest.details.age.key
      let key = FileAge.Key(day: last.day, moment: max(last.moment, entry.time))
      var details = ImportedFile.Details(kind: source.kind, age: FileAge(key: key, reason: .sourceRemoved))
      details.rows = 0
      details.prunes = true
      entry.summary = "Removed the source \(source.name)"
      try entry.add(details, source: stored, part: 0)
      try Deriver(catalog).refresh(catalog.impact(ofEntries: [entry.number]))
      let left = try booksBefore - library.count()
      return (left, source.books - left)
    }
  }

  private func findImported(_ name: String, toBe deed: String) throws -> (
    stored: String, description: SourceDescription
  ) {
    let found = try find(name)
    guard found.description.kind != .manual else {
      throw StageError("\(name) holds the books that you added by hand, and cannot be \(deed)")
    }
    return found
  }

  private func find(_ name: String) throws -> (stored: String, description: SourceDescription) {
    try library.reading {
      let rules = try catalog.sourceRules()
      let stored = rules.storedName(of: name)
      if let source = try describe(stored, rules: rules) { return (stored, source) }
      let names = try all().prefix(20).map(\.name).joined(separator: ", ")
      throw StageError("there is no source '\(name)'" + (names.isEmpty ? "" : ". The sources are: \(names)"))
    }
  }

  private func describe(_ stored: String, rules: SourceRules) throws -> SourceDescription? {
    let history = try FactReader(catalog).history(of: stored)
    guard let newest = history.newest, newest.details.age.reason != .sourceRemoved else { return nil }
    let files = history.readersFiles
    let places = try catalog.sourceFiles(of: stored)
    let oldPaths = Set(files.filter(\.details.age.isOld).map(\.details.path)).subtracting([newest.details.path])
    let place = places.first { !oldPaths.contains($0.pathHash) }
    return SourceDescription(
      name: rules.shownName(of: stored), kind: newest.details.kind, file: place?.path ?? newest.details.fileName,
      newest: newest, files: files, books: try catalog.countBooks(ofSource: stored),
      options: files.last?.details.options?.typed ?? [], isPreferred: rules.preferred.first == stored)
  }
}
