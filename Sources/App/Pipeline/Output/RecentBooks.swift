import Books
import Exporters

/// The books that one export of a run has read, kept for the next. All of them are of one snapshot and one audience.
///
/// A run writes the same books as JSON, as CSV, as a site and as notes. With this it reads them from the catalog once.
final class RecentBooks {
  /// More books than these would take too much memory, and are read each time.
  static let mostBooks: Int = 20_000

  let audience: Audience
  var books: [Int: ShownBook] = [:]
  var recipes: [Int: Recipe] = [:]
  var keys: [Int: BookKey] = [:]

  init(for audience: Audience) { self.audience = audience }
}
