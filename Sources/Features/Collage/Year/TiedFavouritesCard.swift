import Books
import Imaging

/// The books that tie for book of the year: up to nine covers of one size in centred rows, under a title such as "My
/// five-star reads". Up to six have their title and author below them.
struct TiedFavouritesCard {
  private static let mostBooks: Int = 9
  private static let mostWithCaptions: Int = 6
  private static let gap: Double = 20

  private let shown: [CollageBook]
  private let sheet: Sheet
  private let surface: Surface

  /// There must be at least two books. Returns the card's alt text.
  static func draw(_ books: [CollageBook], of year: ReadingYear, on sheet: Sheet) -> String {
    let shown = Array(books.prefix(mostBooks))
    let title = title(forBooksLike: books[0])
    var count = "\(books.count) books"
    if shown.count < books.count {
      count = "\(shown.count) of \(books.count.grouped)"
    }

    let surface = sheet.glowingBackground(at: sheet.safe.center)
    let room = sheet.putCardHeading(label: "\(year.name) · \(count)", title: title, surface)
    TiedFavouritesCard(shown: shown, sheet: sheet, surface: surface).putBooks(in: room)
    return AltText.text("\(title) of \(year.name), \(books.count.grouped) books:", naming: books)
  }

  private static func title(forBooksLike book: CollageBook) -> String {
    if book.favorite { return "My favourites" }
    if book.hundredthsOfStars == 500 { return "My five-star reads" }
    return "My best-rated"
  }

  /// How many covers each row has.
  private var rowLengths: [Int] {
    switch shown.count {
    case 2: [2]
    case 3: [1, 2]
    case 4: [2, 2]
    case 5: [2, 3]
    case 6: [3, 3]
    case 7: [2, 3, 2]
    case 8: [3, 2, 3]
    default: [3, 3, 3]
    }
  }

  private var hasCaptions: Bool { shown.count <= Self.mostWithCaptions }

  /// Two books have room for larger captions.
  private var isPair: Bool { shown.count == 2 }

  private var captionHeight: Double {
    guard hasCaptions else { return 0 }
    return isPair ? 200 : 140
  }

  private func putBooks(in room: Rect) {
    let cells = cells(in: room)
    for (book, cell) in zip(shown, cells) {
      sheet.cover(book, fittedIn: cell.centeredBook)
    }
    guard hasCaptions else { return }
    for (book, cell) in zip(shown, cells) {
      putCaption(of: book, under: cell)
    }
  }

  /// Each cell is as tall as a cover, and as wide as a cover with its caption or its gap.
  private func cells(in room: Rect) -> [Rect] {
    // The last row needs no gap below it.
    let height = room.height + Self.gap
    let rowCount = Double(rowLengths.count)
    let longestRow = rowLengths.max() ?? 1
    let rowRoom = Rect(width: room.width, height: height / rowCount - captionHeight - Self.gap)
    let cover = rowRoom.coverSlots(longestRow)[0]

    let columnPitch =
      if hasCaptions {
        room.width / Double(longestRow) + 6
      } else {
        cover.width + Self.gap
      }
    let rowPitch = cover.height + captionHeight + Self.gap
    let top = room.y + (height - rowPitch * rowCount) * 0.4

    var cells: [Rect] = []
    for (row, length) in rowLengths.enumerated() {
      let y = top + Double(row) * rowPitch
      for column in 0..<length {
        let x = room.midX + (Double(column) - Double(length) / 2) * columnPitch
        cells.append(Rect(x: x, y: y, width: columnPitch, height: cover.height))
      }
    }
    return cells
  }

  private func putCaption(of book: CollageBook, under cell: Rect) {
    let box = cell.inset(x: 14, y: 0).rows(from: cell.maxY + 20, to: cell.maxY + captionHeight)
    let titleSize: Double = isPair ? 44 : 32
    var column = Column()
    column.add(sheet.title(of: book, .bookTitle, titleSize...titleSize, surface.ink, width: box.width, lines: 2))
    column.add(sheet.author(of: book, .small, 24...28, surface.quiet, width: box.width), gap: 8)
    column.put(on: sheet, in: box)
  }
}
