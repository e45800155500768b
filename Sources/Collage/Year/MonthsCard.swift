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

    // Short bars leave room for two columns, and so for larger covers.
    let half = (months.count + 1) / 2
    let plans = [[months], [Array(months[..<half]), Array(months[half...])]].map { columns in
      let width = (room.width + 24) / Double(columns.count) - 24
      let weight =
        columns.map { $0.reduce(0.0) { $0 + ($1.books.isEmpty && columns.count == 1 ? 0.45 : 1) } }.max() ?? 1
      let pitch = min(260, room.height / weight)
      let length = width - margins.name - (columns.count == 1 ? margins.count : 36)
      return (
        columns: columns, width: width, pitch: pitch, length: length,
        whole: min((pitch - 12) / 1.5, length / Double(most) - 4)
      )
    }
    let plan = plans[plans[1].whole > plans[0].whole * 1.15 ? 1 : 0]
    let full = (plan.pitch - 12) / 1.5
    let hasGenerated = months.contains { $0.books.contains { $0.cover == nil } }
    let width = plan.columns.count == 2 || (hasGenerated && plan.whole >= full * 0.72) ? plan.whole : full
    var step = min(width + 4, (plan.length - width) / Double(max(1, most - 1)))
    let areSpines = step < width * 0.4 || (step < width && months.flatMap(\.books).allSatisfy { $0.cover == nil })
    if areSpines { step = min(width * 0.6, plan.length / Double(most)) }
    for (index, column) in plan.columns.enumerated() {
      var top = room.y
      for month in column {
        let height = plan.pitch * (month.books.isEmpty && plan.columns.count == 1 ? 0.45 : 1)
        let row = Rect(x: room.x + Double(index) * (plan.width + 24), y: top, width: plan.width, height: height)
        if month.name == winner {
          let (left, right) = (
            index == 0 ? 0 : row.x - 16, index == plan.columns.count - 1 ? sheet.bounds.maxX : row.maxX + 12
          )
          sheet.ground(.pop, in: row.columns(from: left, to: right))
        }
        put(
          month, in: row, coverWidth: width, step: step, areSpines: areSpines, on: sheet,
          month.name == winner ? sheet.theme[.pop] : paper)
        top = row.maxY
      }
    }
    let list = months.filter { !$0.books.isEmpty }.map { "\($0.name) \($0.books.count.grouped)" }.joined(
      separator: ", ")
    return "Books I finished in \(year.name), month by month: \(list)." + (winner == nil ? "" : " \(title)")
  }

  private static func put(
    _ month: Month, in row: Rect, coverWidth: Double, step: Double, areSpines: Bool, on sheet: Sheet, _ surface: Surface
  ) {
    let name = sheet.label(String(month.name.prefix(3)), month.books.isEmpty ? surface.quiet : surface.ink, .leading)
    sheet.put(name.at(x: row.x, middle: row.midY))
    guard !month.books.isEmpty else { return }
    let first = Rect(
      x: row.x + margins.name, y: row.midY - coverWidth * 0.75, width: coverWidth, height: coverWidth * 1.5)
    let slots = month.books.indices.map { first.offset(x: Double($0) * step, y: 0) }
    for (index, (book, slot)) in zip(month.books, slots).enumerated() {
      // The next cover would hide part of a generated one's title, so such a book shows its spine.
      if areSpines || (step < coverWidth && book.cover == nil && index < slots.count - 1) {
        sheet.spine(book, at: slot.columns(from: slot.x, to: slot.x + step), .standing)
      } else {
        sheet.cover(book, at: slot, step < coverWidth ? .loose : .object)
      }
    }
    let end = (slots.last?.x ?? first.x) + (areSpines ? step : coverWidth)
    sheet.put(
      sheet.text(month.books.count.grouped, .heading.left, 28...40, surface.ink, width: margins.count).at(
        x: end + 12, middle: row.midY))
  }
}
