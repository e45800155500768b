import Books
import Imaging

/// The year's commonest genres, or failing those, the authors whom the reader came back to.
enum GenresCard {
  private typealias Row = (name: String, count: Int, books: [CollageBook])

  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    let genres = Array(year.genres.prefix(3))
    let isByGenre = genres.count >= 2
    let groups = isByGenre ? genres : Array(year.authors.prefix(3))
    let places = groups.count == 2 ? [3, 4] : [4, 5, 6]
    // A book in two rows is shown in one, and each later row is left its best two.
    var taken: Set<Int> = []
    let rows = groups.indices.map { index -> [CollageBook] in
      let scarce = Set(groups.indices.filter { $0 > index }.flatMap { groups[$0].books.prefix(2).map(\.id) })
      let free = groups[index].books.filter { !taken.contains($0.id) }
      let spare = free.filter { !scarce.contains($0.id) }
      let row = Array((spare.isEmpty ? Array(free.prefix(1)) : spare).prefix(places[index]))
      taken.formUnion(row.map(\.id))
      return row
    }
    let shown = groups.indices.filter { !rows[$0].isEmpty }
    guard shown.count >= 2 else {
      throw YearCard.Skip(
        reason:
          "it needs two genres or two authors with 2 books each, and guessed genres are not enough; `shelfie enrich` looks up genres"
      )
    }
    let surface = sheet.ground(.mid)
    let title = isByGenre ? "My kind of book" : "I kept coming back to"
    let room = sheet.cardHeading("\(year.name), by \(isByGenre ? "genre" : "author")", title, on: surface)
    let lines = shown.map { Row(name: groups[$0].name, count: groups[$0].books.count, books: rows[$0]) }
    (lines.allSatisfy { $0.books.count <= 3 } ? putBeside : putAbove)(lines, room, sheet, surface)
    let list = shown.map { "\(groups[$0].name), \(groups[$0].books.count.counting("book"))" }.joined(separator: "; ")
    return
      "\(year.name), \(isByGenre ? "my kind of book" : "the authors I kept coming back to"): \(list). Covers of \(rows.flatMap { $0 }.cited)."
  }

  /// Each name above its covers. A short row may have larger covers, but none larger than the row above.
  private static func putAbove(_ rows: [Row], in room: Rect, on sheet: Sheet, _ surface: Surface) {
    var widest = 300.0
    let wanted = rows.map { row -> Double in
      widest = min(widest, Sheet.slots(row.books.count, in: Rect(width: room.width, height: 999))[0].width)
      return widest * 1.5
    }
    let (words, count) = (88.0, Double(rows.count))
    let spare = room.height - count * (words + 28) + 28
    // The first row keeps its full width where the others can make the room.
    let first = min(wanted[0], max(spare / count, spare - wanted.dropFirst().reduce(0) { $0 + min($1, 240) }))
    let scale = min(1, (spare - first) / wanted.dropFirst().reduce(0, +))
    let heights = [first] + wanted.dropFirst().map { min(first, $0 * scale) }
    let gap = 28 + min(64, (spare - heights.reduce(0, +)) / (count - 1))
    var top = room.y
    for (index, row) in rows.enumerated() {
      let (baseline, size) = (top + 60, [72.0, 60, 52][index])
      let noun = sheet.put(sheet.text("books", .small.right, 28...28, surface.ink).at(x: room.x, baseline: baseline))
      let number = sheet.text(
        row.count.grouped, .heading.right, size...size, surface.accent, width: noun.ink.x - 12 - room.x)
      let figure = sheet.put(number.at(x: room.x, baseline: baseline))
      sheet.put(
        sheet.text(row.name, .subheading.left, 40...size, surface.ink, width: figure.ink.x - 32 - room.x).at(
          x: room.x, baseline: baseline))
      let shelf = room.rows(from: top + words, to: top + words + heights[index])
      put(row.books, in: shelf, on: sheet)
      top = shelf.maxY + gap
    }
  }

  /// Rows of few covers leave room for the name beside them.
  private static func putBeside(_ rows: [Row], in room: Rect, on sheet: Sheet, _ surface: Surface) {
    let pitch = (room.height + 32) / Double(rows.count)
    let most = rows.map(\.books.count).max() ?? 1
    let height = Sheet.slots(most, in: Rect(width: room.width - 320, height: pitch - 32))[0].height
    let step = min(pitch, height + 96)
    for (index, row) in rows.enumerated() {
      let top = room.y + (pitch - step) * 0.6 + Double(index) * step
      let shelf = room.rows(from: top, to: top + height)
      let box = shelf.columns(from: put(row.books, in: shelf, on: sheet) + 36, to: shelf.maxX)
      var column = Column()
      column.add(sheet.text(row.name, .subheading.left, 36...72, surface.ink, width: box.width, lines: 3))
      column.add(
        sheet.text(row.count.counting("book"), .heading.left, 48...48, surface.accent, width: box.width), gap: 16)
      column.put(on: sheet, in: box, anchor: 0.5)
    }
  }

  /// From the left. Returns where they end.
  @discardableResult
  private static func put(_ books: [CollageBook], in shelf: Rect, on sheet: Sheet) -> Double {
    let slots = Sheet.slots(books.count, in: shelf)
    let shift = shelf.x - slots[0].x
    for (book, slot) in zip(books, slots) { sheet.cover(book, at: sheet.fit(book, in: slot.offset(x: shift, y: 0))) }
    return slots[slots.count - 1].maxX + shift
  }
}
