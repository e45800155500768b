import Books
import Catalog
import Reconcile

/// What tags, genres and reading lists have in common, and genres themselves.
package final class Labels: Stage {
  /// The genre that stands for every book.
  package static let genreAll: String = "All"
  static let genreAllIsFixed: StageError = StageError(
    "All stands for every book: it cannot be deleted, or given to one")

  static func isGenreAll(_ name: String) -> Bool { name.caseFolded == genreAll.caseFolded }

  /// In alphabetical order. Genres start with All.
  package func tallies(of label: Change.Label) throws -> [Tally] {
    try library.reading {
      let tallies = try catalog.tallies(of: label)
      guard label == .genre else { return tallies }
      let all = Tally(name: Self.genreAll, books: try catalog.count(matching: Filter()))
      return [all] + tallies.filter { !Self.isGenreAll($0.name) }
    }
  }

  /// Throws if there is none of that name.
  package func tally(of label: Change.Label, named name: String) throws -> Tally {
    if let tally = try catalog.tally(of: label, named: name) { return tally }
    throw try absence(of: label, named: name)
  }

  func absence(of label: Change.Label, named name: String) throws -> StageError {
    let known = try catalog.tallies(of: label).map(\.name)
    let list = known.prefix(12).joined(separator: ", ") + (known.count > 12 ? ", …" : "")
    return StageError("there is no \(label.rawValue) named '\(name)'" + (known.isEmpty ? "" : ". There are: \(list)"))
  }

  /// Keeps a name in being while no book uses it.
  package func declare(_ label: Change.Label, _ name: String) throws -> (name: String, isNew: Bool) {
    if label == .genre, Self.isGenreAll(name) { return (Self.genreAll, false) }
    return try catalog.write(.small) {
      let name = try spelling(of: label, name)
      let known = try catalog.tally(of: label, named: name)
      try library.record(.edit) { entry in
        guard try !catalog.isDeclared(label, named: name) else { return }
        try entry.add(.declare(kind: label, name: name))
        entry.summary = "Added the \(label.rawValue) \(name)"
      }
      return (name, known == nil)
    }
  }

  /// A tag or a list is taken from every book. A genre stays for as long as books use it.
  package func discard(_ label: Change.Label, _ name: String) throws -> Tally {
    if label == .genre, Self.isGenreAll(name) { throw Self.genreAllIsFixed }
    return try catalog.write(.small) {
      let name = try spelling(of: label, name)
      let tally = try tally(of: label, named: name)
      try library.record(.edit) { entry in
        guard try label != .genre || catalog.isDeclared(label, named: name) else { return }
        try entry.add(.discard(kind: label, name: tally.name))
        entry.summary = "Deleted the \(label.rawValue) \(tally.name)"
      }
      return tally
    }
  }

  /// As the catalog already spells the name, or for a genre as its rules do.
  func spelling(of label: Change.Label, _ name: String) throws -> String {
    if let known = try catalog.tally(of: label, named: name) { return known.name }
    return label == .genre ? try Derivation(catalog).genreRules().canonicalName(of: name) : name
  }
}
