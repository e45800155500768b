import Books
import Catalog

/// The reader's own word on which records are one book. It outranks dedupe's.
package final class Merger: Stage {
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
      guard ids.count > 1 else {
        throw StageError("these all name book \(first.id), \(first.displayTitle), so there is nothing to merge")
      }
      try library.record(.merge) { entry in
        entry.summary = "Merged \(ids.count) books into \(first.displayTitle)"
        try entry.add(.merge, toRecords: ids.flatMap(recordsToMerge))
      }
      return try shownBook(first.id)
    }
  }

  /// A book's first record, and those that dedupe joined to it.
  ///
  /// Records that an earlier merge brought in are not named again, so that undoing that merge parts them.
  private func recordsToMerge(ofBook id: Int) throws -> [Int] {
    let records = try FactReader(catalog).facts(ofBook: id)
    guard let cluster = records.first?.link?.cluster else { return [id] }
    return records.filter { $0.link?.cluster == cluster }.map(\.id)
  }

  /// Takes the record named `SOURCE:ID` out of the book, and returns the two books that result.
  ///
  /// A part that has left its source or was deleted, and shown only for the other's edits, makes no book.
  package func split(_ name: String, from whole: Book) throws -> (rest: Book?, split: Book?) {
    try catalog.write(.small) {
      let whole = try shownBook(whole.id)
      let rules = try catalog.sourceRules()
      guard let key = whole.sources.first(where: { $0.description == name }),
        let leaving = try catalog.recordID(of: rules.stored(key))
      else {
        let records = whole.sources.map { "\n  \($0)" }.joined()
        throw StageError("book \(whole.id) has no record \"\(name)\". It has:" + records)
      }
      guard let otherKey = whole.sources.first(where: { $0 != key }),
        let other = try catalog.recordID(of: rules.stored(otherKey))
      else {
        throw StageError("book \(whole.id), \(whole.displayTitle), has only one record, so there is nothing to split")
      }
      try library.record(.split) { entry in
        entry.summary = "Split \(key) from \(whole.displayTitle)"
        let rest = try catalog.records(ofBook: whole.id).filter { $0 != leaving }
        try entry.add(.keepApart(count: 1), toRecords: [leaving] + rest)
        // The books that were merged with this record stay merged with one another.
        let merges = try FactReader(catalog).facts(of: leaving).changes.filter { $0.change == .merge }
        let partners = Set(merges.flatMap(\.records)).intersection(rest)
        if merges.count > 1, partners.count > 1 { try entry.add(.merge, toRecords: partners.sorted()) }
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
