import Books

/// Recovers the ratings that a spreadsheet took for dates: "4/5" for 5 April or 4 May, and "4.5" for 4 May.
struct RatingsAsDates {
  /// For each column of ratings, whether it has plain numbers too. Beside those 4 May is 4.5, and otherwise 4/5.
  private var hasNumbersByColumn: [Int: Bool] = [:]

  init(header: TableHeader, rows: [TableRow]) {
    let ratingColumns: [Column] = [.rating, .ratingOutOfFive, .ratingOutOfTen]
    for slot in header.slots where ratingColumns.contains(slot.column) {
      hasNumbersByColumn[slot.index] = rows.contains { row in
        row.cells.contains { cell in cell.index == slot.index && cell.kind == .number }
      }
    }
  }

  /// The rating that was typed, if the cell is in a column of ratings and its date could have come from one.
  func rating(in cell: TableCell) -> String? {
    guard let hasNumbers = hasNumbersByColumn[cell.index] else { return nil }
    guard let date = PartialDate(cell.text), let month = date.month, let day = date.day else { return nil }

    if Self.isRating(month, outOf: day) { return "\(month)/\(day)" }
    // Where dates are written with dots and the day first, "4.5" becomes 4 May.
    if month == 5, day < 10, hasNumbers { return "\(day).5" }
    if Self.isRating(day, outOf: month) { return "\(day)/\(month)" }
    return nil
  }

  private static func isRating(_ score: Int, outOf scale: Int) -> Bool {
    (scale == 5 || scale == 10) && score <= scale
  }
}
