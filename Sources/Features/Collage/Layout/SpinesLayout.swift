import Glibc
import Imaging

/// A wooden bookcase that runs to the edges of the picture, filled with spines in the order of their colours. The best
/// book of each shelf faces out. Too few books for a bookcase get a `StackLayout`.
enum SpinesLayout: PictureLayout {
  static let wood: Color = Color(0xC9A577)
  private static let fewestBooks: Int = 25
  /// The thickness of the shelves and the sides.
  private static let board: Double = 20
  /// The tallest book's share of the height between two shelves.
  private static let tallest: Double = 0.92
  /// In square units, so that a larger canvas has larger books, not more of them.
  private static let areaPerBook: Double = 14_000
  /// The space on each side of a book that faces out.
  private static let coverMargin: Double = 10

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    if let asked = options.booksPerPage { return asked }
    let bookcaseArea = options.format.bounds.area - headingArea(options)
    let capacity = max(fewestBooks, Int(bookcaseArea / areaPerBook))
    return pageSize(for: hasCover.count, capacity: capacity)
  }

  private static func headingArea(_ options: CollageOptions) -> Double {
    guard options.showsTitle else { return 0 }
    let format = options.format
    if format.isWide { return Heading.columnWidth * format.bounds.height }
    return (format.safe.y + 120) * format.bounds.width
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    var title = "My shelf"
    if let period = content.caption.period {
      title = "My \(period.label) shelf"
    }
    let heading = content.heading(defaultTitle: title)

    if content.books.count <= 1 {
      sheet.remark("one book makes no shelf, so this is its card")
      SingleCard.draw(content, on: sheet)
    } else if content.books.count < fewestBooks {
      sheet.remark("a bookcase needs \(fewestBooks) books, so these make a stack")
      StackLayout.draw(content.books, heading: heading, on: sheet)
    } else {
      try drawBookcase(content, heading: heading, on: sheet)
    }
  }

  private static func drawBookcase(_ content: PictureContent, heading: Heading?, on sheet: Sheet) throws {
    let paper = sheet.background(.paper)
    let bookcase = putHeading(heading, on: sheet, paper)
    var books = content.books
    if content.options.order != .given {
      books = sheet.covers.sortedByColor(books)
    }

    let shelfCount = shelfCount(for: books, in: bookcase)
    let pitch = (bookcase.height - board) / Double(shelfCount)
    let shelfHeightInPixels = (pitch - board) * sheet.format.unit
    guard shelfHeightInPixels >= 8 else { throw sheet.noRoom(for: books.count) }

    sheet.panel(bookcase, wood)
    let rows = RowBreaks.balanced(books.map(\.relativeThickness), into: shelfCount)
    for (index, row) in rows.enumerated() {
      let top = bookcase.y + board + Double(index) * pitch
      let shelf = bookcase.inset(x: board, y: 0).rows(from: top, to: top + pitch - board)
      putEmptyShelf(shelf, on: sheet)
      fill(shelf, with: Array(books[row]), on: sheet)
    }
  }

  /// Returns the place of the bookcase: all of the canvas on the far side of the heading.
  private static func putHeading(_ heading: Heading?, on sheet: Sheet, _ paper: Surface) -> Rect {
    let bounds = sheet.bounds
    guard let room = heading?.put(on: sheet, paper, .leading) else { return bounds }
    return switch sheet.format.shape {
    case .regular, .story: bounds.rows(from: room.y + 8, to: bounds.maxY)
    case .wide: bounds.columns(from: room.x, to: bounds.maxX)
    case .banner: bounds.columns(from: 0, to: room.maxX)
    }
  }

  /// As many shelves as give the spines the proportions of real ones, without making them very thick.
  private static func shelfCount(for books: [CollageBook], in bookcase: Rect) -> Int {
    let totalThickness = books.map(\.relativeThickness).sum
    let most = max(1, min(200, books.count / 4))
    let best = (1...most).best { count in
      let shelfHeight = (bookcase.height - board) / Double(count) - board
      let bookHeight = max(1, shelfHeight * tallest)
      let coverWidth = bookHeight * 0.66
      let lengthForSpines = bookcase.width - 2 * board - coverWidth
      let thickness = max(0.01, Double(count) * lengthForSpines / totalThickness)

      let realThickness = bookHeight * 0.165
      let distortion = abs(log(thickness / realThickness))
      let excessThickness = max(0, thickness - 88)
      return -distortion - excessThickness / 30
    }
    return best ?? 1
  }

  /// The dark back of the bookcase, and the lit edge of the board under it.
  private static func putEmptyShelf(_ shelf: Rect, on sheet: Sheet) {
    let deep = sheet.theme[.deep]
    let back = deep.isDark ? deep.background : Color(0x3A2C22)
    sheet.panel(shelf, back.mixed(with: .black, 0.5), .fade(to: back))
    sheet.panel(shelf.rows(from: shelf.maxY, to: shelf.maxY + 3), wood.mixed(with: .white, 0.4))
  }

  private static func fill(_ shelf: Rect, with books: [CollageBook], on sheet: Sheet) {
    let room = shelf.inset(x: 8, y: 0)
    // A story's lowest shelves lie under the app's buttons, so no book faces out there.
    let isInView = !sheet.format.isStory || shelf.maxY <= sheet.safe.maxY
    if isInView, books.count > 2 {
      putSpinesAroundBestCover(of: books, in: room, on: sheet)
    } else {
      let widths = spineWidths(of: books, filling: room.width)
      let unused = room.width - widths.sum
      putSpines(of: books, widths: widths, from: room.x + unused / 2, in: room, on: sheet)
    }
  }

  /// Length that the spines cannot fill goes to both sides of the book that faces out.
  private static func putSpinesAroundBestCover(of books: [CollageBook], in room: Rect, on sheet: Sheet) {
    let bestIndex = books.ranking[0]
    let before = Array(books[..<bestIndex])
    let after = Array(books[(bestIndex + 1)...])

    let bookHeight = room.height * tallest
    let coverRoom = Rect(width: min(bookHeight * 0.7, room.width / 2), height: bookHeight * 0.94)
    var cover = sheet.featuredPlace(for: books[bestIndex], in: coverRoom)
    let lengthForCover = cover.width + 2 * coverMargin
    let lengthForSpines = room.width - lengthForCover
    let widths = spineWidths(of: before + after, filling: lengthForSpines)
    let unused = lengthForSpines - widths.sum

    let gapStart = putSpines(of: before, widths: Array(widths[..<bestIndex]), from: room.x, in: room, on: sheet)
    let gapWidth = lengthForCover + unused
    putSpines(of: after, widths: Array(widths[bestIndex...]), from: gapStart + gapWidth, in: room, on: sheet)

    cover.x = gapStart + coverMargin + unused / 2
    cover.y = room.maxY - cover.height
    sheet.cover(books[bestIndex], at: cover)
  }

  private static func spineWidths(of books: [CollageBook], filling length: Double) -> [Double] {
    let thinnest = min(24, length / Double(books.count))
    return BookStack.thicknesses(of: books, filling: length, within: thinnest...110)
  }

  /// Stands the books side by side on the bottom of the room, and returns where they end.
  @discardableResult
  private static func putSpines(
    of books: [CollageBook], widths: [Double], from left: Double, in room: Rect, on sheet: Sheet
  ) -> Double {
    var x = left
    for (book, width) in zip(books, widths) {
      let height = room.height * tallest * book.relativeHeight
      sheet.spine(book, at: Rect(x: x, y: room.maxY - height, width: width, height: height), .standing)
      x += width
    }
    return x
  }
}
