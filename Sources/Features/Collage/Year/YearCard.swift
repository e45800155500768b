import Books
import Imaging
import Platform

/// The pictures of a year, in their order. A new one is a file here and a case.
package enum YearCard: String, CaseIterable, Sendable {
  case opener, favourite, months, pages, genres, summary, time, quote

  /// The cards that are made without being asked for.
  package static let usual: [YearCard] = allCases.filter { $0 != .quote }

  /// Why the year has too little data for a card, and what the reader can do about it.
  package struct Skip: Error, Sendable {
    package let reason: String
  }

  /// How many of the best books the strip of spines chooses from.
  private static let stripChoices: Int = 56
  private static let fewestInStrip: Int = 12
  private static let mostInStrip: Int = 40
  private static let signatureHeight: Double = 56

  /// Its place among the cards, counted from 1.
  package var number: Int { (Self.allCases.firstIndex(of: self) ?? 0) + 1 }

  /// The cards, laid out on all cores. One that the year has too little for fails with a `Skip`.
  package static func artworks(
    _ cards: [YearCard], of year: ReadingYear, size: PixelSize, theme: Theme?, covers: CoverCache
  ) -> [Result<Artwork, any Error>] {
    // This fills the cache with the covers' tones, which several cards would otherwise each work out.
    if cards.count > 1 {
      _ = covers.sortedByColor(Array(year.books.prefix(stripChoices)))
    }
    return cards.concurrentMap { card in
      Result { try card.artwork(of: year, size: size, theme: theme, covers: covers) }
    }
  }

  /// Throws a `Skip`. With no theme, one is chosen to match the best book's cover.
  func artwork(of year: ReadingYear, size: PixelSize, theme: Theme?, covers: CoverCache) throws -> Artwork {
    let theme = theme ?? Theme(matching: year.books, covers: covers)
    let sheet = Sheet(Format(size), theme: theme, covers: covers)
    // The opener has the handle in its heading.
    let signature = self == .opener ? nil : year.handle
    if signature != nil {
      sheet.footerHeight = Self.signatureHeight
    }

    let description = try draw(year, on: sheet)
    if let signature {
      Self.put(signature: signature, on: sheet)
    }
    if self != .opener, sheet.format.isStory, year.books.count >= Self.fewestInStrip {
      Self.putStripOfSpines(of: year.books, on: sheet)
    }

    let altText = String(description.prefix(AltText.longest))
    return Artwork(title: "\(year.name) in books", altText: altText, scene: sheet.scene, maxBytes: nil, covers: covers)
  }

  /// Draws the card, and returns its facts in words.
  private func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    switch self {
    case .opener: OpenerCard.draw(year, on: sheet)
    case .favourite: try FavouriteCard.draw(year, on: sheet)
    case .months: try MonthsCard.draw(year, on: sheet)
    case .pages: try PagesCard.draw(year, on: sheet)
    case .genres: try GenresCard.draw(year, on: sheet)
    case .summary: SummaryCard.draw(year, on: sheet)
    case .time: try TimeCard.draw(year, on: sheet)
    case .quote: try QuoteCard.draw(year, on: sheet)
    }
  }

  private static func put(signature: String, on sheet: Sheet) {
    guard let surface = sheet.bottomSurface else { return }
    let safe = sheet.format.safe
    let descent = 8.0
    sheet.put(sheet.text(signature, .small, 24...28, surface.quiet).at(x: safe.x, baseline: safe.maxY - descent))
  }

  /// Blank spines, in the order of their colours, fill the bottom of a story, where the app's controls lie.
  private static func putStripOfSpines(of bestFirst: [CollageBook], on sheet: Sheet) {
    let colorful = bestFirst.prefix(stripChoices).filter { sheet.covers.tone(of: $0).isColorful }
    let choices = colorful.count >= fewestInStrip ? colorful : bestFirst
    let books = sheet.covers.sortedByColor(Array(choices.prefix(mostInStrip)))

    let pitch = sheet.bounds.width / Double(books.count)
    for (index, book) in books.enumerated() {
      // From 0 for the shortest book to 1 for the tallest.
      let tallness = (book.relativeHeight - CollageBook.leastRelativeHeight) / CollageBook.relativeHeightSpread
      let height = 140 + tallness * 56
      // The spine runs past the edge of the canvas.
      let rect = Rect(x: Double(index) * pitch + 1, y: sheet.bounds.maxY - height, width: pitch - 2, height: height + 8)
      sheet.spine(book, at: rect, .blank)
    }
  }
}

extension Sheet {
  /// Puts the label and the title that open a card, always in the same place. Returns the room below them.
  func putCardHeading(label words: String, title: String, _ surface: Surface) -> Rect {
    put(label(words, surface.accent, .leading).at(x: safe.x, top: safe.y))

    var baseline = safe.y + 116
    var gap = 48.0
    if format.isStory {
      baseline = safe.y + 140
      gap = 60
    }
    let heading = text(title, .heading.left, 64...format.titleSize, surface.ink)
    put(heading.at(x: safe.x, baseline: baseline))
    return safe.rows(from: baseline + gap, to: safe.maxY)
  }

  /// Puts "9,786 pages" across a card, with the digits largest. If it `isPartial`, "at least" comes first.
  func putBigNumber(_ number: Int, of unit: String, isPartial: Bool, baseline: Double, _ surface: Surface) {
    var x = safe.x
    if isPartial {
      let qualifier = text("at least", .subheading.left, 52...52, surface.ink)
      x = put(qualifier.at(x: x, baseline: baseline)).ink.maxX + 20
    }

    let numeral = text(number.grouped, .heading.left, 80...200, surface.ink, width: safe.maxX - x - 240)
    let numeralEnd = put(numeral.at(x: x, baseline: baseline)).ink.maxX

    let noun = text(unit, .subheading.left, 52...88, surface.ink, width: safe.maxX - numeralEnd - 24)
    put(noun.at(x: numeralEnd + 24, baseline: baseline))
  }
}
