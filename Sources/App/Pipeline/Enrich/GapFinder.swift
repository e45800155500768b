import Books
import Catalog
import Platform
import Reconcile

/// Finds the books of a job that are worth a lookup: those with gaps, and those renamed since their last one.
struct GapFinder {
  private static let namingFields: [Field] = [.title, .contributors, .isbn]

  private let job: EnrichJob
  private let library: Library
  private let changedSinceLookup: Set<Int>
  private let resolver: Resolver

  init(_ job: EnrichJob, in library: Library) throws {
    (self.job, self.library) = (job, library)
    changedSinceLookup = try library.catalog.booksChangedSinceLookup()
    resolver = try Derivation(library.catalog).resolver
  }

  /// Shows each to `visit`, and keeps only the ids, since a catalog's books may not fit in memory.
  func findAll(visit: (IncompleteBook) throws -> Void) throws -> [Int] {
    try job.books.batches(of: 2000).flatMap { ids in
      let books = try books(ids)
      try books.forEach(visit)
      return books.map(\.book.id)
    }
  }

  func books(_ ids: ArraySlice<Int>) throws -> [IncompleteBook] {
    try library.reading {
      try library.books(Array(ids)).compactMap { book in
        let bare = try withoutLookupsIfRenamed(book)
        // Reading a book's changes costs more than all the rest, and most books have no gap.
        guard job.refresh || bare != nil || IncompleteBook(book, changes: [], job: job).needsLookup else { return nil }
        let changes = try library.facts(ofBook: book.id).changes.map(\.change)
        let incomplete = IncompleteBook(book, withoutLookups: bare, changes: changes, job: job)
        return incomplete.needsLookup ? incomplete : nil
      }
    }
  }

  /// The book as it would be with no lookups, if its title, authors or ISBN have changed since one.
  private func withoutLookupsIfRenamed(_ book: Book) throws -> Book? {
    guard changedSinceLookup.contains(book.id) else { return nil }
    let facts = try library.facts(ofBook: book.id)
    let lookups = facts.changes.compactMap { recorded -> (found: Lookup, stamp: Stamp)? in
      if case .lookup(let found) = recorded.change { (found, recorded.stamp) } else { nil }
    }
    let inForce = lookups.reversed().prefix { $0.found != Lookup() }
    // A cover from the book's own URL owes nothing to its name.
    guard let since = inForce.last(where: { book.coverURL == nil || !$0.found.isOnlyCover })?.stamp,
      Self.renamings(in: facts).contains(where: { $0 > since })
    else { return nil }
    let changes = facts.changes.filter { if case .lookup = $0.change { false } else { true } }
    return resolver.derive(facts.states, changes: changes, isDeleted: false).book
  }

  private static func renamings(in facts: BookFacts) -> [Stamp] {
    let edits = facts.changes.filter { recorded in
      switch recorded.change {
      case .set(let edit): namingFields.contains(edit.field)
      case .release(let field): namingFields.contains(field)
      case .keepApart: true
      default: false
      }
    }
    return edits.map(\.stamp) + facts.states.flatMap { state in namingFields.compactMap { state.changes[$0]?.stamp } }
  }
}

extension Lookup {
  fileprivate var isOnlyCover: Bool {
    var rest = self
    (rest.coverFile, rest.provider) = (nil, nil)
    return rest == Lookup()
  }
}
