import Books
import Catalog
import Collage
import Platform

extension Library {
  /// Changes one book, as one entry. What was said before and still holds is not recorded again.
  package func edit(_ name: String, _ revision: Revision) throws -> (before: Book, after: Book, isRecorded: Bool) {
    try catalog.write(.small) {
      let before = try book(named: name)
      let history = try changes(ofBook: before.id)
      let changes = try changes(for: revision, to: before).filter { !$0.isRedundant(in: before, after: history) }
      guard !changes.isEmpty else { return (before, before, false) }
      try record(.edit) { entry in
        for change in changes { try entry.add(change, toBook: before.id) }
        entry.summary = "\(before.historyName): " + changes.map(\.brief).joined(separator: "; ")
      }
      // Handing back the last of the reader's work lets a book go that no source has any more.
      return (before, try books([before.id]).first ?? before, true)
    }
  }

  /// Checks the revision, and only then stores its cover.
  func changes(for revision: Revision, to book: Book) throws -> [Change] {
    for edit in revision.edits { try check(edit, forBook: book.id) }
    let changes = try revision.changes(to: book).map(withKnownSpelling)
    return try changes + (revision.coverPath.map { [.set(to: .cover(try storeCover(at: $0)))] } ?? [])
  }

  /// The changes in force, oldest first.
  func changes(ofBook id: Int) throws -> [RecordedChange] {
    RecordedChange.union(try FactReader(catalog).facts(ofBook: id).map(\.changes))
  }

  private func check(_ edit: Edit, forBook id: Int) throws {
    switch edit {
    case .ownID(let ownID?):
      let others = try catalog.bookIDs(with: Identifier(.own, ownID)).filter { $0 != id }
      if let other = try books(others).first { throw KeepingError.ownIDTaken(ownID, by: other) }
    case .genres(let names) where names.contains(where: Self.isGenreAll): throw KeepingError.genreAllIsFixed
    default: break
    }
  }

  /// Typing a tag or a genre in another case does not respell it for every other book.
  private func withKnownSpelling(_ change: Change) throws -> Change {
    switch change {
    case .tag(let name): .tag(name: try spelling(of: .tag, name))
    case .set(.genres(let names)): .set(to: .genres(try names.map { try spelling(of: .genre, $0) }))
    default: change
    }
  }

  private func storeCover(at path: String) throws -> String {
    let bytes = try Files.read(path, limit: CoverCheck.mostBytes)
    let facts = try Result { try CoverCheck.inspect(bytes) }.mapError {
      KeepingError.unusableCover(path: path, cause: $0)
    }.get()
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
      let holds = edit.field == .coverFile || EditableField(edit.field)?.value(in: book) == edit
      return holds && changes.last { $0.field == edit.field } == self
    case .release(let field): return changes.last { $0.field == field }.map { $0 == self } ?? true
    case .tag(let name): return hasTag(name) && changes.contains(self)
    case .untag(let name): return !hasTag(name)
    case .addReading(let dates): return book.readings.contains(dates) && changes.last { $0.field == .readings } == self
    default: return false
    }
  }

  private var field: Field? {
    switch self {
    case .set(let edit): edit.field
    case .release(let field): field
    case .tag, .untag: .tags
    case .addReading, .removeReading: .readings
    default: nil
    }
  }
}
