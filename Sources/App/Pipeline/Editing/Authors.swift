import Books
import Catalog

package final class Authors: Stage {
  /// Everyone who is named on a book, by surname.
  package func tallies() throws -> [Tally] { try catalog.authorTallies() }

  /// Later imports that bring the old name get the new one. Renaming onto another author makes the two one.
  package func rename(_ old: String, to new: String) throws -> (old: Tally, new: Tally, isMerge: Bool) {
    try catalog.write(.small) {
      guard let before = try catalog.authorTallies(named: old).first else {
        let near = try catalog.authorNames(withWords: old).prefix(12).joined(separator: ", ")
        throw StageError(
          "there is no author named '\(old)'. "
            + (near.isEmpty ? "`shelfie author list` names them all" : "Did you mean: \(near)"))
      }
      let other = PersonName.key(old) == PersonName.key(new) ? nil : try catalog.authorTallies(named: new).first
      let name = other?.name ?? new
      try library.record(.edit) { entry in
        guard name != before.name else { return }
        try entry.add(.renameAuthor(from: before.name, to: name))
        entry.summary =
          other == nil
          ? "Renamed the author \(before.name) to \(name)" : "Merged the author \(before.name) into \(name)"
      }
      return (before, try catalog.authorTallies(named: name).first ?? before, other != nil)
    }
  }
}
