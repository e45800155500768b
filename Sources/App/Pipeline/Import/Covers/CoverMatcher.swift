import Books
import Catalog
import Matching

/// Finds the books that loose covers are for.
///
/// Every cover is tried against the catalog in several ways: by its record key, by identifiers, by bare numbers and by
/// title. Each way has a `Rank`, and a cover keeps only the books that it matched in the surest way. For example,
/// `9780141439587 Emma.jpg` goes to the book with that ISBN, even if another book is also called *Emma*.
struct CoverMatcher {
  /// How a cover was matched with a book, the surest way first.
  enum Rank: Comparable {
    /// The cover comes from the EPUB or Calibre entry that the book was imported from.
    case recordKey
    /// They share an ISBN or another identifier.
    case identifier
    /// The name has the book's title in full.
    case title
    /// The name has another form of the title, such as the title without its subtitle.
    case titleVariant
    /// The name has the title of a book that has no known author.
    case titleWithoutAuthor
    /// The name has a long number that is the book's Goodreads id, and nothing else that agrees.
    case longNumber
    case unmatched

    /// Whether the match leaves no doubt, so that titles need not be compared.
    var isCertain: Bool {
      switch self {
      case .recordKey, .identifier: true
      case .title, .titleVariant, .titleWithoutAuthor, .longNumber, .unmatched: false
      }
    }
  }

  /// The books that one cover matches in the surest way found so far.
  struct Fit {
    private static let mostBooks: Int = 50

    private(set) var rank: Rank = .unmatched
    private(set) var books: [Int] = []
    /// The books are different ones, and not copies of one book that dedupe has yet to merge.
    var isAmbiguous: Bool = false

    fileprivate mutating func add(_ book: Int, rank newRank: Rank) {
      if newRank < rank {
        rank = newRank
        books = []
      }
      guard newRank == rank, books.count < Self.mostBooks, !books.contains(book) else { return }
      books.append(book)
    }
  }

  /// A number in a cover's name that equals a book's Goodreads id, which may be chance.
  private struct NumberMatch {
    let cover: Int
    let number: String
    let book: Int
  }

  /// One way to read the name of the cover at an index.
  private struct TitleCandidate {
    let cover: Int
    let reading: LooseCover.Reading
  }

  /// A number with this many digits is unlikely to be a year or part of a title.
  private static let longNumberDigits: Int = 6
  /// Words in the names that cameras and phones give to pictures, as in `IMG_204518.jpg`.
  private static let cameraWords: Set<String> = ["img", "dsc", "pxl", "photo", "screenshot", "image", "whatsapp"]

  let catalog: Catalog
  let covers: [LooseCover]

  /// Returns one fit for each cover, in the same order.
  func fits() throws -> [Fit] {
    var fits = Array(repeating: Fit(), count: covers.count)
    try matchRecordKeys(into: &fits)
    let numberMatches = try matchIdentifiers(into: &fits)

    let reader = BookReader(catalog)
    for match in numberMatches {
      let book = try reader.books([match.book]).first
      if let rank = rank(of: match, for: book) {
        fits[match.cover].add(match.book, rank: rank)
      }
    }
    try matchTitles(into: &fits, reader: reader)

    for index in fits.indices {
      fits[index].isAmbiguous = try isAmbiguous(fits[index], of: covers[index], reader: reader)
    }
    return fits
  }

  // MARK: Keys, identifiers and numbers

  private func matchRecordKeys(into fits: inout [Fit]) throws {
    for (index, cover) in covers.enumerated() {
      guard let key = cover.key, let record = try catalog.recordID(of: key) else { continue }
      let book = try catalog.book(ofRecord: record)
      if try catalog.hasBook(book) {
        fits[index].add(book, rank: .recordKey)
      }
    }
  }

  /// Adds the books that share an identifier with a cover. Returns the matches of bare numbers, which are less sure.
  private func matchIdentifiers(into fits: inout [Fit]) throws -> [NumberMatch] {
    var coversByIdentifier: [Identifier: [Int]] = [:]
    for (index, cover) in covers.enumerated() {
      let possibleIDs = cover.numbers.map { Identifier(.goodreads, $0) }
      for identifier in cover.identifiers + possibleIDs {
        coversByIdentifier[identifier, default: []].append(index)
      }
    }

    var numberMatches: [NumberMatch] = []
    try catalog.forEachIdentifier { identifier, book in
      for index in coversByIdentifier[identifier] ?? [] {
        if covers[index].identifiers.contains(identifier) {
          fits[index].add(book, rank: .identifier)
        } else {
          numberMatches.append(NumberMatch(cover: index, number: identifier.value, book: book))
        }
      }
    }
    return numberMatches
  }

  /// Judges a number by the rest of the cover's name. Returns nil if the number is likely to mean something else.
  private func rank(of match: NumberMatch, for book: Book?) -> Rank? {
    let cover = covers[match.cover]

    // A number alone ranks as a title, so `1984.jpg` may fit both the book with that id and the one with that title.
    if cover.words.isEmpty, cover.numbers.count == 1 { return .title }

    // Beside words of the book's title or authors, as in `6185 Wuthering Heights.jpg`, the number is surely its id.
    let title = book?.title ?? ""
    let authors = book?.contributors.map(\.name) ?? []
    let bookWords = ([title] + authors).flatMap(\.foldedNameWords)
    let sharesMostWords = 2 * cover.words.intersection(bookWords).count > cover.words.count
    if sharesMostWords, !bookWords.contains(match.number) { return .identifier }

    // A long number, as in `wishlist 18135421.jpg`, is a last resort, unless it is a camera's count.
    let isFromCamera = !cover.words.isDisjoint(with: Self.cameraWords)
    if Self.isLong(match.number), !isFromCamera { return .longNumber }

    return nil
  }

  private static func isLong(_ number: String) -> Bool { number.utf8.count >= longNumberDigits }

  // MARK: Titles

  private func matchTitles(into fits: inout [Fit], reader: BookReader) throws {
    let candidatesByKey = titleCandidates(for: fits)
    guard !candidatesByKey.isEmpty else { return }

    try catalog.forEachTitle { id, title in
      let keys = Self.titleKeys(of: BookProfile(title: title, by: []))
      let candidates = keys.flatMap { key in candidatesByKey[key] ?? [] }
      guard !candidates.isEmpty, let book = try reader.books([id]).first else { return }

      let profile = Self.profile(of: book)
      let bookWords = Self.allWords(of: book)
      for candidate in candidates where covers[candidate.cover].agrees(withBookWords: bookWords) {
        if let rank = Self.rank(of: candidate.reading, for: book, profile: profile) {
          fits[candidate.cover].add(id, rank: rank)
        }
      }
    }
  }

  /// The readings of the covers that have no certain match yet, under each key of their titles.
  private func titleCandidates(for fits: [Fit]) -> [UInt64: [TitleCandidate]] {
    var candidates: [UInt64: [TitleCandidate]] = [:]
    for (index, cover) in covers.enumerated() where !fits[index].rank.isCertain {
      let isNamedOnlyByID = cover.key == nil && cover.words.isEmpty && cover.numbers.contains(where: Self.isLong)
      if isNamedOnlyByID { continue }

      for reading in cover.readings {
        let profile = BookProfile(title: reading.title, by: [], series: reading.series)
        for key in Self.titleKeys(of: profile) {
          candidates[key, default: []].append(TitleCandidate(cover: index, reading: reading))
        }
      }
    }
    return candidates
  }

  /// Returns nil unless the reading names this book.
  ///
  /// A reading that gives no author, or only words of the book's authors, is compared as if it gave the book's authors.
  private static func rank(of reading: LooseCover.Reading, for book: Book, profile: BookProfile) -> Rank? {
    let authorWords = Set(book.contributors.flatMap(\.name.foldedNameWords))
    let givenWords = reading.people.flatMap(\.name.foldedNameWords)
    let fitsAuthors = givenWords.allSatisfy(authorWords.contains)
    let people = fitsAuthors ? book.contributors : reading.people

    let named = BookProfile(title: reading.title, by: people, series: reading.series)
    let verdict = Comparison.verdict(named, profile)
    if verdict == .same(.sameTitle) { return .title }
    if verdict.isSame { return .titleVariant }
    if verdict == .doubtful(.missingAuthor), book.contributors.isEmpty { return .titleWithoutAuthor }
    return nil
  }

  private static func titleKeys(of profile: BookProfile) -> Set<UInt64> { Set(profile.title?.keys ?? []) }

  /// The folded words of everything about a book that a cover's name may mention.
  private static func allWords(of book: Book) -> Set<String> {
    var texts = [book.title ?? ""]
    texts += book.contributors.map(\.name)
    texts += book.series.map(\.description)
    texts += book.tags
    texts += book.genres
    texts += book.editions.compactMap(\.publisher)
    return Set(texts.flatMap(\.foldedNameWords))
  }

  // MARK: Ambiguity

  private func isAmbiguous(_ fit: Fit, of cover: LooseCover, reader: BookReader) throws -> Bool {
    guard fit.books.count > 1 else { return false }

    // Books that share an ISBN each get the image, unless its name holds two ISBNs.
    let isbns = Set(cover.identifiers.filter { $0.scheme == .isbn })
    let nameHasSeveralISBNs = cover.key == nil && isbns.count > 1
    if fit.rank.isCertain, !nameHasSeveralISBNs { return false }

    let profiles = try reader.books(fit.books).map(Self.profile)
    for one in profiles {
      for other in profiles where other !== one {
        if !Comparison.verdict(one, other).isSame { return true }
      }
    }
    return false
  }

  private static func profile(of book: Book) -> BookProfile {
    BookProfile(title: book.title, by: book.contributors, series: book.series)
  }
}
