import Books
import Catalog

package enum MergingError: Error, CustomStringConvertible {
  case oneBook(id: Int, title: String)
  case onlyRecord(id: Int, title: String)
  case notInBook(record: String, id: Int, records: [RecordKey])

  package var description: String {
    switch self {
    case .oneBook(let id, let title): "these all name book \(id), \(title), so there is nothing to merge"
    case .onlyRecord(let id, let title): "book \(id), \(title), has only one record, so there is nothing to split"
    case .notInBook(let record, let id, let records):
      (["book \(id) has no record \"\(record)\". It has:"] + records.map { "  \($0)" }).joined(separator: "\n")
    }
  }
}

/// The reader's own word on which records are one book. It outranks dedupe's.
package struct Merger: Stage {
  let library: Library

  package init(_ library: Library) { self.library = library }

  /// Another process may have deleted a book since the reader named it.
  private func shownBook(_ id: Int) throws -> Book {
    guard let book = try library.currentBook(id) else { throw BookChoiceError.none(words: String(id)) }
    return book
  }

  /// Returns the book that they became.
  @discardableResult
  package func merge(_ merging: [Book]) throws -> Book {
    try catalog.write(.small) {
      let current = try merging.map { try shownBook($0.id) }
      let ids = Set(current.map(\.id)).sorted()
      guard let first = current.min(by: { $0.id < $1.id }) else { throw BookChoiceError.none(words: "") }
      guard ids.count > 1 else { throw MergingError.oneBook(id: first.id, title: first.displayTitle) }
      try library.record(.merge) { entry in
        entry.summary = "Merged \(ids.count) books into \(first.displayTitle)"
        try entry.add(.merge, toRecords: ids.flatMap(catalog.records(ofBook:)))
      }
      return try shownBook(first.id)
    }
  }

  /// Takes the record named `SOURCE:ID` out of the book, and returns the two books that result.
  ///
  /// A part that was pruned or deleted, and shown only for the other's edits, makes no book.
  package func split(_ name: String, from whole: Book) throws -> (rest: Book?, split: Book?) {
    try catalog.write(.small) {
      let whole = try shownBook(whole.id)
      guard let key = whole.sources.first(where: { $0.description == name }),
        let leaving = try catalog.recordID(of: key)
      else {
        throw MergingError.notInBook(record: name, id: whole.id, records: whole.sources)
      }
      guard let otherKey = whole.sources.first(where: { $0 != key }), let other = try catalog.recordID(of: otherKey)
      else {
        throw MergingError.onlyRecord(id: whole.id, title: whole.displayTitle)
      }
      try library.record(.split) { entry in
        entry.summary = "Split \(key) from \(whole.displayTitle)"
        try entry.add(
          .keepApart(count: 1), toRecords: [leaving] + catalog.records(ofBook: whole.id).filter { $0 != leaving })
      }
      return (try library.currentBook(other), try library.currentBook(leaving))
    }
  }

  /// Records that two books are different, so that dedupe neither merges them nor asks again.
  package func keepApart(_ one: Book, _ other: Book) throws {
    try library.record(.split) { entry in
      // The side that is named first gives up any edits that the two once shared, so that is the younger book.
      let books = try [one.id, other.id].map(catalog.book(ofRecord:))
      let (left, right) = (max(books[0], books[1]), min(books[0], books[1]))
      guard left != right else { return }
      let records = try catalog.records(ofBook: left)
      entry.summary = "Kept \(one.displayTitle) apart from \(other.displayTitle)"
      try entry.add(.keepApart(count: records.count), toRecords: records + catalog.records(ofBook: right))
    }
  }
}
