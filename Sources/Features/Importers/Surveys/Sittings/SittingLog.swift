import Books

/// A list with a row for each sitting, in which the same books come again and again.
///
///     Date        Book  Minutes
///     2025-03-01  Emma  30
///     2025-03-02  Emma  25
///
/// A book that is read twice has two rows as well, so the rows must be days apart rather than years.
struct SittingLog {
  /// The column of the days.
  let days: ListColumn
  /// The column that says how far the reader has come, such as "Progress".
  private let progress: ListColumn?
  /// The column of the page at which each sitting ended. Nil if "Pages" counts the pages of a sitting.
  private let pageReached: ListColumn?

  /// Two sittings with one book are at most this many days apart.
  private static let longestGap: Int = 45

  /// Nil for a list that has a row for each book or reading.
  init?(_ sample: ColumnSample) {
    guard sample.isHomemade, let days = Self.columnOfDays(in: sample) else { return nil }
    guard Self.hasSittings(sample, days: days) else { return nil }

    self.days = days
    progress = sample.list.columns.first { !Self.wordsOfProgress.isDisjoint(with: $0.heading.headingWords) }

    let reached = sample.list.columns.first { Self.headingsOfPageReached.contains($0.heading.headingKey) }
    pageReached = Self.hasLengths(sample) ? reached : nil
  }

  /// Whether the column of pages is the same in all rows of a book, and so is its length.
  static func hasLengths(_ sample: ColumnSample) -> Bool {
    var lengths: [String: String] = [:]
    for cells in sample.rows {
      guard let book = book(of: cells), let pages = cells.first(where: { $0.column == .pages }) else { continue }
      if let earlier = lengths.updateValue(pages.text, forKey: book), earlier != pages.text { return false }
    }
    return true
  }

  /// Whether it says how far the reader has come, so that a book that has not reached its end is being read.
  var showsProgress: Bool { progress != nil || pageReached != nil }

  /// What the rows of one book have in common. Nil for a row that names no book.
  static func book(of cells: [Cell]) -> String? {
    let title = cells.first { $0.column == .title || $0.column == .fallbackTitle || $0.column.namesBook }
    guard let title else { return nil }

    let volume = cells.filter { $0.column == .subtitle || $0.column == .seriesNumber }
    return ([title] + volume).map(\.text.folded).joined(separator: "\n")
  }

  /// Whether the book was finished at this sitting. The reader can say with `--map` that the last sitting was that one.
  func finishesBook(_ cells: [Cell]) -> Bool {
    if days.isMapped, days.meaning == .finished { return true }

    return cells.contains { cell in
      if cell.source === days { return false }
      if cell.source === progress, ["100%", "100"].contains(cell.text) { return true }
      if cell.source === pageReached { return Self.isLastPage(cell, of: cells) }
      guard cell.column == .status || cell.column == .isRead || cell.column == .mayBeFinished else { return false }
      return cell.text.flag == true || Shelf(cell.text).status == .read
    }
  }

  /// Whether the page that was reached is the book's last, as the same row gives it.
  private static func isLastPage(_ reached: Cell, of cells: [Cell]) -> Bool {
    guard let length = cells.first(where: { $0.column == .pages }), let pages = LooseNumber.count(length.text) else {
      return false
    }
    return LooseNumber.count(reached.text) == pages
  }

  /// "End time" is when a sitting ended, and not the book.
  static func isEndOfSitting(_ column: ListColumn) -> Bool { column.heading.headingKey == "endtime" }

  // MARK: Recognizing one

  /// The first column of dates whose heading does not say that a book was finished then.
  private static func columnOfDays(in sample: ColumnSample) -> ListColumn? {
    let columns = sample.columns(meaning: [.date, .day, .finished, .mayBeFinished, .isRead, .started, .mayBeStarted])
    let dated = columns.filter { sample.dates(in: $0).haveDays }

    // With a date finished on most rows, each row is a whole reading.
    let hasFinishes = dated.contains { column in
      !isEndOfSitting(column) && HeadingWords(column.heading).mentionsFinish
        && 2 * sample.cells(in: column).count > sample.rows.count
    }
    guard !hasFinishes else { return nil }

    // Beside "Date", "Start date" is that of the book.
    let others = dated.filter { !HeadingWords($0.heading).mentionsFinish }
    return others.first { !HeadingWords($0.heading).mentionsStart } ?? others.first
  }

  private static func hasSittings(_ sample: ColumnSample, days: ListColumn) -> Bool {
    let rowCount = sample.rows.count
    let laterSittings = laterSittingCount(in: sample, days: days)
    let hasOpinions = [Field.rating, .review, .status].contains(where: sample.stated.has)
    let isBareLog = days.headedAs == .date && !hasOpinions

    var signs = sample.list.columns.count { headingsOfSittings.contains($0.heading.headingKey) }
    if SheetName(sample.list.name).namesSessions {
      signs += 2
    }

    if signs > 0, 4 * laterSittings >= rowCount { return true }
    // There may be several sittings on one day.
    if signs > 1, 2 * Set(sample.rows.compactMap(book)).count <= rowCount { return true }
    // The log may have only just been begun.
    if signs > 1, isBareLog, !sample.stated.has(.contributors) { return true }
    return isBareLog && rowCount >= 6 && 2 * laterSittings >= rowCount
  }

  /// How many rows follow another of their book by some days.
  private static func laterSittingCount(in sample: ColumnSample, days: ListColumn) -> Int {
    var datesByBook: [String: [LooseDate]] = [:]
    for cells in sample.rows {
      guard let cell = cells.first(where: { $0.source === days }), let date = LooseDate(cell.text) else { continue }
      guard let book = book(of: cells) else { continue }
      datesByBook[book, default: []].append(date)
    }

    // The order of day and month is not known yet.
    let counts = DateOrder.allCases.map { order in
      var count = 0
      for dates in datesByBook.values where dates.count > 1 {
        let numbers = dates.compactMap { $0.date(in: order)?.dayNumber }.sorted()
        count += zip(numbers, numbers.dropFirst()).count { day, next in (1...longestGap).contains(next - day) }
      }
      return count
    }
    return counts.max() ?? 0
  }

  private static let wordsOfProgress: Set<String> = wordSet("progress percent percentage fortschritt progreso")

  private static let headingsOfPageReached: Set<String> = wordSet(
    "currentpage endpage topage pageto pageend lastpage onpage pagereached")

  private static let headingsOfSittings: Set<String> = Set(
    """
    pages read, minutes, minutes read, mins, time spent, time read, reading time, duration, hours, session, start page
    end page, from page, to page, page from, page to, page start, page end, current page, pages today, progress
    start time, end time, gelesene seiten, minuten, pages lues, páginas leídas, minutos
    """.pieces(between: ",\n").map(\.headingKey))
}
