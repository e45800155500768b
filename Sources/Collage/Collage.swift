import Imaging
import Platform

/// A picture that is laid out and ready to be painted.
package struct Collage: Sendable {
  package let caption: Caption
  package let page: CollagePage
  package let altText: String
  let options: CollageOptions
  /// The page's books in the order of `composition.covers`.
  let books: [CollageBook]
  let composition: Composition
  private let covers: CoverCache

  /// Lays out one page of the books. Of their covers it reads only the headers, unless they are sorted by colour.
  package init(of all: [CollageBook], caption: Caption, options: CollageOptions, covers: CoverCache = CoverCache())
    throws
  {
    (self.caption, self.options, self.covers) = (caption, options, covers)
    page = try CollagePage(of: all, options: options)
    books = options.order == .color ? Self.inSpectrum(page.books, covers: covers) : page.books
    let aspects = books.concurrentMap { book in
      let size = book.cover.flatMap { try? covers.header(of: $0).get().size }
      return size.map { max(0.3, min(3, $0.aspect)) } ?? LayoutRequest.bookAspect
    }
    composition = try Composition(aspects: aspects, merits: books.map(\.merit), options: options)
    altText = caption.altText(for: page, showing: books)
  }

  /// A hash of all that the picture's bytes depend on. Stored covers are named by their content.
  var fingerprint: String {
    var hash = SHA256()
    func add(_ parts: String...) { hash.update(parts.joined(separator: "\0") + "\0") }
    add(Self.artworkVersion, caption.title, caption.heading, caption.line(for: page), options.theme.rawValue)
    add("\(composition.size) \(composition.gap) \(composition.spaceBelow) \(composition.shelves.count)")
    add("\(options.showsTitle) \(options.showsStars) \(options.maxBytes ?? 0)")
    for (book, place) in zip(books, composition.covers) {
      let byteCount = book.cover.flatMap { try? covers.header(of: $0).get().byteCount } ?? 0
      let stars = options.showsStars ? book.rating?.hundredths ?? 0 : 0
      add(
        book.title, book.byline, book.cover.map(Path.name) ?? "",
        "\(byteCount) \(stars) \(place.x) \(place.y) \(place.size)")
    }
    return hash.hex
  }

  func paint() throws -> (canvas: Bitmap, placeholders: [Bool], warnings: [CollageWarning]) {
    let canvas = try Bitmap(size: composition.size)
    let scheme = ColorScheme(options.theme) { books.concurrentMap(covers.tone) }
    let scene = ScenePainter(canvas: canvas, composition: composition, scheme: scheme)
    scene.paintBackdrop()
    let missing = scene.paintHeader(title: caption.heading, line: caption.line(for: page))
    for (book, place) in zip(books, composition.covers) where options.showsStars {
      if let rating = book.rating { scene.paint(stars: rating.stars, under: place) }
    }
    let tiles = books.indices.concurrentMap { index -> (isPlaceholder: Bool, warnings: [CollageWarning]) in
      guard let tile = canvas.region(composition.covers[index]) else { return (true, []) }
      defer { scene.finish(tile) }
      return TilePainter(covers: covers).paint(books[index], on: tile)
    }
    return (canvas, tiles.map(\.isPlaceholder), CollageWarning.about(missing: missing) + tiles.flatMap(\.warnings))
  }

  /// Raise this when the same books would be painted differently, so that existing pictures are made again.
  private static let artworkVersion: String = "1"

  private static func inSpectrum(_ books: [CollageBook], covers: CoverCache) -> [CollageBook] {
    zip(books, books.concurrentMap { covers.tone(of: $0).placeInSpectrum }).sorted { $0.1 < $1.1 }.map(\.0)
  }
}
