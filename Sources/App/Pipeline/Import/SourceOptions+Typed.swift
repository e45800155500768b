import Books
import Platform

extension SourceOptions {
  /// The options as they would be typed, such as `["--map Writer=author", "--date-order dmy"]`.
  var typed: [String] {
    var words: [String] = []
    for sheet in sheets ?? [] {
      words.append("--sheet \(sheet.asShellWord)")
    }

    let mappings = map ?? [:]
    for (column, field) in mappings.sorted(by: <) {
      words.append("--map " + "\(column)=\(field)".asShellWord)
    }

    let others = [
      ("format", format), ("date-order", dateOrder), ("name-order", nameOrder), ("markup", markup),
      ("encoding", encoding), ("read-in", readIn?.description),
    ]
    for (option, value) in others {
      guard let value else { continue }
      words.append("--\(option) \(value)")
    }
    return words
  }
}
