import Books
import Imaging

/// The book of the year and those also loved, or the books that tie for it.
enum FavouriteCard {
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    let best = year.bestLoved
    guard let book = best.first else {
      throw YearCard.Skip(
        reason: "no book of the year has three stars or more, or is a favourite; rate one, or name it with --pick BOOK")
    }
    guard best.count == 1 else { return drawTie(best, year, on: sheet) }
    let safe = sheet.safe
    let others = year.books.filter { $0.id != book.id && ($0.favorite || $0.rating?.hundredths ?? 0 >= 400) }.prefix(4)
    let surface = sheet.glowingGround(at: (safe.midX, safe.y + 480))
    let row = safe.rows(from: safe.maxY - (others.isEmpty ? 0 : sheet.format.isStory ? 330 : 280), to: safe.maxY)
    var words = Column()
    let line = sheet.title(of: book, .heading, 52...72, surface.ink)
    words.add(line.isShortened ? sheet.title(of: book, .heading, 44...52, surface.ink, lines: 2) : line)
    words.add(sheet.author(of: book, .quotation, 32...44, surface.quiet), gap: 10)
    words.add(stars: book.rating, size: 44, surface.star, gap: 14)
    let room = safe.rows(from: safe.y + 64, to: row.y - (others.isEmpty ? 0 : 96) - words.height - 40)
    var cover = sheet.feature(book, in: room.inset(x: 0, y: max(0, room.height - (others.isEmpty ? 940 : 720)) / 2))
    cover.y -= (cover.y - room.y) * 0.3
    sheet.put(sheet.label("My book of \(year.name)", surface.accent).at(x: safe.x, top: safe.y))
    sheet.cover(book, at: cover)
    words.put(on: sheet, in: safe.rows(from: cover.maxY + 40, to: safe.maxY))
    if !others.isEmpty {
      let label = sheet.put(sheet.label("Also loved", surface.accent).at(x: safe.x, top: row.y - 52))
      let rule = safe.rows(from: label.ink.midY - 1, to: label.ink.midY + 1)
      let color = sheet.theme[.deep].ground.mixed(with: surface.ink, 0.28)
      sheet.panel(rule.columns(from: safe.x, to: label.ink.x - 24), color)
      sheet.panel(rule.columns(from: label.ink.maxX + 24, to: safe.maxX), color)
      for (other, slot) in zip(others, Sheet.slots(others.count, in: row)) {
        sheet.cover(other, at: sheet.fit(other, in: slot))
      }
    }
    return "My book of \(year.name): \(book.citation)\(book.rating.map { ", rated \($0) of 5" } ?? "")."
      + (others.isEmpty ? "" : " Also loved: \(Array(others).cited).")
  }

  private static func drawTie(_ books: [CollageBook], _ year: ReadingYear, on sheet: Sheet) -> String {
    let shown = Array(books.prefix(9))
    let title =
      books[0].favorite ? "My favourites" : books[0].rating?.hundredths == 500 ? "My five-star reads" : "My best-rated"
    let surface = sheet.glowingGround(at: (sheet.safe.midX, sheet.safe.midY))
    let count = shown.count < books.count ? "\(shown.count) of \(books.count.grouped)" : "\(books.count) books"
    var room = sheet.cardHeading("\(year.name) · \(count)", title, on: surface)
    let lengths =
      [2: [2], 3: [1, 2], 4: [2, 2], 5: [2, 3], 6: [3, 3], 7: [2, 3, 2], 8: [3, 2, 3]][shown.count] ?? [3, 3, 3]
    let hasCaptions = shown.count <= 6
    let words = hasCaptions ? (shown.count == 2 ? 200.0 : 140) : 0
    let size = shown.count == 2 ? 44.0 : 32
    room.height += 20
    let slot = Sheet.slots(
      lengths.max() ?? 1, in: Rect(width: room.width, height: room.height / Double(lengths.count) - words - 20))[0]
    let (across, down) = (
      hasCaptions ? room.width / Double(lengths.max() ?? 1) + 6 : slot.width + 20, slot.height + words + 20
    )
    let top = room.y + (room.height - down * Double(lengths.count)) * 0.4
    let cells = lengths.enumerated().flatMap { row, length in
      (0..<length).map {
        Rect(
          x: room.midX + (Double($0) - Double(length) / 2) * across, y: top + Double(row) * down, width: across,
          height: slot.height)
      }
    }
    for (book, cell) in zip(shown, cells) {
      sheet.cover(book, at: sheet.fit(book, in: cell.centered(aspect: LayoutRequest.bookAspect)))
    }
    for (book, cell) in zip(shown, cells) where hasCaptions {
      let box = cell.inset(x: 14, y: 0).rows(from: cell.maxY + 20, to: cell.maxY + words)
      var column = Column()
      column.add(
        sheet.title(
          of: book, .bookTitle, size...size, surface.ink, width: box.width,
          lines: 2))
      column.add(sheet.author(of: book, .small, 24...28, surface.quiet, width: box.width), gap: 8)
      column.put(on: sheet, in: box)
    }
    return Caption.altText("\(title) of \(year.name), \(books.count.grouped) books:", naming: books)
  }
}
