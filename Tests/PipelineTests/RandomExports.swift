import Books
import Platform

/// One reader's list as it was saved year after year, with values that change, are cleared and come back.
struct RandomExports {
  static let titles = ["Emma", "Dracula", "Germinal", "Walden", "Ulysses", "Middlemarch"]

  private var random: SeededGenerator
  /// Oldest first, each with a date of its own year.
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
      let columns = ["status", "rating", "review", "tags", "date read", "Lent to"].filter { _ in pick(Array(1...6)) > 1
      }
      let absent = pick(Array(0..<2 * cells.count))
      var rows = cells.indices.filter { $0 != absent }.map { book in
        ["\(book)", Self.titles[book], "Writer \(Self.titles[book])son", ""] + columns.map { cells[book][$0] ?? "" }
      }
      rows.append(["y\(year)", "Almanac \(year)", "Old Moore", "\(year)-06-01"] + columns.map { _ in "" })
      files.append(
        ([["id", "title", "author", "date added"] + columns] + rows).map { $0.joined(separator: ",") + "\n" }.joined())
    }
  }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
  mutating func shuffled<Value>(_ values: [Value]) -> [Value] { values.shuffled(using: &random) }
}
