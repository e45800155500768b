import Books

/// A cell of an exported row, as a spreadsheet has saved it.
///
/// A spreadsheet rewrites cells that nobody touched: `2019-03-04` comes back as `3/4/2019`, the title `007` as `7`, and
/// `Łódź` as `?ód?`. This type knows those habits, so that none of them counts as an edit.
package struct SavedCell: Sendable {
  /// A workbook's date is in ISO form. It is empty for an empty cell.
  package let text: String
  let kind: TableCell.Kind

  /// Excel cuts a cell off at 32,767 characters.
  private static let shortestCutText: Int = 32_000
  /// No number, date or time is longer than this.
  private static let longestValue: Int = 40

  init(_ cell: TableCell?) {
    text = cell?.text ?? ""
    kind = cell?.kind ?? .text
  }

  /// A cell that says yes or no.
  package init(answer: Bool) {
    text = answer ? "yes" : "no"
    kind = .text
  }

  /// The text as the reader means it.
  var typed: String {
    var text = text
    if case .date(let shown) = kind {
      text = shown
    }
    return Self.withoutFormulaGuard(text.rereadAsUTF8 ?? text).composed
  }

  /// Nil unless the whole cell is a date.
  package var date: LooseDate? { LooseDate(text) }

  /// A workbook keeps the apostrophe that the export put before text such as `=1+1`.
  static func withoutFormulaGuard(_ text: String) -> String {
    guard text.hasPrefix("'"), let first = text.first(where: { $0 != "'" }), "=+-@".contains(first) else { return text }
    return String(text.dropFirst())
  }

  // MARK: What the export may have had

  /// The texts from which a spreadsheet may have made this one. With no `order`, day and month may be either way.
  package func earlierTexts(order: DateOrder?) -> [String] {
    var texts = [text, typed]
    guard text.utf8.count <= Self.longestValue else { return texts }

    for number in Self.numbers(in: text) {
      texts.append(Int(exactly: number)?.description ?? number.description)
    }
    for order in order.map({ [$0] }) ?? DateOrder.allCases {
      guard let day = date?.date(in: order) else { continue }
      texts.append(day.description)

      // A month becomes its first day. But a reader who types a whole date in ISO form means that day.
      let isTypedInFull = kind == .text && text == day.description
      if day.day == 1, !isTypedInFull, let month = day.wholeMonth {
        texts.append(month.description)
      }
    }
    return texts + Self.months(shownAs: text)
  }

  /// Excel shows `2019-03` as `Mar-19`.
  private static func months(shownAs text: String) -> [String] {
    let words = text.folded.pieces(between: " ")
    guard words.count == 2, words[1].count == 2, let shortYear = Int(words[1]) else { return [] }
    guard let month = LooseDate.month(named: words[0]) else { return [] }
    return [1900, 2000].compactMap { PartialDate(year: $0 + shortYear, month: month)?.description }
  }

  /// Whether a spreadsheet may have made this cell of `original` by itself.
  package func isMade(from original: String, order: DateOrder?) -> Bool {
    if earlierTexts(order: order).contains(original) { return true }
    guard !text.isEmpty, !original.isEmpty else { return false }
    return isSameValue(as: original) || isSameText(as: original)
  }

  // MARK: Text that was taken for a number, a date or a time

  private func isSameValue(as original: String) -> Bool {
    guard max(text.utf8.count, original.utf8.count) <= Self.longestValue else { return false }
    if ["true", "false"].contains(original.lowercased()) { return text.flag == original.flag }

    let numbers = Self.numbers(in: original)
    if !numbers.isEmpty {
      // `9.78014E+12` has lost digits.
      let tolerance = text.has("E") ? 0.005 : 1e-13
      return Self.numbers(in: text).contains { saved in numbers.contains { abs(saved - $0) <= abs($0) * tolerance } }
    }

    // A date in ISO form has been compared exactly.
    guard PartialDate(original) == nil, let parts = Self.parts(of: original) else { return false }
    guard kind == .text else { return true }
    guard let savedParts = Self.parts(of: text) else { return false }
    // A year may gain or lose its century.
    return parts.allSatisfy { part in savedParts.contains { $0 == part || $0 % 100 == part || $0 == part % 100 } }
  }

  /// The number that text such as `4,5`, `007` or `1.00E+05` stands for. `1,000` may stand for two.
  private static func numbers(in text: String) -> [Double] {
    guard text.utf8.allSatisfy({ $0.isDigit || "+-.,eE".utf8.contains($0) }) else { return [] }
    let spellings = [text.replacing(",", with: "."), LooseNumber.ungrouped(text)]
    return spellings.compactMap { $0.flatMap(Double.init) }.filter(\.isFinite)
  }

  /// The numbers in text such as `11/22/63`, `10:04 PM` or `2-Jan`. Nil if it has any other words, or no digits.
  private static func parts(of text: String) -> [Int]? {
    guard text.utf8.contains(where: \.isDigit) else { return nil }

    var parts: [Int] = []
    for word in text.folded.pieces(between: " ") where word != "am" && word != "pm" {
      // A workbook's time of day is read as `10h 4m`.
      let hasUnit = word.last.map("hms".contains) == true
      let number = Int(hasUnit ? String(word.dropLast()) : word)
      guard let part = number ?? LooseDate.month(named: word) else { return nil }
      parts.append(part)
    }
    return parts
  }

  // MARK: Text that could not be saved whole

  private func isSameText(as original: String) -> Bool {
    let hasControlCodes = original.utf8.contains { $0 < .space && $0 != .lineFeed }
    if hasControlCodes || original != original.stripped, typed.tidied == original.tidied { return true }
    if text.utf16.count >= Self.shortestCutText, original.utf8.starts(with: text.utf8) { return true }
    return hasOnlyLostLetters(of: original)
  }

  /// A file that is not saved as Unicode has a question mark or a plain letter for each character that it cannot hold.
  private func hasOnlyLostLetters(of original: String) -> Bool {
    guard !original.isASCII else { return false }

    var saved = text.unicodeScalars[...]
    for scalar in original.unicodeScalars {
      guard let next = saved.popFirst() else { return false }
      if next == scalar { continue }

      let isMark = !scalar.isASCII && (next == "?" || next == "\u{FFFD}")
      let isPlainLetter = scalar.windows1252Byte == nil && next.isASCII
      guard isMark || isPlainLetter else { return false }

      // Windows writes two marks for an emoji.
      if scalar.utf16.count == 2, saved.first == "?" {
        saved.removeFirst()
      }
    }
    return saved.isEmpty
  }

  /// Whether the cell has question marks where `original` has other letters, although the reader has changed it too.
  package func hasLostLetters(of original: String) -> Bool {
    let marks = text.count { $0 == "?" || $0 == "\u{FFFD}" }
    guard marks > original.count(where: { $0 == "?" }) else { return false }

    let savedScalars = Set(text.unicodeScalars)
    return original.unicodeScalars.contains { !$0.isASCII && !savedScalars.contains($0) }
  }
}
