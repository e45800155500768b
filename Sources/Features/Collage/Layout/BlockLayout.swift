import Books
import Imaging
import Platform

/// `rows`, `grid`, `mosaic` and `shelf`: covers in one block, under a heading.
enum BlockLayout: PictureLayout {
  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    if options.showsCaptions { return min(CaptionedGrid.mostBooks(in: options.format), options.booksPerPage ?? .max) }
    if let asked = options.booksPerPage { return asked }
    if let cell = options.cell { return CellSheet(cell: cell, options: options).capacity }
    // A real cover is recognizable when small, but a generated one must be legible, so fewer of those fit.
    let frame = Frame(options: options)
    let most = frame.capacity(coverWidth: options.showsStars ? 104 : 54)
    let leading = hasCover.prefix(most)
    let capacity = leading.count { $0 } * 2 >= leading.count ? most : frame.capacity(coverWidth: 104)
    // A few books too many are squeezed in rather than left for a page of their own.
    return hasCover.count <= capacity + capacity / 4 ? hasCover.count : capacity
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    let options = subject.options
    if options.isFree, subject.books.count == 1 { return SingleCard.draw(subject, on: sheet) }
    if options.isFree, subject.books.count <= LooseLayout.mostBooks, !options.showsCaptions {
      return LooseLayout.draw(subject, on: sheet)
    }
    let books = subject.isOrderFree ? subject.books.withCoversMixed : subject.books
    let surface =
      options.isPlain ? sheet.ground(.deep) : sheet.glowingGround(at: (sheet.bounds.midX, sheet.bounds.midY))
    if let cell = options.cell {
      let cells = CellSheet(cell: cell, options: options)
      if let heading = subject.heading { cells.put(heading, count: books.count, on: sheet, surface) }
      return place(books, as: cells.compose(count: books.count), options, on: sheet, surface)
    }
    let room = subject.heading?.put(on: sheet, surface, .center)
    guard !options.showsCaptions else {
      return try CaptionedGrid.draw(books, in: sheet.format.forText(room ?? sheet.safe), options, on: sheet, surface)
    }
    let covers = sheet.covers
    let composition = try Frame(options: options, room: room?.scaled(by: sheet.format.unit))
      .compose(aspects: books.map(covers.aspect), books: books)
    place(books, as: composition, options, on: sheet, surface)
  }

  private static func place(
    _ books: [CollageBook], as composition: Composition, _ options: CollageOptions, on sheet: Sheet, _ surface: Surface
  ) {
    for (book, rect) in zip(books, composition.covers) {
      let blur = min(16 * composition.unit, 0.6 + Double(rect.width) * 0.028)
      let plain = Scene.Cover.Finish.plain(
        shadow: surface.isDark ? 0.6 : 0.3, blur: blur, drop: blur * (composition.shelves.isEmpty ? 0.9 : 0.4),
        hairline: options.gap == 0 ? nil : surface.isDark ? .white : .black)
      sheet.add(.cover(Scene.Cover(book: book, rect: rect, finish: options.isPlain ? plain : .object)))
    }
    let wood = sheet.theme.surface(surface.isDark ? Color(0x5C4534) : Color(0xD9BC94))
    for shelf in composition.shelves { sheet.panel(Rect(shelf).scaled(by: 1 / sheet.format.unit), wood.ground, .board) }
    guard options.showsStars else { return }
    let (unit, under) = (sheet.format.unit, composition.shelves.isEmpty ? surface : wood)
    let strips = composition.covers.map {
      Rect(x: Double($0.x), y: Double($0.maxY), width: Double($0.width), height: composition.spaceBelow).scaled(
        by: 1 / unit)
    }
    // Rows of stars must stand apart, or they read as one long row. All books are marked in the same way.
    let usual = strips.map(\.width).sorted()[strips.count / 8]
    let size = min(composition.spaceBelow / unit * 0.72, usual / 5.6)
    var unmarked = 0
    for (book, strip) in zip(books, strips) {
      if let rating = book.rating, !mark(rating, size: size, in: strip, on: sheet, under) { unmarked += 1 }
    }
    guard unmarked > 0 else { return }
    sheet.remark(
      "the stars of \(unmarked.counting("book")) are left out, since their covers are too small; --per-page N makes them larger"
    )
  }

  /// The stars, or where they would be too small, one star and the number. False if neither fits.
  private static func mark(_ rating: Rating, size: Double, in strip: Rect, on sheet: Sheet, _ surface: Surface) -> Bool
  {
    let middle = strip.y + strip.height * 0.58
    if size >= 16 / max(1, sheet.format.unit) {
      sheet.stars(rating, x: strip.midX, middle: middle, size: min(size, strip.width / 5), surface.star)
      return true
    }
    let number = sheet.text(rating.description, .small.left, 24...24, surface.ink)
    let star = number.size * 0.8
    let left = strip.midX - (star + 2 + number.ink.maxX) / 2
    guard left >= sheet.format.forText(strip).x, number.height + 4 <= strip.height, let one = Rating(stars: 1) else {
      return false
    }
    sheet.stars(one, x: left, middle: middle, size: star, surface.star, .leading)
    sheet.put(number.at(x: left + star + 2, middle: middle))
    return true
  }
}
