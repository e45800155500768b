import Books
import Catalog
import Imaging
import Platform

package final class BookEditor: Stage {
  /// Changes the books, as one entry. What was said before and still holds is not recorded again.
  package func edit(_ names: [String], _ revision: Revision) throws -> [(before: Book, after: Book, isRecorded: Bool)] {
    try catalog.write(.small) {
      let books = try library.books(named: names)
      if books.count > 1,
        let edit = revision.edits.first(where: { [.identifiers, .isbn].contains($0.field) && $0.value != nil })
      {
        throw StageError("one \(edit.field.wording) cannot belong to \(books.count.counting("book"))")
      }
      let planned = try books.map { book in
        let history = try library.facts(ofBook: book.id).changes
        return (
          book: book, changes: try changes(for: revision, to: book).filter { !$0.isRedundant(in: book, after: history) }
        )
      }
      let changed = planned.filter { !$0.changes.isEmpty }
      guard !changed.isEmpty else { return books.map { ($0, $0, false) } }
      try library.record(.edit) { entry in
        for (book, changes) in changed { for change in changes { try entry.add(change, toBook: book.id) } }
        let briefs = changed.flatMap(\.changes).map(\.brief).withoutRepeats { $0 }
        entry.summary =
          "\(changed.map(\.book).historyName): " + briefs.prefix(changed.count > 1 ? 8 : .max).joined(separator: "; ")
      }
      // Handing back the last of the reader's work lets a book go that no source has any more.
      let after = try library.booksByID(books.map(\.id))
      return planned.map { ($0.book, after[$0.book.id] ?? $0.book, !$0.changes.isEmpty) }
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
