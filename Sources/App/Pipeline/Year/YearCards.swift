import Books
import Collage
import Exporters
import Imaging
import Platform

/// A year's books and figures, from which its cards are painted.
struct YearCards {
  /// What a card in a folder has in its mark.
  static let stampOwner: String = "year-card"

  let statistics: Statistics
  let recipe: CardRecipe
  private let year: ReadingYear
  let books: [BookKey]
  private let covers: CoverCache

  /// `subject` is given for cards that have one already. Otherwise it follows from the filter.
  init(_ request: YearRequest, subject: String? = nil, in view: LibraryView, of library: Library) throws {
    var filter = request.filter
    filter.readIn = request.year
    // A random order would choose other books for the figures than for the pictures.
    if filter.limit != nil { filter.among = try view.bookIDs(matching: filter) }
    statistics = try view.statistics(matching: filter, top: 10)
    let ids = try view.bookIDs(matching: filter)
    let members = try view.collageBooks(ids)
    let subject = try subject ?? view.subject(of: members, chosenBy: filter, in: request.year)
    guard
      let year = ReadingYear(
        statistics, books: members, subject: subject, pick: request.pick, goal: request.goal, today: .today)
    else {
      let others = try view.statistics(matching: request.filter, top: 0).years.map(\.year)
      throw YearError.noBooks(year: request.year, others: others, isFiltered: request.filter != Filter())
    }
    if let pick = request.pick, !ids.contains(pick) {
      let book = try library.books([pick]).first
      let title = book?.displayTitle ?? ""
      let isHidden = book?.isPrivate == true && !view.audience.seesPrivateBooks
      throw isHidden ? YearError.pickIsPrivate(title: title) : .pickNotInYear(title: title, year: request.year)
    }
    self.year = year
    books = try view.keyList(of: ids)
    covers = library.coverCache ?? CoverCache(isShared: true)
    recipe = CardRecipe(
      year: request.year, isPortrait: request.isPortrait, theme: request.theme, goal: request.goal,
      pick: try request.pick.flatMap { try view.keyList(of: [$0]).first }, subject: subject)
  }

  /// The cards that the year has too little for are added to `skipped`.
  func layOut(_ cards: [YearCard], skipped: inout [(card: YearCard, reason: String)]) throws
    -> [(card: YearCard, artwork: Artwork)]
  {
    let size = recipe.isPortrait ? CollageOptions.portrait : CollageOptions.story
    var laidOut: [(card: YearCard, artwork: Artwork)] = []
    for (card, result) in zip(
      cards, YearCard.artworks(cards, of: year, size: size, theme: recipe.theme, covers: covers))
    {
      do {
        laidOut.append((card, try result.get()))
      } catch let skip as YearCard.Skip {
        skipped.append((card, skip.reason))
      }
    }
    return laidOut
  }

  /// `maker` is given where the cards stay another job's.
  func write(_ cards: [YearCard], into folder: OutputFolder, maker: Maker? = nil) throws -> YearReport {
    var report = YearReport(statistics: statistics)
    let results = try layOut(cards, skipped: &report.skipped).concurrentMap { [recipe, books] card, artwork in
      let name = recipe.fileName(of: card)
      let plan = OutputFolder.Plan(name: name, mark: .picture, books: books, recipe: recipe.text, maker: maker)
      return Result {
        try folder.write(artwork, in: .png, grouping: Self.stampOwner, as: plan).map { picture, isChanged in
          YearReport.Entry(
            card: card, path: folder.path(of: name), artwork: artwork, picture: picture, isChanged: isChanged)
        }
      }
    }
    report.entries = try results.compactMap { try $0.get() }
    return report
  }
}

extension LibraryView {
  /// What the filter asked for, unless these are all the books of the year.
  func subject(of books: [CollageBook], chosenBy filter: Filter, in year: Period) throws -> String? {
    var whole = Filter()
    whole.readIn = year
    let words = filter.wording(of: books)
    return try words.isEmpty || count(matching: whole) == books.count ? nil : words
  }
}
