import Books

/// Decides whether 03/04/2021 is in March or in April, from the dates that can be read in only one order.
///
/// With 25/04/2021 in the same column, the day comes first. A column without such a date follows the file's other
/// columns. If they have none either, dates with dots have the day first, and otherwise the file is refused.
/// Columns of several sheets that have one heading are weighed together.
struct DateSurvey: Survey {
  /// A date that can be read in both orders, for quoting in a message.
  private struct AmbiguousDate {
    let text: String
    let place: Place
  }

  /// What the dates of a column, or of the whole file, show.
  private struct Evidence {
    var dayFirst: Int = 0
    var monthFirst: Int = 0
    var hasOnlyDots: Bool = true
    var firstAmbiguous: AmbiguousDate?
    var columns: [ListColumn] = []

    /// The order of more than nine in ten dates, so that a rare slip does no harm.
    var order: DateOrder? {
      if dayFirst > 9 * monthFirst { return .dmy }
      if monthFirst > 9 * dayFirst { return .mdy }
      return nil
    }

    var isMixed: Bool { dayFirst > 0 && monthFirst > 0 && order == nil }

    mutating func count(_ date: LooseDate, text: String, at place: Place) {
      guard case .ordered(let asDayFirst, let asMonthFirst, let hasDots) = date else { return }
      if asMonthFirst == nil {
        dayFirst += 1
      } else if asDayFirst == nil {
        monthFirst += 1
      } else if firstAmbiguous == nil {
        firstAmbiguous = AmbiguousDate(text: text, place: place)
      }
      hasOnlyDots = hasOnlyDots && hasDots
    }
  }

  private var wholeFile: Evidence = Evidence()

  func mustWait(for entry: Entry) -> Bool {
    for index in entry.cells.indices where entry.cells[index].column.mayHoldDates {
      let cell = entry.cells[index]
      if Self.needsOrder(cell), !Self.orderedDates(in: cell).isEmpty { return true }
    }
    return false
  }

  /// Throws if a column has an ambiguous date and no order can be found.
  mutating func decide(from entries: [Entry]) throws -> [ImportEvent] {
    var evidenceByHeading: [String: Evidence] = [:]
    for entry in entries {
      for cell in entry.cells {
        count(cell, of: entry, in: &evidenceByHeading)
      }
    }

    for (heading, evidence) in evidenceByHeading.sorted(by: { $0.key < $1.key }) {
      if let order = order(from: evidence) {
        for column in evidence.columns {
          column.dateOrder = order
        }
      } else if let date = evidence.firstAmbiguous {
        let why = evidence.isMixed ? "the column has dates of both kinds" : "no other date in the column tells"
        throw Refusal(
          "\(heading) \(date.text.quotedForMessage) could be day or month first, and \(why); "
            + "say which with --date-order dmy or --date-order mdy", at: date.place)
      }
    }
    return []
  }

  private mutating func count(_ cell: Cell, of entry: Entry, in evidenceByHeading: inout [String: Evidence]) {
    guard let column = cell.source, column.dateOrder == nil else { return }
    // Some dates need no order themselves, but show the reader's habit: those of films, those that are kept as extras,
    // and those of publication, of which only the year is used.
    let needsOrder = Self.needsOrder(cell) && entry.omission == nil
    let showsHabit = cell.column == .year || cell.column == .editionYear || column.meaning.mayHoldDates
    guard needsOrder || showsHabit else { return }

    for date in Self.orderedDates(in: cell) {
      wholeFile.count(date, text: cell.text, at: entry.place)
      guard needsOrder else { continue }

      evidenceByHeading[cell.heading, default: Evidence()].count(date, text: cell.text, at: entry.place)
      if evidenceByHeading[cell.heading]?.columns.last !== column {
        evidenceByHeading[cell.heading]?.columns.append(column)
      }
    }
  }

  private func order(from evidence: Evidence) -> DateOrder? {
    if let order = evidence.order { return order }
    guard !evidence.isMixed else { return nil }
    if let order = wholeFile.order { return order }
    return evidence.hasOnlyDots ? .dmy : nil
  }

  private static func needsOrder(_ cell: Cell) -> Bool {
    guard cell.column.holdsDates || cell.column == .isRead, let column = cell.source else { return false }
    return column.dateOrder == nil
  }

  /// The cell's dates that have their year last.
  private static func orderedDates(in cell: Cell) -> [LooseDate] {
    // Most cells are one date such as 2021-03-04, and need not be parsed.
    let startsWithYear = cell.text.withBytes { bytes in
      (4...10).contains(bytes.count) && bytes[..<4].allSatisfy(\.isDigit)
    }
    guard !startsWithYear, let spans = DateSpan.all(in: cell.text) else { return [] }

    var dates: [LooseDate] = []
    for span in spans {
      for case let date? in [span.start, span.end] {
        if case .ordered = date {
          dates.append(date)
        }
      }
    }
    return dates
  }
}
