import Glibc
import Imaging

/// A grid of covers with the title and the author under each, and the stars if asked. A short last row is centred.
enum CaptionedGrid {
  /// One way to divide the room.
  private struct Plan {
    let columns: Int
    let titleLines: Int
    /// The size of a cover and its caption together.
    let cell: Rect
    let coverHeight: Double
  }

  static func mostBooks(in format: Format) -> Int {
    switch format.shape {
    case .regular, .story: 20
    case .wide: 10
    case .banner: 4
    }
  }

  static func draw(
    _ books: [CollageBook], in room: Rect, _ options: CollageOptions, on sheet: Sheet, _ surface: Surface
  ) throws {
    if options.layout == .mosaic || options.layout == .shelf {
      sheet.remark("\(options.layout) has no room for captions, so this is a grid")
    }

    let textSize = sheet.format.smallestText
    let plans = plans(count: books.count, in: room, options, textSize: textSize)
    guard let plan = plans.best(by: { score($0, textSize: textSize) }) else { throw sheet.noRoom(for: books.count) }
    guard plan.coverHeight >= 16, plan.cell.width > 3 * textSize else { throw sheet.noRoom(for: books.count) }

    let cells = cells(count: books.count, following: plan, in: room)
    for (book, cell) in zip(books, cells) {
      let coverRoom = cell.rows(from: cell.y, to: cell.y + plan.coverHeight)
      sheet.cover(book, fittedIn: coverRoom.centeredBook)
    }
    for (book, cell) in zip(books, cells) {
      var caption = Column()
      if options.showsStars {
        caption.add(stars: book.rating, size: min(24, cell.width / 5), surface.star)
      }
      let titleSizes = textSize...textSize + 4
      let title = sheet.title(of: book, .bookTitle, titleSizes, surface.ink, width: cell.width, lines: plan.titleLines)
      caption.add(title, gap: 6)
      caption.add(sheet.author(of: book, .small, textSize...textSize, surface.quiet, width: cell.width), gap: 6)
      caption.put(on: sheet, in: cell.offset(x: 0, y: plan.coverHeight + 14))
    }
  }

  /// Every allowed number of columns, each with titles of two lines and of one.
  private static func plans(count: Int, in room: Rect, _ options: CollageOptions, textSize: Double) -> [Plan] {
    let starsHeight: Double = options.showsStars ? 30 : 0
    let titleLineHeight = (textSize + 4) * 1.3
    let authorHeight = textSize * 1.3

    var plans: [Plan] = []
    for columns in GridLayout.columnChoices(count: count, asked: options.columns) {
      let rows = Double(count.dividedRoundingUp(by: columns))
      let width = room.width / Double(columns)
      for titleLines in [2, 1] {
        let captionHeight = 24 + starsHeight + titleLineHeight * Double(titleLines) + authorHeight
        let coverHeight = min(room.height / rows - captionHeight, (width - 20) * 1.5, 620)
        let cell = Rect(width: width, height: coverHeight + captionHeight)
        plans.append(Plan(columns: columns, titleLines: titleLines, cell: cell, coverHeight: coverHeight))
      }
    }
    return plans
  }

  /// Larger covers are better, but a caption is of little use in a narrow column or on one line.
  private static func score(_ plan: Plan, textSize: Double) -> Double {
    let comfortableWidth = textSize * 8.5
    var score = plan.coverHeight * min(1, pow(plan.cell.width / comfortableWidth, 2))
    if plan.titleLines == 1 {
      score *= 0.7
    }
    return score
  }

  private static func cells(count: Int, following plan: Plan, in room: Rect) -> [Rect] {
    let gridHeight = Double(count.dividedRoundingUp(by: plan.columns)) * plan.cell.height
    let top = room.y + (room.height - gridHeight) * 0.3
    return (0..<count).map { index in
      let position = CenteredGridPosition(of: index, among: count, columns: plan.columns)
      let x = room.x + position.column * plan.cell.width
      let y = top + position.row * plan.cell.height
      return plan.cell.offset(x: x, y: y).inset(x: 8, y: 0)
    }
  }
}
