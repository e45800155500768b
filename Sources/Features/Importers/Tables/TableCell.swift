import Books

/// A cell of a table that is not empty. In a text file, each is text or an error.
struct TableCell {
  /// What the spreadsheet takes the value for.
  enum Kind: Equatable {
    case text, number
    /// The cell's `text` is in ISO form, and `shown` is what the reader sees.
    case date(shown: String)
    /// An error such as #DIV/0!.
    case error
    /// A formula that was saved without its result.
    case uncalculated
  }

  /// How many columns and rows a cell covers. Only a merged cell covers more than one.
  struct Span {
    var columns: Int = 1
    var rows: Int = 1
  }

  private static let errorTexts: Set<String> = wordSet("#N/A #VALUE! #DIV/0! #REF! #NAME? #NUM! #NULL! #ERROR!")

  /// The cell's column, counted from 0.
  var index: Int
  var text: String
  var kind: Kind = .text
  var span: Span = Span()

  init(index: Int, text: String, kind: Kind = .text) {
    // Some programs save an error as text.
    let isError = text.utf8.first == UInt8(ascii: "#") && Self.errorTexts.contains(text)

    self.index = index
    self.text = text
    self.kind = isError ? .error : kind
  }

  init(index: Int, number stored: String, isPercentage: Bool = false) {
    self.init(index: index, text: Self.tidiedNumber(stored, isPercentage: isPercentage), kind: .number)
  }

  init(index: Int, date: PartialDate, shown: String) {
    let stated = Self.monthOrYear(of: date, shownAs: shown) ?? date
    self.init(index: index, text: stated.description, kind: .date(shown: shown))
  }

  /// The text that the reader sees. It is for columns that hold no dates, such as one with the title "11/22/63".
  var shown: String {
    guard case .date(let shown) = kind else { return text }
    return shown
  }

  /// Whether the cell has an error or a formula in place of its value.
  var lacksValue: Bool {
    switch kind {
    case .error, .uncalculated: true
    case .text, .number, .date: false
    }
  }

  /// A stored number without the noise of binary fractions: "4.1" for 4.0999999999999996, and "1984" for 1.984E3.
  static func tidiedNumber(_ stored: String, isPercentage: Bool = false) -> String {
    // The noise starts at the sixteenth digit.
    let isShortDecimal = stored.utf8.count < 16 && !stored.has("E") && !stored.has("e")
    if isShortDecimal, !isPercentage {
      return stored.withoutFloatPoint
    }
    guard var value = Double(stored), value.magnitude < 1e15 else { return stored }

    if isPercentage {
      value *= 100
    }
    if value.magnitude < 1e6 {
      // Nine decimal places are kept.
      value = (value * 1e9).rounded() / 1e9
    }

    let digits = Int(exactly: value)?.description ?? value.description
    return isPercentage ? digits + "%" : digits
  }

  /// The name of a column: "A" for 0, and "AA" for 26.
  static func letters(of index: Int) -> String {
    let lastLetter = String(Unicode.Scalar(UInt8(ascii: "A") + UInt8(index % 26)))
    guard index >= 26 else { return lastLetter }
    return letters(of: index / 26 - 1) + lastLetter
  }

  /// The month or the year of a date, if that is all that the cell shows.
  ///
  /// Spreadsheets store "March 2024" as the first of the month, which is not a day that the reader stated.
  private static func monthOrYear(of date: PartialDate, shownAs shown: String) -> PartialDate? {
    guard date.day == 1 else { return nil }

    let shortYear = String(String(date.year).suffix(2))
    guard shown.contains(shortYear) else { return nil }

    let parts = shown.split { !$0.isNumber && !$0.isCased }
    if parts.count == 2 {
      return PartialDate(year: date.year, month: date.month)
    }
    // One part of eight digits, as in "20240101", is a whole date.
    if parts.count == 1, date.month == 1, shown.utf8.count < 8 {
      return PartialDate(year: date.year)
    }
    return nil
  }
}
