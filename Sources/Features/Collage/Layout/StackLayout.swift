import Imaging

/// A pile of books lying on a table, for when `spines` has too few for a bookcase. The best book stands face out on top
/// of a low pile, and to the right of a high one.
enum StackLayout {
  private static let mostBooksWithLowPile: Int = 9
  /// Between the pile and a book that stands beside it.
  private static let gap: Double = 32

  /// There must be at least two books.
  static func draw(_ books: [CollageBook], heading: Heading?, on sheet: Sheet) {
    let surface = sheet.background(sheet.theme.boldBackground)
    var room = sheet.putHeading(heading, surface, .leading)
    if !sheet.format.isStory {
      room.height -= 24
    }
    let tableColor = sheet.theme.glows ? sheet.theme[.deep].background : SpinesLayout.wood
    sheet.panel(sheet.bounds.rows(from: room.maxY, to: sheet.bounds.maxY), tableColor)

    let ranked = books.bestFirst
    let best = ranked[0]
    let others = Array(ranked.dropFirst())
    let pileWidth = min(room.width * 0.62, 640)
    let roomBesidePile = Rect(width: min(room.width - pileWidth - gap, 420), height: room.height)
    let cover = sheet.featuredPlace(for: best, in: roomBesidePile)

    // On top of a low pile, the book fills the height better. It must be no smaller there than beside the pile.
    let heightAbovePile = room.height - Double(others.count) * 84
    let isPileLow = books.count <= mostBooksWithLowPile && heightAbovePile >= cover.height
    if isPileLow, !sheet.format.isWide {
      put(best, onPileOf: others, leastCoverHeight: cover.height, in: room, on: sheet)
    } else {
      put(best, sized: cover, besidePileOf: others, pileWidth: pileWidth, in: room, on: sheet)
    }
  }

  private static func put(
    _ best: CollageBook, onPileOf others: [CollageBook], leastCoverHeight: Double, in room: Rect, on sheet: Sheet
  ) {
    let column = room.inset(x: (room.width - 720) / 2, y: 0)
    let highestTop = max(room.y + leastCoverHeight, room.maxY - Double(others.count) * 120)
    let pileTop = BookStack.draw(others, in: column.rows(from: highestTop, to: room.maxY), on: sheet)

    let coverRoom = column.rows(from: max(room.y + 8, pileTop - 780), to: pileTop)
    sheet.cover(best, at: sheet.featuredPlace(for: best, in: coverRoom).standing(on: pileTop))
  }

  private static func put(
    _ best: CollageBook, sized cover: Rect, besidePileOf others: [CollageBook], pileWidth: Double, in room: Rect,
    on sheet: Sheet
  ) {
    let left = room.midX - (pileWidth + gap + cover.width) / 2
    let pileRoom = room.columns(from: left, to: left + pileWidth).rows(from: room.y + 8, to: room.maxY)
    BookStack.draw(others, in: pileRoom, on: sheet)

    let coverLeft = left + pileWidth + gap
    sheet.cover(best, at: cover.offset(x: coverLeft - cover.x, y: room.maxY - cover.maxY))
  }
}
