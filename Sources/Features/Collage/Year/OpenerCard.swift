/// The year and its totals, on a wall of its covers or above the best few.
enum OpenerCard {
  static func draw(_ year: ReadingYear, on sheet: Sheet) -> String {
    let under = [year.subject, year.isOver ? nil : "so far"].compactMap { $0 }
    let heading = Heading(
      title: String(year.year), kicker: "My year in books",
      subtitle: under.isEmpty ? nil : under.joined(separator: ", "), facts: year.totals)
    if year.books.count >= 20 {
      WallLayout.draw(year.books, coverWidth: sheet.format.isStory ? 264 : 216, heading: heading, on: sheet)
    } else {
      LooseLayout.draw(Array(year.books.prefix(LooseLayout.mostBooks)), heading: heading, on: sheet)
    }
    return "My year in books, \(year.name): \(year.totals.joined(separator: ", ")). Covers of \(year.books.cited)."
  }
}
