import Imaging

/// Three to ten books with their titles and authors. The first is large, on a coloured panel that it shares with the
/// heading. The others are listed on paper below it, or to its right in a wide picture, in one or two columns.
/// The books are numbered only if the reader put them in their order.
struct RankedLayout: PictureLayout {
  /// The parts of the canvas.
  private struct Areas {
    /// The coloured panel.
    let panel: Rect
    /// The room on the panel for the heading and the first book.
    let first: Rect
    /// The room for the other books.
    let list: Rect
  }

  private static let fewestBooks: Int = 3
  private static let numberWords: [Int: String] = [
    3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten",
  ]
  private static let columnGap: Double = 24
  private static let rowGap: Double = 14

  private let content: PictureContent
  private let sheet: Sheet

  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String? {
    guard books.count >= fewestBooks else { return "a ranking needs \(fewestBooks) books" }
    return nil
  }

  /// Up to ten books share a page, or seven in a banner. Of more than that, a page holds seven.
  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    let most = options.format.isBanner ? 7 : 10
    if let asked = options.booksPerPage { return min(most, asked) }
    if hasCover.count <= most { return most }
    return 7
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    try RankedLayout(content: content, sheet: sheet).draw()
  }

  private func draw() throws {
    let books = content.options.order == .given ? content.books : content.books.bestFirst
    let others = Array(books.dropFirst())
    let columns = others.count <= longestSingleColumn ? 1 : 2
    let rows = others.count.dividedRoundingUp(by: columns)
    let areas =
      if sheet.format.isWide {
        areasSideBySide(columns: columns)
      } else {
        areasStacked(rows: rows)
      }

    let paper = sheet.background(.paper)
    let panel = sheet.background(.mid, in: areas.panel)
    putFirst(books[0], in: areas.first, panel)
    try putList(others, columns: columns, rows: rows, in: areas.list, paper)
  }

  /// The most books that the list holds in one column.
  private var longestSingleColumn: Int {
    switch sheet.format.shape {
    case .regular: 1
    case .story, .banner: 3
    case .wide: 4
    }
  }

  private func areasSideBySide(columns: Int) -> Areas {
    let safe = sheet.safe
    let hasLargePanel = sheet.format.isBanner || columns == 1
    let panelShare = hasLargePanel ? 0.6 : 0.5
    let divide = sheet.bounds.width * panelShare
    return Areas(
      panel: sheet.bounds.columns(from: 0, to: divide),
      first: safe.columns(from: safe.x, to: divide - 40),
      list: safe.columns(from: divide + 32, to: safe.maxX + 20))
  }

  private func areasStacked(rows: Int) -> Areas {
    let safe = sheet.safe
    let largestListShare = rows > 3 ? 0.55 : 0.5
    let listHeight = min(Double(rows) * 250, safe.height * largestListShare)
    let divide = min(safe.y + 720, safe.maxY - listHeight - 32)
    return Areas(
      panel: sheet.bounds.rows(from: 0, to: divide),
      first: safe.rows(from: safe.y, to: divide - 48),
      list: safe.rows(from: divide + 36, to: safe.maxY + 12))
  }

  /// The number of the book at `index` on this page. Nil unless the reader made the order.
  private func number(ofBookAt index: Int) -> String? {
    guard content.caption.isRanking, let page = content.page.number else { return nil }
    return String((page - 1) * content.page.size + index + 1)
  }

  // MARK: The first book

  /// The cover is on one side. On the other, the heading is at the top, and the book's number and words at the bottom.
  private func putFirst(_ book: CollageBook, in room: Rect, _ surface: Surface) {
    let box = putLargeCover(of: book, in: room)

    var top = box.y
    if let heading {
      let headingRoom = box.rows(from: box.y, to: box.y + box.height * 0.58)
      let column = heading.column(on: sheet, surface, in: headingRoom, .leading)
      top = column.put(on: sheet, in: box) + 24
    }

    var words = box.rows(from: top, to: box.maxY)
    if let number = number(ofBookAt: 0) {
      let size = min(220, words.height * 1.2, words.width * 0.4)
      let numeral = sheet.text(number, .heading.left, 24...max(24, size), surface.accent, width: words.width * 0.3)
      let placed = sheet.put(numeral.at(x: box.x, top: box.maxY - numeral.height))
      words = words.columns(from: placed.ink.maxX + 24, to: words.maxX)
    }
    putWords(ofFirst: book, in: words, surface)
  }

  /// The cover goes on the right, but in a banner on the left third, where no text may be. Returns the room for text.
  private func putLargeCover(of book: CollageBook, in room: Rect) -> Rect {
    var cover = sheet.featuredPlace(for: book, in: Rect(y: room.y, width: room.width * 0.48, height: room.height))
    let textRoom: Rect
    if sheet.format.isBanner {
      cover.x = (sheet.bounds.width / 3 - cover.width) / 2
      textRoom = room.columns(from: sheet.format.rightOfAvatar, to: room.maxX)
    } else {
      cover.x = room.maxX - cover.width
      textRoom = room.columns(from: room.x, to: cover.x - 32)
    }
    sheet.cover(book, at: cover)
    return textRoom
  }

  /// A general title becomes one such as "My top five", if these are the reader's best books.
  private var heading: Heading? {
    guard var heading = content.heading else { return nil }
    guard content.caption.hasDefaultTitle, content.page.isBest, let count = Self.numberWords[content.books.count] else {
      return heading
    }

    // If the books are all liked alike, they may be no better than those left out.
    let isTie = Set(content.books.map(\.merit)).count == 1
    if isTie {
      heading.title = "\(count.withInitialCapital) of my best"
    } else {
      heading.title = "My top \(count)"
    }
    heading.facts = []
    if let period = content.caption.period {
      heading.facts.append("Read in \(period.label)")
    }
    return heading
  }

  private func putWords(ofFirst book: CollageBook, in box: Rect, _ surface: Surface) {
    let column = Column(fitting: box.height) { column, scale in
      let largest = 72 * scale
      let lines =
        switch scale {
        case ...0.5: 1
        case ...0.8: 2
        default: 3
        }
      let sizes = min(44, largest)...largest
      column.add(sheet.title(of: book, .bookTitle.left, sizes, surface.ink, width: box.width, lines: lines))
      column.add(sheet.author(of: book, .small.left, 24...30, surface.quiet, width: box.width), gap: 10)
      if scale > 0.5 {
        column.add(stars: book.rating, size: 32, surface.star, .leading, gap: 12)
      }
    }
    column.put(on: sheet, in: box, anchor: 1)
  }

  // MARK: The other books

  /// Fills one column after the other. Each entry has its cover on the left and its words on the right.
  private func putList(_ books: [CollageBook], columns: Int, rows: Int, in room: Rect, _ paper: Surface) throws {
    let width = (room.width + Self.columnGap) / Double(columns) - Self.columnGap
    let rowPitch = room.height / Double(rows)
    guard rowPitch > 84, width > 200 else { throw sheet.noRoom(for: content.books.count) }

    let height = rowPitch - Self.rowGap
    let boxes = books.indices.map { index in
      let (column, row) = index.quotientAndRemainder(dividingBy: rows)
      let x = room.x + Double(column) * (width + Self.columnGap)
      return Rect(x: x, y: room.y + Double(row) * rowPitch, width: width, height: height)
    }

    let coverWidth = min(height * bookAspect, width * 0.32)
    for (book, box) in zip(books, boxes) {
      sheet.cover(book, fittedIn: box.columns(from: box.x, to: box.x + coverWidth).centeredBook)
    }
    for (index, box) in boxes.enumerated() {
      let words = box.columns(from: box.x + coverWidth + 20, to: box.maxX)
      putWords(of: books[index], number: number(ofBookAt: index + 1), in: words, paper)
    }
  }

  /// The number stands above the title in a tall entry, and to its left in a low one.
  private func putWords(of book: CollageBook, number: String?, in room: Rect, _ paper: Surface) {
    var box = room
    var numeralAbove: Lettering?
    if let number, room.height > 170 {
      numeralAbove = sheet.text(number, .heading.left, 24...52, paper.accent, width: room.width)
    } else if let number {
      let numeral = sheet.text(number, .heading.left, 24...40, paper.accent, width: room.width)
      let placed = sheet.put(numeral.at(x: room.x, middle: room.midY))
      box = room.columns(from: placed.ink.maxX + 16, to: room.maxX)
    }

    let titleSize: Double = box.width > 500 ? 60 : 36
    let column = Column(fitting: box.height) { column, scale in
      if let numeralAbove {
        column.add(numeralAbove)
      }
      let largest = titleSize * scale
      let sizes = min(28, largest)...largest
      let lines = Column.titleLines(atScale: scale)
      column.add(sheet.title(of: book, .bookTitle.left, sizes, paper.ink, width: box.width, lines: lines), gap: 12)
      column.add(sheet.author(of: book, .small.left, 24...26, paper.quiet, width: box.width), gap: 6)
      if content.options.showsStars, scale > 0.45 {
        column.add(stars: book.rating, size: 22, paper.star, .leading, gap: 6)
      }
    }
    column.put(on: sheet, in: box, anchor: 0.5)
  }
}
