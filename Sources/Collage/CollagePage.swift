import Platform

/// The books of a group that one picture shows.
package struct CollagePage: Sendable {
  package let books: [CollageBook]
  /// The books in the whole group.
  package let total: Int
  /// Nil for a random choice.
  package let number: Int?
  package let pageCount: Int
  /// Whether these are the reader's best books, chosen from more.
  let isBest: Bool

  /// `expectsCovers` chooses as if the missing covers were about to be fetched.
  package init(of all: [CollageBook], options: CollageOptions, expectsCovers: Bool = false) throws(CollageError) {
    let ranked = options.order == .given ? Array(all.indices) : Self.bestFirst(all)
    let size = Self.size(for: ranked.map { expectsCovers || all[$0].cover != nil }, options: options)
    total = all.count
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

  private static func bestFirst(_ books: [CollageBook]) -> [Int] {
    let keys = books.map { ($0.merit, $0.cover == nil ? 0 : 1, $0.lastRead?.packed ?? 0) }
    return books.indices.sorted { keys[$0] > keys[$1] }
  }

  private static func size(for hasCover: [Bool], options: CollageOptions) -> Int {
    if let asked = options.booksPerPage { return max(1, min(asked, hasCover.count)) }
    if let cell = options.cell { return max(1, min(hasCover.count, CellSheet(cell: cell, options: options).capacity)) }
    // A real cover is recognizable when small, but a generated one must be legible, so fewer of those fit.
    let frame = Frame(options: options)
    let most = frame.capacity(coverWidth: 54)
    let leading = hasCover.prefix(most)
    let capacity = leading.count { $0 } * 2 >= leading.count ? most : frame.capacity(coverWidth: 104)
    // A few books too many are squeezed in rather than left for a page of their own.
    return hasCover.count <= capacity + capacity / 4 ? max(1, hasCover.count) : capacity
  }
}
