import Books

/// Recovers the ratings that a spreadsheet took for dates: "4/5" for 5 April or 4 May, and "4.5" for 4 May.
struct RatingsAsDates {
  /// By column, whether it has plain numbers too. Beside those 4 May is 4.5, and otherwise 4/5.
  private var hasNumbers: [Int: Bool] = [:]

  init(header: TableHeader, rows: [SheetRow]) {
    for slot in header.slots where [.rating, .ratingOutOfFive, .ratingOutOfTen].contains(slot.column) {
      hasNumbers[slot.index] = rows.contains { $0.cells.contains { $0.index == slot.index && $0.kind == .number } }
    }
  }

  func rating(in cell: SheetCell) -> String? {
    guard let hasNumbers = hasNumbers[cell.index], let date = PartialDate(cell.text), let month = date.month,
      let day = date.day
    else { return nil }
    if [5, 10].contains(day), month <= day { return "\(month)/\(day)" }
    if month == 5, day < 10, hasNumbers { return "\(day).5" }
    return [5, 10].contains(month) && day <= month ? "\(day)/\(month)" : nil
  }
}
