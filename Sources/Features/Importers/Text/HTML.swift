import Books
import CXML

/// The plain text of a review or a blurb. Only known tags are markup, so "x < y" and "<3" stay as they are.
///
/// Spoiler tags stay too, since `Review` reads them.
struct HTML {
  private let bytes: UnsafeBufferPointer<UInt8>
  /// With paragraphs marked up, a line end in the source is only a space.
  private let hasParagraphs: Bool
  private var index: Int = 0
  private var output: [UInt8] = []
  private var hasMarkup: Bool = false
  /// The open element whose class marks a spoiler, and how many of its name are open.
  private var spoilerElement: (name: String, depth: Int)?
  /// One search in vain is enough, or the time would be quadratic.
  private var mayFindEnd: Bool = true

  static func text(of html: String) -> String {
    html.withBytes { bytes in
      guard bytes.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else { return html }
      var converter = HTML(
        bytes: bytes, hasParagraphs: bytes.position(of: "<p") != nil && bytes.position(of: "</p>") != nil)
      return converter.convert() ?? html
    }
  }

  /// Nil if there was no markup.
  private mutating func convert() -> String? {
    var isAfterBreak = false
    while index < bytes.count {
      let byte = bytes[index]
      if byte == UInt8(ascii: "<"), takeTag() {
        isAfterBreak = output.last == 10
      } else if byte == UInt8(ascii: "&"), takeEntity() {
        isAfterBreak = false
      } else {
        index += 1
        if byte == 10, !hasParagraphs, !isAfterBreak { endLine() } else { put(byte) }
        isAfterBreak = isAfterBreak && byte == 32
      }
    }
    return hasMarkup ? String(decoding: output, as: UTF8.self).stripped : nil
  }

  private mutating func put(_ byte: UInt8) {
    guard byte <= 32 else { return output.append(byte) }
    if let last = output.last, last > 32 { output.append(32) }
  }

  /// Leaves at most one blank line.
  private mutating func endLine(unlessThereAre wanted: Int = 2) {
    if output.last == 32 { output.removeLast() }
    if output.suffix(wanted).contains(where: { $0 != 10 }) { output.append(10) }
  }

  private mutating func takeTag() -> Bool {
    if bytes[index...].starts(with: "<!--".utf8) { return skip(through: "-->") }
    let isClosing = bytes[index...].starts(with: "</".utf8)
    let letters = bytes[(index + (isClosing ? 2 : 1))...].prefix {
      $0.isLetter || $0.isDigit || $0 == UInt8(ascii: ":")
    }
    let name = String(utf8: letters).lowercased()
    let rest = bytes[letters.endIndex...].prefix { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: ">") }
    let isTag = rest.allSatisfy { $0 <= 32 || $0 == UInt8(ascii: "/") } || rest.contains(UInt8(ascii: "="))
    guard isTag, rest.endIndex < bytes.count, bytes[rest.endIndex] == UInt8(ascii: ">"), let tag = Self.tags[name]
    else {
      return false
    }
    if tag == .hidden { return !isClosing && skip(through: name == "style" ? "</style>" : "</script>") }
    index = rest.endIndex + 1
    hasMarkup = true
    apply(tag, isClosing: isClosing)
    if let open = spoilerElement, open.name == name {
      spoilerElement = open.depth == 1 && isClosing ? nil : (name, open.depth + (isClosing ? -1 : 1))
      if spoilerElement == nil { apply(.spoiler, isClosing: true) }
    } else if spoilerElement == nil, ["span", "div"].contains(name), case let attributes = String(utf8: rest),
      attributes.includes("class"), attributes.includes("spoiler")
    {
      spoilerElement = (name, 1)
      apply(.spoiler, isClosing: false)
    }
    return true
  }

  /// With no end in sight, the opening is text, as in a review that speaks of the <style> tag.
  private mutating func skip(through end: StaticString) -> Bool {
    guard mayFindEnd, let position = bytes.position(of: end, from: index) else {
      mayFindEnd = false
      return false
    }
    index = position + end.utf8CodeUnitCount
    hasMarkup = true
    return true
  }

  private mutating func apply(_ tag: Tag, isClosing: Bool) {
    switch tag {
    case .inline, .hidden: break
    case .spoiler: output += (isClosing ? "</spoiler>" : "<spoiler>").utf8
    case .cell: put(32)
    case .lineBreak: endLine()
    case .line: endLine(unlessThereAre: 1)
    case .item:
      endLine(unlessThereAre: 1)
      if !isClosing { output += "• ".utf8 }
    case .paragraph:
      endLine()
      endLine()
    }
  }

  private mutating func takeEntity() -> Bool {
    let name = bytes[(index + 1)...].prefix(10).prefix { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "#") }
    guard name.endIndex < bytes.count, bytes[name.endIndex] == UInt8(ascii: ";"),
      let scalar = Self.scalar(named: String(utf8: name))
    else { return false }
    if scalar == "\u{A0}" { put(32) } else if scalar == "\n" { endLine() } else { scalar.utf8.forEach { put($0) } }
    index = name.endIndex + 1
    hasMarkup = true
    return true
  }

  private static func scalar(named name: String) -> Unicode.Scalar? {
    guard name.hasPrefix("#") else { return htmlEntityLookup(name).flatMap { Unicode.Scalar($0.pointee.value) } }
    let isHex = name.lowercased().hasPrefix("#x")
    guard let code = UInt32(name.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10) else { return nil }
    // As in browsers, the numbers of control codes mean the Windows-1252 characters.
    return UInt8(exactly: code).map(Encoding.windows1252Scalar) ?? Unicode.Scalar(code)
  }

  private enum Tag {
    case inline, spoiler, cell, lineBreak, line, item, paragraph, hidden
  }

  private static let tags: [String: Tag] = wordTable([
    (.inline, "a, abbr, b, big, cite, code, del, em, font, i, img, ins, mark, q, s, small, span, strike"),
    (.inline, "strong, sub, sup, tt, u, o:p, html, head, body, meta, tbody, thead, wbr"),
    (.spoiler, "spoiler"),
    (.cell, "td, th"),
    (.lineBreak, "br"),
    (.line, "div, tr, dt, dd, center, section"),
    (.item, "li"),
    (.paragraph, "p, blockquote, h1, h2, h3, h4, h5, h6, hr, ol, ul, dl, pre, table"),
    (.hidden, "script, style"),
  ])
}
