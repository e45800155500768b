import Books
import Imaging

/// The year on one card, on a glowing background. From the top: "2026 in books", a fan of its best covers, three large
/// numbers side by side, and a table of facts. `SummaryContent` chooses the numbers and the facts.
struct SummaryCard {
  /// A number and its label, measured.
  private struct NumberBlock {
    let numeral: Lettering
    let label: Lettering

    var width: Double { max(numeral.ink.maxX, label.ink.maxX) }
  }

  private static let coversBehindBest: Int = 4

  private let year: ReadingYear
  private let sheet: Sheet
  private let surface: Surface

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) -> String {
    let summary = SummaryContent(year: year)
    let surface = sheet.glowingBackground(at: (sheet.safe.midX, sheet.safe.y + 460))
    SummaryCard(year: year, sheet: sheet, surface: surface).draw(numbers: summary.numbers, facts: summary.facts)
    return summary.altText
  }

  private func draw(numbers: [SummaryContent.Number], facts: [SummaryContent.Fact]) {
    // The table and the numbers are measured from the bottom up, and the covers get the room that is left.
    let hasRoomyRows = sheet.format.isStory && facts.count <= 4
    let rowHeight: Double = hasRoomyRows ? 92 : 80
    var tableTop = sheet.safe.maxY
    var numbersBaseline = tableTop - 64
    if !facts.isEmpty {
      tableTop = sheet.safe.maxY - Double(facts.count) * rowHeight + 16
      numbersBaseline = tableTop - 108
    }

    let titleBaseline = putTitle()
    putCovers(in: sheet.safe.rows(from: titleBaseline + 64, to: numbersBaseline - 152))
    put(numbers, baseline: numbersBaseline)
    for (index, fact) in facts.enumerated() {
      put(fact, top: tableTop + Double(index) * rowHeight, height: rowHeight)
    }
  }

  /// As in "2026 so far, in books". Returns its baseline.
  private func putTitle() -> Double {
    let safe = sheet.safe
    let numeral = sheet.text(String(year.year), .heading.left, 124...124, surface.accent).at(x: safe.x, top: safe.y)
    sheet.put(numeral)

    var words = year.subject ?? "in books"
    if !year.isOver {
      words = "so far, " + words
    }
    let rest = sheet.text(words, .subheading.left, 36...88, surface.ink, width: safe.maxX - numeral.ink.maxX - 24)
    sheet.put(rest.at(x: numeral.ink.maxX + 24, baseline: numeral.baseline))
    return numeral.baseline
  }

  // MARK: The covers

  /// Five covers fan out if the four behind are real ones. A generated cover would lose its title that way, so
  /// otherwise three stand side by side.
  private func putCovers(in room: Rect) {
    let books = year.books
    guard let best = books.first else { return }
    let realOthers = books.dropFirst().filter(\.hasRealCover).prefix(Self.coversBehindBest)
    if realOthers.count == Self.coversBehindBest {
      putFan(of: Array(realOthers), behind: best, in: room)
    } else if books.count >= 3 {
      putTrio(left: books[1], middle: best, right: books[2], in: room)
    } else {
      for (book, slot) in zip(books, room.limited(toHeight: 860).coverSlots(books.count)) {
        sheet.cover(book, at: sheet.featuredPlace(for: book, in: slot))
      }
    }
  }

  /// The others go to the left and the right in turn, each pair further out, smaller and more turned.
  private func putFan(of others: [CollageBook], behind best: CollageBook, in room: Rect) {
    let height = min(room.height * 0.96, 580)
    for (index, book) in others.enumerated().reversed() {
      let side: Double = index.isMultiple(of: 2) ? -1 : 1
      let isOuter = index > 1
      if isOuter {
        let slot = slot(in: room, height: height * 0.84, x: side * (room.width / 2 - height * 0.33), y: height * 0.09)
        sheet.cover(book, fittedIn: slot, turn: side * 9)
      } else {
        let slot = slot(in: room, height: height * 0.94, x: side * (room.width / 4 - height * 0.13), y: height * 0.025)
        sheet.cover(book, fittedIn: slot, turn: side * 4.5)
      }
    }
    sheet.cover(best, fittedIn: slot(in: room, height: height), .loose)
  }

  private func putTrio(left: CollageBook, middle: CollageBook, right: CollageBook, in room: Rect) {
    let height = min(room.height, room.width * 0.54)
    for (book, side) in [(left, -1.0), (right, 1.0)] {
      let slot = slot(in: room, height: height * 0.84, x: side * height * 0.67, y: height * 0.04)
      sheet.cover(book, fittedIn: slot, turn: side * 4)
    }
    sheet.cover(middle, fittedIn: slot(in: room, height: height), .loose)
  }

  /// The place of a cover whose middle is `x` and `y` away from the middle of the room.
  private func slot(in room: Rect, height: Double, x: Double = 0, y: Double = 0) -> Rect {
    Rect(x: room.midX + x - height / 3, y: room.midY + y - height / 2, width: height / 1.5, height: height)
  }

  // MARK: The numbers and the facts

  /// Three numbers are spread from margin to margin, and fewer stay near the middle.
  private func put(_ numbers: [SummaryContent.Number], baseline: Double) {
    let safe = sheet.safe
    let blocks = largestThatFit(numbers)
    var gap = (safe.width - blocks.map(\.width).sum) / Double(max(1, blocks.count - 1))
    if blocks.count < 3 {
      gap = min(120, gap)
    }

    var x = safe.midX - width(of: blocks, gap: gap) / 2
    for block in blocks {
      sheet.put(block.numeral.at(x: x, baseline: baseline))
      sheet.put(block.label.at(x: x, baseline: baseline + 60))
      x += block.width + gap
    }
  }

  private func largestThatFit(_ numbers: [SummaryContent.Number]) -> [NumberBlock] {
    for size in [124.0, 112, 100, 88] {
      let blocks = measure(numbers, size: size)
      if width(of: blocks, gap: 56) <= sheet.safe.width { return blocks }
    }
    return measure(numbers, size: 72)
  }

  private func measure(_ numbers: [SummaryContent.Number], size: Double) -> [NumberBlock] {
    numbers.map { number in
      NumberBlock(
        numeral: sheet.text(number.value, .heading.left, size...size, surface.ink),
        label: sheet.label(number.label, surface.accent, .leading))
    }
  }

  private func width(of blocks: [NumberBlock], gap: Double) -> Double {
    blocks.reduce(-gap) { width, block in width + block.width + gap }
  }

  /// A row of the table: a rule, and under it the label on the left and the value on the right.
  private func put(_ fact: SummaryContent.Fact, top: Double, height: Double) {
    let safe = sheet.safe
    let ruleColor = sheet.theme[.deep].background.mixed(with: surface.ink, 0.22)
    sheet.panel(safe.rows(from: top, to: top + 2), ruleColor)

    let label = sheet.text(fact.label, .small.left, 30...30, surface.quiet).at(x: safe.x, baseline: top + height * 0.62)
    sheet.put(label)

    let width = safe.maxX - label.ink.maxX - 32
    let value =
      if let book = fact.book {
        sheet.title(of: book, .bookTitle.right, 32...40, surface.ink, width: width)
      } else {
        sheet.text(fact.value, .bookTitle.right, 32...40, surface.ink, width: width)
      }
    sheet.put(value.at(x: safe.maxX - width, baseline: label.baseline))
  }
}
