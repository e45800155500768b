import Books
import Collage
import Exporters
import Imaging
import Platform

/// Paints a gallery's collages and the cards of its years. A picture whose name a file of the reader's has is left out.
struct GalleryPictures {
  struct Painted {
    let image: Gallery.Image
    let tiles: [Picture.Tile]
  }

  private static let bannerStem: String = "all.books"

  let view: LibraryView
  let folder: OutputFolder
  let covers: CoverCache
  let keys: [Int: BookKey]
  /// By id.
  var books: [Int: CollageBook] = [:]
  private(set) var warnings: [CollageWarning] = []

  /// The picture on a shelf's own page, and the small one that links to it.
  mutating func writeCollages(of group: BookGroup) throws -> (whole: Painted?, preview: Gallery.Image?) {
    let shapes: [CollageShape] = [.collage(books: group.bookIDs.count), .preview]
    let painted = try write(shapes, of: group.bookIDs, named: group.fileStem)
    return (painted[0], painted[1]?.image)
  }

  mutating func writeBanner(of ids: [Int]) throws -> Gallery.Image? {
    try write([.banner], of: ids, named: Self.bannerStem)[0]?.image
  }

  /// Nil for a year of publication.
  mutating func writeCards(of group: BookGroup, chosenBy filter: Filter) throws -> YearSummary? {
    let members = group.bookIDs.compactMap { books[$0] }
    guard let period = Period(group.name), members.contains(where: { !$0.finishes.isEmpty }) else { return nil }
    var chosen = Filter()
    chosen.among = group.bookIDs
    chosen.readIn = period
    let statistics = try view.statistics(matching: chosen, top: 10)
    let subject = try view.subject(of: members, chosenBy: filter, in: period)
    guard let year = ReadingYear(statistics, books: members, subject: subject, pick: nil, goal: nil, today: .today)
    else { return nil }
    let artworks = YearCard.artworks(
      YearCard.allCases, of: year, size: CollageOptions.portrait, theme: nil, covers: covers)
    let cards = zip(YearCard.allCases, artworks).compactMap { card, artwork in
      (try? artwork.get()).map { (name: "years/\(group.name).\(card.rawValue).jpg", artwork: $0) }
    }
    let painted = zip(try write(cards, showing: group.bookIDs), cards).compactMap { painted, card in
      painted.map { (picture: $0.image, alt: card.artwork.altText) }
    }
    return YearSummary(statistics, cards: painted)
  }

  private mutating func write(_ shapes: [CollageShape], of ids: [Int], named stem: String) throws -> [Painted?] {
    let members = ids.compactMap { books[$0] }
    let collages = shapes.concurrentMap { [covers] shape in
      Result { try Collage(of: members, caption: Caption(title: stem), options: shape.options, covers: covers).artwork }
    }
    return try write(zip(shapes, collages).map { ($0.path(stem: stem), try $1.get()) }, showing: ids)
  }

  private mutating func write(_ pictures: [(name: String, artwork: Artwork)], showing ids: [Int]) throws -> [Painted?] {
    let shown = ids.compactMap { keys[$0] }
    let results = pictures.concurrentMap { [folder] name, artwork in
      let plan = OutputFolder.Plan(name: name, mark: .picture, books: shown)
      return Result { try folder.write(artwork, in: .jpeg, grouping: nil, as: plan)?.picture }
    }
    var painted: [Painted?] = []
    for (name, result) in zip(pictures.map(\.name), results) {
      guard let picture = try result.get() else {
        painted.append(nil)
        continue
      }
      warnings.appendMissing(picture.warnings)
      let image = Gallery.Image(path: name, width: picture.size.width, height: picture.size.height)
      painted.append(Painted(image: image, tiles: picture.tiles))
    }
    return painted
  }
}
