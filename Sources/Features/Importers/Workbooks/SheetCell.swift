import Books

/// A cell of a workbook that is not empty.
struct SheetCell {
  enum Kind: Equatable {
    case text, number
    /// `text` is in ISO form, and `shown` is what the reader sees.
    case date(shown: String)
    /// Such as #DIV/0!.
    case error
    /// A formula whose result was never worked out.
    case unsaved
  }

  /// Its column, from 0.
  var index: Int
  var text: String
  var kind: Kind = .text
  /// How many columns and rows a merged cell covers.
  var span: (columns: Int, rows: Int) = (1, 1)

  /// For a column that does not hold dates, such as one with the title "11/22/63".
  var shown: String { if case .date(let shown) = kind { shown } else { text } }

  /// Without the noise of binary fractions: "4.1" for 4.0999999999999996, and "1984" for 1.984E3.
  static func number(_ stored: String, isPercentage: Bool = false) -> String {
    if !isPercentage, stored.utf8.count < 16, !stored.has("E"), !stored.has("e") { return stored.withoutFloatPoint }
    guard var value = Double(stored), value.magnitude < 1e15 else { return stored }
    if isPercentage { value *= 100 }
    if value.magnitude < 1e6 { value = (value * 1e9).rounded() / 1e9 }
    return (Int(exactly: value)?.description ?? value.description) + (isPercentage ? "%" : "")
  }

  /// Spreadsheets give "March 2024" the first of the month, which is not a day that the reader stated.
  init(index: Int, date: PartialDate, shown: String) {
    var stated: PartialDate? = date
    if date.day == 1 {
      let parts = shown.split { !$0.isNumber && !$0.isCased }.count
      let hasYear = shown.contains(String(String(date.year).suffix(2)))
      if hasYear, parts == 2 { stated = PartialDate(year: date.year, month: date.month) }
      if hasYear, parts == 1, date.month == 1, shown.utf8.count < 8 { stated = PartialDate(year: date.year) }
    }
    self.init(index: index, text: (stated ?? date).description, kind: .date(shown: shown))
  }

  /// Some programs save an error as text.
  init(index: Int, text: String, kind: Kind = .text) {
    let isError = text.utf8.first == UInt8(ascii: "#") && Self.errors.contains(text)
    (self.index, self.text, self.kind) = (index, text, isError ? .error : kind)
  }

  private static let errors: Set<String> = wordSet("#N/A #VALUE! #DIV/0! #REF! #NAME? #NUM! #NULL! #ERROR!")

  /// "A" for 0, and "AA" for 26.
  static func letters(of index: Int) -> String {
    (index < 26 ? "" : letters(of: index / 26 - 1)) + String(Unicode.Scalar(UInt8(65 + index % 26)))
  }
}

struct SheetRow {
  /// From 1.
  let number: Int
  /// From left to right.
  var cells: [SheetCell]
}
