import Books
import Platform

extension Highlight {
  /// The number, with the passage beside it, and under that its note and where it is. A nil `width` wraps nothing.
  func lines(number: Int, width: Int?) -> [Text] {
    let label = "\(number). "
    func wrapped(_ text: String, _ style: Text.Style) -> [Text] {
      let parts = width.map { text.wrapped(to: $0 - label.count) } ?? text.lines
      return parts.map { Text($0, style) }
    }

    var body: [Text] = []
    if !text.isEmpty {
      body += wrapped(text, .plain)
    }
    if let note {
      body += wrapped("Note: " + note, .yellow)
    }
    if let whereAndWhen {
      body += wrapped(whereAndWhen, .dim)
    }

    return body.enumerated().map { index, line in
      let margin = index == 0 ? Text(label, .cyan) : Text.spaces(label.count)
      return "\(margin)\(line)"
    }
  }
}
