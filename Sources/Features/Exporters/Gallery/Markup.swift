import Platform

/// HTML in which whatever is interpolated is escaped, unless it is itself `Markup`. Nil adds nothing.
///
///     let title = "Q&A"
///     let heading: Markup = "<h1>\(title)</h1>"         // <h1>Q&amp;A</h1>
///     let header: Markup = "<header>\(heading)</header>"  // the heading is not escaped again
struct Markup: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  private(set) var bytes: [UInt8] = []

  init(stringLiteral literal: StaticString) { bytes.put(literal) }
  init(stringInterpolation: Markup) { self = stringInterpolation }
  init(literalCapacity: Int, interpolationCount: Int) {
    bytes.reserveCapacity(literalCapacity + interpolationCount * 16)
  }

  /// The HTML itself. Interpolating this escapes it.
  var source: String { String(decoding: bytes, as: UTF8.self) }

  /// Plain text with its paragraphs and line breaks kept.
  init(prose: String) {
    for lines in prose.paragraphs {
      bytes.put(#"<p dir="auto">"#)
      bytes.put(each: lines, separator: "<br>") { output, line in output.put(html: line) }
      bytes.put("</p>")
    }
  }

  mutating func appendLiteral(_ literal: StaticString) { bytes.put(literal) }
  mutating func appendInterpolation(_ text: String?) { bytes.put(html: text ?? "") }
  mutating func appendInterpolation(_ number: Int?) { bytes.put(text: number?.description ?? "") }
  mutating func appendInterpolation(_ markup: Markup?) { bytes += markup?.bytes ?? [] }

  mutating func appendInterpolation(_ markup: Markup, if condition: Bool) {
    guard condition else { return }
    bytes += markup.bytes
  }

  mutating func appendInterpolation(_ parts: [Markup], separator: StaticString = "") {
    bytes.put(each: parts, separator: separator) { output, part in output += part.bytes }
  }
}

extension [UInt8] {
  /// For each byte, whether HTML needs it escaped.
  private static let isSpecialInHTML: [Bool] = (UInt8.min...UInt8.max).map { byte in
    byte.isControlCharacter || #""&'<>"#.utf8.contains(byte)
  }

  /// Writes text that is safe between tags and in a quoted attribute. Control characters become spaces.
  fileprivate mutating func put(html text: String) {
    func needsEscaping(_ byte: UInt8) -> Bool { Self.isSpecialInHTML[Int(byte)] }

    put(text: text, where: needsEscaping) { output, byte in
      switch byte {
      case UInt8(ascii: "\""): output.put("&quot;")
      case UInt8(ascii: "&"): output.put("&amp;")
      case UInt8(ascii: "'"): output.put("&#39;")
      case UInt8(ascii: "<"): output.put("&lt;")
      case UInt8(ascii: ">"): output.put("&gt;")
      default: output.put(" ")
      }
    }
  }
}
