import Books
import Catalog
import Imaging
import Platform

/// Turns what the reader asks of `edit` into changes in the journal.
package final class BookEditor: Stage {
  /// What an edit did to one book.
  package struct Outcome {
    package let before: Book
    package let after: Book
    /// False if all that was asked for had been recorded before.
    package let isRecorded: Bool
  }

  /// The changes to record for one book.
  private struct Plan {
    let book: Book
    let changes: [Change]
  }

  /// The fields whose value can belong to one book only.
  private static let uniqueFields: [Field] = [.identifiers, .isbn]
  /// How many different changes the history names for an edit of several books.
  private static let mostChangesInSummary: Int = 8

  /// Changes the books, as one entry. A change that was recorded before and still holds is not recorded again.
  package func edit(_ names: [BookName], _ revision: Revision) throws -> [Outcome] {
    try catalog.write(.small) {
      let books = try library.books(named: names)
      try Self.refuseUniqueValues(in: revision, forBooks: books.count)

      let plans = try books.map { try plan(for: revision, to: $0) }
      let plansWithChanges = plans.filter { !$0.changes.isEmpty }
      guard !plansWithChanges.isEmpty else {
        return books.map { Outcome(before: $0, after: $0, isRecorded: false) }
      }

      try library.record(.edit) { entry in
        for plan in plansWithChanges {
          for change in plan.changes {
            try entry.add(change, toBook: plan.book.id)
          }
        }
        entry.summary = Self.summary(of: plansWithChanges)
      }

      let editedBooks = try library.booksByID(books.map(\.id))
      return plans.map { plan in
        // A book that no source has any more is gone once the last of the reader's edits is reset.
        let after = editedBooks[plan.book.id] ?? plan.book
        return Outcome(before: plan.book, after: after, isRecorded: !plan.changes.isEmpty)
      }
    }
  }

  /// The changes that make the revision. It checks the revision, and only then stores its cover.
  func changes(for revision: Revision, to book: Book) throws -> [Change] {
    for edit in revision.edits {
      try check(edit, forBook: book.id)
    }

    var changes = try revision.changes(to: book).map(withKnownSpelling)
    if let coverPath = revision.coverPath {
      let storedName = try storeCover(at: coverPath)
      changes.append(.set(to: Edit(.coverFile, .text(storedName))))
    }
    return changes
  }

  private func plan(for revision: Revision, to book: Book) throws -> Plan {
    let history = try library.facts(ofBook: book.id).changes.map(\.change)
    let changes = try changes(for: revision, to: book)
    return Plan(book: book, changes: changes.filter { !$0.isRedundant(in: book, after: history) })
  }

  private static func refuseUniqueValues(in revision: Revision, forBooks count: Int) throws {
    guard count > 1 else { return }
    for edit in revision.edits where uniqueFields.contains(edit.field) && edit.value != nil {
      throw StageError("one \(edit.field.wording) cannot belong to \(count.counting("book"))")
    }
  }

  private static func summary(of plans: [Plan]) -> String {
    var briefs = plans.flatMap(\.changes).map(\.brief).withoutRepeats(by: \.self)
    if plans.count > 1 {
      briefs = Array(briefs.prefix(mostChangesInSummary))
    }
    return "\(plans.map(\.book).historyName): " + briefs.joined(separator: "; ")
  }

  /// Refuses an id that another book has, and the genre All.
  private func check(_ edit: Edit, forBook id: Int) throws {
    guard let value = edit.value else { return }

    if edit.field == .identifiers {
      let ownID = value.text
      let otherIDs = try catalog.bookIDs(with: Identifier(.own, ownID)).filter { $0 != id }
      if let other = try library.books(otherIDs).first {
        throw StageError("the id '\(ownID)' already belongs to \(other.historyName)")
      }
    }
    if edit.field == .genres, value.items.contains(where: Labels.isGenreAll) {
      throw Labels.genreAllIsFixed
    }
  }

  /// Spells a tag or a genre as the catalog does, so that typing it in another case does not respell it for every book.
  func withKnownSpelling(_ change: Change) throws -> Change {
    switch change {
    case .tag(let name):
      return .tag(name: try Labels(library).spelling(of: .tag, name))
    case .set(let edit) where edit.field == .genres:
      let typed = edit.value?.items ?? []
      let genres = try typed.map { try Labels(library).spelling(of: .genre, $0) }
      return .set(to: Edit(.genres, .names(genres)))
    default:
      return change
    }
  }

  /// Returns the picture's name in the cover store.
  private func storeCover(at path: String) throws -> String {
    let bytes = try Files.read(path, limit: CoverCheck.mostBytes)
    let fileExtension: String
    do {
      fileExtension = try CoverCheck.inspect(bytes).fileExtension
    } catch {
      throw StageError("\(path): \(error)")
    }
    return try catalog.covers.store(bytes, fileExtension: fileExtension)
  }
}
