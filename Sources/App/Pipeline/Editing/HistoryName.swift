import Books

extension Book {
  /// How the history and messages name a book: "Emma (book 12)".
  var historyName: String { "\(displayTitle) (book \(id))" }
}

extension [Book] {
  /// The name of a single book, or else the count: "3 books".
  var historyName: String { count == 1 ? self[0].historyName : "\(count) books" }
}
