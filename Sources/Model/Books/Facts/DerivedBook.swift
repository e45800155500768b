/// What follows from the facts for one cluster of records.
package struct DerivedBook: Sendable {
  /// Whether the catalog shows the book, and if not, why.
  package enum Presence: Sendable {
    case shown
    case deleted
    /// It has left every source that had it, and the reader never touched it. `restore` brings it back.
    case left
    /// Its imports are undone, or it was only a search's result, and the reader never touched it.
    case withdrawn
  }

  /// Its `cover` is a name in the cover store, and its list positions are as the journal gave them.
  package var book: Book
  package var presence: Presence = .shown
  /// Every record of the cluster.
  package var records: [Int] = []
  /// The records behind `book.sources`.
  package var sourceRecords: [Int] = []
  /// Whether its genres were given by a source or the reader, rather than derived.
  package var hasStatedGenres: Bool = false
  /// Open Library keys whose names or redirects would change the book.
  package var citedKeys: [String] = []

  package init(book: consuming Book) { self.book = book }
}
