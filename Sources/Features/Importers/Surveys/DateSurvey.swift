import Books

/// The order of day and month in each column that needs one.
struct DateOrders {
  var given: DateOrder?
  var settled: [String: DateOrder] = [:]

  /// Nil for a column in which each date can speak for itself.
  func order(of heading: String) -> DateOrder? { given ?? (settled.isEmpty ? nil : settled[heading]) }
}

/// Settles whether 03/04/2021 is in March or April, from the dates in its column that can be only one of the two.
struct DateSurvey {
  private(set) var orders: DateOrders

  private struct Evidence {
    var dayFirst: Int = 0
    var monthFirst: Int = 0
    var hasOnlyDots: Bool = true
    var firstDoubt: (place: Place, text: String)?

    /// One slip in ten does not unsettle a column.
    var order: DateOrder? { dayFirst > 9 * monthFirst ? .dmy : monthFirst > 9 * dayFirst ? .mdy : nil }
    var isMixed: Bool { dayFirst > 0 && monthFirst > 0 && order == nil }

    /// `only` is the one order that the date allows.
    mutating func count(_ only: DateOrder?, hasDots: Bool, text: String, at place: Place) {
      switch only {
      case .dmy: dayFirst += 1
      case .mdy: monthFirst += 1
      case nil: firstDoubt = firstDoubt ?? (place, text)
      }
      hasOnlyDots = hasOnlyDots && hasDots
    }
  }

  private var columns: [String: Evidence] = [:]
  private var wholeFile: Evidence = Evidence()

  init(given: DateOrder?) { orders = DateOrders(given: given) }

  var isOpen: Bool { !columns.isEmpty }

  /// True if the entry must wait for `settle`.
  mutating func notice(_ cells: [Cell], at place: Place) -> Bool {
    guard orders.given == nil else { return false }
    var mustWait = false
    for cell in cells where Self.mayTell(cell) && orders.settled[cell.heading] == nil {
      for span in DateSpan.all(in: cell.text) ?? [] {
        for case .ordered(let dayFirst, let monthFirst, let hasDots)? in [span.start, span.end] {
          let only: DateOrder? = monthFirst == nil ? .dmy : dayFirst == nil ? .mdy : nil
          wholeFile.count(only, hasDots: hasDots, text: cell.text, at: place)
          // Of a date of publication only the year is used, so it is a witness and no more.
          guard cell.column != .editionYear, cell.column != .year else { continue }
          columns[cell.heading, default: Evidence()].count(only, hasDots: hasDots, text: cell.text, at: place)
          mustWait = true
        }
      }
    }
    return mustWait
  }

  /// A column that cannot tell follows the file's other columns.
  mutating func settle() throws {
    for (heading, evidence) in columns.sorted(by: { $0.key < $1.key }) {
      let fallback = evidence.isMixed ? nil : wholeFile.order ?? (evidence.hasOnlyDots ? .dmy : nil)
      orders.settled[heading] = evidence.order ?? fallback
      guard orders.settled[heading] == nil, let doubt = evidence.firstDoubt else { continue }
      let why = evidence.isMixed ? "the column has dates of both kinds" : "no other date in the column tells"
      throw Refusal(
        "\(heading) \(doubt.text.cited) could be day or month first, and \(why); "
          + "say which with --date-order dmy or --date-order mdy", at: doubt.place)
    }
    columns = [:]
  }

  /// A date that starts with its year has no order to settle.
  @inline(__always)
  private static func mayTell(_ cell: Cell) -> Bool {
    guard cell.column.holdsDates || cell.column == .isRead || cell.column == .editionYear || cell.column == .year else {
      return false
    }
    return !cell.text.withBytes { $0.count >= 4 && $0.count <= 10 && $0[..<4].allSatisfy(\.isDigit) }
  }
}
