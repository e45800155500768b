import Books
import Imaging

/// The year's two or three commonest genres, each as a row of covers with its name and its count of books. If too few
/// genres are known, the rows are the authors whom the reader came back to.
struct GenresCard {
  /// A genre or an author, and the covers that stand for it.
  private struct Row {
    let group: ReadingYear.Group
    let shown: [CollageBook]
  }

  /// The words that differ between a card of genres and one of authors.
  private struct Wording {
    static let genres: Wording = Wording(noun: "genre", title: "My kind of book", altTitle: "my kind of book")
    static let authors: Wording = Wording(
      noun: "author", title: "I kept coming back to", altTitle: "the authors I kept coming back to")

    let noun: String
    let title: String
    let altTitle: String
  }

  private static let fewestRows: Int = 2
  private static let mostRows: Int = 3
  /// The size of each row's name, where it stands above the covers.
  private static let nameSizes: [Double] = [72, 60, 52]
  private static let nameHeight: Double = 88
  private static let smallestRowGap: Double = 28

  private let rows: [Row]
  private let sheet: Sheet
  private let surface: Surface

  /// Returns the card's alt text.
  static func draw(_ year: ReadingYear, on sheet: Sheet) throws -> String {
    var groups = year.genres
    var wording = Wording.genres
    if groups.count < fewestRows {
      groups = year.authors
      wording = .authors
    }
    let rows = rows(for: Array(groups.prefix(mostRows)))
    guard rows.count >= fewestRows else {
      throw YearCard.Skip(
        reason: "it needs two genres or two authors with 2 books each, and guessed genres are not enough; "
          + "`shelfie enrich` looks up genres")
    }

    let surface = sheet.background(.mid)
    let room = sheet.putCardHeading(label: "\(year.name), by \(wording.noun)", title: wording.title, surface)
    let card = GenresCard(rows: rows, sheet: sheet, surface: surface)
    if rows.allSatisfy({ $0.shown.count <= 3 }) {
      card.putRowsWithNamesBeside(in: room)
    } else {
      card.putRowsWithNamesAbove(in: room)
    }

    let counts = rows.map { "\($0.group.name), \($0.group.books.count.counting("book"))" }
    let covers = AltText.shortList(of: rows.flatMap(\.shown))
    return "\(year.name), \(wording.altTitle): \(counts.joined(separator: "; ")). Covers of \(covers)."
  }

  /// Chooses each row's covers. A book in two groups is shown only once, and each later group keeps its best two,
  /// unless that would leave an earlier one empty. A group with no book left gets no row.
  private static func rows(for groups: [ReadingYear.Group]) -> [Row] {
    // The most covers in each row, from the top.
    let capacities = groups.count == 2 ? [3, 4] : [4, 5, 6]
    var shownIDs: Set<Int> = []
    var rows: [Row] = []
    for (index, group) in groups.enumerated() {
      let laterGroups = groups.dropFirst(index + 1)
      let reservedIDs = Set(laterGroups.flatMap { $0.books.prefix(2) }.map(\.id))
      let unused = group.books.filter { !shownIDs.contains($0.id) }
      guard let bestUnused = unused.first else { continue }

      var shown = Array(unused.filter { !reservedIDs.contains($0.id) }.prefix(capacities[index]))
      if shown.isEmpty {
        shown = [bestUnused]
      }
      shownIDs.formUnion(shown.map(\.id))
      rows.append(Row(group: group, shown: shown))
    }
    return rows
  }

  // MARK: Names above the covers

  private func putRowsWithNamesAbove(in room: Rect) {
    let rowCount = Double(rows.count)
    let heightForCovers = room.height - rowCount * (Self.nameHeight + Self.smallestRowGap) + Self.smallestRowGap
    let heights = coverHeights(width: room.width, sharing: heightForCovers)
    let unusedPerGap = (heightForCovers - heights.sum) / (rowCount - 1)
    let gap = Self.smallestRowGap + min(64, unusedPerGap)

    var top = room.y
    for (index, row) in rows.enumerated() {
      putNameLine(of: row.group, size: Self.nameSizes[index], left: room.x, baseline: top + 60)
      let coversTop = top + Self.nameHeight
      let strip = room.rows(from: coversTop, to: coversTop + heights[index])
      putCovers(of: row, in: strip)
      top = strip.maxY + gap
    }
  }

  /// The height of each row's covers. A short row may have larger covers, but none larger than the row above.
  private func coverHeights(width: Double, sharing height: Double) -> [Double] {
    // This room is so tall that only its width limits a cover.
    let tallRoom = Rect(width: width, height: 999)
    var widest = 300.0
    var wanted: [Double] = []
    for row in rows {
      let fillingWidth = tallRoom.coverSlots(row.shown.count)[0].width
      widest = min(widest, fillingWidth)
      wanted.append(widest * 1.5)
    }

    // The first row keeps its full width if the others can make room by shrinking, and never gets less than its share.
    let wantedByOthers = wanted.dropFirst()
    let neededByOthers = wantedByOthers.map { min($0, 240) }.sum
    let evenShare = height / Double(rows.count)
    let first = min(wanted[0], max(evenShare, height - neededByOthers))
    let scale = min(1, (height - first) / wantedByOthers.sum)
    return [first] + wantedByOthers.map { min(first, $0 * scale) }
  }

  /// The name on the left, and "12 books" on the right. It is set from the right, and the name gets what is left.
  private func putNameLine(of group: ReadingYear.Group, size: Double, left: Double, baseline: Double) {
    let noun = sheet.text("books", .small.right, 28...28, surface.ink).at(x: left, baseline: baseline)
    sheet.put(noun)

    let count = group.books.count.grouped
    let numeral = sheet.text(count, .heading.right, size...size, surface.accent, width: noun.ink.x - 12 - left)
      .at(x: left, baseline: baseline)
    sheet.put(numeral)

    let name = sheet.text(group.name, .subheading.left, 40...size, surface.ink, width: numeral.ink.x - 32 - left)
    sheet.put(name.at(x: left, baseline: baseline))
  }

  // MARK: Names beside the covers

  /// Rows of few covers leave room on their right for the name and the count.
  private func putRowsWithNamesBeside(in room: Rect) {
    let evenPitch = (room.height + 32) / Double(rows.count)
    let longestRow = rows.map(\.shown.count).max() ?? 1
    let height = Rect(width: room.width - 320, height: evenPitch - 32).coverSlots(longestRow)[0].height
    let pitch = min(evenPitch, height + 96)
    let firstTop = room.y + (evenPitch - pitch) * 0.6

    for (index, row) in rows.enumerated() {
      let top = firstTop + Double(index) * pitch
      let strip = room.rows(from: top, to: top + height)
      let coversEnd = putCovers(of: row, in: strip)

      let box = strip.columns(from: coversEnd + 36, to: strip.maxX)
      let count = row.group.books.count.counting("book")
      var column = Column()
      column.add(sheet.text(row.group.name, .subheading.left, 36...72, surface.ink, width: box.width, lines: 3))
      column.add(sheet.text(count, .heading.left, 48...48, surface.accent, width: box.width), gap: 16)
      column.put(on: sheet, in: box, anchor: 0.5)
    }
  }

  /// Puts the covers from the left of the strip, and returns where they end.
  @discardableResult
  private func putCovers(of row: Row, in strip: Rect) -> Double {
    let centered = strip.coverSlots(row.shown.count)
    let shift = strip.x - centered[0].x
    for (book, slot) in zip(row.shown, centered) {
      sheet.cover(book, fittedIn: slot.offset(x: shift, y: 0))
    }
    return centered[centered.count - 1].maxX + shift
  }
}
