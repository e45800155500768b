import Books

/// The values of those columns of a sample that may hold dates, by heading.
struct DateSample {
  /// The values under one heading.
  private struct Values {
    let column: Column
    /// Nil for the year of the list.
    let source: ListColumn?
    var texts: [String] = []
  }

  let whole: ColumnSample
  /// The headings of the columns that may hold dates and have a value in these rows, sorted.
  let headings: [String]
  private let values: [String: Values]

  init(_ sample: ColumnSample) {
    whole = sample

    var values: [String: Values] = [:]
    for cell in sample.rows.joined() where Self.isSampled(cell.column) && !cell.text.meansNothing {
      values[cell.heading, default: Values(column: cell.column, source: cell.source)].texts.append(cell.text)
    }
    self.values = values
    headings = values.keys.sorted()
  }

  private static func isSampled(_ column: Column) -> Bool {
    switch column {
    case .year, .finished, .readings, .isRead: true
    default: column.isUndecided
    }
  }

  func headings(of column: Column) -> [String] {
    headings.filter { self.column(under: $0) == column }
  }

  /// The column that the heading alone suggests.
  func column(under heading: String) -> Column? { values[heading]?.column }

  func texts(under heading: String) -> [String] { values[heading]?.texts ?? [] }

  func dates(under heading: String) -> ColumnDates { ColumnDates(texts(under: heading)) }

  func isMapped(_ heading: String) -> Bool { values[heading]?.source?.isMapped == true }

  /// The option that reads the column as a field.
  func option(toRead heading: String, as field: String) -> String {
    values[heading]?.source?.option(toReadAs: field) ?? ""
  }

  /// Whether none of the dates can be the day on which a book was finished.
  var rulesOutDatesFinished: Bool { whole.isNamedAsWishList || whole.list.sittings != nil }
}
