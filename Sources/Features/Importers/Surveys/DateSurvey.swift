import Books

/// The order of day and month in each column that needs one.
struct DateOrders {
  /// From `--date-order`. It holds for all columns.
  var given: DateOrder?
  /// What `DateSurvey` has decided, by heading.
  var decided: [String: DateOrder] = [:]

  /// Nil for a column in which each date has only one reading.
  func order(of heading: String) -> DateOrder? {
    if let given { return given }
    // Most files have no such column, and their headings need not be hashed.
    guard !decided.isEmpty else { return nil }
    return decided[heading]
  }
}

/// Decides whether 03/04/2021 is in March or in April, from the dates that can be read in only one order.
///
/// With 25/04/2021 in the same column, the day comes first. A column without such a date follows the file's other
/// columns. If they have none either, dates with dots have the day first, and otherwise the file is refused.
struct DateSurvey {
  private(set) var orders: DateOrders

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

    /// The order of more than nine in ten dates, so that a rare slip does no harm.
    var order: DateOrder? {
      if dayFirst > 9 * monthFirst { return .dmy }
      if monthFirst > 9 * dayFirst { return .mdy }
      return nil
    }

    var isMixed: Bool { dayFirst > 0 && monthFirst > 0 && order == nil }

    /// `onlyOrder` is the one order that the date allows, or nil if it allows both.
    mutating func count(_ onlyOrder: DateOrder?, hasDots: Bool, text: String, at place: Place) {
      switch onlyOrder {
      case .dmy: dayFirst += 1
      case .mdy: monthFirst += 1
      case nil: firstAmbiguous = firstAmbiguous ?? AmbiguousDate(text: text, place: place)
      }
      hasOnlyDots = hasOnlyDots && hasDots
    }
  }

  /// The columns that wait for a decision, by heading.
  private var columns: [String: Evidence] = [:]
  private var wholeFile: Evidence = Evidence()

  init(given: DateOrder?) {
    orders = DateOrders(given: given)
  }

  /// Whether a column waits for `decide`.
  var hasUndecidedColumns: Bool { !columns.isEmpty }

  /// Counts the dates of an entry. Returns true if the entry must wait for `decide`.
  mutating func observe(_ cells: [Cell], at place: Place) -> Bool {
    guard orders.given == nil else { return false }

    var mustWait = false
    for cell in cells where Self.mayShowOrder(cell) && orders.decided[cell.heading] == nil {
      guard let spans = DateSpan.all(in: cell.text) else { continue }
      for span in spans {
        let startWaits = observe(span.start, in: cell, at: place)
        let endWaits = observe(span.end, in: cell, at: place)
        mustWait = mustWait || startWaits || endWaits
      }
    }
    return mustWait
  }

  /// Decides the order of every column that waits. Throws if one has an ambiguous date and no order can be found.
  mutating func decide() throws {
    for (heading, evidence) in columns.sorted(by: { $0.key < $1.key }) {
      if let order = order(from: evidence) {
        orders.decided[heading] = order
      } else if let date = evidence.firstAmbiguous {
        let why = evidence.isMixed ? "the column has dates of both kinds" : "no other date in the column tells"
        throw Refusal(
          "\(heading) \(date.text.quotedForMessage) could be day or month first, and \(why); "
            + "say which with --date-order dmy or --date-order mdy", at: date.place)
      }
    }
    columns = [:]
  }

  private mutating func observe(_ date: LooseDate?, in cell: Cell, at place: Place) -> Bool {
    guard case .ordered(let dayFirst, let monthFirst, let hasDots) = date else { return false }

    var onlyOrder: DateOrder?
    if monthFirst == nil {
      onlyOrder = .dmy
    } else if dayFirst == nil {
      onlyOrder = .mdy
    }
    wholeFile.count(onlyOrder, hasDots: hasDots, text: cell.text, at: place)

    // Of a date of publication only the year is used, so it is evidence for other columns but needs no order itself.
    guard cell.column != .editionYear, cell.column != .year else { return false }
    columns[cell.heading, default: Evidence()].count(onlyOrder, hasDots: hasDots, text: cell.text, at: place)
    return true
  }

  private func order(from evidence: Evidence) -> DateOrder? {
    if let order = evidence.order { return order }
    guard !evidence.isMixed else { return nil }
    if let order = wholeFile.order { return order }
    return evidence.hasOnlyDots ? .dmy : nil
  }

  @inline(__always)
  private static func mayShowOrder(_ cell: Cell) -> Bool {
    let column = cell.column
    guard column.holdsDates || column == .isRead || column == .editionYear || column == .year else { return false }

    // One date that starts with its year, such as 2021-03-04, has only one order.
    let startsWithYear = cell.text.withBytes { bytes in
      (4...10).contains(bytes.count) && bytes[..<4].allSatisfy(\.isDigit)
    }
    return !startsWithYear
  }
}
