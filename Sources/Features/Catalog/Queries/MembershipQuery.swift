import SQLite

/// Which book each record is in, for the whole catalog at one moment.
package struct Membership {
  /// The books that are neither deleted nor withdrawn.
  package let shownBooks: Set<Int>
  /// The book of each record that is not its book's first.
  fileprivate let booksOfMergedRecords: [Int: Int]

  package func book(ofRecord id: Int) -> Int {
    booksOfMergedRecords[id] ?? id
  }
}

extension Catalog {
  package func membership() throws -> Membership {
    var booksOfMergedRecords: [Int: Int] = [:]
    try database.forEach("SELECT record_id, book_id FROM merged_records") { row in
      booksOfMergedRecords[row.int(0)] = row.int(1)
    }
    let shownBooks = Set(try database.integers("SELECT id FROM books"))
    return Membership(shownBooks: shownBooks, booksOfMergedRecords: booksOfMergedRecords)
  }
}
