import Books
import Platform

/// Only the fields of a book that a picture needs, so that a large catalog can be held at once.
package struct CollageBook: Hashable, Sendable {
  /// What being a favourite adds to `merit`. It is more than any rating gives.
  static let favoriteMerit: Int = 1000
  /// Just below three stars, and so above the books that the reader disliked.
  private static let unratedMerit: Int = 299
  private static let longestQuote: Int = 140

  package let id: Int
  package let title: String
  package let authors: [String]
  /// The path of its real cover. A book without one gets a generated cover.
  package let cover: String?
  package let rating: Rating?
  package let favorite: Bool
  /// The days on which it was finished, oldest first.
  package let finishes: [PartialDate]
  let pages: Int?
  /// The series that the picture treats it as part of.
  private(set) var series: SeriesPlace?
  package let allSeries: [SeriesPlace]
  /// Whether a real cover shows the book's number in its series, as a generated one always does.
  private(set) var isNumbered: Bool = false
  /// Empty if the genres are guessed, since a picture would state a guess as a fact.
  let genres: [String]
  /// The genre that chooses the design of its generated cover. It may be a guess.
  var coverGenre: String?
  /// Whether another book in the picture has the same words before its colon.
  var needsSubtitle: Bool = false
  /// The opening of the reader's review.
  let quote: String?

  /// The book has a `quote` only if `quotes` is true.
  package init(_ shown: ShownBook, quotes: Bool = false) {
    self.init(shown.book, cover: shown.coverPath, quotes: quotes)
  }

  init(_ book: Book, cover: String?, quotes: Bool = false) {
    id = book.id
    title = book.displayTitle
    authors = book.authors.filter { !$0.isEmpty }
    self.cover = cover
    rating = book.rating
    favorite = book.favorite
    finishes = book.readings.filter(book.hasFinished).compactMap(\.finished).sorted()
    pages = book.pages
    series = book.series.first
    genres = book.knownGenres
    allSeries = book.series
    coverGenre = book.genres.first
    quote = quotes ? book.wholeReview?.opening(within: Self.longestQuote) : nil
  }

  /// A copy whose cover shows its number in the named series, or in its first series if it is not in that one.
  package func numbered(inSeries name: String?) -> CollageBook {
    var book = self
    if let named = allSeries.first(where: { $0.name.caseFolded == name?.caseFolded }) {
      book.series = named
    }
    book.isNumbered = true
    return book
  }

  /// The authors in one line. Empty when no author is known.
  package var byline: String {
    if authors.count > 2 { return "\(authors[0]) and others" }
    return authors.joined(separator: " & ")
  }

  /// How much the reader likes it: the rating in hundredths of a star, and more for a favourite.
  var merit: Int {
    let ratingMerit = rating?.hundredths ?? Self.unratedMerit
    return favorite ? Self.favoriteMerit + ratingMerit : ratingMerit
  }

  /// The rating as a number, which is 0 for an unrated book.
  var hundredthsOfStars: Int { rating?.hundredths ?? 0 }

  var isRatedOrFavorite: Bool { favorite || rating != nil }

  var hasRealCover: Bool { cover != nil }

  /// The title before its colon, and what follows. A series in brackets is in neither. With `needsSubtitle`, the
  /// title is not split.
  var titleParts: (main: String, subtitle: String?) {
    let whole = titleWithoutSeries
    guard !needsSubtitle, let colon = whole.firstRange(of: ": "), colon.lowerBound != whole.startIndex else {
      let main = whole.isEmpty ? title : String(whole)
      return (main, nil)
    }
    let head = String(whole[..<colon.lowerBound])
    let rest = String(whole[colon.upperBound...])

    // In "Star Wars: Thrawn" the head is the series, and names no book. A first volume may share the series' name.
    if let series, head.caseFolded == series.name.caseFolded, series.number != "1" { return (rest, nil) }
    return (head, rest)
  }

  /// "Emma" for "Emma (Classics, #2)".
  private var titleWithoutSeries: Substring {
    let whole = title[...]
    guard whole.hasSuffix(")"), !whole.hasPrefix("Untitled ("), let bracket = whole.ranges(of: " (").last else {
      return whole
    }
    return whole[..<bracket.lowerBound]
  }

  /// All the text that its generated cover and its spine depend on.
  package var lettering: String {
    [title, titleParts.main, byline, series?.description ?? "", coverGenre ?? ""].joined(separator: "\n")
  }

  /// As in "The Hobbit by J.R.R. Tolkien".
  var citation: String {
    let shortTitle = String(title.prefix(150))
    if byline.isEmpty { return shortTitle }
    return "\(shortTitle) by \(byline.prefix(80))"
  }

  /// A seed that is the same for the books of a series, or else of an author, so that they look alike.
  var familySeed: UInt64 {
    let family = series?.name ?? authors.first ?? title
    var random = SeededGenerator(seed: FastHash.of(family.caseFolded.utf8))
    return random.next()
  }

  /// All its finishes if there is no period.
  func finishes(in period: Period?) -> [PartialDate] {
    guard let period else { return finishes }
    return finishes.filter { period.contains($0) }
  }
}
