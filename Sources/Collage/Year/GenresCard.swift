import Books
import Imaging

/// The year's commonest genres, or failing those, the authors whom the reader came back to.
enum GenresCard {
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    let genres = Array(year.genres.prefix(3))
    let isByGenre = genres.count >= 2 && ReadingYear.restsOnEvidence(genres.flatMap(\.books))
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
    // A row that is short may have larger covers, but none larger than the row above.
    var widest = 300.0
    let wanted = shown.map { index -> Double in
      widest = min(widest, Sheet.slots(rows[index].count, in: Rect(width: room.width, height: 999))[0].width)
      return widest * 1.5
    }
    let words = 92.0
    let scale = min(1, (room.height - Double(shown.count) * (words + 36) + 36) / wanted.reduce(0, +))
    let gap = min(
      96, (room.height - wanted.reduce(0, +) * scale - Double(shown.count) * words) / Double(shown.count - 1))
    var top = room.y
    for (index, height) in zip(shown, wanted.map { $0 * scale }) {
      let (baseline, size) = (top + 64, [72.0, 60, 52][index])
      let noun = sheet.put(
        sheet.text("books", .small.right, 28...28, surface.ink, width: room.width).at(x: room.x, baseline: baseline))
      let count = sheet.text(
        groups[index].books.count.grouped, .heading.right, size...size, surface.accent, width: noun.ink.x - 12 - room.x)
      let figure = sheet.put(count.at(x: room.x, baseline: baseline))
      sheet.put(
        sheet.text(groups[index].name, .subheading.left, 40...size, surface.ink, width: figure.ink.x - 32 - room.x).at(
          x: room.x, baseline: baseline))
      let shelf = room.rows(from: top + words, to: top + words + height)
      let slots = Sheet.slots(rows[index].count, in: shelf)
      for (book, slot) in zip(rows[index], slots) {
        sheet.cover(book, at: sheet.fit(book, in: slot.offset(x: shelf.x - slots[0].x, y: 0)))
      }
      if slots[0].x - shelf.x > 24 {
        sheet.panel(
          shelf.rows(from: shelf.maxY, to: min(room.maxY + 8, shelf.maxY + 10)), sheet.theme[.night].ground, .board)
      }
      top = shelf.maxY + gap
    }
    let list = shown.map { "\(groups[$0].name), \(groups[$0].books.count.counting("book"))" }.joined(separator: "; ")
    return "\(title) in \(year.name): \(list). Covers of \(rows.flatMap { $0 }.cited)."
  }
}
