import Imaging
import Platform

/// The pictures of a year, in their order. A new one is a file here and a case.
package enum YearCard: String, CaseIterable, Sendable {
  case opener, favourite, months, pages, genres, summary

  /// Why the year's data cannot carry a card, and what would bring it back.
  package struct Skip: Error, Sendable {
    package let reason: String
  }

  /// Draws the card, and returns its facts in words.
  private var draw: (ReadingYear, Sheet) throws -> String {
    switch self {
    case .opener: OpenerCard.draw
    case .favourite: FavouriteCard.draw
    case .months: MonthsCard.draw
    case .pages: PagesCard.draw
    case .genres: GenresCard.draw
    case .summary: SummaryCard.draw
    }
  }

  /// How many of the best books the shelf strip chooses from.
  private static let stripChoices: Int = 56

  package var number: Int { (Self.allCases.firstIndex(of: self) ?? 0) + 1 }

  /// The cards, laid out on all cores. One that the year has too little for fails with a `Skip`.
  package static func artworks(
    _ cards: [YearCard], of year: ReadingYear, size: PixelSize, theme: Theme?, covers: CoverCache
  ) -> [Result<Artwork, any Error>] {
    // Several cards would each ask for these tones.
    if cards.count > 1 { _ = covers.inSpectrum(Array(year.books.prefix(stripChoices))) }
    return cards.concurrentMap { card in Result { try card.artwork(of: year, size: size, theme: theme, covers: covers) }
    }
  }

  /// Throws a `Skip`. With no theme, the best book's cover chooses.
  func artwork(of year: ReadingYear, size: PixelSize, theme: Theme?, covers: CoverCache) throws -> Artwork {
    let theme = theme ?? Theme(ledBy: year.books.prefix(40).lazy.map(covers.tone))
    let sheet = Sheet(Format(size), theme: theme, covers: covers)
    let facts = try draw(year, sheet)
    if self != .opener, sheet.format.isStory, year.books.count >= 12 { Self.putShelfStrip(of: year.books, on: sheet) }
    return Artwork(
      title: "\(year.name) in books", altText: String(facts.prefix(1000)), scene: sheet.scene, maxBytes: nil,
      covers: covers)
  }

  /// Plain spines fill the foot of a story, where the app's controls lie.
  private static func putShelfStrip(of best: [CollageBook], on sheet: Sheet) {
    let vivid = best.prefix(stripChoices).filter { sheet.covers.tone(of: $0).isColorful }
    let books = sheet.covers.inSpectrum(Array((vivid.count >= 12 ? vivid : best).prefix(40)))
    let width = sheet.bounds.width / Double(books.count)
    for (index, book) in books.enumerated() {
      let height = 140 + (book.stature - 0.84) / 0.16 * 56
      sheet.spine(
        book,
        at: Rect(x: Double(index) * width + 1, y: sheet.bounds.maxY - height, width: width - 2, height: height + 8),
        .blank)
    }
  }
}

extension Sheet {
  /// The label and the heading that open a card, always in the same place. Returns the room below them.
  func cardHeading(_ label: String, _ title: String, on surface: Surface) -> Rect {
    put(self.label(label, surface.accent, .leading).at(x: safe.x, top: safe.y))
    let heading = text(title, .heading.left, 64...(format.isStory ? 112 : 88), surface.ink)
    let baseline = safe.y + (format.isStory ? 140 : 116)
    put(heading.at(x: safe.x, baseline: baseline))
    return safe.rows(from: baseline + (format.isStory ? 60 : 48), to: safe.maxY)
  }
}

extension [CollageBook] {
  /// For alt text.
  var cited: String { prefix(5).map(\.citation).joined(separator: "; ") + (count > 5 ? "; and \(count - 5) more" : "") }
}
