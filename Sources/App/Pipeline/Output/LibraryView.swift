import Books
import Catalog
import Collage
import Exporters

/// The library as one audience sees it. Every output gets its books, counts and groups from a view.
///
/// To others, a library of ten books with two private ones has eight, whichever filter is asked about, and a tag that
/// only those two have does not exist.
struct LibraryView {
  let audience: Audience
  private let catalog: Catalog
  /// The books that count for a place on a list.
  private var ranked: Filter = Filter()

  /// `excludedTags` are those of `--not-tag`, whose books leave no gap in a list for others.
  init(_ library: Library, for audience: Audience, excludedTags: [String] = []) {
    self.audience = audience
    catalog = library.catalog
    ranked.audience = audience
    if !audience.isReader { ranked.excludedTags = excludedTags }
  }

  func bookIDs(matching filter: Filter) throws -> [Int] { try catalog.bookIDs(matching: narrowed(filter)) }
  func count(matching filter: Filter) throws -> Int { try catalog.count(matching: narrowed(filter)) }

  func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    try catalog.groups(by: grouping, matching: narrowed(filter))
  }

  func groupsByPublication(matching filter: Filter) throws -> Bool {
    try catalog.groupsByPublication(matching: narrowed(filter))
  }

  func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    try catalog.statistics(matching: narrowed(filter), top: top)
  }

  /// Streams books in bounded memory, in the order asked for.
  func forEachBatch(of ids: [Int], _ body: ([ShownBook]) throws -> Void) throws {
    try BookReader(catalog, rankingAmong: ranked).forEachBatch(of: ids) { books in
      try body(books.compactMap { audience.show($0) })
    }
  }

  func books(_ ids: [Int]) throws -> [ShownBook] {
    var books: [ShownBook] = []
    try forEachBatch(of: ids) { books += $0 }
    return books
  }

  func collageBooks(_ ids: [Int], quotes: Bool = false) throws -> [CollageBook] {
    var books: [CollageBook] = []
    try forEachBatch(of: ids) { batch in books += batch.map { CollageBook($0, quotes: quotes) } }
    return books
  }

  /// What a manifest calls these books, by id.
  func keys(of ids: [Int]) throws -> [Int: BookKey] {
    var keys: [Int: BookKey] = [:]
    try catalog.forEachKey(ofRecords: ids) { keys[$0] = BookKey($1) }
    return keys
  }

  /// The same, in the order of the ids' numbers.
  func keyList(of ids: [Int]) throws -> [BookKey] {
    var keys: [BookKey] = []
    try catalog.forEachKey(ofRecords: ids.sorted()) { keys.append(BookKey($1)) }
    return keys
  }

  func lastingKeys(of ids: [Int]) throws -> LastingKeys {
    var keys = LastingKeys()
    // Each page of the catalog is read once, so a small cache does, and leaves room for the keys.
    try catalog.withCache(kibibytes: 4000) {
      try catalog.forEachOrigin(ofBooks: ids) { keys.add(book: $0, $2, key: $1) }
    }
    return keys
  }

  private func narrowed(_ filter: Filter) -> Filter {
    var filter = filter
    filter.audience = audience
    return filter
  }
}
