import Books
import Imaging

/// The year as a pile of books on a floor, under its count of pages in large digits and the height that such a pile
/// would have. To the right of the pile are the covers of the longest book and the shortest.
struct PagesCard {
  /// The longest or the shortest book.
  private struct Extreme {
    let label: String
    let book: CollageBook
    /// As in "870 pages".
    let length: String
  }

  private static let millimetresAPage: Double = 0.06
  private static let fewestBooks: Int = 3
  /// The most books that the pile shows all of.
  private static let mostBooks: Int = 26
  /// How many of the best books it shows of a year that has more.
  private static let booksInSelection: Int = 22

  private let year: ReadingYear
  private let sheet: Sheet
  private let surface: Surface

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    guard year.books.count >= fewestBooks else { throw YearCard.Skip(reason: "a pile needs \(fewestBooks) books") }
    let card = PagesCard(year: year, sheet: sheet, surface: sheet.background(.pop))
    card.draw()
    return card.altText
  }

  private func draw() {
    let lastBaseline = putHeading()
    let room = sheet.safe.rows(from: lastBaseline + 60, to: sheet.safe.maxY - 56)
    let floor = sheet.background(.deep, in: sheet.bounds.rows(from: room.maxY, to: sheet.bounds.maxY))

    let pileRoom =
      if extremes.isEmpty {
        room.inset(x: 110, y: 0)
      } else {
        room.columns(from: room.x, to: room.x + 600)
      }
    putPile(in: pileRoom)
    let caption = sheet.text(pileCaption, .small, 28...28, floor.ink, width: pileRoom.width)
    sheet.put(caption.at(x: pileRoom.x, top: room.maxY + 24))

    for (index, extreme) in extremes.enumerated() {
      let top = room.y + Double(index) * room.height / 2
      put(extreme, in: Rect(x: room.x + 680, y: top, width: room.width - 680, height: room.height / 2))
    }
  }

  // MARK: The heading

  /// Puts the label, the total and the height of the pile. Returns the baseline of the last line.
  private func putHeading() -> Double {
    let safe = sheet.safe
    sheet.put(sheet.label("\(year.name), stacked up", surface.ink, .leading).at(x: safe.x, top: safe.y))

    var baseline = safe.y
    baseline += sheet.format.isStory ? 204 : 188
    putTotal(baseline: baseline)

    if let heightOfPile {
      baseline += sheet.format.isStory ? 100 : 92
      sheet.put(sheet.text(heightOfPile, .quotation.left, 52...52, surface.ink).at(x: safe.x, baseline: baseline))
    }
    return baseline
  }

  /// "9,786 pages" or "at least 9,786 pages". If too few books have a count of pages, it counts the books.
  private func putTotal(baseline: Double) {
    if let total = year.pages {
      sheet.putBigNumber(total.pages, of: "pages", isPartial: total.isPartial, baseline: baseline, surface)
    } else {
      sheet.putBigNumber(year.log.books, of: "books", isPartial: false, baseline: baseline, surface)
    }
  }

  /// As in "A pile about 59 cm tall". Nil if the pages are not known, or make less than a centimetre.
  private var heightOfPile: String? {
    guard let total = year.pages else { return nil }
    let centimetres = Int((Double(total.pages) * Self.millimetresAPage / 10).rounded())
    guard centimetres >= 1 else { return nil }

    let qualifier = total.isPartial ? "at least" : "about"
    return "A pile \(qualifier) \(Self.describe(centimetres: centimetres)) tall"
  }

  /// "59 cm" or "1.2 m".
  private static func describe(centimetres: Int) -> String {
    if centimetres < 100 { return "\(centimetres) cm" }
    let decimetres = (centimetres + 5) / 10
    return "\(decimetres / 10).\(decimetres % 10) m"
  }

  // MARK: The pile

  private var piledBooks: [CollageBook] {
    guard year.books.count > Self.mostBooks else { return year.books }
    return Array(year.books.prefix(Self.booksInSelection))
  }

  /// If the pile leaves enough room, the best book's cover stands on top of it.
  private func putPile(in room: Rect) {
    let top = BookStack.draw(piledBooks, in: room, on: sheet)
    guard top - room.y > 280, let best = piledBooks.first else { return }
    let place = sheet.featuredPlace(for: best, in: room.rows(from: room.y, to: top)).standing(on: top)
    sheet.add(.cover(Scene.Cover(book: best, rect: sheet.pixels(place), isRepeat: true)))
  }

  /// Says which of the year's books the pile holds.
  private var pileCaption: String {
    let books = piledBooks
    if books.count < year.books.count {
      let part = "\(books.count) of \(year.log.books.grouped)"
      let isRanked = books.contains(where: \.isRatedOrFavorite)
      return isRanked ? "My top \(part)" : part
    }
    if books.count == year.log.books { return "All \(books.count) books" }
    return "\(year.log.books.grouped) books, rereads stacked once"
  }

  // MARK: The longest and the shortest

  private var extremes: [Extreme] {
    let longest = extreme("Longest", year.log.longestToPublish)
    let shortest = extreme("Shortest", year.log.shortestToPublish)
    return [longest, shortest].compactMap { $0 }
  }

  private func extreme(_ label: String, _ entry: ReadingLog.Entry?) -> Extreme? {
    guard let book = year.book(entry), let pages = entry?.pages else { return nil }
    return Extreme(label: label, book: book, length: pages.counting("page"))
  }

  /// From the top left of the box: the label, the cover and the count of pages.
  private func put(_ extreme: Extreme, in box: Rect) {
    sheet.put(sheet.label(extreme.label, surface.ink, .leading).at(x: box.x, top: box.y))

    let coverRoom = box.rows(from: box.y + 42, to: box.maxY - 92)
    var cover = sheet.fittedPlace(for: extreme.book, in: coverRoom.centeredBook)
    cover.x = coverRoom.x
    cover.y = coverRoom.y
    sheet.cover(extreme.book, at: cover)

    let length = sheet.text(extreme.length, .heading.left, 28...44, surface.ink, width: box.width)
    sheet.put(length.at(x: box.x, top: cover.maxY + 20))
  }

  private var altText: String {
    var totals = year.log.books.counting("book")
    if let pages = year.pages {
      totals += ", \(pages)"
    }
    var sentences = ["\(year.name), stacked up: \(totals)"]
    if let heightOfPile {
      sentences.append(heightOfPile)
    }
    sentences += extremes.map { "\($0.label): \($0.book.citation), \($0.length)" }
    return sentences.joined(separator: ". ") + "."
  }
}
