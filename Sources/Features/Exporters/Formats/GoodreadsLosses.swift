import Books

/// Something about a book that Goodreads' columns cannot hold. The raw value is what the export's report calls it.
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
    case .partStars: book.hasFractionalRating
    case .partialDates: book.hasDateWithoutDay
    case .startDates: book.readings.contains { $0.started != nil }
    case .earlierReadings: book.wasFinishedMoreThanOnce
    case .acquired: book.acquired != nil
    case .shelfNames: book.hasTagThatWouldSplit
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
    case .abandonedDates: book.hasAbandonedDate
    case .identifiers: book.hasOtherIdentifiers
    case .extras: book.hasOtherExtras
    case .otherTexts: !book.otherReviews.isEmpty || !book.otherNotes.isEmpty
    }
  }
}

/// The rules for the losses that take more than a look at one field.
extension Book {
  /// Goodreads has only whole stars, so 4.5 becomes 5.
  fileprivate var hasFractionalRating: Bool {
    guard let rating else { return false }
    return !rating.hundredths.isMultiple(of: 100)
  }

  /// The two dates that the format has need a day, so a date added of 2019-02 is left out.
  fileprivate var hasDateWithoutDay: Bool {
    if let added, added.day == nil { return true }
    if let lastRead, lastRead.day == nil { return true }
    return false
  }

  /// There is one date read, so of readings in 2001 and 2019 only the second keeps its date.
  fileprivate var wasFinishedMoreThanOnce: Bool {
    readings.count(where: hasFinished) > 1
  }

  /// Goodreads would read "book club" as two shelves, so it becomes "book-club".
  fileprivate var hasTagThatWouldSplit: Bool {
    tags.contains { tag in tag.utf8.contains(where: GoodreadsExport.separatesShelves) }
  }

  /// Any date read would be taken for a finished reading, so the day on which a book was given up is left out.
  fileprivate var hasAbandonedDate: Bool {
    if !abandonedReadings.isEmpty { return true }
    return status == .abandoned && lastRead != nil
  }

  /// There is a column for one Goodreads id, and none for a second one or for an Open Library id.
  fileprivate var hasOtherIdentifiers: Bool {
    if identifiers.count > 1 { return true }
    return identifiers.contains { $0.scheme != .goodreads }
  }

  /// "Owned Copies" is the only extra that has a column.
  fileprivate var hasOtherExtras: Bool {
    !extras.allSatisfy(GoodreadsExport.isOwnedCopies)
  }
}

/// How many books each `Loss` affected.
package struct Losses: Sendable {
  private var counts: [Loss: Int] = [:]

  /// The rows with neither an ISBN nor Goodreads' id, which a service can find only by their titles.
  package private(set) var rowsWithoutID: Int = 0

  package init() {}

  /// The losses that occurred, in a fixed order.
  package var all: [(loss: Loss, books: Int)] {
    Loss.allCases.compactMap { loss in
      guard let books = counts[loss] else { return nil }
      return (loss, books)
    }
  }

  package mutating func add(_ other: Losses) {
    counts.merge(other.counts, uniquingKeysWith: +)
    rowsWithoutID += other.rowsWithoutID
  }

  /// Counts everything that this book loses.
  mutating func count(_ book: Book) {
    for loss in Loss.allCases where loss.applies(to: book) {
      counts[loss, default: 0] += 1
    }
    if book.isbn == nil, !book.identifiers.contains(where: { $0.scheme == .goodreads }) {
      rowsWithoutID += 1
    }
  }
}
