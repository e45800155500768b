import Books
import Imaging

/// The year's hours in large digits, over a calendar whose days have the colour of the book that was read. Under it
/// stand the books that took longest. Where devices do not say on which days, those books fill the card as bars.
struct TimeCard {
  /// A book, and how long it took.
  private struct TimedBook {
    let book: CollageBook
    let minutes: Int

    /// "14 h", or "40 min" below an hour.
    var length: String { minutes < 60 ? "\(minutes) min" : "\(TimeCard.hours(minutes).grouped) h" }
  }

  private static let fewestMinutes: Int = 120
  private static let fewestDaysForCalendar: Int = 10
  private static let mostBars: Int = 6
  private static let mostCovers: Int = 9

  private let year: ReadingYear
  private let sheet: Sheet
  private let surface: Surface
  private let colors: PatchColors

  private var time: ReadingTime { year.statistics.time }

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    guard year.statistics.time.minutes >= fewestMinutes else {
      throw YearCard.Skip(reason: "it needs two hours, from an e-reader that you import or an audiobook's --length")
    }
    let card = TimeCard(
      year: year, sheet: sheet, surface: sheet.background(.night), colors: PatchColors(of: year, covers: sheet.covers))
    card.draw()
    return card.altText
  }

  private static func hours(_ minutes: Int) -> Int { (minutes + 30) / 60 }

  private func draw() {
    var room = sheet.safe.rows(from: putHeading() + 52, to: sheet.safe.maxY)
    if let coverage {
      let remark = sheet.text(coverage, .small.left, 24...28, surface.quiet)
      sheet.put(remark.at(x: room.x, baseline: room.maxY - 8))
      room = room.rows(from: room.y, to: room.maxY - 60)
    }

    guard time.daysRead >= Self.fewestDaysForCalendar else {
      putBars(in: room)
      return
    }
    let leastRowHeight: Double = sheet.format.isStory ? 290 : 230
    let calendar = DaysCalendar(year: year, sheet: sheet, surface: surface, colors: colors)
    let calendarEnd = calendar.put(in: room.rows(from: room.y, to: room.maxY - leastRowHeight - 32))
    putRow(in: room.rows(from: calendarEnd + 32, to: room.maxY))
  }

  // MARK: The words

  /// Returns the baseline of the last line.
  private func putHeading() -> Double {
    let safe = sheet.safe
    sheet.put(sheet.label("\(year.name), hour by hour", surface.accent, .leading).at(x: safe.x, top: safe.y))

    var baseline = safe.y + (sheet.format.isStory ? 204 : 188)
    let hours = Self.hours(time.minutes)
    sheet.putBigNumber(hours, of: "hours", isPartial: coverage != nil, baseline: baseline, surface)

    baseline += sheet.format.isStory ? 92 : 80
    sheet.put(sheet.text(detail, .quotation.left, 36...52, surface.ink).at(x: safe.x, baseline: baseline))
    return baseline
  }

  /// What the hours were spent on, or else on how many days.
  private var detail: String {
    let listened = Self.hours(time.minutesListened)
    let read = Self.hours(time.minutes) - listened
    if read == 0 { return "All of them spent listening" }
    if listened > 0 { return "\(read.grouped) reading and \(listened.grouped) listening" }

    guard time.daysRead >= Self.fewestDaysForCalendar else { return "Spent with \(time.shares.count.counting("book"))" }
    let days = "I read on \(time.daysRead) days"
    return time.longestStreak >= 3 ? "\(days), once \(time.longestStreak) in a row" : days
  }

  /// Nil if the time of all the year's books is known.
  private var coverage: String? {
    let timed = time.countTimed(in: year.log)
    guard timed < year.log.books else { return nil }
    guard timed > 0 else { return "Timed only on books that I have not finished" }
    return "Timed on \(timed.grouped) of my \(year.log.books.counting("book"))"
  }

  private var altText: String {
    let hours = Self.hours(time.minutes).counting("hour")
    let total = coverage == nil ? hours : "At least " + hours
    let longest = books.prefix(3).map { "\($0.book.citation), \($0.length)" }
    let sentences = [
      "\(total) with books in \(year.name)", detail, coverage, "Longest: " + longest.joined(separator: "; "),
    ]
    return sentences.compactMap(\.self).joined(separator: ". ") + "."
  }

  // MARK: The books

  private var books: [TimedBook] {
    time.shares.prefix(Self.mostCovers).compactMap { share in
      guard share.minutes > 0, let book = year.book(withID: share.book) else { return nil }
      return TimedBook(book: book, minutes: share.minutes)
    }
  }

  /// Each cover stands on a bar of its colour in the calendar, with its hours below.
  private func putRow(in room: Rect) {
    let captionHeight = 68.0
    let coverRoom = room.rows(from: room.y, to: room.maxY - captionHeight).limited(toHeight: 420)
    let coversInWidth = (coverRoom.width / (coverRoom.height * bookAspect)).rounded(.up)
    let books = books.prefix(Int(coversInWidth))

    for (timed, slot) in zip(books, coverRoom.coverSlots(books.count)) {
      sheet.cover(timed.book, fittedIn: slot)
      let bar = slot.rows(from: slot.maxY + 10, to: slot.maxY + 20)
      sheet.panel(bar, colors[timed.book.id] ?? surface.accent, .flat(radius: 5))

      let length = sheet.text(timed.length, .heading, 24...36, surface.ink, width: slot.width)
      sheet.put(length.at(x: slot.x, baseline: slot.maxY + captionHeight - 10))
    }
  }

  /// A row for each book: its cover, and beside that its title over a bar as long as its time.
  private func putBars(in room: Rect) {
    let books = books.prefix(Self.mostBars)
    let most = Double(books.first?.minutes ?? 1)
    let rowHeight = min(480, room.height / Double(max(1, books.count)))

    for (index, timed) in books.enumerated() {
      let top = room.y + Double(index) * rowHeight
      let height = rowHeight - 20
      let slot = Rect(x: room.x, y: top, width: height * bookAspect, height: height)
      sheet.cover(timed.book, fittedIn: slot)

      let box = slot.columns(from: slot.maxX + 32, to: room.maxX)
      let title = sheet.title(of: timed.book, .bookTitle.left, 32...40, surface.ink, width: box.width)
      sheet.put(title.at(x: box.x, baseline: box.midY - 16))

      let lengthWidth = 150.0
      let barWidth = max(16, (box.width - lengthWidth) * Double(timed.minutes) / most)
      let bar = Rect(x: box.x, y: box.midY + 8, width: barWidth, height: 36)
      sheet.panel(bar, colors[timed.book.id] ?? surface.accent, .flat(radius: 8))

      let length = sheet.text(timed.length, .heading.left, 28...44, surface.ink, width: lengthWidth - 16)
      sheet.put(length.at(x: bar.maxX + 16, middle: bar.midY))
    }
  }
}
