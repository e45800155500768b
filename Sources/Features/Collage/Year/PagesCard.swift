import Books
import Imaging

/// The year as a pile of books, beside its longest and its shortest.
enum PagesCard {
  private static let millimetresAPage: Double = 0.06

  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    guard year.books.count >= 3 else { throw YearCard.Skip(reason: "a pile needs 3 books") }
    let (safe, surface, isStory) = (sheet.safe, sheet.ground(.pop), sheet.format.isStory)
    let isPartial = year.pages?.isPartial == true
    sheet.put(sheet.label("\(year.name), stacked up", surface.ink, .leading).at(x: safe.x, top: safe.y))
    var (x, baseline) = (safe.x, safe.y + (isStory ? 204 : 188))
    if isPartial {
      x =
        sheet.put(sheet.text("at least", .subheading.left, 52...52, surface.ink).at(x: x, baseline: baseline)).ink.maxX
        + 20
    }
    let number = (year.pages?.pages ?? year.log.books).grouped
    let figure = sheet.put(
      sheet.text(number, .heading.left, 80...200, surface.ink, width: safe.maxX - x - 240).at(x: x, baseline: baseline))
    let noun = sheet.text(
      year.pages == nil ? "books" : "pages", .subheading.left, 52...88, surface.ink,
      width: safe.maxX - figure.ink.maxX - 24)
    sheet.put(noun.at(x: figure.ink.maxX + 24, baseline: baseline))
    let height = year.pages.flatMap { pileHeight(pages: $0.pages) }.map {
      "A pile \(isPartial ? "at least" : "about") \($0) tall"
    }
    if let height {
      baseline += isStory ? 100 : 92
      sheet.put(sheet.text(height, .quotation.left, 52...52, surface.ink).at(x: safe.x, baseline: baseline))
    }
    let room = safe.rows(from: baseline + 60, to: safe.maxY - 56)
    let floor = sheet.ground(.deep, in: sheet.bounds.rows(from: room.maxY, to: sheet.bounds.maxY))
    let extremes = [("Longest", year.log.longestToPublish), ("Shortest", year.log.shortestToPublish)]
    let ends = extremes.compactMap { name, entry in
      year.book(entry).flatMap { book in entry?.pages.map { (name: name, book: book, pages: $0.counting("page")) } }
    }
    let pile = ends.isEmpty ? room.inset(x: 110, y: 0) : room.columns(from: room.x, to: room.x + 600)
    let books = year.books.count > 26 ? Array(year.books.prefix(22)) : year.books
    let top = BookStack.draw(books, in: pile, on: sheet)
    if top - room.y > 280, let best = books.first {
      let place = sheet.feature(best, in: pile.rows(from: room.y, to: top))
      sheet.add(
        .cover(Scene.Cover(book: best, rect: sheet.pixels(place.offset(x: 0, y: top - place.maxY)), isRepeat: true)))
    }
    let isRanked = books.contains { $0.favorite || $0.rating != nil }
    let part =
      books.count < year.books.count
      ? "\(isRanked ? "My top " : "")22 of \(year.log.books.grouped)"
      : books.count == year.log.books
        ? "All \(books.count) books" : "\(year.log.books.grouped) books, rereads stacked once"
    sheet.put(sheet.text(part, .small, 28...28, floor.ink, width: pile.width).at(x: pile.x, top: room.maxY + 24))
    for (index, end) in ends.enumerated() {
      let box = Rect(
        x: room.x + 680, y: room.y + Double(index) * room.height / 2, width: room.width - 680, height: room.height / 2)
      sheet.put(sheet.label(end.name, surface.ink, .leading).at(x: box.x, top: box.y))
      let slot = box.rows(from: box.y + 42, to: box.maxY - 92).centered(aspect: LayoutRequest.bookAspect)
      var cover = sheet.fit(end.book, in: slot)
      (cover.x, cover.y) = (box.x, box.y + 42)
      sheet.cover(end.book, at: cover)
      sheet.put(
        sheet.text(end.pages, .heading.left, 28...44, surface.ink, width: box.width).at(x: box.x, top: cover.maxY + 20))
    }
    return
      (["\(year.name), stacked up: \(year.log.books.counting("book"))\(year.pages.map { ", \($0)" } ?? "")", height]
      + ends.map { "\($0.name): \($0.book.citation), \($0.pages)" })
      .compactMap { $0 }.joined(separator: ". ") + "."
  }

  private static func pileHeight(pages: Int) -> String? {
    let centimetres = Int((Double(pages) * millimetresAPage / 10).rounded())
    let decimetres = (centimetres + 5) / 10
    return centimetres < 1 ? nil : centimetres < 100 ? "\(centimetres) cm" : "\(decimetres / 10).\(decimetres % 10) m"
  }
}
