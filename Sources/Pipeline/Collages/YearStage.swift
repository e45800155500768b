import Books
import Collage
import Imaging
import Platform

/// Which cards of which year to make.
package struct YearRequest: Sendable {
  package var year: Period
  package var filter: Filter = Filter()
  package var cards: [YearCard] = YearCard.allCases
  package var isPortrait: Bool = false
  /// With none, the best book's cover chooses.
  package var theme: Theme?
  /// The id of the reader's book of the year.
  package var pick: Int?
  package var goal: Int?

  package init(year: Period) { self.year = year }
}

package struct YearReport: Sendable {
  package struct Entry: Sendable {
    package let card: YearCard
    package let path: String
    package let artwork: Artwork
    package let picture: Picture
    package let isChanged: Bool
  }

  package let statistics: Statistics
  package var entries: [Entry] = []
  package var skipped: [(card: YearCard, reason: String)] = []
  /// The cards that were not written, since a file of the user's has the name.
  package var blocked: [String] = []
  /// Earlier cards that the year can no longer carry.
  package var removed: [String] = []

  /// Each once, however many cards it touched.
  package var warnings: [CollageWarning] { entries.flatMap(\.picture.warnings).withoutRepeats { $0 } }
}

package enum YearError: Error, CustomStringConvertible {
  case noBooks(year: Period, others: [Int], isFiltered: Bool)
  case pickNotInYear(title: String, year: Period)

  package var description: String {
    switch self {
    case .noBooks(let year, let others, let isFiltered):
      "no book \(isFiltered ? "that matches " : "")was finished in \(year); "
        + (others.isEmpty
          ? "nor in any other year. `shelfie edit BOOK --finished DATE` gives a book its date"
          : "years with some: " + others.map(String.init).joined(separator: ", "))
    case .pickNotInYear(let title, let year): "--pick: \"\(title)\" is not among the books finished in \(year)"
    }
  }
}

package final class YearStage: Stage {
  /// What marks a card in a folder as shelfie's to remove.
  static let owner: String = "year-card"

  /// Writes the cards into the folder at `path`, or if that names a picture, the one card of the request to it.
  package func run(_ request: YearRequest, at path: String, format: PictureFormat?) throws -> YearReport {
    try library.refuseToOverwriteData(at: path)
    let (year, statistics) = try library.reading { try load(request) }
    let size = request.isPortrait ? CollageOptions.portrait : CollageOptions.story
    let covers = library.coverCache ?? CoverCache(isShared: true)
    // The cards of some of the books never replace those of the whole year.
    let stem = "\(request.year)" + (year.subject.map { "-" + FileName.stem(for: $0.caseFolded) } ?? "")
    func place(_ card: YearCard) -> String {
      format != nil
        ? path
        : Path.join(path, "\(stem)-\(card.number)-\(card.rawValue)\(request.isPortrait ? "-portrait" : "").png")
    }
    var report = YearReport(statistics: statistics)
    var jobs: [(card: YearCard, path: String, artwork: Artwork)] = []
    let results = YearCard.artworks(request.cards, of: year, size: size, theme: request.theme, covers: covers)
    for (card, result) in zip(request.cards, results) {
      do {
        let artwork = try result.get()
        if OutputKind.picture.isForeign(place(card)) {
          report.blocked.append(place(card))
        } else {
          jobs.append((card, place(card), artwork))
        }
      } catch let skip as YearCard.Skip {
        report.skipped.append((card, skip.reason))
      }
    }
    let folder = format == nil ? path : Path.folder(of: path)
    if !jobs.isEmpty { try Files.makeFolder(folder) }
    report.entries = try jobs.concurrentMap { job in
      Result {
        let (picture, isChanged) = try job.artwork.write(
          to: job.path, as: format ?? .png, grouping: format == nil ? Self.owner : nil)
        return YearReport.Entry(
          card: job.card, path: job.path, artwork: job.artwork, picture: picture, isChanged: isChanged)
      }
    }.map { try $0.get() }
    Temporary.removeLeftovers(in: folder)
    guard format == nil else { return report }
    report.removed = report.skipped.map { place($0.card) }.filter {
      PictureStamp.fingerprint(ofFileAt: $0, in: Self.owner) != nil
    }
    for stale in report.removed { try Files.remove(stale) }
    return report
  }

  /// What the filter asked for, unless these are all the books of the year.
  func subject(of books: [CollageBook], chosenBy filter: Filter, in year: Period) throws -> String? {
    var whole = Filter()
    whole.readIn = year
    let words = filter.wording(of: books)
    return try words.isEmpty || catalog.count(matching: whole) == books.count ? nil : words
  }

  private func load(_ request: YearRequest) throws -> (ReadingYear, Statistics) {
    var filter = request.filter
    filter.readIn = request.year
    // A random order would choose other books for the figures than for the pictures.
    if filter.limit != nil { filter.among = try library.bookIDs(matching: filter) }
    let statistics = try catalog.statistics(matching: filter, top: 10)
    var books: [CollageBook] = []
    try library.forEachBatch(of: try library.bookIDs(matching: filter)) { books += $0.map { CollageBook($0) } }
    let subject = try subject(of: books, chosenBy: filter, in: request.year)
    guard
      let year = ReadingYear(
        statistics, books: books, subject: subject, pick: request.pick, goal: request.goal, today: .today)
    else {
      let others = try catalog.statistics(matching: request.filter, top: 0).years.map(\.year)
      throw YearError.noBooks(year: request.year, others: others, isFiltered: request.filter != Filter())
    }
    if let pick = request.pick, !books.contains(where: { $0.id == pick }) {
      throw YearError.pickNotInYear(title: try library.books([pick]).first?.displayTitle ?? "", year: request.year)
    }
    return (year, statistics)
  }
}
