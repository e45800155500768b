import Books
import Catalog
import Reconcile

/// Finds the books whose title, authors or ISBN have changed since a lookup, which may thus have found another book.
struct Renaming {
  private static let namingFields: [Field] = [.title, .contributors, .isbn]

  private let library: Library
  private let candidates: Set<Int>
  private let resolver: Resolver

  init(_ library: Library) throws {
    self.library = library
    candidates = try library.catalog.booksChangedSinceLookup()
    resolver = try Derivation(library.catalog).resolver
  }

  /// The book as it would be without its lookups, or nil if it has not been renamed.
  func unaided(_ book: Book) throws -> Book? {
    guard candidates.contains(book.id) else { return nil }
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
    rest.coverFile = nil
    return rest == Lookup()
  }
}
