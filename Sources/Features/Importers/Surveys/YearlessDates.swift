import Books

/// Completes dates such as "March 4" or "12/25" with the year that their row or their list gives.
enum YearlessDates {
  static func completed(_ cells: [Cell]) -> [Cell] {
    var cells = cells
    if cells.contains(where: { $0.column == .month }) {
      // Beside a month, 24 is a day, or under a heading that says so the year 2024.
      for (index, cell) in cells.enumerated() where cell.text.utf8.count <= 2 && cell.text.isDigits {
        guard [.year, .finished, .mayBeFinished, .isRead].contains(cell.column) else { continue }
        if cell.column != .year, !HeadingWords(cell.heading).hasYear {
          if cell.column != .isRead || cell.heading.folded == "finished" && cell.text != "1" {
            cells[index] = cell.moved(to: .day)
          }
        } else if cell.text.utf8.count == 2 {
          cells[index] = cell.moved(to: cell.column, text: (cell.text < "50" ? "20" : "19") + cell.text)
        }
      }
    }
    let stated = cells.first {
      ($0.column == .finished || $0.column == .mayBeFinished) && $0.text.utf8.count == 4 && $0.text.isDigits
    }
    guard let year = (stated ?? cells.first { $0.column == .listYear }).flatMap({ Int($0.text.prefix(4)) }) else {
      return cells
    }
    var finish: LooseDate?
    for columns in [[Column.finished, .mayBeFinished, .isRead, .date, .abandoned], [.started, .mayBeStarted]] {
      for index in cells.indices where columns.contains(cells[index].column) {
        let cell = cells[index]
        guard LooseDate(cell.text) == nil, !cell.text.isDigits, let date = LooseDate(text(cell, in: year)) else {
          finish = finish ?? (cell.text.isDigits ? nil : LooseDate(cell.text))
          continue
        }
        // A book that was finished in January may have been begun in December.
        let isEarlier = columns.contains(.started) && finish.map { isSurely(date, after: $0) } == true
        cells[index] = cell.moved(to: cell.column, text: text(cell, in: isEarlier ? year - 1 : year))
        finish = finish ?? date
      }
    }
    return cells
  }

  private static func text(_ cell: Cell, in year: Int) -> String {
    let text = cell.text.hasSuffix(".") ? String(cell.text.dropLast()) : cell.text
    // East Asian dates begin with the year.
    guard !text.contains(where: "月월".contains) else { return "\(year)年" + text }
    return text + (text.contains(where: \.isLetter) ? " " : text.has(".") ? "." : "/") + String(year)
  }

  private static func isSurely(_ start: LooseDate, after finish: LooseDate) -> Bool {
    let answers = DateOrder.allCases.compactMap { order in
      start.date(in: order).flatMap { start in
        finish.date(in: order).map { start > $0 && !start.isCompatible(with: $0) }
      }
    }
    return !answers.isEmpty && !answers.contains(false)
  }
}
