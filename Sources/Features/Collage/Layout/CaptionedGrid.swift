import Glibc
import Imaging

/// Covers with the title and the author under each.
enum CaptionedGrid {
  static func mostBooks(in format: Format) -> Int { format.isBanner ? 4 : format.isWide ? 10 : 20 }

  static func draw(
    _ books: [CollageBook], in room: Rect, _ options: CollageOptions, on sheet: Sheet, _ surface: Surface
  ) throws {
    if [.mosaic, .shelf].contains(options.layout) {
      sheet.remark("\(options.layout) has no room for captions, so this is a grid")
    }
    let size = sheet.format.smallestText
    let stars = options.showsStars ? 30.0 : 0
    struct Plan {
      let columns: Int
      let lines: Int
      let cell: Rect
      let cover: Double
    }
    let plans = (options.columns.map { [min($0, books.count)] } ?? Array(1...books.count)).flatMap { columns in
      [2, 1].map { lines -> Plan in
        let rows = Double((books.count + columns - 1) / columns)
        let words = 24 + stars + (size + 4) * 1.3 * Double(lines) + size * 1.3
        let width = room.width / Double(columns)
        let cover = min(room.height / rows - words, (width - 20) * 1.5, 620)
        return Plan(columns: columns, lines: lines, cell: Rect(width: width, height: cover + words), cover: cover)
      }
    }
    // A caption is of little use in a narrow column or on one line.
    let plan = plans.best { $0.cover * min(1, pow($0.cell.width / (size * 8.5), 2)) * ($0.lines == 2 ? 1 : 0.7) }
    guard let plan, plan.cover >= 16, plan.cell.width > 3 * size else {
      throw CollageError.noRoom(books: books.count, canvas: sheet.format.size)
    }
    let top = room.y + (room.height - Double((books.count + plan.columns - 1) / plan.columns) * plan.cell.height) * 0.3
    let cells = books.indices.map { index -> Rect in
      let (row, column) = index.quotientAndRemainder(dividingBy: plan.columns)
      let indent = Double(plan.columns - min(plan.columns, books.count - row * plan.columns)) / 2
      return plan.cell.offset(
        x: room.x + (Double(column) + indent) * plan.cell.width, y: top + Double(row) * plan.cell.height
      ).inset(x: 8, y: 0)
    }
    for (book, cell) in zip(books, cells) {
      sheet.cover(
        book,
        at: sheet.fit(
          book, in: cell.rows(from: cell.y, to: cell.y + plan.cover).centered(aspect: LayoutRequest.bookAspect)))
    }
    for (book, cell) in zip(books, cells) {
      var column = Column()
      column.add(stars: options.showsStars ? book.rating : nil, size: min(24, cell.width / 5), surface.star)
      column.add(
        sheet.title(of: book, .bookTitle, size...size + 4, surface.ink, width: cell.width, lines: plan.lines), gap: 6)
      column.add(sheet.author(of: book, .small, size...size, surface.quiet, width: cell.width), gap: 6)
      column.put(on: sheet, in: cell.offset(x: 0, y: plan.cover + 14))
    }
  }
}
