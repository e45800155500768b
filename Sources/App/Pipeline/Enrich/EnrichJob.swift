import Books

/// Which books to enrich, and how.
package struct EnrichJob {
  /// How far the work has come.
  package enum Progress {
    /// Comes before any request, and only if there will be some.
    case estimate(books: Int, seconds: Int)
    case books(done: Int, of: Int)
    /// Counts the bytes of one dump file.
    case dump(path: String, pass: Int, done: Int, of: Int)
  }

  /// The books' ids, in the order in which they are looked up.
  package var books: [Int]
  /// Ignores remembered answers and misses, and lets new answers replace what earlier lookups filled in.
  package var refresh: Bool = false
  package var progress: (Progress) -> Void = { _ in }
  /// The fields that are worth a request. Other empty fields are filled only if a reply happens to have them.
  var gaps: FieldSet = FieldSet(fields: [.title, .contributors, .description, .subjects, .coverFile, .pages])

  package init(books: [Int]) { self.books = books }
}
