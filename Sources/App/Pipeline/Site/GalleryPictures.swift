import Books
import Collage
import Exporters
import Imaging
import Platform

/// Paints a gallery's collages and the cards of its years.
///
/// If a file of the reader's has a picture's name, the picture is nil here and is left out of the pages.
struct GalleryPictures {
  /// A picture in the folder, with the place of each cover on it.
  struct Painted {
    let image: Gallery.Image
    let tiles: [Picture.Tile]
  }

  /// A picture that is laid out, with its path from the folder.
  private struct NamedArtwork: Sendable {
    let name: String
    let artwork: Artwork
    let format: PictureFormat
  }

  private static let bannerStem: String = "all.books"
  private static let cards: [YearCard] = YearCard.usual.filter { $0 != .summary } + [.summary]
  static let banner: Gallery.Image = CollageShape.banner.image(stem: bannerStem)

  let view: LibraryView
  let folder: OutputFolder
  let covers: CoverCache
  /// The keys by which the manifest names the gallery's books, by id.
  let keys: [Int: BookKey]
  let yearChoices: [Period: YearChoices]
  /// The gallery's books, by id.
  var books: [Int: CollageBook] = [:]
  private(set) var warnings: [CollageWarning] = []
  /// How many pictures so far are missing or have a flaw, and so should be tried again next time.
  private(set) var flawCount: Int = 0

  /// The small picture that links to a shelf, and the one on its own page.
  private func shapes(of group: BookGroup) -> [CollageShape] {
    let count = group.bookIDs.count
    let designedCount = group.bookIDs.count { books[$0]?.cover == nil }
    return [.preview, .shelfPage(books: count, isMostlyDesigned: 2 * designedCount > count)]
  }

  func collages(of group: BookGroup) -> [Gallery.Image] {
    shapes(of: group).map { $0.image(stem: group.fileStem) }
  }

  /// The cards of a year that the folder has from an earlier job, in their order.
  func earlierCards(ofYear year: String) -> [Gallery.Image] {
    let size = CollageOptions.portrait
    let paths = Self.cards.map { Self.path(of: $0, year: year) }
    let listed = paths.filter { folder.entry(named: $0) != nil }
    return listed.map { Gallery.Image(path: $0, width: size.width, height: size.height) }
  }

  mutating func writeCollages(of group: BookGroup, recipe: Recipe) throws -> (preview: Gallery.Image?, whole: Painted?)
  {
    let painted = try write(shapes(of: group), of: group.bookIDs, named: group.fileStem, recipe: recipe)
    return (preview: painted[0]?.image, whole: painted[1])
  }

  mutating func writeBanner(of ids: [Int]) throws -> Gallery.Image? {
    let painted = try write([.banner], of: ids, named: Self.bannerStem)
    return painted[0]?.image
  }

  /// Writes the cards of a year of reading, and returns them with its statistics. Nil for a year of publication.
  mutating func writeCards(of group: BookGroup, chosenBy filter: Filter, recipe: Recipe) throws -> YearSummary? {
    let members = group.bookIDs.compactMap { books[$0] }
    guard let period = Period(group.name), members.hasFinishedBook else { return nil }

    var yearFilter = Filter()
    // Time is also spent on books that are not finished in the year.
    yearFilter.among = filter == Filter() ? nil : Array(keys.keys)
    yearFilter.readIn = period
    let statistics = try view.statistics(matching: yearFilter, top: YearCards.rankingLength)
    let subject = try view.subject(of: members, chosenBy: filter, in: period)
    let choices = yearChoices[period] ?? YearChoices()
    let unfinishedIDs = statistics.time.books(besides: group.bookIDs)
    let year = ReadingYear(
      statistics, books: members, unfinished: unfinishedIDs.compactMap { books[$0] }, subject: subject,
      pick: choices.pick, goal: choices.goal, today: .today)
    guard let year else { return nil }

    let cards = layOutCards(of: year, named: group.name)
    let paintedCards = try write(cards, showing: group.bookIDs + unfinishedIDs, recipe: recipe)
    var shownCards: [(picture: Gallery.Image, alt: String)] = []
    for (card, painted) in zip(cards, paintedCards) {
      guard let painted else { continue }
      shownCards.append((picture: painted.image, alt: card.artwork.altText))
    }
    return YearSummary(statistics, cards: shownCards)
  }

  /// A card that cannot be laid out, as when the year has too little for it, is left out.
  private func layOutCards(of year: ReadingYear, named yearName: String) -> [NamedArtwork] {
    let results = YearCard.artworks(Self.cards, of: year, size: CollageOptions.portrait, theme: nil, covers: covers)
    var cards: [NamedArtwork] = []
    for (card, result) in zip(Self.cards, results) {
      guard case .success(let artwork) = result else { continue }
      let name = Self.path(of: card, year: yearName)
      cards.append(NamedArtwork(name: name, artwork: artwork, format: Self.format(of: card)))
    }
    return cards
  }

  private static func path(of card: YearCard, year: String) -> String {
    "years/\(year).\(card.rawValue).\(format(of: card).fileExtension)"
  }

  /// The summary is the year's link preview.
  private static func format(of card: YearCard) -> PictureFormat { card == .summary ? .lightJPEG : .webP }

  /// Returns one element for each shape.
  private mutating func write(_ shapes: [CollageShape], of ids: [Int], named stem: String, recipe: Recipe? = nil) throws
    -> [Painted?]
  {
    let members = ids.compactMap { books[$0] }
    let results = shapes.concurrentMap { [covers] shape in
      Result {
        let collage = try Collage(of: members, caption: Caption(title: stem), options: shape.options, covers: covers)
        return NamedArtwork(name: shape.path(stem: stem), artwork: collage.artwork, format: shape.format)
      }
    }
    let collages = try results.map { try $0.get() }
    return try write(collages, showing: ids, recipe: recipe)
  }

  /// Paints on all cores, and returns one element for each picture.
  private mutating func write(_ pictures: [NamedArtwork], showing ids: [Int], recipe: Recipe? = nil) throws
    -> [Painted?]
  {
    let shownBooks = ids.compactMap { keys[$0] }
    let results = pictures.concurrentMap { [folder] named in
      let plan = OutputFolder.Plan(name: named.name, mark: .picture, books: shownBooks, recipe: recipe?.text ?? "")
      return Result { try folder.write(named.artwork, in: named.format, grouping: nil, as: plan)?.picture }
    }

    var painted: [Painted?] = []
    for (named, result) in zip(pictures, results) {
      guard let picture = try result.get() else {
        flawCount += 1
        painted.append(nil)
        continue
      }
      if !picture.warnings.isEmpty {
        flawCount += 1
      }
      warnings.appendMissing(picture.warnings)
      let image = Gallery.Image(path: named.name, width: picture.size.width, height: picture.size.height)
      painted.append(Painted(image: image, tiles: picture.tiles))
    }
    return painted
  }
}
