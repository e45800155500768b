import Books
import CXML

/// Converts the HTML of a review or a blurb to plain text.
///
/// `<p>Wet &amp; <b>cold</b>.</p><p>x < y</p>` becomes two paragraphs, "Wet & cold." and "x < y". Only known tags are
/// markup, so "<3" stays as it is. Spoiler tags stay too, since `Review` reads them.
struct HTML {
  /// What a tag does to the text.
  private enum Tag {
    case inline, spoiler, cell, lineBreak, line, item, paragraph
    /// All that is in the element is dropped.
    case hidden
  }

  /// An open element whose class marks a spoiler, such as `<span class="spoiler">`.
  private struct SpoilerElement {
    let name: String
    /// How many elements of its name are open, including itself.
    var depth: Int = 1
  }

  /// The longest name of an entity, between its "&" and its ";".
  private static let maxEntityLength: Int = 10

  private let bytes: UnsafeBufferPointer<UInt8>
  /// With paragraphs marked up, a line end in the source is only a space.
  private let hasParagraphs: Bool
  /// False where only the entities are markup.
  private var readsTags: Bool = true
  private var index: Int = 0
  private var output: [UInt8] = []
  private var hasMarkup: Bool = false
  private var spoilerElement: SpoilerElement?
  /// False after a search for the end of a comment or a script has failed. More searches would take quadratic time.
  private var searchesForEnds: Bool = true

  static func text(of html: String) -> String {
    html.withBytes { bytes in
      guard bytes.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else { return html }

      let hasParagraphs = bytes.position(of: "<p") != nil && bytes.position(of: "</p>") != nil
      var converter = HTML(bytes: bytes, hasParagraphs: hasParagraphs)
      return converter.convert() ?? html
    }
  }

  /// A line of text with entities such as "&eacute;" read, and all else as it is. They may have been escaped twice.
  static func decodingEntities(in line: String) -> String {
    guard line.has("&"), line.has(";") else { return line }
    return decodingOnce(decodingOnce(line))
  }

  private static func decodingOnce(_ line: String) -> String {
    line.withBytes { bytes in
      var converter = HTML(bytes: bytes, hasParagraphs: false, readsTags: false)
      return converter.convert() ?? line
    }
  }

  /// The plain text, or nil if there was no markup.
  private mutating func convert() -> String? {
    // A line end in the source that follows a tag such as <br> is no second break.
    var isAfterBreak = false

    while index < bytes.count {
      let byte = bytes[index]
      if byte == UInt8(ascii: "<"), readsTags, readTag() {
        isAfterBreak = output.last == .lineFeed
      } else if byte == UInt8(ascii: "&"), readEntity() {
        isAfterBreak = false
      } else {
        index += 1
        if byte == .lineFeed, !hasParagraphs, !isAfterBreak {
          endLine()
        } else {
          append(byte)
        }
        isAfterBreak = isAfterBreak && byte == .space
      }
    }

    guard hasMarkup else { return nil }
    return String(decoding: output, as: UTF8.self).stripped
  }

  // MARK: Output

  /// Appends a byte of text. A run of blanks becomes one space, and none at the start of a line.
  private mutating func append(_ byte: UInt8) {
    if !byte.isBlank {
      output.append(byte)
    } else if let last = output.last, !last.isBlank {
      output.append(.space)
    }
  }

  /// Appends a line feed, unless the output is empty or ends with `maxLineFeeds` already. Two leave one blank line.
  private mutating func endLine(maxLineFeeds: Int = 2) {
    if output.last == .space {
      output.removeLast()
    }
    if output.suffix(maxLineFeeds).contains(where: { $0 != .lineFeed }) {
      output.append(.lineFeed)
    }
  }

  // MARK: Tags

  /// Reads the tag or the comment at `index`. Returns false, and does not move, if the "<" there is text.
  private mutating func readTag() -> Bool {
    if bytes[index...].starts(with: "<!--".utf8) { return skip(through: "-->") }

    let isClosing = bytes[index...].starts(with: "</".utf8)
    let nameStart = isClosing ? index + 2 : index + 1
    let nameBytes = bytes[nameStart...].prefix { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: ":") }
    let attributes = bytes[nameBytes.endIndex...].prefix { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: ">") }
    guard bytes[attributes.endIndex...].first == UInt8(ascii: ">"), Self.areAttributes(attributes) else { return false }

    let name = String(utf8: nameBytes).lowercased()
    guard let tag = Self.tags[name] else { return false }
    if tag == .hidden {
      guard !isClosing else { return false }
      return skip(through: name == "style" ? "</style>" : "</script>")
    }

    index = attributes.endIndex + 1
    hasMarkup = true
    apply(tag, isClosing: isClosing)
    trackSpoilerElement(named: name, attributes: attributes, isClosing: isClosing)
    return true
  }

  /// Whether what follows a name belongs in a tag: it is blank or has an equals sign, unlike the words in "<a joke>".
  private static func areAttributes(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    let isBlank = bytes.allSatisfy { $0.isBlank || $0 == UInt8(ascii: "/") }
    return isBlank || bytes.contains(UInt8(ascii: "="))
  }

  /// Moves past the next `end`. Returns false if there is none, as in a review that mentions the <style> tag.
  private mutating func skip(through end: StaticString) -> Bool {
    guard searchesForEnds, let position = bytes.position(of: end, from: index) else {
      searchesForEnds = false
      return false
    }
    index = position + end.utf8CodeUnitCount
    hasMarkup = true
    return true
  }

  private mutating func apply(_ tag: Tag, isClosing: Bool) {
    switch tag {
    case .inline, .hidden:
      break
    case .spoiler:
      let mark = isClosing ? "</spoiler>" : "<spoiler>"
      output += mark.utf8
    case .cell:
      append(.space)
    case .lineBreak:
      endLine()
    case .line:
      endLine(maxLineFeeds: 1)
    case .item:
      endLine(maxLineFeeds: 1)
      if !isClosing {
        output += "• ".utf8
      }
    case .paragraph:
      endLine()
      endLine()
    }
  }

  /// Writes spoiler tags around a `span` or a `div` whose class marks a spoiler.
  private mutating func trackSpoilerElement(
    named name: String, attributes: Slice<UnsafeBufferPointer<UInt8>>, isClosing: Bool
  ) {
    guard var open = spoilerElement else {
      if Self.marksSpoiler(name: name, attributes: attributes) {
        spoilerElement = SpoilerElement(name: name)
        apply(.spoiler, isClosing: false)
      }
      return
    }
    guard open.name == name else { return }

    open.depth += isClosing ? -1 : 1
    if open.depth > 0 {
      spoilerElement = open
    } else {
      spoilerElement = nil
      apply(.spoiler, isClosing: true)
    }
  }

  private static func marksSpoiler(name: String, attributes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    guard name == "span" || name == "div" else { return false }
    let text = String(utf8: attributes)
    return text.includes("class") && text.includes("spoiler")
  }

  // MARK: Entities

  /// Reads the entity at `index`. Returns false, and does not move, if the "&" there is text.
  private mutating func readEntity() -> Bool {
    let candidate = bytes[(index + 1)...].prefix(Self.maxEntityLength)
    let name = candidate.prefix { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "#") }
    guard bytes[name.endIndex...].first == UInt8(ascii: ";") else { return false }
    guard let scalar = Self.scalar(named: String(utf8: name)) else { return false }

    switch scalar {
    case "\u{A0}":
      append(.space)
    case "\n":
      endLine()
    default:
      for byte in scalar.utf8 {
        append(byte)
      }
    }
    index = name.endIndex + 1
    hasMarkup = true
    return true
  }

  /// The character for a name such as "amp", "#233" or "#xE9".
  private static func scalar(named name: String) -> Unicode.Scalar? {
    guard name.hasPrefix("#") else {
      guard let entity = htmlEntityLookup(name) else { return nil }
      return Unicode.Scalar(entity.pointee.value)
    }

    let isHex = name.lowercased().hasPrefix("#x")
    let code = isHex ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    guard let code else { return nil }

    // As in browsers, the numbers of control codes mean the Windows-1252 characters.
    if let byte = UInt8(exactly: code) { return Encoding.windows1252Scalar(byte) }
    return Unicode.Scalar(code)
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
