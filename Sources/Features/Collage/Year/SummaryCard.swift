import Books
import Imaging

/// The year on one card: its best covers, three numbers and four facts.
enum SummaryCard {
  static func draw(_ year: ReadingYear, on sheet: Sheet) -> String {
    let (safe, isStory) = (sheet.safe, sheet.format.isStory)
    let (numbers, facts) = (numbers(of: year), facts(of: year))
    let surface = sheet.glowingGround(at: (safe.midX, safe.y + 460))
    let figure = sheet.put(
      sheet.text(String(year.year), .heading.left, 124...124, surface.accent).at(x: safe.x, top: safe.y))
    let words = sheet.text(
      (year.isOver ? "" : "so far, ") + (year.subject ?? "in books"), .subheading.left, 36...88, surface.ink,
      width: safe.maxX - figure.ink.maxX - 24)
    sheet.put(words.at(x: figure.ink.maxX + 24, baseline: figure.baseline))

    let pitch = facts.count > 4 || !isStory ? 80.0 : 92
    let table = safe.rows(from: safe.maxY - Double(facts.count) * pitch + (facts.isEmpty ? 0 : 16), to: safe.maxY)
    let baseline = table.y - (facts.isEmpty ? 64 : 108)
    putCovers(of: year.books, in: safe.rows(from: figure.baseline + 64, to: baseline - 152), on: sheet)
    put(numbers, baseline: baseline, on: sheet, surface)
    for (index, fact) in facts.enumerated() {
      let top = table.y + Double(index) * pitch
      sheet.panel(safe.rows(from: top, to: top + 2), sheet.theme[.deep].ground.mixed(with: surface.ink, 0.22))
      let name = sheet.put(
        sheet.text(fact.name, .small.left, 30...30, surface.quiet).at(x: safe.x, baseline: top + pitch * 0.62))
      let width = safe.maxX - name.ink.maxX - 32
      let value =
        fact.book.map { sheet.title(of: $0, .bookTitle.right, 32...40, surface.ink, width: width) }
        ?? sheet.text(fact.value, .bookTitle.right, 32...40, surface.ink, width: width)
      sheet.put(value.at(x: safe.maxX - width, baseline: name.baseline))
    }
    let average =
      numbers.first { $0.name.hasPrefix("Avg") }.map {
        [($0.name == "Avg rating" ? "average rating " : "average pages ") + $0.value]
      } ?? []
    return "\(year.name) in books: \((year.totals + average).joined(separator: ", "))."
      + facts.filter { $0.name != "Goal" }.map { " \($0.name): \($0.value.prefix(150))." }.joined()
  }

  private static func numbers(of year: ReadingYear) -> [(name: String, value: String)] {
    var numbers = [(name: year.log.books == 1 ? "Book" : "Books", value: year.log.books.grouped)]
    if let total = year.pages {
      numbers.append((total.isPartial ? "Pages, at least" : total.pages == 1 ? "Page" : "Pages", total.pages.grouped))
    }
    if let average = year.statistics.averageToPublish {
      numbers.append(("Avg rating", average.description + (average.hundredths % 100 == 0 ? ".0" : "")))
    } else if year.pages != nil, year.log.booksWithPages > 1, let length = year.log.averageLength {
      numbers.append(("Avg pages", length.grouped))
    }
    return numbers
  }

  private static func facts(of year: ReadingYear) -> [(name: String, value: String, book: CollageBook?)] {
    func sole(_ groups: [(name: String, books: [CollageBook])]) -> (name: String, books: [CollageBook])? {
      groups.count > 1 && groups[1].books.count >= groups[0].books.count ? nil : groups.first
    }
    func fact(_ name: String, _ book: CollageBook?) -> (String, String, CollageBook?)? {
      book.map { (name, $0.title, $0) }
    }
    func fact(_ name: String, _ value: String?) -> (String, String, CollageBook?)? { value.map { (name, $0, nil) } }
    let fiveStars = year.statistics.ratings.first { $0.rating.hundredths == 500 }?.books
    let facts = [
      fact("Book of the year", year.bestLoved.count == 1 ? year.bestLoved.first : nil),
      fact("Top author", sole(year.authors).flatMap { $0.name == year.subject ? nil : $0.name }),
      fact(
        "Top genre",
        sole(year.genres).flatMap {
          $0.books.count * 4 >= min(12, year.books.count)
            && $0.name != year.subject ? $0.name : nil
        }),
      fact("Five-star reads", fiveStars?.grouped), fact("First book", year.book(year.log.first)),
      fact(year.isOver ? "Last book" : "Latest book", year.book(year.log.last)),
      fact("Longest", year.book(year.log.longestToPublish)),
    ]
    return [fact("Goal", year.progress)].compactMap { $0 } + Array(facts.compactMap { $0 }.prefix(4))
  }

  /// Spread from margin to margin, and as large as lets them all fit.
  private static func put(
    _ numbers: [(name: String, value: String)], baseline: Double, on sheet: Sheet, _ surface: Surface
  ) {
    func set(_ size: Double) -> [(figure: Lettering, name: Lettering, width: Double)] {
      numbers.map { number in
        let (figure, name) = (
          sheet.text(number.value, .heading.left, size...size, surface.ink),
          sheet.label(number.name, surface.accent, .leading)
        )
        return (figure, name, max(figure.ink.maxX, name.ink.maxX))
      }
    }
    let safe = sheet.safe
    let items =
      [124, 112, 100, 88].lazy.map(set).first { $0.reduce(-56) { $0 + $1.width + 56 } <= safe.width } ?? set(72)
    let gap = min(
      items.count < 3 ? 120 : .infinity,
      (safe.width - items.reduce(0) { $0 + $1.width }) / Double(max(1, items.count - 1)))
    var x = safe.midX - items.reduce(-gap) { $0 + $1.width + gap } / 2
    for item in items {
      sheet.put(item.figure.at(x: x, baseline: baseline))
      sheet.put(item.name.at(x: x, baseline: baseline + 60))
      x += item.width + gap
    }
  }

  /// Five real covers fan out. A generated one would lose its title that way, so with fewer, three stand side by side.
  private static func putCovers(of books: [CollageBook], in room: Rect, on sheet: Sheet) {
    guard let best = books.first else { return }
    let real = books.dropFirst().filter { $0.cover != nil }.prefix(4)
    func slot(_ height: Double, x: Double, drop: Double) -> Rect {
      Rect(x: room.midX + x - height / 3, y: room.midY + drop - height / 2, width: height / 1.5, height: height)
    }
    if real.count == 4 {
      let height = min(room.height * 0.96, 580)
      for (index, book) in real.enumerated().reversed() {
        let (side, isOuter) = (index % 2 == 0 ? -1.0 : 1, index > 1)
        let place =
          isOuter
          ? slot(height * 0.84, x: side * (room.width / 2 - height * 0.33), drop: height * 0.09)
          : slot(height * 0.94, x: side * (room.width / 4 - height * 0.13), drop: height * 0.025)
        sheet.cover(book, at: sheet.fit(book, in: place), turn: side * (isOuter ? 9 : 4.5))
      }
      return sheet.cover(best, at: sheet.fit(best, in: slot(height, x: 0, drop: 0)), .loose)
    }
    guard books.count >= 3 else {
      for (book, place) in zip(books, Sheet.slots(books.count, in: room.inset(x: 0, y: max(0, room.height - 860) / 2)))
      { sheet.cover(book, at: sheet.feature(book, in: place)) }
      return
    }
    let height = min(room.height, room.width * 0.54)
    for (book, side) in zip(books[1...2], [-1.0, 1]) {
      sheet.cover(
        book, at: sheet.fit(book, in: slot(height * 0.84, x: side * height * 0.67, drop: height * 0.04)), turn: side * 4
      )
    }
    sheet.cover(best, at: sheet.fit(best, in: slot(height, x: 0, drop: 0)), .loose)
  }
}
