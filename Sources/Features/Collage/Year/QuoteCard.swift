import Books
import Imaging

/// One highlight in large italics on a pale ground. Under it, a dark band has the book's cover, title and author.
struct QuoteCard {
  private static let mostCharacters: Int = 420

  private let year: ReadingYear
  private let sheet: Sheet
  private let book: CollageBook
  private let passage: String

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    guard let quote = year.quote else { throw YearCard.Skip(reason: "no highlight was chosen; --quote N names one") }

    let card = QuoteCard(year: year, sheet: sheet, book: quote.book, passage: quotation(of: quote.text))
    card.draw()
    return "A passage that I marked in \(quote.book.citation): \(card.passage)"
  }

  /// In quotation marks, unless it starts with one. An ellipsis ends a passage that had to be cut.
  private static func quotation(of text: String) -> String {
    var passage = text.tidied
    if passage.count > mostCharacters {
      let opening = Review(marked: passage).opening(within: mostCharacters) ?? String(passage.prefix(mostCharacters))
      passage = opening.hasSuffix("…") ? opening : opening + " …"
    }
    guard let first = passage.first, !"\"“„«‘「".contains(first) else { return passage }
    return "“\(passage)”"
  }

  private func draw() {
    let safe = sheet.safe
    let pale = sheet.background(.soft)
    sheet.put(sheet.label("\(year.name), underlined", pale.accent, .leading).at(x: safe.x, top: safe.y))

    let coverHeight: Double = sheet.format.isStory ? 480 : 400
    let coverRoom = Rect(x: safe.x, y: safe.maxY - coverHeight, width: coverHeight * bookAspect, height: coverHeight)
    let bandTop = coverRoom.y + coverHeight * 0.24
    let band = sheet.background(.deep, in: sheet.bounds.rows(from: bandTop, to: sheet.bounds.maxY))

    var cover = sheet.featuredPlace(for: book, in: coverRoom).standing(on: coverRoom.maxY)
    cover.x = safe.x
    sheet.cover(book, at: cover)
    putCredit(in: safe.columns(from: cover.maxX + 48, to: safe.maxX).rows(from: bandTop + 32, to: safe.maxY), band)
    putPassage(in: safe.rows(from: safe.y + 72, to: coverRoom.y - 48), pale)
  }

  /// The largest size at which the whole passage fits.
  private func putPassage(in room: Rect, _ surface: Surface) {
    let smallest = 36.0
    var lettering = lettering(size: smallest, in: room, surface)
    for size in stride(from: 104, to: smallest, by: -4) {
      let larger = self.lettering(size: size, in: room, surface)
      if !larger.isShortened, larger.height <= room.height {
        lettering = larger
        break
      }
    }
    sheet.put(lettering.at(x: room.x, top: room.y + max(0, room.height - lettering.height) * 0.45))
  }

  private func lettering(size: Double, in room: Rect, _ surface: Surface) -> Lettering {
    let lines = max(1, Int(room.height / (size * 1.25)))
    return sheet.text(passage, .quotation.left, size...size, surface.ink, width: room.width, lines: lines)
  }

  private func putCredit(in box: Rect, _ surface: Surface) {
    let column = Column(fitting: box.height) { column, scale in
      let sizes = min(40, 64 * scale)...64 * scale
      column.add(sheet.title(of: book, .heading.left, sizes, surface.ink, width: box.width, lines: 2))
      column.add(sheet.author(of: book, .quotation.left, 32...44, surface.quiet, width: box.width), gap: 12)
      column.add(stars: book.rating, size: 40 * scale, surface.star, .leading, gap: 16)
    }
    column.put(on: sheet, in: box, anchor: 0.5)
  }
}
