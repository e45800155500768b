/// What became of one column of a file.
package struct ColumnReport: Sendable, Equatable {
  package static let extra: String = "extra"
  package static let ignored: String = "ignore"

  package let heading: String
  /// The field that it became, as `--map` spells it, or else `extra` or `ignored`.
  package let field: String
  /// How many of its cells gave that field a value.
  package private(set) var used: Int
  /// How many of its cells are not empty.
  package private(set) var filled: Int
  /// One of the cells that were used, if any was.
  package private(set) var example: String?
  /// It has a heading that was not understood.
  package let isUnknown: Bool

  package var hasField: Bool { field != Self.extra && field != Self.ignored }

  /// The reports on the columns of several lists, with one for each heading that became the same field in all of them.
  package static func combined(_ reports: [ColumnReport]) -> [ColumnReport] {
    var combined: [ColumnReport] = []
    var places: [[String]: Int] = [:]
    for report in reports {
      let key = [report.heading, report.field]
      guard let place = places[key] else {
        places[key] = combined.count
        combined.append(report)
        continue
      }
      if combined[place].used == 0 {
        combined[place].example = report.example ?? combined[place].example
      }
      combined[place].used += report.used
      combined[place].filled += report.filled
    }
    return combined
  }
}
