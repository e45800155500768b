import Glibc
import Imaging

/// Covers in turned columns that run off every edge, with the title on a band.
enum WallLayout: PictureLayout {
  static let fewestBooks: Int = 12
  private static let turn: Double = -8
  /// The widths of a cover that look good.
  private static let widths: ClosedRange<Double> = 124...272

  private struct Place {
    let rect: Rect
    /// The share of it that neither an edge nor the band hides.
    let visible: Double
  }

  static func obstacle(for books: [CollageBook], caption: Caption) -> String? {
    books.count < fewestBooks ? "a wall needs \(fewestBooks) books" : nil
  }

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    let format = options.format
    let width = hasCover.count { $0 } * 2 >= hasCover.count ? widths.lowerBound : 180
    let band = options.showsTitle ? Self.band(in: format, isYear: true) : nil
    return options.booksPerPage
      ?? max(fewestBooks, places(width: width, in: format.bounds, band: band).count { $0.visible >= 0.5 })
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    var heading = subject.heading
    // A wall stands for all the books, however many it has room for.
    if subject.page.number == 1 { heading?.facts = subject.totals }
    if subject.caption.isGeneral, let year = subject.caption.period?.year {
      heading?.kicker = "My year in books"
      heading?.title = String(year)
      if subject.caption.period?.isUnderWay == true { heading?.subtitle = subject.caption.subtitle ?? "so far" }
    }
    let band = heading.map { Self.band(in: sheet.format, isYear: $0.kicker != nil) }
    // The largest covers with which every book is at least half seen, and none is whole twice.
    var width = widths.upperBound
    func count(_ share: Double) -> Int {
      places(width: width, in: sheet.bounds, band: band).count { $0.visible >= share }
    }
    while count(0.99) > subject.books.count { width *= 1.04 }
    while count(0.5) < subject.books.count, width <= widths.upperBound {
      width *= 0.96
      guard width >= 24, width * sheet.format.unit >= 4 else {
        throw CollageError.noRoom(books: subject.books.count, canvas: sheet.format.size)
      }
    }
    draw(subject.books.bestFirst, coverWidth: width, heading: heading, on: sheet)
  }

  /// `books` come best first. Those for which there is no place are left out.
  static func draw(_ books: [CollageBook], coverWidth: Double = widths.upperBound, heading: Heading?, on sheet: Sheet) {
    let band = heading.map { Self.band(in: sheet.format, isYear: $0.kicker != nil) }
    sheet.ground(.night)
    var (waiting, hung) = (books[...], [(book: CollageBook, rect: Rect)]())
    func distance(_ one: Rect, _ other: Rect) -> Double { hypot(one.midX - other.midX, (one.midY - other.midY) / 1.5) }
    func design(_ book: CollageBook) -> GeneratedCover.Design? {
      book.cover == nil ? GeneratedCover(for: book).design : nil
    }
    for place in places(width: coverWidth, in: sheet.bounds, band: band) {
      let isRepeat = waiting.isEmpty
      var book: CollageBook?
      if isRepeat {
        let nearest = Dictionary(hung.map { ($0.book.id, distance($0.rect, place.rect)) }, uniquingKeysWith: min)
        book = books.best { nearest[$0.id] ?? 0 }
      } else {
        let beside = Set(
          hung.filter { distance($0.rect, place.rect) < coverWidth * 1.3 }.compactMap { design($0.book) })
        let equals = waiting.prefix(6).prefix { $0.merit == waiting.first?.merit }
        let next = equals.firstIndex { design($0).map { !beside.contains($0) } ?? true } ?? waiting.startIndex
        waiting.swapAt(waiting.startIndex, next)
        book = waiting.popFirst()
      }
      guard let book else { return }
      hung.append((book, place.rect))
      sheet.add(
        .cover(
          Scene.Cover(
            book: book, rect: sheet.pixels(place.rect), turn: turn, finish: .flat,
            isRepeat: isRepeat || place.visible < 0.2)))
    }
    guard let heading, let band else { return }
    let surface = sheet.theme[.pop]
    sheet.panel(band, surface.ground, .raised)
    let box = sheet.format.isWide ? band.inset(x: 32, y: 48) : band.inset(x: sheet.safe.x, y: 32)
    heading.column(on: sheet, surface, in: box, .center).put(on: sheet, in: box, anchor: 0.5)
  }

  private static func band(in format: Format, isYear: Bool) -> Rect {
    let bounds = format.bounds
    guard !format.isWide else {
      let left = format.isBanner ? bounds.maxX - 630 : 90
      return bounds.columns(from: left, to: left + 490)
    }
    let height =
      format.isStory ? (isYear ? 480.0 : 340) : min(isYear ? 360 : 260, bounds.height * (isYear ? 0.28 : 0.22))
    let middle = bounds.midY + (format.isStory ? 50 : 0)
    return bounds.rows(from: middle - height / 2, to: middle + height / 2)
  }

  /// Every place of which something shows: the whole ones first, and among equals those nearest the middle.
  private static func places(width: Double, in bounds: Rect, band: Rect?) -> [Place] {
    let gap = max(min(6, width * 0.1), min(24, width * 0.055))
    let (across, down) = (width + gap, width * 1.5 + gap)
    let (sine, cosine) = (sin(turn * .pi / 180), cos(turn * .pi / 180))
    func turned(_ x: Double, _ y: Double) -> Pen.Point {
      (bounds.midX + x * cosine - y * sine, bounds.midY + x * sine + y * cosine)
    }
    func holds(_ rect: Rect, _ point: Pen.Point) -> Bool {
      (rect.x...rect.maxX).contains(point.x) && (rect.y...rect.maxY).contains(point.y)
    }
    let reach = bounds.bounds(turnedBy: turn)
    let (columns, rows) = (Int(reach.width / across / 2) + 1, Int(reach.height / down / 2) + 2)
    var places: [Place] = []
    for column in -columns...columns + 1 {
      for row in -rows...rows {
        let (x, y) = ((Double(column) - 0.4) * across, (Double(row) + (column % 2 == 0 ? 0.1 : 0.6)) * down)
        let samples = (0..<49).map {
          turned(x + (Double($0 % 7) / 6 - 0.5) * width, y + (Double($0 / 7) / 6 - 0.5) * width * 1.5)
        }
        let seen = samples.count { point in holds(bounds, point) && !(band.map { holds($0, point) } ?? false) }
        let (middleX, middleY) = turned(x, y)
        let rect = Rect(x: middleX - width / 2, y: middleY - width * 0.75, width: width, height: width * 1.5)
        if seen > 0 { places.append(Place(rect: rect, visible: Double(seen) / 49)) }
      }
    }
    func offCenter(_ place: Place) -> Double { hypot(place.rect.midX - bounds.midX, place.rect.midY - bounds.midY) }
    return places.sorted { ($0.visible, offCenter($1)) > ($1.visible, offCenter($0)) }
  }
}
