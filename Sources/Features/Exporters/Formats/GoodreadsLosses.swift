import Books

/// Something about a book that Goodreads' columns cannot hold.
package enum Loss: String, CaseIterable, Sendable {
  case partStars = "part stars (rounded)"
  case partialDates = "dates without a day"
  case startDates = "start dates"
  case earlierReadings = "dates of earlier readings"
  case acquired = "dates acquired"
  case shelfNames = "spaces and commas in tags (now hyphens)"
  case lists = "reading lists (now shelves)"
  case unnumberedSeries = "series without a number"
  case roles = "contributors' roles"
  case otherEditions = "other editions"
  case languages, genres, subjects, synopses, covers
  case pdfs = "PDF links"
  case noStatus = "the lack of a status (now read if rated, else to-read)"
  case abandonedDates = "dates of abandoned books and readings"
  case identifiers = "ids other than Goodreads' and the ISBN"
  case extras
  case otherTexts = "other reviews and notes of merged books"

  fileprivate func applies(to book: Book) -> Bool {
    switch self {
    case .partStars: (book.rating?.hundredths ?? 0) % 100 != 0
    case .partialDates: Self.lacksDay(book.added) || Self.lacksDay(book.lastRead)
    case .startDates: book.readings.contains { $0.started != nil }
    case .earlierReadings: book.readings.count(where: book.hasFinished) > 1
    case .acquired: book.acquired != nil
    case .shelfNames: book.tags.contains { $0.utf8.contains(where: GoodreadsExport.separatesShelves) }
    case .lists: !book.lists.isEmpty
    case .unnumberedSeries: book.series.contains { $0.number == nil }
    case .roles: book.contributors.contains { $0.role != nil }
    case .otherEditions: book.editions.count > 1
    case .languages: book.editions.contains { $0.language != nil }
    case .genres: !book.genres.isEmpty
    case .subjects: !book.subjects.isEmpty
    case .synopses: book.description != nil
    case .covers: book.cover != nil || book.coverURL != nil
    case .pdfs: book.pdf != nil
    case .noStatus: book.status == nil
    case .abandonedDates: !book.abandonedReadings.isEmpty || (book.status == .abandoned && book.lastRead != nil)
    case .identifiers: book.identifiers.count > (book.identifiers.contains { $0.scheme == .goodreads } ? 1 : 0)
    case .extras: !book.extras.allSatisfy(GoodreadsExport.isOwnedCopies)
    case .otherTexts: !book.otherReviews.isEmpty || !book.otherNotes.isEmpty
    }
  }

  private static func lacksDay(_ date: PartialDate?) -> Bool { date != nil && date?.day == nil }
}

/// How many books each `Loss` touched.
package struct Losses: Sendable {
  private var counts: [Loss: Int] = [:]

  package init() {}

  /// Those that occurred, in a fixed order.
  package var all: [(loss: Loss, books: Int)] {
    Loss.allCases.compactMap { loss in counts[loss].map { (loss, $0) } }
  }

  package mutating func add(_ other: Losses) { counts.merge(other.counts, uniquingKeysWith: +) }

  mutating func count(_ book: Book) {
    for loss in Loss.allCases where loss.applies(to: book) { counts[loss, default: 0] += 1 }
  }
}
