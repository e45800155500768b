import Books

/// Only the fields of a book that a picture needs, so that a large catalog can be held at once.
package struct CollageBook: Hashable, Sendable {
  static let favoriteMerit: Int = 1000

  package let id: Int
  package let title: String
  package let authors: [String]
  package let cover: String?
  package let rating: Rating?
  package let favorite: Bool
  /// The days on which it was finished, oldest first.
  package let finishes: [PartialDate]
  let pages: Int?
  private(set) var series: SeriesPlace?
  package let allSeries: [SeriesPlace]
  /// Whether a real cover shows the book's number in its series, as a generated one always does.
  private(set) var isNumbered: Bool = false
  /// None for a guess, which a picture would state as a fact.
  let genres: [String]
  /// The genre that chooses the design of its generated cover. A guess will do for that.
  var coverGenre: String?
  /// Whether another book in the picture has the same words before its colon.
  var needsSubtitle: Bool = false
  /// How the review opens.
  let quote: String?

  package init(_ shown: ShownBook, quotes: Bool = false) {
    self.init(shown.book, cover: shown.coverPath, quotes: quotes)
  }

  init(_ book: Book, cover: String?, quotes: Bool = false) {
    (id, title, authors) = (book.id, book.displayTitle, book.authors.filter { !$0.isEmpty })
    (self.cover, rating, favorite) = (cover, book.rating, book.favorite)
    finishes = book.readings.filter(book.hasFinished).compactMap(\.finished).sorted()
    pages = book.pages
    series = book.series.first
    genres = book.knownGenres
    allSeries = book.series
    coverGenre = book.genres.first
    quote = quotes ? book.wholeReview?.opening(within: 140) : nil
  }

  /// As one of that series' books.
  package func numbered(inSeries name: String?) -> CollageBook {
    var book = self
    (book.series, book.isNumbered) = (allSeries.first { $0.name.caseFolded == name?.caseFolded } ?? series, true)
    return book
  }

  /// Empty when no author is known.
  package var byline: String { authors.count > 2 ? "\(authors[0]) and others" : authors.joined(separator: " & ") }

  /// Favourites stand above any rating. An unrated book stands just below three stars, above those its reader disliked.
  var merit: Int { (favorite ? Self.favoriteMerit : 0) + (rating?.hundredths ?? 299) }

  /// The title before its colon, and what follows. A series in brackets is in neither.
  var titleParts: (main: String, subtitle: String?) {
    var whole = title[...]
    if whole.hasSuffix(")"), !whole.hasPrefix("Untitled ("), let bracket = whole.ranges(of: " (").last {
      whole = whole[..<bracket.lowerBound]
    }
    guard !needsSubtitle, let colon = whole.firstRange(of: ": "), colon.lowerBound != whole.startIndex else {
      return (whole.isEmpty ? title : String(whole), nil)
    }
    let (head, rest) = (String(whole[..<colon.lowerBound]), String(whole[colon.upperBound...]))
    // In "Star Wars: Thrawn" the head is the series, and names no book.
    return head.caseFolded == series?.name.caseFolded && series?.number != "1" ? (rest, nil) : (head, rest)
  }

  /// All that its generated cover and its spine are made from.
  package var lettering: String {
    [title, titleParts.main, byline, series?.description ?? "", coverGenre ?? ""].joined(separator: "\n")
  }

  /// As in "The Hobbit by J.R.R. Tolkien".
  var citation: String { "\(title.prefix(150))" + (byline.isEmpty ? "" : " by \(byline.prefix(80))") }

  func finishes(in period: Period?) -> [PartialDate] { finishes.filter { period?.contains($0) ?? true } }
}

extension [CollageBook] {
  /// The indices by merit. Among equals a real cover leads, and then the book read last.
  var ranking: [Int] {
    let keys = map { ($0.merit, $0.cover == nil ? 0 : 1, $0.finishes.last?.packed ?? 0) }
    return indices.sorted { keys[$0] > keys[$1] }
  }

  var bestFirst: [CollageBook] { ranking.map { self[$0] } }
}

extension Review {
  /// The whole sentences that fit, or else the first one cut at a word. It ends where a spoiler starts.
  fileprivate func opening(within limit: Int) -> String? {
    guard !isSpoiler, let first = passages.first, !first.isSpoiler else { return nil }
    let paragraph = first.text.split(whereSeparator: \.isNewline).first { !$0.allSatisfy(\.isWhitespace) } ?? ""
    let words = paragraph.prefix(4 * limit).split(whereSeparator: \.isWhitespace)
    var (text, sentences) = ("", "")
    for word in words {
      let longer = text.isEmpty ? String(word) : text + " " + word
      guard longer.count <= limit else {
        guard sentences.isEmpty else { return sentences }
        let start = text.isEmpty ? longer.prefix(limit - 1) : text.prefix(limit - 1)
        return start.lastIndex(of: "。").map { String(start[...$0]) } ?? start + "…"
      }
      text = longer
      // The stops of "J.R.R.", "K." and "Mrs." end no sentence.
      let stem = word.dropLast()
      let isShortening = word.last == "." && (stem.count < 2 || stem.contains(".") || Self.shortenings.contains(stem))
      if let last = word.last(where: { !"\"”’')".contains($0) }), ".!?…".contains(last), !isShortening {
        sentences = text
      }
    }
    let endsAtSpoiler = passages.count > 1 && sentences != text
    return text.isEmpty ? nil : !endsAtSpoiler ? text : sentences.isEmpty ? text + "…" : sentences
  }

  private static let shortenings: Set<Substring> = ["Mr", "Mrs", "Ms", "Dr", "St", "vs", "Jr", "Vol", "vol"]
}
