import Glibc
import Imaging

/// Covers in tilted columns that run off every edge of the picture, with the heading on a bright band across them.
/// The best books get the places that show the most. If there are more places than books, covers are repeated.
enum WallLayout: PictureLayout {
  /// A book that has its place on the wall.
  private struct Placed {
    let book: CollageBook
    let rect: Rect
  }

  private static let fewestBooks: Int = 12
  /// The widths of a real cover that look good.
  private static let widths: ClosedRange<Double> = 124...272
  /// The smallest width that looks good for a generated cover.
  private static let legibleWidth: Double = 180

  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String? {
    guard books.count >= fewestBooks else { return "a wall needs \(fewestBooks) books" }
    return nil
  }

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    if let asked = options.booksPerPage { return asked }
    let width = hasMostlyRealCovers(hasCover) ? widths.lowerBound : legibleWidth
    var tallestBand: Rect?
    if options.showsTitle {
      tallestBand = band(in: options.format, isYear: true)
    }
    let grid = WallGrid(coverWidth: width, in: options.format.bounds, band: tallestBand)
    return max(fewestBooks, grid.count(showingAtLeast: 0.5))
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    let heading = heading(for: content)
    let width = try coverWidth(bookCount: content.books.count, band: band(for: heading, in: sheet.format), on: sheet)
    draw(content.books.bestFirst, coverWidth: width, heading: heading, on: sheet)
  }

  /// `books` come best first. Those for which there is no place are left out.
  static func draw(_ books: [CollageBook], coverWidth: Double, heading: Heading?, on sheet: Sheet) {
    let band = band(for: heading, in: sheet.format)
    sheet.background(.night)
    putCovers(of: books, at: WallGrid(coverWidth: coverWidth, in: sheet.bounds, band: band).places, on: sheet)
    if let heading, let band {
      put(heading, onBand: band, on: sheet)
    }
  }

  // MARK: The heading

  private static func heading(for content: PictureContent) -> Heading? {
    guard var heading = content.heading else { return nil }
    // The first page gives the totals of the whole group, however few of its books the wall has room for.
    if content.page.number == 1 {
      heading.facts = content.totals
    }

    let caption = content.caption
    if caption.hasDefaultTitle, let period = caption.period, let year = period.year {
      heading.kicker = "My year in books"
      heading.title = String(year)
      if period.isUnderWay {
        heading.subtitle = caption.subtitle ?? "so far"
      }
    }
    return heading
  }

  private static func band(for heading: Heading?, in format: Format) -> Rect? {
    guard let heading else { return nil }
    return band(in: format, isYear: heading.kicker != nil)
  }

  /// The band runs across the middle, and is taller for a year. In a wide picture it runs down one side.
  private static func band(in format: Format, isYear: Bool) -> Rect {
    let bounds = format.bounds
    func upright(left: Double) -> Rect { bounds.columns(from: left, to: left + 490) }
    func across(middle: Double, height: Double) -> Rect {
      bounds.rows(from: middle - height / 2, to: middle + height / 2)
    }

    return switch format.shape {
    case .wide: upright(left: 90)
    case .banner: upright(left: bounds.maxX - 630)
    case .story where isYear: across(middle: bounds.midY + 50, height: 480)
    case .story: across(middle: bounds.midY + 50, height: 340)
    case .regular where isYear: across(middle: bounds.midY, height: min(360, bounds.height * 0.28))
    case .regular: across(middle: bounds.midY, height: min(260, bounds.height * 0.22))
    }
  }

  private static func put(_ heading: Heading, onBand band: Rect, on sheet: Sheet) {
    let surface = sheet.theme[.pop]
    sheet.panel(band, surface.background, .raised)
    let box =
      if sheet.format.isWide {
        band.inset(x: 32, y: 48)
      } else {
        band.inset(x: sheet.safe.x, y: 32)
      }
    heading.column(on: sheet, surface, in: box, .center).put(on: sheet, in: box, anchor: 0.5)
  }

  // MARK: The covers

  /// The largest width at which every book has a place that is at least half visible. If there are few books, it
  /// grows until no repeated cover is fully visible.
  private static func coverWidth(bookCount: Int, band: Rect?, on sheet: Sheet) throws -> Double {
    func grid(_ width: Double) -> WallGrid { WallGrid(coverWidth: width, in: sheet.bounds, band: band) }

    var width = widths.upperBound
    while grid(width).count(showingAtLeast: 0.99) > bookCount {
      width *= 1.04
    }
    while grid(width).count(showingAtLeast: 0.5) < bookCount, width <= widths.upperBound {
      width *= 0.96
      guard width >= 24, width * sheet.format.unit >= 4 else { throw sheet.noRoom(for: bookCount) }
    }
    return width
  }

  private static func putCovers(of books: [CollageBook], at places: [WallGrid.Place], on sheet: Sheet) {
    var waiting = books[...]
    var placed: [Placed] = []
    for place in places {
      let newBook = takeNext(from: &waiting, for: place.rect, among: placed)
      let book = newBook ?? bookToRepeat(of: books, at: place.rect, among: placed)
      guard let book else { return }
      placed.append(Placed(book: book, rect: place.rect))

      var cover = Scene.Cover(book: book, rect: sheet.pixels(place.rect), turn: WallGrid.turn, finish: .flat)
      // A cover that barely shows does not count as its book's place either.
      cover.isRepeat = newBook == nil || place.visibleShare < 0.2
      sheet.add(.cover(cover))
    }
  }

  /// Takes the best book that is waiting. Among the next few of equal merit, it prefers one whose cover is real, or
  /// differs in design from its neighbours.
  private static func takeNext(from waiting: inout ArraySlice<CollageBook>, for rect: Rect, among placed: [Placed])
    -> CollageBook?
  {
    guard let best = waiting.first else { return nil }
    let neighbors = placed.filter { distance($0.rect, rect) < rect.width * 1.3 }
    let neighboringDesigns = Set(neighbors.compactMap { generatedDesign(of: $0.book) })

    let equals = waiting.prefix(6).prefix { $0.merit == best.merit }
    let different = equals.firstIndex { book in
      guard let design = generatedDesign(of: book) else { return true }
      return !neighboringDesigns.contains(design)
    }
    if let different {
      waiting.swapAt(waiting.startIndex, different)
    }
    return waiting.removeFirst()
  }

  /// The book whose nearest copy is furthest away.
  private static func bookToRepeat(of books: [CollageBook], at rect: Rect, among placed: [Placed]) -> CollageBook? {
    var nearestCopy: [Int: Double] = [:]
    for copy in placed {
      let id = copy.book.id
      nearestCopy[id] = min(nearestCopy[id, default: .infinity], distance(copy.rect, rect))
    }
    return books.best { nearestCopy[$0.id, default: 0] }
  }

  /// Heights count for less, so that the cover above is about as near as the one beside.
  private static func distance(_ one: Rect, _ other: Rect) -> Double {
    hypot(one.midX - other.midX, (one.midY - other.midY) / 1.5)
  }

  /// Nil for a book with a real cover.
  private static func generatedDesign(of book: CollageBook) -> GeneratedCover.Design? {
    if book.hasRealCover { return nil }
    return GeneratedCover(for: book).design
  }
}
