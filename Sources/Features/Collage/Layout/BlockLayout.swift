import Books
import Imaging
import Platform

/// `rows`, `grid`, `mosaic` and `shelf`: covers in one block under a centred heading, with stars under each if asked.
///
/// `Frame` works out where the covers go, or `CellGrid` if their size is given. Three cases go to other layouts: one
/// book gets a `SingleCard`, a few get a `LooseLayout`, and covers with captions get a `CaptionedGrid`.
enum BlockLayout: PictureLayout {
  /// The width, in a picture 1080 wide, at which a real cover can still be recognized.
  private static let recognizableWidth: Double = 54
  /// The width at which stars and the title of a generated cover can still be read.
  private static let legibleWidth: Double = 104

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    if options.showsCaptions { return min(CaptionedGrid.mostBooks(in: options.format), options.booksPerPage ?? .max) }
    if let asked = options.booksPerPage { return asked }
    if let cell = options.cell { return CellGrid(cell: cell, options: options).capacity }

    let frame = Frame(options: options)
    let smallestWidth = options.showsStars ? legibleWidth : recognizableWidth
    var capacity = frame.capacity(coverWidth: smallestWidth)
    if !hasMostlyRealCovers(hasCover.prefix(capacity)) {
      capacity = frame.capacity(coverWidth: legibleWidth)
    }
    return pageSize(for: hasCover.count, capacity: capacity)
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    let options = content.options
    let count = content.books.count
    if options.allowsLooseLayout, count == 1 {
      SingleCard.draw(content, on: sheet)
    } else if options.allowsLooseLayout, count <= LooseLayout.mostBooks, !options.showsCaptions {
      LooseLayout.draw(content, on: sheet)
    } else {
      try drawBlock(content, on: sheet)
    }
  }

  private static func drawBlock(_ content: PictureContent, on sheet: Sheet) throws {
    let options = content.options
    let books = content.allowsReordering ? content.books.withCoversMixed : content.books
    let surface =
      if options.isPlain {
        sheet.background(.deep)
      } else {
        sheet.glowingBackground(at: sheet.bounds.center)
      }

    let composition: Composition
    if let cell = options.cell {
      let cells = CellGrid(cell: cell, options: options)
      if let heading = content.heading {
        cells.put(heading, count: books.count, on: sheet, surface)
      }
      composition = cells.compose(count: books.count)
    } else if options.showsCaptions {
      let room = sheet.putHeading(content.heading, surface, .center)
      try CaptionedGrid.draw(books, in: sheet.format.textArea(of: room), options, on: sheet, surface)
      return
    } else {
      let room = content.heading?.put(on: sheet, surface, .center)
      let frame = Frame(options: options, room: room?.scaled(by: sheet.format.unit))
      composition = try frame.compose(aspects: books.map(sheet.covers.aspect), books: books)
    }

    putCovers(of: books, as: composition, options, on: sheet, surface)
    let wood = putShelves(of: composition, on: sheet, surface)
    if options.showsStars {
      putRatings(of: books, as: composition, on: sheet, wood ?? surface)
    }
  }

  private static func putCovers(
    of books: [CollageBook], as composition: Composition, _ options: CollageOptions, on sheet: Sheet, _ surface: Surface
  ) {
    for (book, rect) in zip(books, composition.covers) {
      var cover = Scene.Cover(book: book, rect: rect)
      if options.isPlain {
        cover.finish = plainFinish(for: rect, in: composition, hasGap: options.gap != 0, surface)
      }
      sheet.add(.cover(cover))
    }
  }

  private static func plainFinish(for rect: PixelRect, in composition: Composition, hasGap: Bool, _ surface: Surface)
    -> Scene.Cover.Finish
  {
    let blur = min(16 * composition.spacingUnit, 0.6 + Double(rect.width) * 0.028)
    let drop = composition.shelves.isEmpty ? blur * 0.9 : blur * 0.4
    let shadow = surface.isDark ? 0.6 : 0.3
    var hairline: Color?
    if hasGap {
      hairline = surface.isDark ? .white : .black
    }
    return .plain(shadow: shadow, blur: blur, drop: drop, hairline: hairline)
  }

  /// Returns the colours to write on the shelves, or nil if there are no shelves.
  private static func putShelves(of composition: Composition, on sheet: Sheet, _ surface: Surface) -> Surface? {
    guard !composition.shelves.isEmpty else { return nil }
    let wood = surface.isDark ? Color(0x5C4534) : Color(0xD9BC94)
    for shelf in composition.shelves {
      sheet.panel(Rect(shelf).scaled(by: 1 / sheet.format.unit), wood, .board)
    }
    return sheet.theme.surface(wood)
  }

  private static func putRatings(
    of books: [CollageBook], as composition: Composition, on sheet: Sheet, _ surface: Surface
  ) {
    let unit = sheet.format.unit
    let strips = composition.covers.map { cover in
      let strip = Rect(
        x: Double(cover.x), y: Double(cover.maxY), width: Double(cover.width), height: composition.spaceBelow)
      return strip.scaled(by: 1 / unit)
    }

    // All stars have one size, which suits the narrower covers: rows of stars that touch would read as one long row.
    let narrowWidth = strips.map(\.width).sorted()[strips.count / 8]
    let starSize = min(composition.spaceBelow / unit * 0.72, narrowWidth / 5.6)
    let areStarsLegible = starSize >= 16 / max(1, unit)

    var leftOut = 0
    for (book, strip) in zip(books, strips) {
      guard let rating = book.rating else { continue }
      let middle = strip.y + strip.height * 0.58
      if areStarsLegible {
        sheet.stars(rating, x: strip.midX, middle: middle, size: min(starSize, strip.width / 5), surface.star)
      } else if !putCompactRating(rating, in: strip, middle: middle, on: sheet, surface) {
        leftOut += 1
      }
    }

    if leftOut > 0 {
      sheet.remark(
        "the stars of \(leftOut.counting("book")) are left out, since their covers are too small; "
          + "--per-page N makes them larger")
    }
  }

  /// One star and the number, as in "★4.5". False if even that does not fit.
  private static func putCompactRating(
    _ rating: Rating, in strip: Rect, middle: Double, on sheet: Sheet, _ surface: Surface
  ) -> Bool {
    let number = sheet.text(rating.description, .small.left, 24...24, surface.ink)
    let starSize = number.size * 0.8
    let left = strip.midX - (starSize + 2 + number.ink.maxX) / 2
    let fits = left >= sheet.format.textArea(of: strip).x && number.height + 4 <= strip.height
    guard fits, let oneStar = Rating(stars: 1) else { return false }

    sheet.stars(oneStar, x: left, middle: middle, size: starSize, surface.star, .leading)
    sheet.put(number.at(x: left + starSize + 2, middle: middle))
    return true
  }
}
