import Books

/// The headings of the columns that together give the date finished, as "Year", "Month" and "Day" do.
struct DatePartColumns {
  /// Nil if only the list gives the year.
  let year: String?
  let month: String
  let day: String?

  /// The row with the whole date in the month's cell. The cells of the year and the day are then used up.
  ///
  /// "2023", "June" and "4" become "2023-06-04". A day that the month does not have stays in its own cell.
  func joined(in cells: [Cell]) -> [Cell] {
    guard let monthIndex = cells.firstIndex(where: { $0.heading == month }) else { return cells }
    let yearCell = cells.first { $0.heading == year } ?? cells.first { $0.column == .listYear }
    guard let yearCell,
      let yearNumber = LooseNumber.year(yearCell.text),
      let monthNumber = Self.month(in: cells[monthIndex].text)
    else { return cells }

    var exactDate: PartialDate?
    if let dayCell = cells.first(where: { $0.heading == day }), let dayNumber = LooseNumber.count(dayCell.text) {
      exactDate = PartialDate(year: yearNumber, month: monthNumber, day: dayNumber)
    }
    let date = exactDate ?? PartialDate(year: yearNumber, month: monthNumber)

    var cells = cells
    cells[monthIndex] = cells[monthIndex].moved(to: .finished, text: date?.description)
    for index in cells.indices {
      let isDay = exactDate != nil && cells[index].heading == day
      if isDay || cells[index].heading == yearCell.heading {
        cells[index] = cells[index].moved(to: .partOfDate)
      }
    }
    return cells
  }

  /// The month in "June", "6" or "6月". Of "Jun/Jul" it is the later one. Nil for "June 2023", which is a whole date.
  static func month(in text: String) -> Int? {
    let words = text.withoutFloatPoint.folded.pieces(between: " ")
    if let named = words.compactMap(LooseDate.month).last {
      let hasYear = words.contains { $0.utf8.count == 4 && $0.isDigits }
      return hasYear ? nil : named
    }

    guard words.count == 1, let number = LooseNumber.count(words[0]), (1...12).contains(number) else { return nil }
    return number
  }
}
