import Books

/// The reader's own names for genres.
///
/// The rules go on finding "Science Fiction" after `genre rename 'Science Fiction' SF`, so the new name is put in as
/// the last step, whether a genre is stated or derived.
package struct GenreRenames: Sendable {
  private struct Rename {
    let old: String
    let new: String
    let recorded: RecordedChange
  }

  /// Oldest first.
  private var renames: [Rename] = []

  package init(_ catalogChanges: [RecordedChange]) {
    for recorded in catalogChanges {
      guard case .renameGenre(let old, let new) = recorded.change else { continue }
      renames.append(Rename(old: old, new: new, recorded: recorded))
    }
  }

  /// `changes` are those of the book. If the reader gave it an old name after the rename, they meant that name.
  package func apply(to genres: [String], changes: [RecordedChange] = []) -> [String] {
    guard !renames.isEmpty else { return genres }

    var genres = genres
    for rename in renames where !Self.isTyped(rename.old, after: rename.recorded, in: changes) {
      genres = genres.map { $0.caseFolded == rename.old.caseFolded ? rename.new : $0 }
    }
    return genres.withoutRepeats(by: \.caseFolded)
  }

  /// The names that these genres had before, as far as `isKnown` does not know them as they are.
  package func formerNames(of genres: [String], isKnown: (String) -> Bool) -> [String] {
    var genres = genres
    for rename in renames.reversed() {
      genres = genres.map { $0.caseFolded == rename.new.caseFolded && !isKnown($0) ? rename.old : $0 }
    }
    return genres
  }

  private static func isTyped(_ name: String, after rename: RecordedChange, in changes: [RecordedChange]) -> Bool {
    for recorded in changes.reversed() where recorded > rename {
      guard case .set(let edit) = recorded.change, edit.field == .genres else { continue }
      return edit.value?.items.contains(name) == true
    }
    return false
  }
}
