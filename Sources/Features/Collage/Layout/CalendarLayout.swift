import Books
import Imaging

/// One month, with each cover on the day that its book was finished.
enum CalendarLayout: PictureLayout {
  private static let fewestBooks: Int = 4
  private static let weekdays: [String] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]

  static func obstacle(for books: [CollageBook], caption: Caption) -> String? {
    guard month(of: books, caption: caption) != nil else {
      return "a calendar shows one month, which --read-in 2026-03 or --by month chooses"
    }
    guard books.count >= fewestBooks else { return "a calendar needs \(fewestBooks) books" }
    let days = books.compactMap { $0.finishes(in: caption.period).last }.filter { $0.day != nil }
    guard let most = Dictionary(grouping: days, by: \.self).values.map(\.count).max() else {
      return "a calendar needs the days on which books were finished"
    }
    return most > 3 && most * 2 > books.count
      ? "\(most.grouped) of the books end on one day, as books entered late do" : nil
  }

  static func draw(_ subject: Subject, on sheet: Sheet) throws {
    guard let month = month(of: subject.books, caption: subject.caption), let number = month.month else { return }
    let ground = sheet.ground(.soft)
    var heading = subject.heading { _ in month.label }
    if !subject.caption.isGeneral, subject.caption.period?.month == nil { heading?.facts.insert(month.label, at: 0) }
    var room = sheet.format.forText(heading?.put(on: sheet, ground, .leading) ?? sheet.safe)
    var finished: [Int?: [CollageBook]] = [:]
    for book in subject.books.bestFirst {
      for day in Set(book.finishes(in: Period(month)).map(\.day)) { finished[day, default: []].append(book) }
    }
    // The first of January 1970 was a Thursday.
    let start = subject.options.weekStartsOnSunday ? 6 : 0
    let blanks = ((month.dayNumber + 3 - start) % 7 + 7) % 7
    let days = PartialDate.days(inMonth: number, of: month.year)
    let weeks = (blanks + days + 6) / 7
    let across = (room.width + 8) / 7
    for column in 0..<7 {
      let name = sheet.text(weekdays[(column + start) % 7], .label, 24...26, ground.ink, width: across - 8)
      sheet.put(name.at(x: room.x + Double(column) * across, top: room.y))
    }
    room = room.rows(from: room.y + 40, to: room.maxY - 8)
    let down = min(across * 1.62, (room.height + 8) / Double(weeks + (finished[nil] == nil ? 0 : 1)))
    guard down > 40 else { throw CollageError.noRoom(books: subject.books.count, canvas: sheet.format.size) }
    func cell(_ index: Int) -> Rect {
      Rect(
        x: room.x + Double(index % 7) * across, y: room.y + Double(index / 7) * down, width: across - 8,
        height: down - 8)
    }
    let leaf = sheet.theme.surface(
      ground.ground.mixed(with: ground.isDark ? .white : Color(0xFFFCF5), ground.isDark ? 0.08 : 0.58))
    for day in 1...days {
      let box = cell(blanks + day - 1)
      sheet.panel(box, leaf.ground, .flat(radius: 8))
      if finished[day] == nil {
        sheet.put(
          sheet.text(String(day), .bookTitle.left, 30...30, leaf.accent, width: box.width).at(
            x: box.x + 12, top: box.y + 14))
      }
    }
    var places = (1...days).compactMap { day in finished[day].map { (books: $0, cell: cell(blanks + day - 1)) } }
    if let undated = finished[nil] {
      let note = cell(weeks * 7).union(cell(weeks * 7 + 1))
      sheet.put(
        sheet.label("Also this month", ground.ink, .leading, width: note.width, lines: 2).at(
          x: note.x, middle: note.midY))
      // The last of the five places takes all that are left.
      places += undated.indices.prefix(5).map {
        (Array(undated[$0..<($0 == 4 ? undated.count : $0 + 1)]), cell(weeks * 7 + 2 + $0))
      }
    }
    let star = min(21, cell(0).centered(aspect: 0.7).width / 5.8)
    if star < 16, subject.books.contains(where: { $0.rating != nil }) {
      sheet.remark("the stars are left out, since the days are too small for them")
    }
    let fronts = places.map { put($0.books, in: $0.cell, on: sheet) }
    for (place, front) in zip(places, fronts) {
      if let rating = place.books.first?.rating, star >= 16 { sheet.starPill(rating, under: front.rect, size: star) }
      if place.books.count > front.shown { putCount(place.books.count - front.shown, in: place.cell, on: sheet) }
    }
  }

  /// The period's month, or else the one in which all the books were last finished.
  private static func month(of books: [CollageBook], caption: Caption) -> PartialDate? {
    let months = Set(books.map { $0.finishes(in: caption.period).last?.wholeMonth })
    return caption.period?.month ?? (months.count == 1 ? months.first ?? nil : nil)
  }

  /// One book fills the day, and a second lies behind it, unless that would hide a generated cover's title.
  private static func put(_ books: [CollageBook], in cell: Rect, on sheet: Sheet) -> (rect: Rect, shown: Int) {
    let slot = cell.centered(aspect: max(0.62, min(0.7, cell.width / cell.height)))
    guard books.count > 1 else {
      sheet.cover(books[0], at: sheet.fit(books[0], in: slot))
      return (slot, 1)
    }
    let pair = Array(books.prefix(2))
    guard let behind = pair.lastIndex(where: { $0.cover != nil }) else {
      // Two generated covers share the day corner to corner, with only the foot of one hidden.
      let width = min(cell.width * 0.68, cell.height / 1.5 * 0.66)
      let small = Rect(x: cell.x, y: cell.y, width: width, height: width * 1.5)
      sheet.cover(pair[1], at: small, .loose)
      sheet.cover(pair[0], at: small.offset(x: cell.width - width, y: cell.height - small.height), .loose)
      return (cell, 2)
    }
    let small = slot.inset(x: slot.width * 0.08, y: slot.height * 0.08)
    let shift = (x: (cell.width - small.width) / 2, y: (cell.height - small.height) / 2)
    let front = small.offset(x: -shift.x, y: shift.y)
    sheet.cover(pair[behind], at: small.offset(x: shift.x - 3, y: 3 - shift.y), turn: 4)
    sheet.cover(pair[1 - behind], at: front, .loose)
    return (behind == 1 ? front : cell, 2)
  }

  private static func putCount(_ count: Int, in cell: Rect, on sheet: Sheet) {
    let text = sheet.text("+\(count)", .small, 24...24, Theme.paper, width: cell.width)
    let pill = Rect(
      x: cell.maxX - text.ink.width - 18, y: cell.y - 2, width: text.ink.width + 20, height: text.size + 12)
    sheet.panel(pill, sheet.theme[.pop].ink, .flat(radius: pill.height / 2))
    sheet.put(text.at(x: pill.midX - cell.width / 2, middle: pill.midY))
  }
}
