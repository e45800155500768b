import Glibc
import Imaging

/// A bookcase that runs to the edges, with a favourite facing out on each shelf. A few books make a stack.
enum SpinesLayout: PictureLayout {
  private static let fewestBooks: Int = 25
  private static let wood: Color = Color(0xC9A577)
  private static let board: Double = 20
  /// The tallest book's share of the height between two shelves.
  private static let tallest: Double = 0.92

  static func pageSize(hasCover: [Bool], options: CollageOptions) -> Int {
    if let asked = options.booksPerPage { return asked }
    let (format, bounds) = (options.format, options.format.bounds)
    let taken =
      !options.showsTitle
      ? 0 : format.isWide ? Heading.columnWidth * bounds.height : (format.safe.y + 120) * bounds.width
    // A larger canvas has larger books, not more of them.
    let capacity = max(fewestBooks, Int((bounds.area - taken) / 14_000))
    return hasCover.count <= capacity + capacity / 4 ? hasCover.count : capacity
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    let heading = subject.heading { "My \($0.map { $0 + " " } ?? "")shelf" }
    guard subject.books.count > 1 else {
      sheet.remark("one book makes no shelf, so this is its card")
      return SingleCard.draw(subject, on: sheet)
    }
    guard subject.books.count >= fewestBooks else {
      sheet.remark("a bookcase needs \(fewestBooks) books, so these make a stack")
      return stack(subject.books, heading: heading, on: sheet)
    }
    let (bounds, paper) = (sheet.bounds, sheet.ground(.paper))
    var bookcase = bounds
    if let room = heading?.put(on: sheet, paper, .leading) {
      bookcase =
        !sheet.format.isWide
        ? bounds.rows(from: room.y + 8, to: bounds.maxY)
        : sheet.format.isBanner ? bounds.columns(from: 0, to: room.maxX) : bounds.columns(from: room.x, to: bounds.maxX)
    }
    let books = subject.options.order == .given ? subject.books : sheet.covers.inSpectrum(subject.books)
    let count = shelfCount(for: books, in: bookcase)
    let pitch = (bookcase.height - board) / Double(count)
    guard (pitch - board) * sheet.format.unit >= 8 else {
      throw CollageError.noRoom(books: books.count, canvas: sheet.format.size)
    }
    sheet.panel(bookcase, wood)
    for (index, row) in RowBreaks.balanced(books.map(\.bulk), into: count).enumerated() {
      let top = bookcase.y + board + Double(index) * pitch
      let niche = bookcase.inset(x: board, y: 0).rows(from: top, to: top + pitch - board)
      let back = sheet.theme[.deep].isDark ? sheet.theme[.deep].ground : Color(0x3A2C22)
      sheet.panel(niche, back.mixed(with: .black, 0.5), .fade(to: back))
      sheet.panel(niche.rows(from: niche.maxY, to: niche.maxY + 3), wood.mixed(with: .white, 0.4))
      fill(niche, with: Array(books[row]), showsFace: !sheet.format.isStory || niche.maxY <= sheet.safe.maxY, on: sheet)
    }
  }

  /// As many shelves as give the spines the proportions of real ones.
  private static func shelfCount(for books: [CollageBook], in bookcase: Rect) -> Int {
    let bulk = books.reduce(0) { $0 + $1.bulk }
    return (1...max(1, min(200, books.count / 4))).best { count in
      let height = max(1, ((bookcase.height - board) / Double(count) - board) * tallest)
      let thickness = max(0.01, Double(count) * (bookcase.width - 2 * board - height * 0.66) / bulk)
      return -abs(log(thickness / (height * 0.165))) - max(0, thickness - 88) / 30
    } ?? 1
  }

  private static func fill(_ niche: Rect, with books: [CollageBook], showsFace: Bool, on sheet: Sheet) {
    let (height, room) = (niche.height * tallest, niche.inset(x: 8, y: 0))
    let face = showsFace && books.count > 2 ? books.bestFirst.first : nil
    let faceSlot = face.map {
      sheet.feature($0, in: Rect(width: min(height * 0.7, room.width / 2), height: height * 0.94))
    }
    let spines = books.filter { $0.id != face?.id }
    let length = room.width - (faceSlot.map { $0.width + 20 } ?? 0)
    var widths = BookStack.share(
      length, among: spines.map(\.bulk), within: min(24, length / Double(spines.count))...110)[...]
    let spare = length - widths.reduce(0, +)
    var (x, front) = (room.x + (face == nil ? spare / 2 : 0), Rect?.none)
    for book in books {
      if let faceSlot, book.id == face?.id {
        front = Rect(
          x: x + 10 + spare / 2, y: room.maxY - faceSlot.height, width: faceSlot.width, height: faceSlot.height)
        x += faceSlot.width + 20 + spare
      } else if let width = widths.popFirst() {
        let own = height * book.stature
        sheet.spine(book, at: Rect(x: x, y: room.maxY - own, width: width, height: own), .standing)
        x += width
      }
    }
    if let face, let front { sheet.cover(face, at: front) }
  }

  /// The best book stands beside the others.
  private static func stack(_ books: [CollageBook], heading: Heading?, on sheet: Sheet) {
    let surface = sheet.ground(sheet.theme.glows ? .pop : .mid)
    var room = heading?.put(on: sheet, surface, .leading) ?? sheet.safe
    room.height -= sheet.format.isStory ? 0 : 24
    let floor = sheet.theme[.deep]
    sheet.panel(sheet.bounds.rows(from: room.maxY, to: sheet.bounds.maxY), sheet.theme.glows ? floor.ground : wood)
    let best = books.bestFirst
    let length = min(room.width * 0.62, 640)
    let faceRoom = Rect(width: min(room.width - length - 32, 420), height: room.height)
    var face = sheet.feature(best[0], in: faceRoom)
    if books.count <= 9, !sheet.format.isWide, room.height - Double(books.count - 1) * 84 >= face.height {
      // A low pile carries it instead, and so fills the height.
      let pile = room.inset(x: (room.width - 720) / 2, y: 0)
      let top = BookStack.draw(
        Array(best.dropFirst()),
        in: pile.rows(from: max(room.y + face.height, room.maxY - Double(books.count - 1) * 120), to: room.maxY),
        on: sheet)
      face = sheet.feature(best[0], in: pile.rows(from: max(room.y + 8, top - 780), to: top))
      return sheet.cover(best[0], at: face.offset(x: 0, y: top - face.maxY))
    }
    let left = room.midX - (length + 32 + face.width) / 2
    BookStack.draw(
      Array(best.dropFirst()), in: room.columns(from: left, to: left + length).rows(from: room.y + 8, to: room.maxY),
      on: sheet)
    sheet.cover(best[0], at: face.offset(x: left + length + 32 - face.x, y: room.maxY - face.maxY))
  }
}
