import Books
import Imaging

/// The book of the year: its large cover on a glowing background, with its title, author and stars below, and at the
/// bottom a row of up to four covers, "Also loved". If several books tie, they get a `TiedFavouritesCard`.
struct FavouriteCard {
  private static let mostAlsoLoved: Int = 4

  private let year: ReadingYear
  private let sheet: Sheet
  private let book: CollageBook
  private let alsoLoved: [CollageBook]

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    let best = year.bestLoved
    guard let book = best.first else {
      throw YearCard.Skip(
        reason: "no book of the year has three stars or more, or is a favourite; rate one, or name it with --pick BOOK")
    }
    guard best.count == 1 else { return TiedFavouritesCard.draw(best, of: year, on: sheet) }

    let loved = year.books.filter { $0.favorite || $0.hundredthsOfStars >= 400 }
    let alsoLoved = loved.filter { $0.id != book.id }.prefix(mostAlsoLoved)
    let card = FavouriteCard(year: year, sheet: sheet, book: book, alsoLoved: Array(alsoLoved))
    card.draw()
    return card.altText
  }

  private func draw() {
    let safe = sheet.safe
    let surface = sheet.glowingBackground(at: (safe.midX, safe.y + 480))
    sheet.put(sheet.label("My book of \(year.name)", surface.accent).at(x: safe.x, top: safe.y))

    if alsoLoved.isEmpty {
      putBook(above: safe.maxY, tallestCover: 940, surface)
    } else {
      let rowHeight: Double = sheet.format.isStory ? 330 : 280
      let row = safe.rows(from: safe.maxY - rowHeight, to: safe.maxY)
      putBook(above: row.y - 96, tallestCover: 720, surface)
      putAlsoLoved(in: row, surface)
    }
  }

  private func putBook(above bottom: Double, tallestCover: Double, _ surface: Surface) {
    let safe = sheet.safe
    let words = words(surface)
    let gap = 40.0

    let room = safe.rows(from: safe.y + 64, to: bottom - words.height - gap)
    var cover = sheet.featuredPlace(for: book, in: room.limited(toHeight: tallestCover))
    // A cover that is smaller than its room sits a little above the middle.
    cover.y -= (cover.y - room.y) * 0.3
    sheet.cover(book, at: cover)
    words.put(on: sheet, in: safe.rows(from: cover.maxY + gap, to: safe.maxY))
  }

  /// The title, on one line if it fits, the author and the stars.
  private func words(_ surface: Surface) -> Column {
    var title = sheet.title(of: book, .heading, 52...72, surface.ink)
    if title.isShortened {
      title = sheet.title(of: book, .heading, 44...52, surface.ink, lines: 2)
    }
    var words = Column()
    words.add(title)
    words.add(sheet.author(of: book, .quotation, 32...44, surface.quiet), gap: 10)
    words.add(stars: book.rating, size: 44, surface.star, gap: 14)
    return words
  }

  /// The label stands above the row, with a rule on each side.
  private func putAlsoLoved(in row: Rect, _ surface: Surface) {
    let safe = sheet.safe
    let label = sheet.put(sheet.label("Also loved", surface.accent).at(x: safe.x, top: row.y - 52))
    let rule = safe.rows(from: label.ink.midY - 1, to: label.ink.midY + 1)
    let ruleColor = sheet.theme[.deep].background.mixed(with: surface.ink, 0.28)
    sheet.panel(rule.columns(from: safe.x, to: label.ink.x - 24), ruleColor)
    sheet.panel(rule.columns(from: label.ink.maxX + 24, to: safe.maxX), ruleColor)

    for (other, slot) in zip(alsoLoved, row.coverSlots(alsoLoved.count)) {
      sheet.cover(other, fittedIn: slot)
    }
  }

  private var altText: String {
    var text = "My book of \(year.name): \(book.citation)"
    if let rating = book.rating {
      text += ", rated \(rating) of 5"
    }
    text += "."
    if !alsoLoved.isEmpty {
      text += " Also loved: \(AltText.shortList(of: alsoLoved))."
    }
    return text
  }
}
