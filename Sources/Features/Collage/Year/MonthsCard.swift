import Books
import Imaging

/// A bar chart on paper, with a row for each month: its name, a bar made of the covers of the books finished in it,
/// and their count. The month with the most books is highlighted, and named in the title: "March won." If the bars are
/// short, each month's best book is named on the right.
struct MonthsCard {
  /// One row of the chart: a month, and the books finished in it.
  private struct Month {
    let name: String
    let books: [CollageBook]

    /// The row of a month without books is lower than the others.
    var relativeHeight: Double { books.isEmpty ? 0.45 : 1 }
  }

  /// The measurements that all the bars share.
  private struct Bars {
    let coverWidth: Double
    /// From one book to the next. If it is less than `coverWidth`, covers overlap.
    let step: Double
    /// Whether the books are so crowded that they all show their spines.
    let showsSpines: Bool
    /// Whether even the longest bar leaves room to name a book.
    let leavesRoomForTitles: Bool
  }

  private static let fewestBooks: Int = 6
  private static let fewestMonths: Int = 3
  /// The room for a month's name before its bar.
  private static let nameWidth: Double = 100
  /// The room for a month's count after its bar.
  private static let countWidth: Double = 72
  private static let coverGap: Double = 4

  private let year: ReadingYear
  private let sheet: Sheet
  private let months: [Month]

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    let card = MonthsCard(year: year, sheet: sheet, months: months(of: year))
    try card.checkDates()
    card.draw()
    return card.altText
  }

  /// Months that are still to come are left out, unless they have books.
  private static func months(of year: ReadingYear) -> [Month] {
    var months = year.log.months.map { Month(name: $0.month.monthName ?? "", books: $0.entries.compactMap(year.book)) }
    let monthsSoFar = year.currentMonth ?? 12
    while months.count > monthsSoFar, let last = months.last, last.books.isEmpty {
      months.removeLast()
    }
    return months
  }

  private func draw() {
    let paper = sheet.background(.paper)
    let room = sheet.putCardHeading(label: label, title: title, paper)
    let rowHeight = min(280, (room.height + 8) / months.map(\.relativeHeight).sum)
    let bars = measureBars(length: room.width - Self.nameWidth - Self.countWidth, rowHeight: rowHeight)

    var top = room.y
    for month in months {
      let row = room.rows(from: top, to: top + rowHeight * month.relativeHeight)
      var surface = paper
      if month.name == winner?.name {
        surface = sheet.background(.pop, in: row.columns(from: 0, to: sheet.bounds.maxX))
      } else if bars.leavesRoomForTitles, row.y > room.y {
        putRule(above: row, paper)
      }
      put(month, in: row, bars, surface)
      top = row.maxY
    }
  }

  // MARK: The counts

  /// How many of the year's books have a known month.
  private var datedCount: Int { months.reduce(0) { $0 + $1.books.count } }
  private var undatedCount: Int { year.log.books - datedCount }
  private var mostInOneMonth: Int { months.map(\.books.count).max() ?? 0 }

  /// Throws a `Skip` if there are too few dates, or if they are probably not the days of reading.
  private func checkDates() throws {
    let advice = "`shelfie edit BOOK --finished DATE` gives a book its date"
    let hasEnoughBooks = datedCount >= Self.fewestBooks
    if hasEnoughBooks, let crowded = year.log.bulkEntryDay {
      let finding = "\(crowded.books.grouped) of the \(year.log.books.grouped) books end on \(crowded.day)"
      throw YearCard.Skip(reason: "\(finding), so they were probably entered late; \(advice)")
    }

    let monthsWithBooks = months.count { !$0.books.isEmpty }
    guard hasEnoughBooks, monthsWithBooks >= Self.fewestMonths else {
      var reason = "it needs \(Self.fewestBooks) books finished in \(Self.fewestMonths) different months or more"
      if undatedCount > 0 {
        reason += "; \(advice)"
      }
      throw YearCard.Skip(reason: reason)
    }
  }

  /// The month with the most books, if its lead is so large that the books without a month could not change that.
  private var winner: Month? {
    let counts = months.map(\.books.count).sorted(by: >)
    let lead = counts[0] - counts[1]
    guard lead > undatedCount else { return nil }
    return months.first { $0.books.count == counts[0] }
  }

  // MARK: The words

  private var title: String {
    guard let winner else { return "Month by month" }
    let verb = year.isOver ? "won" : "leads"
    return "\(winner.name) \(verb)."
  }

  private var label: String {
    if undatedCount > 0 { return "\(year.name) · \(datedCount.grouped) of \(year.log.books.grouped) dated" }
    if winner == nil { return "\(year.name) · \(datedCount.grouped) books" }
    return "\(year.name), month by month"
  }

  private var altText: String {
    let counts = months.filter { !$0.books.isEmpty }.map { "\($0.name) \($0.books.count.grouped)" }
    let text = "Books I finished in \(year.name), month by month: \(counts.joined(separator: ", "))."
    guard winner != nil else { return text }
    return "\(text) \(title)"
  }

  // MARK: The chart

  /// Makes the longest bar fit in `length`. Covers shrink a little first, then overlap, and at last turn into spines.
  private func measureBars(length: Double, rowHeight: Double) -> Bars {
    let most = mostInOneMonth
    let books = months.flatMap(\.books)

    // Generated covers may shrink further, since overlapping would hide their titles.
    let fullWidth = (rowHeight - 10) / 1.5
    let widthSideBySide = min(fullWidth, (length + Self.coverGap) / Double(most) - Self.coverGap)
    let smallestShare = books.allSatisfy(\.hasRealCover) ? 0.85 : 0.66
    let fitsSideBySide = widthSideBySide >= fullWidth * smallestShare
    let width = fitsSideBySide ? widthSideBySide : fullWidth

    var step = min(width + Self.coverGap, (length - width) / Double(max(1, most - 1)))
    let hidesMostOfEachCover = step < width * 0.4
    let overlapsOnlyGeneratedCovers = step < width && !books.contains(where: \.hasRealCover)
    let showsSpines = hidesMostOfEachCover || overlapsOnlyGeneratedCovers
    if showsSpines {
      step = min(width * 0.6, length / Double(most))
    }

    let unusedLength = length - Double(most) * step
    return Bars(coverWidth: width, step: step, showsSpines: showsSpines, leavesRoomForTitles: unusedLength >= 200)
  }

  private func putRule(above row: Rect, _ paper: Surface) {
    sheet.panel(row.rows(from: row.y - 0.5, to: row.y + 0.5), paper.background.mixed(with: paper.ink, 0.16))
  }

  /// From the left: the month's name, its bar, its count and the title of its best book.
  private func put(_ month: Month, in row: Rect, _ bars: Bars, _ surface: Surface) {
    let nameColor = month.books.isEmpty ? surface.quiet : surface.ink
    let name = sheet.label(String(month.name.prefix(3)), nameColor, .leading)
    sheet.put(name.at(x: row.x, middle: row.midY))
    guard let best = month.books.bestFirst.first else { return }

    let barEnd = putBar(of: month.books, in: row, bars)
    let count = sheet.text(month.books.count.grouped, .heading.left, 28...44, surface.ink, width: Self.countWidth - 12)
    let placedCount = sheet.put(count.at(x: barEnd + 12, middle: row.midY))
    if bars.leavesRoomForTitles {
      putTitle(of: best, in: row.columns(from: placedCount.ink.maxX + 40, to: row.maxX), surface)
    }
  }

  /// Returns where the bar ends.
  private func putBar(of books: [CollageBook], in row: Rect, _ bars: Bars) -> Double {
    let width = bars.coverWidth
    let firstSlot = Rect(x: row.x + Self.nameWidth, y: row.midY - width * 0.75, width: width, height: width * 1.5)
    let overlaps = bars.step < width
    let finish: Scene.Cover.Finish = overlaps ? .loose : .object

    for (index, book) in books.enumerated() {
      let slot = firstSlot.offset(x: Double(index) * bars.step, y: 0)
      // The next cover would hide part of a generated one's title, so such a book shows its spine.
      let wouldLoseTitle = overlaps && !book.hasRealCover && index < books.count - 1
      if bars.showsSpines || wouldLoseTitle {
        sheet.spine(book, at: slot.columns(from: slot.x, to: slot.x + bars.step), .standing)
      } else {
        sheet.cover(book, at: slot, finish)
      }
    }

    let lastWidth = bars.showsSpines ? bars.step : width
    return firstSlot.x + Double(books.count - 1) * bars.step + lastWidth
  }

  private func putTitle(of book: CollageBook, in box: Rect, _ surface: Surface) {
    let column = Column(fitting: box.height - 12) { column, scale in
      let sizes = 30...max(30, 36 * scale)
      let lines = scale > 0.7 ? 2 : 1
      column.add(
        sheet.text(book.titleParts.main, .quotation.right, sizes, surface.accent, width: box.width, lines: lines))
    }
    column.put(on: sheet, in: box, anchor: 0.5)
  }
}
