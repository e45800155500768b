import Books
import Catalog

/// A highlight and its place among all those of the catalog, counted from 1 in the order of the books' ids.
package struct NumberedHighlight: Sendable {
  package let number: Int
  package let highlight: Highlight
}

extension Browser {
  /// The number of each book's first highlight, by the book's id.
  package func firstHighlightNumbers() throws -> [Int: Int] {
    try library.reading { try catalog.firstHighlightNumbers() }
  }

  /// Visits the matching books that have highlights. If some of a book's have the filter's search, it gets only those.
  package func forEachBookWithHighlights(matching filter: Filter, _ body: (Book, [NumberedHighlight]) -> Void) throws {
    try library.reading {
      let firstNumbers = try catalog.firstHighlightNumbers()
      let search = filter.search.map { HighlightSearch($0, includesNotes: true) }

      var filter = filter
      filter.among = (filter.among ?? Array(firstNumbers.keys)).filter { firstNumbers[$0] != nil }
      try library.forEachBatch(of: catalog.bookIDs(matching: filter)) { books in
        for book in books {
          let all = zip((firstNumbers[book.id] ?? 1)..., book.highlights).map(NumberedHighlight.init)
          let found = all.filter { search?.matches($0.highlight) == true }
          body(book, found.isEmpty ? all : found)
        }
      }
    }
  }
}
