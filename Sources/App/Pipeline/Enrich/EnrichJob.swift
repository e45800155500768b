import Books

/// Which books to enrich, and how.
package struct EnrichJob {
  package enum Progress {
    /// Comes before any request, and only if there will be some.
    case estimate(books: Int, seconds: Int)
    case books(done: Int, of: Int)
    case dump(path: String, pass: Int, done: Int, of: Int)
  }

  /// Served in this order.
  package var books: [Int]
  /// Forgets answers and misses, and lets new ones replace what earlier lookups filled in.
  package var refresh: Bool = false
  package var progress: (Progress) -> Void = { _ in }
  /// The fields that are worth a request. Other empty ones are filled in passing.
  var gaps: FieldSet = FieldSet(fields: [.title, .contributors, .description, .subjects, .coverFile])

  package init(books: [Int]) { self.books = books }
}
