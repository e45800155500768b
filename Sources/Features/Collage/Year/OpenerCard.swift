/// "My year in books": the year and its totals, on a wall of its covers. A year of few books has its best ones lying
/// loose under the heading instead.
enum OpenerCard {
  private static let fewestBooksForWall: Int = 20

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) -> String {
    let heading = Heading(
      title: String(year.year), kicker: "My year in books", subtitle: subtitle(of: year), facts: year.totals,
      handle: year.handle)
    if year.books.count >= fewestBooksForWall {
      let coverWidth: Double = sheet.format.isStory ? 264 : 216
      WallLayout.draw(year.books, coverWidth: coverWidth, heading: heading, on: sheet)
    } else {
      LooseLayout.draw(Array(year.books.prefix(LooseLayout.mostBooks)), heading: heading, on: sheet)
    }

    let totals = year.totals.joined(separator: ", ")
    return "My year in books, \(year.name): \(totals). Covers of \(AltText.shortList(of: year.books))."
  }

  /// "Fantasy", "so far" or "Fantasy, so far".
  private static func subtitle(of year: ReadingYear) -> String? {
    if year.isOver { return year.subject }
    guard let subject = year.subject else { return "so far" }
    return "\(subject), so far"
  }
}
