import Books
import Importers
import Reconcile

/// The last row of a file that ends without a line break.
///
/// Many programs save files so, but so does a full disk or a broken download, and only what the catalog knows of the
/// book can tell which. If the stored review is "Loved it" and the file ends in `Emma,Jane Austen,Lov`, it was cut off.
struct CutRow {
  /// The length of a date such as "2024-05-21".
  private static let fullDateLength: Int = 10
  /// The bytes with which a UTF-8 character of several bytes begins.
  private static let leadBytes: ClosedRange<UInt32> = 0xC2...0xF4
  /// The most bytes of a UTF-8 character that a cut can leave.
  private static let mostBytesLeft: Int = 3

  let record: Record
  let ending: UnendedRow
  /// The survey of the rows before this one.
  let surveyBefore: RowSurvey

  /// Whether the row is the start of one that the source has. A cut can change its key, but keeps the start of its
  /// title.
  func isStart(of stored: Record, hasSameKey: Bool) -> Bool {
    let isSameBook =
      if let storedTitle = stored.title {
        storedTitle.hasPrefix(record.title ?? "")
      } else {
        hasSameKey
      }
    guard isSameBook else { return false }

    return Field.values.contains { field in
      ending.fields.has(field) && isShortened(field, from: stored)
    }
  }

  private func isShortened(_ field: Field, from stored: Record) -> Bool {
    guard let whole = stored[field]?.text, !record.hasSame(field, as: stored) else { return false }
    guard let start = record[field]?.text else { return true }

    let holdsDates = field.row.kind == .readings || field.row.kind == .date
    guard holdsDates else { return whole.hasPrefix(Self.withoutBrokenEnd(start)) }

    // "2024-05-2" and "21 March 20" are read as dates too, so the text of the cell has to show whether it is whole.
    if lastCellLooksLikeFullDate { return false }
    let isStoredDate = whole.contains(start + ";") || whole.hasSuffix(start)
    return !isStoredDate
  }

  private var lastCellLooksLikeFullDate: Bool {
    let numbers = ending.lastCell.split { !$0.isNumber }
    let hasYear = numbers.contains { $0.count == 4 }
    return hasYear && ending.lastCell.utf8.count >= Self.fullDateLength
  }

  /// Drops what is left of a character that was cut in two. Its first bytes are read as Latin letters, or as U+FFFD.
  private static func withoutBrokenEnd(_ text: String) -> String {
    let brokenStart = text.unicodeScalars.suffix(mostBytesLeft).firstIndex { scalar in
      leadBytes.contains(scalar.value) || scalar == "\u{FFFD}"
    }
    guard let brokenStart else { return text }
    return String(text.unicodeScalars[..<brokenStart])
  }
}
