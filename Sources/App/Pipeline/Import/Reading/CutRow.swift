import Books
import Importers
import Reconcile

/// The last row of a file that ends without a line break. Many programs save files so, but so does a full disk or a
/// broken download, and only what the catalog knows of the book can tell which.
struct CutRow {
  let record: Record
  let ending: UnendedRow
  /// Of the rows before it.
  let surveyBefore: RowSurvey

  /// Whether the row is the start of one that the source has. A cut can change its key, but keeps the start of its title.
  func isStart(of stored: Record, hasSameKey: Bool) -> Bool {
    guard stored.title?.hasPrefix(record.title ?? "") ?? hasSameKey else { return false }
    return Field.values.contains { ending.fields.has($0) && isShortened($0, from: stored) }
  }

  private func isShortened(_ field: Field, from stored: Record) -> Bool {
    guard let whole = stored[field]?.text, !record.hasSame(field, as: stored) else { return false }
    guard let start = record[field]?.text else { return true }
    guard [.readings, .date].contains(field.row.kind) else { return whole.hasPrefix(Self.withoutBrokenEnd(start)) }
    // "2024-05-2" and "21 March 20" are dates too.
    let numbers = ending.lastCell.split { !$0.isNumber }
    let looksWhole = ending.lastCell.utf8.count >= 10 && numbers.contains { $0.count == 4 }
    return !looksWhole && !whole.contains(start + ";") && !whole.hasSuffix(start)
  }

  /// The first bytes of a letter that was cut in two are read as Latin ones, or as unreadable.
  private static func withoutBrokenEnd(_ text: String) -> String {
    let end = text.unicodeScalars.suffix(3).firstIndex { (0xC2...0xF4).contains($0.value) || $0 == "\u{FFFD}" }
    return end.map { String(text.unicodeScalars[..<$0]) } ?? text
  }
}
