import Platform

/// Styled text that is safe to print: whatever is put into it loses its control characters.
///
///     let line: Text = "Added \(title, .bold) as book \(id)."
struct Text: Sendable, ExpressibleByStringInterpolation {
  /// The numbers are those of the terminal's escape sequences.
  enum Style: UInt8 {
    case plain = 0
    case bold = 1
    case dim = 2
    case red = 31
    case green = 32
    case yellow = 33
    case cyan = 36
  }

  /// Keeps literal parts as they are written, and removes the control characters of interpolated values.
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text: Text = Text()

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { text.append(literal, .plain) }
    mutating func appendInterpolation(_ other: Text) { text += other }

    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: Style = .plain) {
      text += Text(value.description, style)
    }

    /// Keeps line breaks, which otherwise become spaces.
    mutating func appendInterpolation(lines: String) {
      text.append(lines.lines.map(\.printable).joined(separator: "\n"), .plain)
    }
  }

  /// A run of text in one style.
  private struct Span {
    let string: String
    let style: Style
  }

  private var spans: [Span] = []

  init() {}
  init(_ string: String, _ style: Style = .plain) { append(string.printable, style) }
  init(orEmpty value: (some CustomStringConvertible)?) { self.init(value?.description ?? "") }
  init(stringLiteral: String) { append(stringLiteral, .plain) }
  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.text }

  var isEmpty: Bool { spans.isEmpty }
  /// In terminal columns.
  var width: Int { spans.reduce(0) { $0 + $1.string.displayWidth } }

  static func spaces(_ count: Int) -> Text { Text(stringLiteral: String(repeating: " ", count: max(count, 0))) }
  static func += (left: inout Text, right: Text) { left.spans += right.spans }

  /// Ends in an ellipsis if it was wider.
  func truncated(to limit: Int) -> Text {
    guard width > limit else { return self }
    var result = Text()
    var room = limit - 1
    for span in spans where room >= 0 {
      let width = span.string.displayWidth
      if width <= room {
        result.append(span.string, span.style)
      } else {
        result.append(span.string.prefix(columns: room) + "…", span.style)
      }
      room -= width
    }
    return result
  }

  func render(into bytes: inout [UInt8], inColor: Bool) {
    for span in spans {
      if inColor, span.style != .plain {
        bytes += "\u{1B}[\(span.style.rawValue)m\(span.string)\u{1B}[0m".utf8
      } else {
        bytes += span.string.utf8
      }
    }
  }

  private mutating func append(_ string: String, _ style: Style) {
    if !string.isEmpty { spans.append(Span(string: string, style: style)) }
  }
}
