import Books
import Catalog
import Collage
import Exporters

/// The library as one audience sees it. Every output gets its books, counts and groups from a view.
///
/// To others, a library of ten books with two private ones has eight, whichever filter is asked about, and a tag that
/// only those two have does not exist.
struct LibraryView {
  /// The size of SQLite's cache for a pass that reads each page once. It leaves the memory to what is being gathered.
  static let singlePassCacheKibibytes: Int = 4000

  let audience: Audience
  private let catalog: Catalog
  /// The books that count when the places on a reading list are numbered.
  private var rankedBooks: Filter = Filter()

  /// `excludedTags` are the tags given to `--not-tag`. Their books leave no gap in the numbers of a list for others.
  init(_ library: Library, for audience: Audience, excludedTags: [String] = []) {
    self.audience = audience
    catalog = library.catalog
    rankedBooks.audience = audience
    if !audience.isReader {
      rankedBooks.excludedTags = excludedTags
    }
  }

  func bookIDs(matching filter: Filter) throws -> [Int] { try catalog.bookIDs(matching: withAudience(filter)) }
  func count(matching filter: Filter) throws -> Int { try catalog.count(matching: withAudience(filter)) }

  func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    try catalog.groups(by: grouping, matching: withAudience(filter))
  }

  func groupsByPublication(matching filter: Filter) throws -> Bool {
    try catalog.groupsByPublication(matching: withAudience(filter))
  }

  func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    try catalog.statistics(matching: withAudience(filter), top: top)
  }

  /// Streams books in bounded memory, in the order asked for. Those that the audience may not see are left out.
  func forEachBatch(of ids: [Int], _ body: ([ShownBook]) throws -> Void) throws {
    try BookReader(catalog, rankingAmong: rankedBooks).forEachBatch(of: ids) { books in
      try body(books.compactMap { book in audience.show(book) })
    }
  }

  func books(_ ids: [Int]) throws -> [ShownBook] {
    var books: [ShownBook] = []
    try forEachBatch(of: ids) { books += $0 }
    return books
  }

  func collageBooks(_ ids: [Int], quotes: Bool = false) throws -> [CollageBook] {
    var books: [CollageBook] = []
    try forEachBatch(of: ids) { batch in
      books += batch.map { shown in CollageBook(shown, quotes: quotes) }
    }
    return books
  }

  /// The keys by which a manifest names these books, by id.
  func keys(of ids: [Int]) throws -> [Int: BookKey] {
    var keys: [Int: BookKey] = [:]
    try catalog.forEachKey(ofRecords: ids) { id, recordKey in
      keys[id] = BookKey(recordKey)
    }
    return keys
  }

  /// The keys by which a manifest names these books, lowest id first.
  func keyList(of ids: [Int]) throws -> [BookKey] {
    var keys: [BookKey] = []
    try catalog.forEachKey(ofRecords: ids.sorted()) { _, recordKey in
      keys.append(BookKey(recordKey))
    }
    return keys
  }

  /// The keys by which citations, notes and the feed name these books.
  func stableKeys(of ids: [Int]) throws -> StableKeys {
    var keys = StableKeys()
    try catalog.withCache(kibibytes: Self.singlePassCacheKibibytes) {
      try catalog.forEachOrigin(ofBooks: ids) { id, recordKey, record in
        keys.add(book: id, record, key: recordKey)
      }
    }
    return keys
  }

  private func withAudience(_ filter: Filter) -> Filter {
    var filter = filter
    filter.audience = audience
    return filter
  }
}
