/// What follows from the facts for one cluster of records.
package struct DerivedBook: Sendable {
  package enum Presence: Sendable {
    case shown
    case deleted
    /// Every record is undone or pruned, and the reader never touched the book.
    case withdrawn
  }

  /// Its `cover` is a name in the cover store, and its list positions are as the journal gave them.
  package var book: Book
  package var presence: Presence = .shown
  /// Every record of the cluster.
  package var records: [Int] = []
  /// The records behind `book.sources`.
  package var sourceRecords: [Int] = []
  package var hasStatedGenres: Bool = false
  /// Open Library keys whose names or redirects would change the book.
  package var citedKeys: [String] = []

  package init(book: Book) { self.book = book }
}
