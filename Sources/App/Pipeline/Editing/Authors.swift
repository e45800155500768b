import Books
import Catalog

/// Lists and renames authors.
package final class Authors: Stage {
  private static let mostSuggestions: Int = 12

  /// Everyone who is named on a book, by surname.
  package func tallies() throws -> [Tally] { try catalog.authorTallies() }

  /// Later imports that bring the old name get the new one. Renaming onto another author merges the two.
  package func rename(_ old: String, to new: String) throws -> Renaming {
    try catalog.write(.small) {
      guard let before = try author(named: old) else { throw try notFoundError(for: old) }

      let isRespelling = PersonName.key(old) == PersonName.key(new)
      let mergeTarget = isRespelling ? nil : try author(named: new)
      let name = mergeTarget?.name ?? new

      try library.record(.edit) { entry in
        guard name != before.name else { return }
        try entry.add(.renameAuthor(from: before.name, to: name))
        if mergeTarget == nil {
          entry.summary = "Renamed the author \(before.name) to \(name)"
        } else {
          entry.summary = "Merged the author \(before.name) into \(name)"
        }
      }

      let after = try author(named: name) ?? before
      return Renaming(old: before, new: after, isMerge: mergeTarget != nil)
    }
  }

  private func author(named name: String) throws -> Tally? { try catalog.authorTallies(named: name).first }

  private func notFoundError(for name: String) throws -> StageError {
    let similar = try catalog.authorNames(withWords: name).prefix(Self.mostSuggestions).joined(separator: ", ")
    let advice = similar.isEmpty ? "`shelfie author list` names them all" : "Did you mean: \(similar)"
    return StageError("there is no author named '\(name)'. \(advice)")
  }
}
