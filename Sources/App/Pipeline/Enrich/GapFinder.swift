import Books
import Catalog
import Platform
import Reconcile

/// Finds the books of a job that are worth a lookup: those with gaps, and those that were renamed since their last one.
///
/// A gap is an empty field that a lookup may fill. A book counts as renamed if its title, authors or ISBN have changed,
/// or it was split. Say the reader corrects "Emma" to "Emma Brown": the cover that was found may be another book's.
struct GapFinder {
  /// The fields by which a lookup finds a book.
  private static let identifyingFields: [Field] = [.title, .contributors, .isbn]
  private static let batchSize: Int = 2000

  private let job: EnrichJob
  private let library: Library
  private let changedSinceLookup: Set<Int>
  private let resolver: Resolver

  init(_ job: EnrichJob, in library: Library) throws {
    self.job = job
    self.library = library
    changedSinceLookup = try library.catalog.booksChangedSinceLookup()
    resolver = try Derivation(library.catalog).resolver
  }

  /// Calls `visit` for each book that needs a lookup. It returns only their ids, since the books may not fit in memory.
  func findAll(visit: (IncompleteBook) throws -> Void) throws -> [Int] {
    var ids: [Int] = []
    for batch in job.books.batches(of: Self.batchSize) {
      for incomplete in try books(batch) {
        try visit(incomplete)
        ids.append(incomplete.book.id)
      }
    }
    return ids
  }

  /// Those of the books that need a lookup.
  func books(_ ids: ArraySlice<Int>) throws -> [IncompleteBook] {
    try library.reading {
      try library.books(Array(ids)).compactMap(incompleteBook)
    }
  }

  private func incompleteBook(_ book: Book) throws -> IncompleteBook? {
    let withoutLookups = try withoutLookupsIfRenamed(book)

    // Reading a book's changes costs more than all the rest, and most books have no gap even without them.
    if !job.refresh, withoutLookups == nil {
      guard IncompleteBook(book, changes: [], job: job).needsLookup else { return nil }
    }

    let changes = try library.facts(ofBook: book.id).changes.map(\.change)
    let incomplete = IncompleteBook(book, withoutLookups: withoutLookups, changes: changes, job: job)
    return incomplete.needsLookup ? incomplete : nil
  }

  /// The book as it would be with no lookups, if it was renamed after one that is still in force.
  private func withoutLookupsIfRenamed(_ book: Book) throws -> Book? {
    guard changedSinceLookup.contains(book.id) else { return nil }

    let facts = try library.facts(ofBook: book.id)
    guard let lookupStamp = Self.oldestLookupByName(of: book, in: facts) else { return nil }
    guard Self.renamings(in: facts).contains(where: { $0 > lookupStamp }) else { return nil }

    let otherChanges = facts.changes.filter { recorded in
      if case .lookup = recorded.change { return false }
      return true
    }
    return resolver.derive(facts.states, changes: otherChanges, isDeleted: false).book
  }

  /// The stamp of the oldest lookup in force whose result depends on what the book was called.
  private static func oldestLookupByName(of book: Book, in facts: BookFacts) -> Stamp? {
    var oldest: Stamp?
    for recorded in facts.changes.reversed() {
      guard case .lookup(let found) = recorded.change else { continue }
      if found.cancelsEarlierLookups { break }

      // A cover from the book's own URL does not depend on its name.
      let isOwnCover = book.coverURL != nil && found.isOnlyCover
      if !isOwnCover {
        oldest = recorded.stamp
      }
    }
    return oldest
  }

  /// The stamps at which the reader or a source renamed the book.
  private static func renamings(in facts: BookFacts) -> [Stamp] {
    var stamps = facts.changes.filter { isRenaming($0.change) }.map(\.stamp)
    for state in facts.states {
      stamps += identifyingFields.compactMap { state.changes[$0]?.stamp }
    }
    return stamps
  }

  private static func isRenaming(_ change: Change) -> Bool {
    switch change {
    case .set(let edit): identifyingFields.contains(edit.field)
    case .release(let field): identifyingFields.contains(field)
    case .keepApart: true
    default: false
    }
  }
}

extension Lookup {
  /// An empty lookup in the journal cancels the book's lookups before it.
  var cancelsEarlierLookups: Bool { self == Lookup() }

  fileprivate var isOnlyCover: Bool {
    var rest = self
    rest.coverFile = nil
    rest.provider = nil
    return rest == Lookup()
  }
}
