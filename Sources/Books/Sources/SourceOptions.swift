/// How the reader said to read a source's files. Each file stores them, and the next file starts from the last one's.
///
/// The values are spelled as on the command line. They are stored as JSON under these names, so those never change.
package struct SourceOptions: Hashable, Sendable, Codable {
  package var format: String?
  /// From a column's heading to its field.
  package var map: [String: String]?
  package var dateOrder: String?
  package var nameOrder: String?
  package var markup: String?
  package var encoding: String?
  package var sheets: [String]?

  package init() {}

  /// As they would be typed, such as `["--map Writer=author", "--date-order dmy"]`.
  package var typed: [String] {
    var words: [String] = []
    for sheet in sheets ?? [] { words.append("--sheet \(sheet.asShellWord)") }
    for (column, field) in (map ?? [:]).sorted(by: <) {
      words.append("--map " + "\(column)=\(field)".asShellWord)
    }
    let others = [
      ("format", format), ("date-order", dateOrder), ("name-order", nameOrder), ("markup", markup),
      ("encoding", encoding),
    ]
    for case (let option, let value?) in others { words.append("--\(option) \(value)") }
    return words
  }
}

extension String {
  /// In quotes if a shell needs them, so that it can be pasted into a command.
  package var asShellWord: String {
    if !isEmpty, allSatisfy({ $0.isLetter || $0.isNumber || "=-_.,:/".contains($0) }) { return self }
    return "'" + split(separator: "'", omittingEmptySubsequences: false).joined(separator: "'\\''") + "'"
  }
}
