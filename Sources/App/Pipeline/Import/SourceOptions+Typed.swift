import Books
import Platform

extension SourceOptions {
  /// As they would be typed, such as `["--map Writer=author", "--date-order dmy"]`.
  var typed: [String] {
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
