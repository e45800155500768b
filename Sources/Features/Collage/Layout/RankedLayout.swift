import Imaging

/// Three to ten books with their titles and authors, the first one large.
enum RankedLayout: PictureLayout {
  private static let numerals: [String] = ["three", "four", "five", "six", "seven", "eight", "nine", "ten"]

  static func obstacle(for books: [CollageBook], caption: Caption) -> String? {
    books.count < 3 ? "a ranking needs 3 books" : nil
  }

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    let most = options.format.isBanner ? 7 : 10
    return min(most, options.booksPerPage ?? (hasCover.count <= most ? most : 7))
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    let books = subject.options.order == .given ? subject.books : subject.books.bestFirst
    let (safe, bounds, isWide) = (sheet.safe, sheet.bounds, sheet.format.isWide)
    let others = Array(books.dropFirst())
    let columns =
      others.count <= (isWide && !sheet.format.isBanner ? 4 : sheet.format.isStory || isWide ? 3 : 1) ? 1 : 2
    let rows = (others.count + columns - 1) / columns
    var (hero, list, backdrop) = (safe, safe, bounds)
    if isWide {
      let divide = bounds.width * (sheet.format.isBanner ? 0.6 : columns == 1 ? 0.6 : 0.5)
      (hero, list) = (safe.columns(from: safe.x, to: divide - 40), safe.columns(from: divide + 32, to: safe.maxX + 20))
      backdrop = bounds.columns(from: 0, to: divide)
    } else {
      let divide = min(safe.y + 720, safe.maxY - min(Double(rows) * 250, safe.height * (rows > 3 ? 0.55 : 0.5)) - 32)
      (hero, list) = (safe.rows(from: safe.y, to: divide - 48), safe.rows(from: divide + 36, to: safe.maxY + 12))
      backdrop = bounds.rows(from: 0, to: divide)
    }
    let paper = sheet.ground(.paper)
    putFirst(books[0], subject, in: hero, on: sheet, sheet.ground(.mid, in: backdrop))
    let cell = Rect(width: (list.width + 24) / Double(columns) - 24, height: list.height / Double(rows))
    guard cell.height > 84, cell.width > 200 else {
      throw CollageError.noRoom(books: books.count, canvas: sheet.format.size)
    }
    let boxes = others.indices.map {
      Rect(
        x: list.x + Double($0 / rows) * (cell.width + 24), y: list.y + Double($0 % rows) * cell.height,
        width: cell.width, height: cell.height - 14)
    }
    let coverWidth = min((cell.height - 14) * LayoutRequest.bookAspect, cell.width * 0.32)
    for (book, box) in zip(others, boxes) {
      sheet.cover(
        book,
        at: sheet.fit(
          book, in: box.columns(from: box.x, to: box.x + coverWidth).centered(aspect: LayoutRequest.bookAspect)))
    }
    for (index, book) in others.enumerated() {
      let box = boxes[index].columns(from: boxes[index].x + coverWidth + 20, to: boxes[index].maxX)
      put(book, number: number(index + 1, subject), showsStars: subject.options.showsStars, in: box, on: sheet, paper)
    }
  }

  /// Only an order that the reader made is a ranking.
  private static func number(_ index: Int, _ subject: Subject) -> String? {
    guard subject.caption.isRanking, let page = subject.page.number else { return nil }
    return String((page - 1) * subject.page.size + index + 1)
  }

  private static func putFirst(
    _ book: CollageBook, _ subject: Subject, in room: Rect, on sheet: Sheet, _ surface: Surface
  ) {
    let isCoverLeft = sheet.format.isBanner
    var cover = sheet.feature(book, in: Rect(y: room.y, width: room.width * 0.48, height: room.height))
    cover.x = isCoverLeft ? (sheet.bounds.width / 3 - cover.width) / 2 : room.maxX - cover.width
    sheet.cover(book, at: cover)
    let box =
      isCoverLeft
      ? room.columns(from: sheet.bounds.width / 3 + 4, to: room.maxX) : room.columns(from: room.x, to: cover.x - 32)
    var heading = subject.heading
    if subject.caption.isGeneral, subject.page.isBest, let numeral = numerals.dropFirst(subject.books.count - 3).first {
      // Among books that are all liked alike, these are no better than those left out.
      let isTie = Set(subject.books.map(\.merit)).count == 1
      heading?.title =
        isTie ? numeral.prefix(1).uppercased() + numeral.dropFirst() + " of my best" : "My top \(numeral)"
      heading?.facts = subject.caption.period.map { ["Read in \($0.label)"] } ?? []
    }
    let top =
      heading.map {
        $0.column(on: sheet, surface, in: box.rows(from: box.y, to: box.y + box.height * 0.58), .leading).put(
          on: sheet, in: box) + 24
      } ?? box.y
    var words = box.rows(from: top, to: box.maxY)
    if let number = number(0, subject) {
      let size = min(220, words.height * 1.2, words.width * 0.4)
      let figure = sheet.text(number, .heading.left, 24...max(24, size), surface.accent, width: words.width * 0.3)
      words = words.columns(
        from: sheet.put(figure.at(x: box.x, top: box.maxY - figure.height)).ink.maxX + 24, to: words.maxX)
    }
    Column(fitting: words.height) { column, scale in
      column.add(
        sheet.title(
          of: book, .bookTitle.left, min(44, 72 * scale)...72 * scale, surface.ink, width: words.width,
          lines: scale > 0.8 ? 3 : scale > 0.5 ? 2 : 1))
      column.add(sheet.author(of: book, .small.left, 24...30, surface.quiet, width: words.width), gap: 10)
      if scale > 0.5 { column.add(stars: book.rating, size: 32, surface.star, .leading, gap: 12) }
    }.put(on: sheet, in: words, anchor: 1)
  }

  private static func put(
    _ book: CollageBook, number: String?, showsStars: Bool, in room: Rect, on sheet: Sheet, _ paper: Surface
  ) {
    var box = room
    let figure = number.map {
      sheet.text($0, .heading.left, 24...(room.height > 170 ? 52 : 40), paper.accent, width: room.width)
    }
    if let figure, room.height <= 170 {
      box = room.columns(from: sheet.put(figure.at(x: room.x, middle: room.midY)).ink.maxX + 16, to: room.maxX)
    }
    Column(fitting: box.height) { column, scale in
      column.add(room.height > 170 ? figure : nil)
      let largest = (box.width > 500 ? 60 : 36) * scale
      column.add(
        sheet.title(
          of: book, .bookTitle.left, min(28, largest)...largest, paper.ink, width: box.width, lines: scale > 0.6 ? 2 : 1
        ), gap: 12)
      column.add(sheet.author(of: book, .small.left, 24...26, paper.quiet, width: box.width), gap: 6)
      if showsStars, scale > 0.45 { column.add(stars: book.rating, size: 22, paper.star, .leading, gap: 6) }
    }.put(on: sheet, in: box, anchor: 0.5)
  }
}
