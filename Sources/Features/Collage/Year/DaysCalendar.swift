import Books
import Imaging

/// A year's months as small grids, a week to a row. Each day is a patch in the colour of the book that was read on it.
struct DaysCalendar {
  private static let columnGap: Double = 28
  private static let rowGap: Double = 16
  private static let nameHeight: Double = 38

  let year: ReadingYear
  let sheet: Sheet
  let surface: Surface
  let colors: PatchColors

  /// Returns where it ends.
  func put(in room: Rect) -> Double {
    let months = months
    let columns = months.count > 6 ? 4 : 3
    let rows = Array(months.batches(of: columns))
    let weeksOfRows = rows.map { row in row.map(Self.weekCount).max() ?? 0 }

    let monthWidth = (room.width - Self.columnGap * Double(columns - 1)) / Double(columns)
    let dayWidth = monthWidth / 7

    let heightOfNames = Double(rows.count) * Self.nameHeight
    let heightOfGaps = Double(rows.count - 1) * Self.rowGap
    let heightOfWeeks = room.height - heightOfNames - heightOfGaps
    let totalWeeks = max(1, weeksOfRows.reduce(0, +))
    let weekHeight = min(dayWidth, heightOfWeeks / Double(totalWeeks))

    var top = room.y
    for (row, weeks) in zip(rows, weeksOfRows) {
      for (column, month) in row.enumerated() {
        let x = room.x + Double(column) * (monthWidth + Self.columnGap)
        let name = String(month.monthName?.prefix(3) ?? "")
        sheet.put(sheet.label(name, surface.quiet, .leading, width: monthWidth).at(x: x, top: top))
        putDays(of: month, from: Rect(x: x, y: top + Self.nameHeight, width: dayWidth, height: weekHeight))
      }
      top += Self.nameHeight + Double(weeks) * weekHeight + Self.rowGap
    }
    return top - Self.rowGap
  }

  /// Months that are still to come are left out.
  private var months: [PartialDate] {
    let lastRead = year.statistics.time.booksByDay.keys.max()?.month ?? 1
    return Array(year.log.period.months.prefix(max(year.currentMonth ?? 12, lastRead)))
  }

  private static func weekCount(of month: PartialDate) -> Int {
    (month.daysSinceMonday + dayCount(of: month)).dividedRoundingUp(by: 7)
  }

  private static func dayCount(of month: PartialDate) -> Int {
    PartialDate.days(inMonth: month.month ?? 1, of: month.year)
  }

  /// `firstCell` is the place of the first week's Monday.
  private func putDays(of month: PartialDate, from firstCell: Rect) {
    let unread = surface.background.mixed(with: surface.ink, 0.1)
    for day in 1...Self.dayCount(of: month) {
      let (week, weekday) = (month.daysSinceMonday + day - 1).quotientAndRemainder(dividingBy: 7)
      let cell = firstCell.offset(x: Double(weekday) * firstCell.width, y: Double(week) * firstCell.height)

      let date = PartialDate(year: month.year, month: month.month, day: day)
      let book = date.flatMap { year.statistics.time.booksByDay[$0] }
      let color = book.flatMap { colors[$0] } ?? unread
      sheet.panel(cell.inset(x: 2, y: 2), color, .flat(radius: 5))
    }
  }
}
