import Books
import Importers

/// What only all the rows of a returned export can tell.
struct SheetSurvey {
  /// Whether the spreadsheet writes the day or the month first. Nil if no cell shows that.
  let dateOrder: DateOrder?
  /// The place of a row that has been sorted away from its key, if there is one.
  let misplacedRow: String?
  /// The keys that stand in several rows, as when the reader has copied a row to start a new book.
  let repeatedKeys: Set<RowKey>

  init(_ rows: [ReturnedRow.Keyed], givenOrder: DateOrder?) {
    dateOrder = givenOrder ?? Self.dateOrder(of: rows)
    misplacedRow = Self.misplacedRow(among: rows)

    var seen: Set<RowKey> = []
    repeatedKeys = Set(rows.map(\.key).filter { !seen.insert($0).inserted })
  }

  /// A date such as 3/4/2019 shows the order if only one way of reading it gives what was exported, or gives a date.
  private static func dateOrder(of rows: [ReturnedRow.Keyed]) -> DateOrder? {
    var votes: [DateOrder: Int] = [:]
    for cell in rows.lazy.flatMap(\.cells) where cell.column.holdsDates {
      guard let date = cell.saved.date, case .ordered(_, _, let hasDots) = date else { continue }

      var fitting = DateOrder.allCases.filter { cell.isAsBefore(order: $0) }
      if fitting.isEmpty {
        fitting = hasDots ? [.dmy] : DateOrder.allCases.filter { date.date(in: $0) != nil }
      }
      if fitting.count == 1 {
        votes[fitting[0], default: 0] += 1
      }
    }

    let dayFirst = votes[.dmy] ?? 0
    let monthFirst = votes[.mdy] ?? 0
    if dayFirst == monthFirst { return nil }
    return dayFirst > monthFirst ? .dmy : .mdy
  }

  /// Such a row has the title that another row was exported with, and its own title stands in another row.
  private static func misplacedRow(among rows: [ReturnedRow.Keyed]) -> String? {
    var retitled: [(row: ReturnedRow.Keyed, title: RowKey.Digest)] = []
    for row in rows {
      guard let cell = row.cells.first(where: { $0.column.content == .field(.title) }) else { continue }
      retitled.append((row, RowKey.Digest(of: cell.saved.text)))
    }

    let lostTitles = Set(retitled.map(\.row.key.title))
    let gainedTitles = Set(retitled.map(\.title))
    let misplaced = retitled.first { row, title in
      title != row.key.title && lostTitles.contains(title) && gainedTitles.contains(row.key.title)
    }
    return misplaced?.row.place
  }
}
