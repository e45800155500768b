import Books
import Imaging

/// A bar of covers for each month.
enum MonthsCard {
  private typealias Month = (name: String, books: [CollageBook])

  /// The room of a month's name before its bar, and of its count behind.
  private static let margins: (name: Double, count: Double) = (100, 72)

  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    var months: [Month] = year.log.months.map { ($0.month.monthName ?? "", $0.entries.compactMap(year.book)) }
    while months.count > year.currentMonth ?? 12, months.last?.books.isEmpty == true { months.removeLast() }
    let counts = months.map(\.books.count)
    let (dated, most) = (counts.reduce(0, +), counts.max() ?? 0)
    let advice = "`shelfie edit BOOK --finished DATE` gives a book its date"
    if let crowd = year.log.crowdedDay, dated >= 6 {
      throw YearCard.Skip(
        reason:
          "\(crowd.books.grouped) of the \(year.log.books.grouped) books end on \(crowd.day), so they were probably entered late; \(advice)"
      )
    }
    guard dated >= 6, counts.count(where: { $0 > 0 }) >= 3 else {
      throw YearCard.Skip(
        reason: "it needs 6 books finished in 3 different months or more"
          + (dated < year.log.books ? "; \(advice)" : ""))
    }
    // Books without a month might have put any month first.
    let second = counts.sorted(by: >)[1]
    let winner = most - second > year.log.books - dated ? months.first { $0.books.count == most }?.name : nil
    let paper = sheet.ground(.paper)
    let title = winner.map { "\($0) \(year.isOver ? "won" : "leads")." } ?? "Month by month"
    let note =
      dated < year.log.books
      ? " · \(dated.grouped) of \(year.log.books.grouped) dated"
      : winner == nil ? " · \(dated.grouped) books" : ", month by month"
    let room = sheet.cardHeading(year.name + note, title, on: paper)

    func weight(_ month: Month) -> Double { month.books.isEmpty ? 0.45 : 1 }
    let pitch = min(280, (room.height + 8) / months.map(weight).reduce(0, +))
    let length = room.width - margins.name - margins.count
    let full = (pitch - 10) / 1.5
    let whole = min(full, (length + 4) / Double(most) - 4)
    let hasGenerated = months.contains { $0.books.contains { $0.cover == nil } }
    let width = whole >= full * (hasGenerated ? 0.66 : 0.85) ? whole : full
    var step = min(width + 4, (length - width) / Double(max(1, most - 1)))
    let areSpines = step < width * 0.4 || (step < width && months.flatMap(\.books).allSatisfy { $0.cover == nil })
    if areSpines { step = min(width * 0.6, length / Double(most)) }
    // Short bars leave room to name each month's best book.
    let namesBooks = length - Double(most) * step >= 200
    var top = room.y
    for month in months {
      let row = room.rows(from: top, to: top + pitch * weight(month))
      top = row.maxY
      let surface = month.name == winner ? sheet.ground(.pop, in: row.columns(from: 0, to: sheet.bounds.maxX)) : paper
      if namesBooks, month.name != winner, row.y > room.y {
        sheet.panel(row.rows(from: row.y - 0.5, to: row.y + 0.5), paper.ground.mixed(with: paper.ink, 0.16))
      }
      let name = sheet.label(String(month.name.prefix(3)), month.books.isEmpty ? surface.quiet : surface.ink, .leading)
      sheet.put(name.at(x: row.x, middle: row.midY))
      guard let best = month.books.bestFirst.first else { continue }
      let first = Rect(x: row.x + margins.name, y: row.midY - width * 0.75, width: width, height: width * 1.5)
      let end = put(month.books, from: first, step: step, areSpines: areSpines, on: sheet)
      let count = sheet.text(month.books.count.grouped, .heading.left, 28...44, surface.ink, width: margins.count - 12)
      let box = row.columns(from: sheet.put(count.at(x: end + 12, middle: row.midY)).ink.maxX + 40, to: row.maxX)
      guard namesBooks else { continue }
      Column(fitting: row.height - 12) { column, scale in
        column.add(
          sheet.text(
            best.titleParts.main, .quotation.right, 30...max(30, 36 * scale), surface.accent, width: box.width,
            lines: scale > 0.7 ? 2 : 1))
      }.put(on: sheet, in: box, anchor: 0.5)
    }
    let list = months.filter { !$0.books.isEmpty }.map { "\($0.name) \($0.books.count.grouped)" }.joined(
      separator: ", ")
    return "Books I finished in \(year.name), month by month: \(list)." + (winner == nil ? "" : " \(title)")
  }

  /// Returns where the bar ends.
  private static func put(_ books: [CollageBook], from first: Rect, step: Double, areSpines: Bool, on sheet: Sheet)
    -> Double
  {
    let overlaps = step < first.width
    for (index, book) in books.enumerated() {
      let slot = first.offset(x: Double(index) * step, y: 0)
      // The next cover would hide part of a generated one's title, so such a book shows its spine.
      if areSpines || (overlaps && book.cover == nil && index < books.count - 1) {
        sheet.spine(book, at: slot.columns(from: slot.x, to: slot.x + step), .standing)
      } else {
        sheet.cover(book, at: slot, overlaps ? .loose : .object)
      }
    }
    return first.x + Double(books.count - 1) * step + (areSpines ? step : first.width)
  }
}
