import Books
import Catalog
import Collage
import Exporters
import Platform

/// The library as one audience sees it. Every output gets its books, counts and groups from a view.
///
/// To others, a library of ten books with two private ones has eight, whichever filter is asked about, and a tag that
/// only those two have does not exist.
struct LibraryView {
  /// The size of SQLite's cache for a pass that reads each page once. It leaves the memory to what is being gathered.
  static let singlePassCacheKibibytes: Int = 4000
  private static let recentBooksPerBatch: Int = 256

  let audience: Audience
  private let catalog: Catalog
  private let recent: RecentBooks?
  /// The books that count when the places on a reading list are numbered.
  private var rankedBooks: Filter = Filter()

  /// `excludedTags` are the tags given to `--not-tag`. Their books leave no gap in the numbers of a list for others.
  init(_ library: Library, for audience: Audience, excludedTags: [String] = []) {
    self.audience = audience
    catalog = library.catalog
    recent = library.recentBooks?.audience == audience ? library.recentBooks : nil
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
    if let recent, ids.allSatisfy({ recent.books.index(forKey: $0) != nil }) {
      for batch in ids.batches(of: Self.recentBooksPerBatch) {
        try body(batch.compactMap { recent.books[$0] })
      }
      return
    }

    try BookReader(catalog, rankingAmong: rankedBooks).forEachBatch(of: ids) { books in
      let shownBooks = books.compactMap { book in audience.show(book) }
      if let recent {
        for shown in shownBooks {
          recent.books[shown.book.id] = shown
        }
      }
      try body(shownBooks)
    }
  }

  /// The recipe that has only this book in it.
  func recipe(of shown: ShownBook) -> Recipe {
    if let known = recent?.recipes[shown.book.id] { return known }
    let recipe = Recipe(of: shown)
    recent?.recipes[shown.book.id] = recipe
    return recipe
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
    if let recent, recent.keys.count == ids.count, ids.allSatisfy({ recent.keys[$0] != nil }) { return recent.keys }

    var keys: [Int: BookKey] = [:]
    try catalog.forEachKey(ofRecords: ids) { id, recordKey in
      keys[id] = BookKey(recordKey)
    }
    if let recent, keys.count > recent.keys.count {
      recent.keys = keys
    }
    return keys
  }

  /// The keys by which a manifest names these books, lowest id first.
  func keyList(of ids: [Int]) throws -> [BookKey] {
    let keys = try keys(of: ids)
    return ids.sorted().compactMap { keys[$0] }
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
