import Books
import Catalog
import Collage
import Exporters
import Imaging
import Platform

/// A year's books and statistics, from which its cards are painted.
struct YearCards {
  /// A card that is ready to be painted.
  struct LaidOutCard: Sendable {
    let card: YearCard
    let artwork: Artwork
  }

  /// What a card in a folder has in its stamp, where a collage has its grouping.
  static let stampGrouping: String = "year-card"
  /// How long the rankings in a year's statistics are.
  static let rankingLength: Int = 10

  let statistics: Statistics
  let recipe: CardRecipe
  /// The keys by which a manifest names the year's books.
  let books: [BookKey]
  private let year: ReadingYear
  private let covers: CoverCache

  /// `subject` is given for cards that have one already. Otherwise it follows from the filter.
  init(_ request: YearRequest, subject: String? = nil, in view: LibraryView, of library: Library) throws {
    var filter = request.filter
    filter.readIn = request.year
    if filter.limit != nil {
      // The books are chosen once. A random order would choose others for the statistics than for the pictures.
      filter.among = try view.bookIDs(matching: filter)
    }

    statistics = try view.statistics(matching: filter, top: Self.rankingLength)
    let ids = try view.bookIDs(matching: filter)
    let members = try view.collageBooks(ids)
    let subject = try subject ?? view.subject(of: members, chosenBy: filter, in: request.year)

    let unfinishedIDs = statistics.time.books(besides: ids)
    let year = ReadingYear(
      statistics, books: members, unfinished: try view.collageBooks(unfinishedIDs), subject: subject,
      pick: request.choices.pick, goal: request.choices.goal,
      today: request.isFinal ? nil : .today, handle: request.handle)
    guard var year else { throw try Self.noBooksError(for: request, in: view) }
    if let pick = request.choices.pick, !ids.contains(pick) {
      throw try Self.missingPickError(pick, year: request.year, in: view, of: library)
    }

    var shownIDs = Set(ids + unfinishedIDs)
    if let number = request.quote {
      let (text, book) = try Self.highlight(numbered: number, in: view, of: library)
      year.quote = ReadingYear.Quote(text, from: book)
      shownIDs.insert(book.id)
    }

    self.year = year
    books = try view.keyList(of: Array(shownIDs))
    covers = library.coverCache ?? CoverCache(isShared: true)

    var pickKey: BookKey?
    if let pick = request.choices.pick {
      pickKey = try view.keyList(of: [pick]).first
    }
    recipe = CardRecipe(
      year: request.year, isPortrait: request.isPortrait, isFinal: request.isFinal, handle: request.handle,
      theme: request.theme, goal: request.choices.goal, pick: pickKey,
      subject: subject)
  }

  /// Lays out the cards. Those that the year has too little for are added to `skipped` instead.
  func layOut(_ cards: [YearCard], skipped: inout [YearReport.SkippedCard]) throws -> [LaidOutCard] {
    let size = recipe.isPortrait ? CollageOptions.portrait : CollageOptions.story
    let results = YearCard.artworks(cards, of: year, size: size, theme: recipe.theme, covers: covers)

    var laidOut: [LaidOutCard] = []
    for (card, result) in zip(cards, results) {
      do {
        laidOut.append(LaidOutCard(card: card, artwork: try result.get()))
      } catch let skip as YearCard.Skip {
        skipped.append(YearReport.SkippedCard(card: card, reason: skip.reason))
      }
    }
    return laidOut
  }

  /// Paints the cards on all cores. `maker` is given if they are to stay another job's in the manifest.
  func write(_ cards: [YearCard], into folder: OutputFolder, maker: Maker? = nil) throws -> YearReport {
    var report = YearReport(statistics: statistics)
    let laidOut = try layOut(cards, skipped: &report.skipped)

    let results = laidOut.concurrentMap { [recipe, books] item in
      let name = recipe.fileName(of: item.card)
      let plan = OutputFolder.Plan(name: name, mark: .picture, books: books, recipe: recipe.text, maker: maker)
      return Result { try Self.write(item, as: plan, into: folder) }
    }
    report.entries = try results.compactMap { try $0.get() }
    return report
  }

  /// Returns nil if a file of the reader's is in the way.
  private static func write(
    _ item: LaidOutCard, as plan: OutputFolder.Plan, into folder: OutputFolder
  ) throws -> YearReport.Entry? {
    guard let written = try folder.write(item.artwork, in: .png, grouping: stampGrouping, as: plan) else { return nil }
    return YearReport.Entry(
      card: item.card, path: folder.path(of: plan.name), artwork: item.artwork, picture: written.picture,
      isChanged: written.isChanged)
  }

  private static func highlight(
    numbered number: Int, in view: LibraryView, of library: Library
  ) throws -> (text: String, book: CollageBook) {
    guard let (id, text) = try library.catalog.highlight(numbered: number) else {
      throw StageError("--quote: there is no highlight \(number); `shelfie highlights` shows their numbers")
    }
    guard let book = try view.collageBooks([id]).first else {
      throw StageError("--quote: the book of highlight \(number) is private; --include-private lets private books in")
    }
    guard !text.isEmpty else { throw StageError("--quote: \(number) is a note of yours, and no passage of the book") }
    return (text, book)
  }

  private static func noBooksError(for request: YearRequest, in view: LibraryView) throws -> YearError {
    let otherYears = try view.statistics(matching: request.filter, top: 0).years.map(\.year)
    return .noBooks(year: request.year, others: otherYears, isFiltered: request.filter != Filter())
  }

  /// Says why the book that the reader picked is not among the year's.
  static func missingPickError(
    _ pick: Int, year: Period, in view: LibraryView, of library: Library
  ) throws -> YearError {
    guard let book = try library.books([pick]).first else { return .pickNotInYear(title: "", year: year) }
    if book.isPrivate, !view.audience.seesPrivateBooks { return .pickIsPrivate(title: book.displayTitle) }
    return .pickNotInYear(title: book.displayTitle, year: year)
  }
}

extension LibraryView {
  /// What the filter asked for, such as "Fantasy". Nil if it has no wording, or if these are all the books of the year.
  func subject(of books: [CollageBook], chosenBy filter: Filter, in year: Period) throws -> String? {
    let wording = filter.wording(of: books)
    guard !wording.isEmpty else { return nil }

    var wholeYear = Filter()
    wholeYear.readIn = year
    guard try count(matching: wholeYear) != books.count else { return nil }
    return wording
  }
}
