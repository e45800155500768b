import Books
import Catalog
import Matching

/// Finds the books that loose covers are for.
struct CoverMatcher {
  struct Fit {
    /// Lower is surer. Only the books of the lowest rank count.
    var rank: Int = .max
    var books: [Int] = []
    /// The books are not copies of one, which dedupe has yet to merge.
    var isAmbiguous: Bool = false

    fileprivate mutating func add(_ book: Int, rank: Int) {
      if rank < self.rank { (self.rank, books) = (rank, []) }
      if rank == self.rank, books.last != book, books.count < 50, !books.contains(book) { books.append(book) }
    }
  }

  let catalog: Catalog
  let covers: [LooseCover]

  private static let (byKey, byIdentifier, byTitle, byNumber): (Int, Int, Int, Int) = (0, 1, 2, 1000)

  /// One for each cover.
  func fits() throws -> [Fit] {
    var fits = Array(repeating: Fit(), count: covers.count)
    var named: [Identifier: [Int]] = [:]
    for (index, cover) in covers.enumerated() {
      for id in cover.identifiers + cover.numbers.map({ Identifier(.goodreads, $0) }) {
        named[id, default: []].append(index)
      }
      guard let record = try cover.key.flatMap(catalog.recordID), case let book = try catalog.book(ofRecord: record),
        try catalog.hasBook(book)
      else { continue }
      fits[index].add(book, rank: Self.byKey)
    }
    var numbered: [(cover: Int, number: String, book: Int)] = []
    try catalog.forEachIdentifier { identifier, book in
      for index in named[identifier] ?? [] {
        if covers[index].identifiers.contains(identifier) {
          fits[index].add(book, rank: Self.byIdentifier)
        } else {
          numbered.append((index, identifier.value, book))
        }
      }
    }
    let reader = BookReader(catalog)
    for (index, number, id) in numbered {
      let book = try reader.books([id]).first
      let words = ([book?.title ?? ""] + (book?.contributors.map(\.name) ?? [])).flatMap {
        $0.folded.pieces(between: " ")
      }
      let own = covers[index].words
      // A number alone is as good as a title, so that "1984" may fit two books. Beside a title, it settles which.
      if own.isEmpty, covers[index].numbers.count == 1 {
        fits[index].add(id, rank: Self.byTitle)
      } else if 2 * own.intersection(words).count > own.count, !words.contains(number) {
        fits[index].add(id, rank: Self.byIdentifier)
      } else if number.utf8.count >= 6, !Self.isFromCamera(own) {
        fits[index].add(id, rank: Self.byNumber)
      }
    }
    try matchTitles(into: &fits, reader: reader)
    for index in fits.indices where fits[index].books.count > 1 {
      // Books that share an ISBN each get the image, unless the name holds two.
      guard
        fits[index].rank > Self.byIdentifier
          || (covers[index].key == nil && Set(covers[index].identifiers.filter { $0.scheme == .isbn }).count > 1)
      else { continue }
      let profiles = try reader.books(fits[index].books).map(Self.profile)
      fits[index].isAmbiguous = profiles.contains { one in
        profiles.contains { $0 !== one && !Comparison.verdict(one, $0).isSame }
      }
    }
    return fits
  }

  private func matchTitles(into fits: inout [Fit], reader: BookReader) throws {
    var readings: [UInt64: [(cover: Int, reading: LooseCover.Reading)]] = [:]
    for (index, cover) in covers.enumerated()
    where fits[index].rank > Self.byIdentifier
      && (cover.key != nil || !cover.words.isEmpty || cover.numbers.allSatisfy { $0.utf8.count < 6 })
    {
      for reading in cover.readings {
        let profile = BookProfile(title: reading.title, by: [], series: reading.series)
        for key in Set(profile.title?.keys ?? []) { readings[key, default: []].append((index, reading)) }
      }
    }
    guard !readings.isEmpty else { return }
    try catalog.forEachTitle { id, title in
      let found = Set(BookProfile(title: title, by: []).title?.keys ?? []).flatMap { readings[$0] ?? [] }
      guard !found.isEmpty, let book = try reader.books([id]).first else { return }
      let profile = Self.profile(of: book)
      let lists: [[String]] = [
        [book.title ?? ""], book.contributors.map(\.name), book.series.map(\.description), book.tags, book.genres,
        book.editions.compactMap(\.publisher),
      ]
      let words = Set(lists.joined().flatMap { $0.folded.pieces(between: " ") })
      for (index, reading) in found
      where covers[index].remarks.allSatisfy(words.contains)
        && covers[index].author?.contains(where: words.contains) != false
      {
        if let rank = Self.rank(of: reading, for: book, profile) { fits[index].add(id, rank: Self.byTitle + rank) }
      }
    }
  }

  /// Nil unless it is the same book. A name that gives no author, or only the words of one, is held to have the book's.
  private static func rank(of reading: LooseCover.Reading, for book: Book, _ profile: BookProfile) -> Int? {
    let own = Set(book.contributors.flatMap { $0.name.folded.pieces(between: " ") })
    let given = reading.people.flatMap { $0.name.folded.pieces(between: " ") }
    let people = given.allSatisfy(own.contains) ? book.contributors : reading.people
    let verdict = Comparison.verdict(BookProfile(title: reading.title, by: people, series: reading.series), profile)
    guard verdict.isSame || (verdict == .doubtful(.missingAuthor) && book.contributors.isEmpty) else { return nil }
    // A title in full beats the same without its subtitle, and both beat a book of which no author is known.
    return !verdict.isSame ? 2 : verdict == .same(.sameTitle) ? 0 : 1
  }

  private static func profile(of book: Book) -> BookProfile {
    BookProfile(title: book.title, by: book.contributors, series: book.series)
  }

  private static func isFromCamera(_ words: Set<String>) -> Bool {
    !words.isDisjoint(with: ["img", "dsc", "pxl", "photo", "screenshot", "image", "whatsapp"])
  }
}
