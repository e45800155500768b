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

    // Short bars leave room for two columns with each name above its bar, and so for larger covers.
    let isSplit = most <= 7
    let half = (months.count + 1) / 2
    let columns = isSplit ? [Array(months[..<half]), Array(months[half...])] : [months]
    let weights = columns[0].indices.map { row in
      columns.allSatisfy { $0.dropFirst(row).first?.books.isEmpty ?? true } ? 0.45 : 1
    }
    let columnWidth = (room.width + 40) / Double(columns.count) - 40
    let pitch = min(isSplit ? 380 : 240, (room.height + 8) / weights.reduce(0, +))
    let length = isSplit ? columnWidth : columnWidth - margins.name - margins.count
    let full = min((pitch - (isSplit ? 60 : 12)) / 1.5, length / (1 + 0.6 * Double(isSplit ? most - 1 : 0)))
    let whole = min(full, (length + 4) / Double(most) - 4)
    let hasGenerated = months.contains { $0.books.contains { $0.cover == nil } }
    let width = whole >= full * (!hasGenerated ? 0.85 : isSplit ? 0 : 0.72) ? whole : full
    var step = min(width + 4, (length - width) / Double(max(1, most - 1)))
    let areSpines = step < width * 0.4 || (step < width && months.flatMap(\.books).allSatisfy { $0.cover == nil })
    if areSpines { step = min(width * 0.6, length / Double(most)) }
    for (index, column) in columns.enumerated() {
      var top = room.y
      for (month, weight) in zip(column, weights) {
        let row = Rect(
          x: room.x + Double(index) * (columnWidth + 40), y: top, width: columnWidth, height: pitch * weight)
        let surface = month.name == winner ? sheet.theme[.pop] : paper
        var bar = Rect(x: row.x + margins.name, y: row.midY - width * 0.75, width: width, height: width * 1.5)
        if isSplit { (bar.x, bar.y) = (row.x, row.y + 44) }
        if month.name == winner {
          let band = row.columns(
            from: index == 0 ? 0 : row.x - 20, to: index == columns.count - 1 ? sheet.bounds.maxX : row.maxX + 20)
          sheet.ground(.pop, in: isSplit ? band.rows(from: row.y - 6, to: bar.maxY + 12) : band)
        }
        let name = sheet.label(
          isSplit ? month.name : String(month.name.prefix(3)), month.books.isEmpty ? surface.quiet : surface.ink,
          .leading)
        let label = sheet.put(name.at(x: row.x, middle: isSplit ? row.y + 20 : row.midY))
        top = row.maxY
        if isSplit, weight == 1, month.name != winner {
          sheet.panel(row.rows(from: bar.maxY, to: bar.maxY + 4), paper.ground.mixed(with: paper.ink, 0.16))
        }
        guard !month.books.isEmpty else { continue }
        let end = put(month.books, from: bar, step: step, areSpines: areSpines, on: sheet)
        let count = sheet.text(
          month.books.count.grouped, .heading.left, 28...40, isSplit ? surface.accent : surface.ink,
          width: margins.count)
        sheet.put(
          isSplit ? count.at(x: label.ink.maxX + 16, baseline: label.baseline) : count.at(x: end + 12, middle: row.midY)
        )
      }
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
