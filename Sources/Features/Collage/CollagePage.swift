import Platform

/// The books of a group that one picture shows.
package struct CollagePage: Sendable {
  package let books: [CollageBook]
  /// The books in the whole group.
  package let total: Int
  /// Nil for a random choice.
  package let number: Int?
  package let pageCount: Int
  /// The books on a full page.
  let size: Int
  /// Whether these are the reader's best books, chosen from more.
  let isBest: Bool

  /// `expectsCovers` chooses as if the missing covers were about to be fetched.
  package init(of all: [CollageBook], options: CollageOptions, expectsCovers: Bool = false) throws(CollageError) {
    let ranked = options.order == .given ? Array(all.indices) : all.ranking
    let size = max(
      1,
      min(
        all.count,
        options.layout.kind.pageSize(hasCover: ranked.map { expectsCovers || all[$0].cover != nil }, options: options)))
    (total, self.size) = (all.count, size)
    pageCount = (total + size - 1) / size
    switch options.selection {
    case .page(let number):
      guard number >= 1, number <= pageCount else { throw .noSuchPage(number, pageCount: pageCount) }
      self.number = number
      books = ranked.dropFirst((number - 1) * size).prefix(size).sorted().map { all[$0] }
    case .random(let seed):
      var random = SeededGenerator(seed: seed)
      let drawn = all.indices.map { (lot: random.next(), index: $0) }.sorted { $0 < $1 }.prefix(size).map(\.index)
      number = nil
      books = (options.order == .given ? drawn.sorted() : drawn).map { all[$0] }
    }
    isBest = number == 1 && options.order != .given && books.contains { $0.favorite || $0.rating != nil }
  }
}
