import Books
import Imaging

/// A wall calendar of one month, with a row for each week. Each cover lies on the day that its book was finished, with
/// its stars, and the other days show their number. Books whose day is not known go in a row below, "Also this month".
struct CalendarLayout: PictureLayout {
  /// The cells of the calendar, seven a row.
  private struct Grid {
    static let gap: Double = 8

    let room: Rect
    let columnPitch: Double
    let rowPitch: Double

    /// Cells are counted from 0, row by row.
    func cell(_ index: Int) -> Rect {
      let (row, column) = index.quotientAndRemainder(dividingBy: 7)
      return Rect(
        x: room.x + Double(column) * columnPitch, y: room.y + Double(row) * rowPitch, width: columnPitch - Self.gap,
        height: rowPitch - Self.gap)
    }
  }

  /// A cell with the books that belong in it, best first.
  private struct Entry {
    let books: [CollageBook]
    let cell: Rect
  }

  private static let fewestBooks: Int = 4
  private static let weekdays: [String] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
  /// The row of undated books has its label in the first two cells, which leaves five.
  private static let undatedCells: Int = 5
  private static let mostCoversInCell: Int = 2
  private static let smallestStar: Double = 16

  private let content: PictureContent
  private let sheet: Sheet
  private let month: PartialDate
  private let dayCount: Int

  static func unmetRequirement(for books: [CollageBook], caption: Caption) -> String? {
    guard month(of: books, caption: caption) != nil else {
      return "a calendar shows one month, which --read-in 2026-03 or --by month chooses"
    }
    guard books.count >= fewestBooks else { return "a calendar needs \(fewestBooks) books" }

    var bookCounts: [PartialDate: Int] = [:]
    for book in books {
      if let date = book.finishes(in: caption.period).last, date.day != nil {
        bookCounts[date, default: 0] += 1
      }
    }
    guard let mostOnOneDay = bookCounts.values.max() else {
      return "a calendar needs the days on which books were finished"
    }
    let isCrowded = mostOnOneDay > 3 && mostOnOneDay * 2 > books.count
    if isCrowded { return "\(mostOnOneDay.grouped) of the books end on one day, as books entered late do" }
    return nil
  }

  static func draw(_ content: PictureContent, on sheet: Sheet) throws {
    guard let month = month(of: content.books, caption: content.caption), let number = month.month else { return }
    let dayCount = PartialDate.days(inMonth: number, of: month.year)
    try CalendarLayout(content: content, sheet: sheet, month: month, dayCount: dayCount).draw()
  }

  /// The period's month, or else the one in which all the books were last finished.
  private static func month(of books: [CollageBook], caption: Caption) -> PartialDate? {
    if let month = caption.period?.month { return month }
    let months = Set(books.map { $0.finishes(in: caption.period).last?.wholeMonth })
    guard months.count == 1, let only = months.first else { return nil }
    return only
  }

  private func draw() throws {
    let surface = sheet.background(.soft)
    let room = sheet.format.textArea(of: sheet.putHeading(heading, surface, .leading))
    let (booksByDay, undated) = groupBooksByDay()
    let grid = try grid(in: room, hasUndatedRow: !undated.isEmpty)

    putWeekdayNames(above: grid, top: room.y, surface)
    var entries = putDays(booksByDay, in: grid, surface)
    if !undated.isEmpty {
      entries += putUndatedRow(undated, in: grid, surface)
    }
    putBooks(of: entries, in: grid)
  }

  // MARK: Dates

  /// The index in `weekdays` of the first column.
  private var firstWeekday: Int { content.options.weekStartsOnSunday ? 6 : 0 }

  /// The empty cells before the first of the month.
  private var leadingBlanks: Int { (month.daysSinceMonday - firstWeekday + 7) % 7 }

  private var weekCount: Int { (leadingBlanks + dayCount).dividedRoundingUp(by: 7) }

  /// Each list is best first. A book that was finished on two days of the month is on both.
  private func groupBooksByDay() -> (byDay: [Int: [CollageBook]], undated: [CollageBook]) {
    var byDay: [Int: [CollageBook]] = [:]
    var undated: [CollageBook] = []
    for book in content.books.bestFirst {
      let days = Set(book.finishes(in: Period(month)).map(\.day))
      for day in days {
        if let day {
          byDay[day, default: []].append(book)
        } else {
          undated.append(book)
        }
      }
    }
    return (byDay, undated)
  }

  // MARK: The empty calendar

  /// The month is the title, or else the first fact, unless the caption names it already.
  private var heading: Heading? {
    var heading = content.heading(defaultTitle: month.label)
    if !content.caption.hasDefaultTitle, content.caption.period?.month == nil {
      heading?.facts.insert(month.label, at: 0)
    }
    return heading
  }

  /// Leaves a line at the top of the room for the names of the weekdays.
  private func grid(in room: Rect, hasUndatedRow: Bool) throws -> Grid {
    let cellRoom = room.rows(from: room.y + 40, to: room.maxY - Grid.gap)
    let rowCount = hasUndatedRow ? weekCount + 1 : weekCount
    let columnPitch = (room.width + Grid.gap) / 7
    let rowPitch = min(columnPitch * 1.62, (cellRoom.height + Grid.gap) / Double(rowCount))
    guard rowPitch > 40 else { throw sheet.noRoom(for: content.books.count) }
    return Grid(room: cellRoom, columnPitch: columnPitch, rowPitch: rowPitch)
  }

  private func putWeekdayNames(above grid: Grid, top: Double, _ surface: Surface) {
    for column in 0..<7 {
      let cell = grid.cell(column)
      let weekday = Self.weekdays[(column + firstWeekday) % 7]
      let name = sheet.text(weekday, .label, 24...26, surface.ink, width: cell.width)
      sheet.put(name.at(x: cell.x, top: top))
    }
  }

  /// Puts a light panel for each day, with its number if it has no book. Returns the days that have books.
  private func putDays(_ booksByDay: [Int: [CollageBook]], in grid: Grid, _ surface: Surface) -> [Entry] {
    let panelColor =
      if surface.isDark {
        surface.background.mixed(with: .white, 0.08)
      } else {
        surface.background.mixed(with: Color(0xFFFCF5), 0.58)
      }
    let numberColor = sheet.theme.surface(panelColor).accent

    var entries: [Entry] = []
    for day in 1...dayCount {
      let cell = grid.cell(leadingBlanks + day - 1)
      sheet.panel(cell, panelColor, .flat(radius: 8))
      if let books = booksByDay[day] {
        entries.append(Entry(books: books, cell: cell))
      } else {
        let number = sheet.text(String(day), .bookTitle.left, 30...30, numberColor, width: cell.width)
        sheet.put(number.at(x: cell.x + 12, top: cell.y + 14))
      }
    }
    return entries
  }

  /// Puts the row's label, and returns a cell for each book. The last cell takes all the books that are left.
  private func putUndatedRow(_ books: [CollageBook], in grid: Grid, _ surface: Surface) -> [Entry] {
    let rowStart = weekCount * 7
    let labelBox = grid.cell(rowStart).union(grid.cell(rowStart + 1))
    let label = sheet.label("Also this month", surface.ink, .leading, width: labelBox.width, lines: 2)
    sheet.put(label.at(x: labelBox.x, middle: labelBox.midY))

    return books.indices.prefix(Self.undatedCells).map { index in
      let cell = grid.cell(rowStart + 2 + index)
      let isLastCell = index == Self.undatedCells - 1
      if isLastCell { return Entry(books: Array(books[index...]), cell: cell) }
      return Entry(books: [books[index]], cell: cell)
    }
  }

  // MARK: The books

  /// Puts all the covers first, so that stars and counts lie on top of them.
  private func putBooks(of entries: [Entry], in grid: Grid) {
    let starSize = min(21, grid.cell(0).centered(aspect: 0.7).width / 5.8)
    if starSize < Self.smallestStar, content.books.contains(where: { $0.rating != nil }) {
      sheet.remark("the stars are left out, since the days are too small for them")
    }

    var starAnchors: [Rect] = []
    for entry in entries {
      starAnchors.append(putCovers(of: entry))
    }

    for (entry, anchor) in zip(entries, starAnchors) {
      if let rating = entry.books.first?.rating, starSize >= Self.smallestStar {
        sheet.starPill(rating, under: anchor, size: starSize)
      }
      let hiddenCount = entry.books.count - Self.mostCoversInCell
      if hiddenCount > 0 {
        putCount(hiddenCount, in: entry.cell)
      }
    }
  }

  /// One book fills the cell, and a second lies behind it, unless that would hide a generated cover's title.
  /// Returns the rectangle under which the best book's stars go.
  private func putCovers(of entry: Entry) -> Rect {
    let cell = entry.cell
    let slot = cell.centered(aspect: max(0.62, min(0.7, cell.width / cell.height)))
    let best = entry.books[0]
    guard entry.books.count > 1 else {
      sheet.cover(best, fittedIn: slot)
      return slot
    }

    let second = entry.books[1]
    if second.hasRealCover {
      return putOverlapping(front: best, back: second, slot: slot, in: cell)
    }
    if best.hasRealCover {
      putOverlapping(front: second, back: best, slot: slot, in: cell)
    } else {
      putCornerToCorner(front: best, back: second, in: cell)
    }
    return cell
  }

  /// The back cover shows, turned a little, at the top right. Returns the place of the front one.
  @discardableResult
  private func putOverlapping(front: CollageBook, back: CollageBook, slot: Rect, in cell: Rect) -> Rect {
    let centered = slot.inset(x: slot.width * 0.08, y: slot.height * 0.08)
    let marginX = (cell.width - centered.width) / 2
    let marginY = (cell.height - centered.height) / 2
    let frontPlace = centered.offset(x: -marginX, y: marginY)
    sheet.cover(back, at: centered.offset(x: marginX - 3, y: 3 - marginY), turn: 4)
    sheet.cover(front, at: frontPlace, .loose)
    return frontPlace
  }

  /// Two small covers in opposite corners, so that only the bottom of the back one is hidden.
  private func putCornerToCorner(front: CollageBook, back: CollageBook, in cell: Rect) {
    let width = min(cell.width * 0.68, cell.height / 1.5 * 0.66)
    let topLeft = Rect(x: cell.x, y: cell.y, width: width, height: width * 1.5)
    let bottomRight = topLeft.offset(x: cell.width - width, y: cell.height - topLeft.height)
    sheet.cover(back, at: topLeft, .loose)
    sheet.cover(front, at: bottomRight, .loose)
  }

  /// A pill such as "+2" in the top right corner.
  private func putCount(_ count: Int, in cell: Rect) {
    let text = sheet.text("+\(count)", .small, 24...24, Theme.paper, width: cell.width)
    let pill = Rect(
      x: cell.maxX - text.ink.width - 18, y: cell.y - 2, width: text.ink.width + 20, height: text.size + 12)
    sheet.panel(pill, sheet.theme[.pop].ink, .flat(radius: pill.height / 2))
    sheet.put(text.at(x: pill.midX - cell.width / 2, middle: pill.midY))
  }
}
