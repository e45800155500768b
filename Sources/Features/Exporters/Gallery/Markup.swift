import Platform

/// HTML in which whatever is interpolated is escaped, unless it is itself `Markup`. Nil adds nothing.
struct Markup: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  private(set) var bytes: [UInt8] = []

  init(stringLiteral literal: StaticString) { bytes.put(literal) }
  init(stringInterpolation: Markup) { self = stringInterpolation }
  init(literalCapacity: Int, interpolationCount: Int) {
    bytes.reserveCapacity(literalCapacity + interpolationCount * 16)
  }

  /// Plain text with its paragraphs and line breaks kept.
  init(prose: String) {
    for lines in prose.paragraphs {
      bytes.put(#"<p dir="auto">"#)
      bytes.put(each: lines, separator: "<br>") { $0.put(html: $1) }
      bytes.put("</p>")
    }
  }

  mutating func appendLiteral(_ literal: StaticString) { bytes.put(literal) }
  mutating func appendInterpolation(_ text: String?) { bytes.put(html: text ?? "") }
  mutating func appendInterpolation(_ number: Int?) { bytes.put(text: number?.description ?? "") }
  mutating func appendInterpolation(_ markup: Markup?) { bytes += markup?.bytes ?? [] }

  mutating func appendInterpolation(_ parts: [Markup], separator: StaticString = "") {
    bytes.put(each: parts, separator: separator) { $0 += $1.bytes }
  }
}

extension [UInt8] {
  private static let htmlMarks: [Bool] = (0...255).map { $0 < 0x20 || #""&'<>"#.utf8.contains($0) }

  /// Safe between tags and in a quoted attribute.
  fileprivate mutating func put(html text: String) {
    put(text: text, where: { Self.htmlMarks[Int($0)] }) {
      switch $1 {
      case UInt8(ascii: "\""): $0.put("&quot;")
      case UInt8(ascii: "&"): $0.put("&amp;")
      case UInt8(ascii: "'"): $0.put("&#39;")
      case UInt8(ascii: "<"): $0.put("&lt;")
      case UInt8(ascii: ">"): $0.put("&gt;")
      default: $0.put(" ")
      }
    }
  }
}
