import Books
import Platform

/// One reader's list as it was saved year after year, with values that change, are cleared and come back.
struct RandomExports {
  static let titles = ["Emma", "Dracula", "Germinal", "Walden", "Ulysses", "Middlemarch"]

  private var random: SeededGenerator
  /// The files, oldest first, each with a date of its own year.
  private(set) var files: [String] = []

  init(seed: UInt64, count: Int) {
    random = SeededGenerator(seed: seed)
    var cells = Self.titles.map { _ in ["status": "to-read", "rating": "", "review": "", "tags": "", "date read": ""] }
    for year in 2001...2000 + count {
      for book in cells.indices where Bool.random(using: &random) {
        let (column, values) = pick([
          ("status", ["to-read", "reading", "read", "dnf"]), ("rating", ["", "2", "4"]),
          ("review", ["", "Slow.", "Fine."]),
          ("tags", ["", "club", "club;lent"]), ("date read", ["\(year)-02-03", "\(year - 1)-12-20", "2000-05-06"]),
          ("Lent to", ["", "Al", "Bo"]),
        ])
        cells[book][column] = pick(values)
      }
      files.append(file(of: year, cells: cells))
    }
  }

  /// The list in one year. Each column is left out one time in six, and half of the files lack a book.
  private mutating func file(of year: Int, cells: [[String: String]]) -> String {
    let allColumns = ["status", "rating", "review", "tags", "date read", "Lent to"]
    let columns = allColumns.filter { _ in pick(Array(1...6)) > 1 }
    let absent = pick(Array(0..<2 * cells.count))

    var rows = [["id", "title", "author", "date added"] + columns]
    for (book, title) in Self.titles.enumerated() where book != absent {
      let values = columns.map { cells[book][$0] ?? "" }
      rows.append(["\(book)", title, "Writer \(title)son", ""] + values)
    }
    // This row gives the file its date.
    let emptyCells = columns.map { _ in "" }
    rows.append(["y\(year)", "Almanac \(year)", "Old Moore", "\(year)-06-01"] + emptyCells)

    return rows.map { $0.joined(separator: ",") + "\n" }.joined()
  }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
  mutating func shuffled<Value>(_ values: [Value]) -> [Value] { values.shuffled(using: &random) }
}
