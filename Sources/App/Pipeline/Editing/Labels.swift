import Books
import Catalog
import Reconcile

/// Lists, adds, renames and deletes labels. A label is a tag, a genre or a reading list.
package final class Labels: Stage {
  /// The genre that stands for every book.
  package static let genreAll: String = "All"
  static let genreAllIsFixed: StageError = StageError(
    "All stands for every book: it cannot be deleted, renamed or given to one")
  /// How many of the existing names an error lists.
  private static let mostNamesShown: Int = 12

  static func isGenreAll(_ name: String) -> Bool { name.caseFolded == genreAll.caseFolded }

  /// Every label of a kind, in alphabetical order. The genres start with All.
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
    throw try notFoundError(for: label, named: name)
  }

  func notFoundError(for label: Change.Label, named name: String) throws -> StageError {
    let known = try catalog.tallies(of: label).map(\.name)
    var message = "there is no \(label.rawValue) named '\(name)'"
    if !known.isEmpty {
      message += ". There are: " + known.prefix(Self.mostNamesShown).joined(separator: ", ")
    }
    if known.count > Self.mostNamesShown {
      message += ", …"
    }
    return StageError(message)
  }

  /// Adds a label, which then exists even while no book has it. Returns its name as the catalog spells it.
  package func declare(_ label: Change.Label, _ name: String) throws -> (name: String, isNew: Bool) {
    if label == .genre, Self.isGenreAll(name) { return (name: Self.genreAll, isNew: false) }

    return try catalog.write(.small) {
      let name = try spelling(of: label, name)
      let isNew = try catalog.tally(of: label, named: name) == nil
      try library.record(.edit) { entry in
        if try catalog.isDeclared(label, named: name) { return }
        try entry.add(.declare(kind: label, name: name))
        entry.summary = "Added the \(label.rawValue) \(name)"
      }
      return (name: name, isNew: isNew)
    }
  }

  /// Deletes a label. A tag or a list is taken from every book, but a genre stays for as long as books have it.
  package func discard(_ label: Change.Label, _ name: String) throws -> Tally {
    if label == .genre, Self.isGenreAll(name) { throw Self.genreAllIsFixed }

    return try catalog.write(.small) {
      let name = try spelling(of: label, name)
      let tally = try tally(of: label, named: name)
      try library.record(.edit) { entry in
        // Only a genre's declaration can be taken back.
        if label == .genre, try !catalog.isDeclared(label, named: name) { return }
        try entry.add(.discard(kind: label, name: tally.name))
        entry.summary = "Deleted the \(label.rawValue) \(tally.name)"
      }
      return tally
    }
  }

  /// Renames a tag or a genre. Later imports that bring the old name get the new one. Renaming onto another merges them.
  package func rename(_ label: Change.Label, from old: String, to new: String) throws -> Renaming {
    if label == .genre, Self.isGenreAll(old) || Self.isGenreAll(new) { throw Self.genreAllIsFixed }

    return try catalog.write(.small) {
      let before = try tally(of: label, named: try spelling(of: label, old))
      let isRespelling = before.name.caseFolded == new.caseFolded
      let mergeTarget = isRespelling ? nil : try catalog.tally(of: label, named: new)
      let name = mergeTarget?.name ?? new

      try library.record(.edit) { entry in
        guard name != before.name else { return }
        if label == .genre {
          try entry.add(.renameGenre(from: before.name, to: name))
        } else {
          try entry.add(.renameTag(from: before.name, to: name))
        }
        if mergeTarget == nil {
          entry.summary = "Renamed the \(label.rawValue) \(before.name) to \(name)"
        } else {
          entry.summary = "Merged the \(label.rawValue) \(before.name) into \(name)"
        }
      }
      return Renaming(old: before, new: try tally(of: label, named: name), isMerge: mergeTarget != nil)
    }
  }

  /// The name as the catalog already spells it, or for a new genre as the genre rules do.
  func spelling(of label: Change.Label, _ name: String) throws -> String {
    if let known = try catalog.tally(of: label, named: name) { return known.name }
    guard label == .genre else { return name }
    return try Derivation(catalog).genreRules().canonicalName(of: name)
  }
}
