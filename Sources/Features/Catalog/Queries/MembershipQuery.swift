import SQLite

/// Which book each record is in, for the whole catalog at one moment.
package struct Membership {
  /// The books that are neither deleted nor withdrawn.
  package let shownBooks: Set<Int>
  fileprivate let merged: [Int: Int]

  package func book(ofRecord id: Int) -> Int { merged[id] ?? id }
}

extension Catalog {
  package func membership() throws -> Membership {
    var merged: [Int: Int] = [:]
    try database.forEach("SELECT record_id, book_id FROM merged_records") { merged[$0.int(0)] = $0.int(1) }
    return Membership(shownBooks: Set(try database.integers("SELECT id FROM books")), merged: merged)
  }

  package func countGuessedGenres() throws -> Int { try database.integer("SELECT sum(genres_guessed) FROM books") ?? 0 }

  package func countBooksWithGenres() throws -> Int {
    try database.integer("SELECT count(DISTINCT book_id) FROM book_genres") ?? 0
  }
}
