import Books
import Catalog

/// Records the reader's own decisions about which records are one book. They outrank dedupe's.
package final class Merger: Stage {
  /// Returns the book that they became.
  @discardableResult
  package func merge(_ merging: [Book]) throws -> Book {
    try catalog.write(.small) {
      let books = try merging.map { try currentBook($0.id) }
      let ids = Set(books.map(\.id)).sorted()
      guard let oldest = books.min(by: { $0.id < $1.id }) else { throw BookChoiceError.none(words: "") }
      guard ids.count > 1 else {
        throw StageError("these all name book \(oldest.id), \(oldest.displayTitle), so there is nothing to merge")
      }

      try library.record(.merge) { entry in
        entry.summary = "Merged \(ids.count) books into \(oldest.displayTitle)"
        try entry.add(.merge, toRecords: ids.flatMap(recordsToMerge))
      }
      return try currentBook(oldest.id)
    }
  }

  /// Makes the merge of a book's records the reader's own, so that dedupe and `doctor` never question it.
  package func confirm(_ book: Book) throws {
    try library.record(.merge) { entry in
      entry.summary = "Confirmed that \(book.displayTitle) is one book"
      try entry.add(.merge, toRecords: catalog.records(ofBook: currentBook(book.id).id))
    }
  }

  /// Takes the record named `SOURCE:ID` out of the book, and returns the two books that result.
  ///
  /// A part is nil if it has left its source or was deleted, and was shown only because of the other's edits.
  package func split(_ name: String, from whole: Book) throws -> (rest: Book?, split: Book?) {
    try catalog.write(.small) {
      let whole = try currentBook(whole.id)
      let rules = try catalog.sourceRules()

      guard let key = whole.sources.first(where: { $0.description == name }),
        let leaving = try catalog.recordID(of: rules.stored(key))
      else {
        let lines = whole.sources.map { "\n  \($0)" }
        throw StageError("book \(whole.id) has no record \"\(name)\". It has:" + lines.joined())
      }
      guard let stayingKey = whole.sources.first(where: { $0 != key }),
        let staying = try catalog.recordID(of: rules.stored(stayingKey))
      else {
        throw StageError("book \(whole.id), \(whole.displayTitle), has only one record, so there is nothing to split")
      }

      try library.record(.split) { entry in
        entry.summary = "Split \(key) from \(whole.displayTitle)"
        let rest = try catalog.records(ofBook: whole.id).filter { $0 != leaving }
        // The first record that is named is kept apart from the rest.
        try entry.add(.keepApart(count: 1), toRecords: [leaving] + rest)
        try keepMerged(rest, without: leaving, in: entry)
      }
      return (rest: try library.currentBook(staying), split: try library.currentBook(leaving))
    }
  }

  /// Records that two books are different, so that dedupe neither merges them nor asks again.
  package func keepApart(_ one: Book, _ other: Book) throws {
    try library.record(.split) { entry in
      let oneID = try catalog.book(ofRecord: one.id)
      let otherID = try catalog.book(ofRecord: other.id)
      guard oneID != otherID else { return }

      // The side that is named first gives up any edits that the two once shared, so that is the younger book.
      let youngerRecords = try catalog.records(ofBook: max(oneID, otherID))
      let olderRecords = try catalog.records(ofBook: min(oneID, otherID))
      entry.summary = "Kept \(one.displayTitle) apart from \(other.displayTitle)"
      try entry.add(.keepApart(count: youngerRecords.count), toRecords: youngerRecords + olderRecords)
    }
  }

  /// Throws if another process has deleted the book since the reader named it.
  private func currentBook(_ id: Int) throws -> Book {
    guard let book = try library.currentBook(id) else { throw BookChoiceError.none(words: String(id)) }
    return book
  }

  /// A book's first record, and those that dedupe joined to it.
  ///
  /// Records that an earlier merge brought in are not named again, so that undoing that merge separates them.
  private func recordsToMerge(ofBook id: Int) throws -> [Int] {
    let records = try FactReader(catalog).facts(ofBook: id)
    guard let cluster = records.first?.link?.cluster else { return [id] }
    return records.filter { $0.link?.cluster == cluster }.map(\.id)
  }

  /// Keeps the records that were each merged with `leaving` merged with one another.
  ///
  /// If A was merged with B, and later with C, then B and C are still one book once A is split off.
  private func keepMerged(_ rest: [Int], without leaving: Int, in entry: EntryWriter) throws {
    let merges = try FactReader(catalog).facts(of: leaving).changes.filter { $0.change == .merge }
    let partners = Set(merges.flatMap(\.records)).intersection(rest)
    guard merges.count > 1, partners.count > 1 else { return }
    try entry.add(.merge, toRecords: partners.sorted())
  }
}
