import Platform

/// The books of a group that one picture shows.
///
/// The layout decides how many books a page holds, and the best books go on the first page. Within a page, the books
/// keep the order of the group. So books rated 3, 5, 2 and 4, at two a page, make the pages (5, 4) and (3, 2).
package struct CollagePage: Sendable {
  package let books: [CollageBook]
  /// The number of books in the whole group.
  package let total: Int
  /// Nil for a random choice.
  package let number: Int?
  package let pageCount: Int
  /// The number of books on a full page.
  let size: Int
  /// Whether these are the reader's best books, chosen from more.
  let isBest: Bool

  /// `expectsCovers` chooses as if the missing covers were about to be fetched.
  package init(of all: [CollageBook], options: CollageOptions, expectsCovers: Bool = false) throws(CollageError) {
    let keepsGivenOrder = options.order == .given
    let ranked = keepsGivenOrder ? Array(all.indices) : all.ranking
    let hasCover = ranked.map { expectsCovers || all[$0].hasRealCover }
    let capacity = options.layout.kind.pageSize(hasCover: hasCover, options: options)

    total = all.count
    size = max(1, min(all.count, capacity))
    pageCount = total.dividedRoundingUp(by: size)

    var chosen: [Int]
    switch options.selection {
    case .page(let number):
      guard number >= 1, number <= pageCount else { throw .noSuchPage(number, pageCount: pageCount) }
      self.number = number
      chosen = ranked.dropFirst((number - 1) * size).prefix(size).sorted()
    case .random(let seed):
      number = nil
      chosen = Array(Self.shuffledIndices(count: all.count, seed: seed).prefix(size))
      if keepsGivenOrder {
        chosen.sort()
      }
    }
    let books = chosen.map { all[$0] }
    self.books = books
    isBest = number == 1 && !keepsGivenOrder && books.contains(where: \.isRatedOrFavorite)
  }

  /// Draws a random number for each index, and sorts by it.
  private static func shuffledIndices(count: Int, seed: UInt64) -> [Int] {
    var random = SeededGenerator(seed: seed)
    let keys = (0..<count).map { _ in random.next() }
    return keys.indices.sorted { one, other in (keys[one], one) < (keys[other], other) }
  }
}
