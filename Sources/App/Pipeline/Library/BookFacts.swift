import Books
import Catalog
import Reconcile

/// The facts behind one book.
package struct BookFacts {
  /// The book's records with their links and changes, lowest id first.
  package let records: [RecordFacts]
  /// What each of `records` says now.
  package let states: [RecordState]
  /// All the changes that name any of the records, oldest first.
  package let changes: [RecordedChange]
}

extension Library {
  package func facts(ofBook id: Int) throws -> BookFacts {
    try reading {
      let records = try FactReader(catalog).facts(ofBook: id)
      let references = ReferenceResolver(catalog)
      let states = try records.map { try references.resolve($0).state }
      let changes = RecordedChange.union(records.map(\.changes))
      return BookFacts(records: records, states: states, changes: changes)
    }
  }
}
