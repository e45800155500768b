import Books
import Catalog
import Collage
import Platform

package final class BookEditor: Stage {
  /// Changes one book, as one entry. What was said before and still holds is not recorded again.
  package func edit(_ name: String, _ revision: Revision) throws -> (before: Book, after: Book, isRecorded: Bool) {
    try catalog.write(.small) {
      let before = try library.book(named: name)
      let history = try library.facts(ofBook: before.id).changes
      let changes = try changes(for: revision, to: before).filter { !$0.isRedundant(in: before, after: history) }
      guard !changes.isEmpty else { return (before, before, false) }
      try library.record(.edit) { entry in
        for change in changes { try entry.add(change, toBook: before.id) }
        entry.summary = "\(before.historyName): " + changes.map(\.brief).joined(separator: "; ")
      }
      // Handing back the last of the reader's work lets a book go that no source has any more.
      return (before, try library.books([before.id]).first ?? before, true)
    }
  }

  /// Checks the revision, and only then stores its cover.
  func changes(for revision: Revision, to book: Book) throws -> [Change] {
    for edit in revision.edits { try check(edit, forBook: book.id) }
    let changes = try revision.changes(to: book).map(withKnownSpelling)
    return try changes + (revision.coverPath.map { [.set(to: Edit(.coverFile, .text(try storeCover(at: $0))))] } ?? [])
  }

  private func check(_ edit: Edit, forBook id: Int) throws {
    if edit.field == .identifiers, let ownID = edit.value?.text {
      let others = try catalog.bookIDs(with: Identifier(.own, ownID)).filter { $0 != id }
      if let other = try library.books(others).first {
        throw StageError("the id '\(ownID)' already belongs to \(other.historyName)")
      }
    } else if edit.field == .genres, edit.value?.items.contains(where: Labels.isGenreAll) == true {
      throw Labels.genreAllIsFixed
    }
  }

  /// Typing a tag or a genre in another case does not respell it for every other book.
  private func withKnownSpelling(_ change: Change) throws -> Change {
    switch change {
    case .tag(let name): .tag(name: try Labels(library).spelling(of: .tag, name))
    case .set(let edit) where edit.field == .genres:
      .set(to: Edit(.genres, .names(try edit.value?.items.map { try Labels(library).spelling(of: .genre, $0) } ?? [])))
    default: change
    }
  }

  private func storeCover(at path: String) throws -> String {
    let bytes = try Files.read(path, limit: CoverCheck.mostBytes)
    let facts = try Result { try CoverCheck.inspect(bytes) }.mapError { StageError("\(path): \($0)") }.get()
    return try catalog.covers.store(bytes, fileExtension: facts.fileExtension)
  }
}

extension Change {
  /// Short enough for the one line that an entry has in the history.
  var brief: String {
    let text = description.tidied
    return text.count > 60 ? text.prefix(59) + "…" : text
  }

  /// An edit that agrees with the sources is not redundant: it holds when they change.
  fileprivate func isRedundant(in book: Book, after history: [RecordedChange]) -> Bool {
    func hasTag(_ name: String) -> Bool { book.tags.contains { $0.caseFolded == name.caseFolded } }
    let changes = history.map(\.change)
    switch self {
    case .set(let edit):
      let holds = edit.field == .coverFile || Edit(edit.field, asIn: book) == edit
      return holds && changes.last { $0.field == edit.field } == self
    case .release(let field): return changes.last { $0.field == field }.map { $0 == self } ?? true
    case .tag(let name): return hasTag(name) && changes.contains(self)
    case .untag(let name): return !hasTag(name)
    case .addReading(let dates): return book.readings.contains(dates) && changes.last { $0.field == .readings } == self
    case .setExtra(let name, let value):
      let present = book.extras.first { $0.name.caseFolded == name.caseFolded }?.value
      return present == value && (value == nil || changes.contains(self))
    default: return false
    }
  }

  private var field: Field? {
    switch self {
    case .set(let edit): edit.field
    case .release(let field): field
    case .tag, .untag: .tags
    case .addReading, .removeReading, .dropReading: .readings
    case .setExtra: .extras
    default: nil
    }
  }
}
