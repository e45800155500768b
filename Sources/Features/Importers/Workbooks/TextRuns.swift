import Books

/// Tracks whether a scan is inside the text of an Excel string.
///
/// Rich text comes in several runs, each in a `t` element. A `t` inside `rPh` is a phonetic reading aid of Japanese
/// text, and is left out: `<si><t>雪国</t><rPh><t>ユキグニ</t></rPh></si>` is "雪国".
struct TextRuns {
  private(set) var isInText: Bool = false
  private var isPhonetic: Bool = false

  private static let escapeLength: Int = "_x000B_".utf8.count

  mutating func begin(_ name: XMLName) {
    switch name {
    case "t": isInText = !isPhonetic
    case "rPh": isPhonetic = true
    default: break
    }
  }

  mutating func end(_ name: XMLName) {
    isInText = false
    if name.matches("rPh") {
      isPhonetic = false
    }
  }

  /// The stripped text, without Excel's escapes.
  ///
  /// Excel writes a carriage return, or a character that XML forbids, as an escape such as "_x000B_". Control
  /// characters other than line breaks become spaces.
  static func text(of bytes: Slice<UnsafeBufferPointer<UInt8>>) -> String {
    let text = String(utf8: bytes.stripped)
    guard text.includes("_x0") else { return text.withLineFeeds }

    var plain: [UInt8] = []
    var rest = bytes
    while let byte = rest.first {
      if let code = escapedASCII(atStartOf: rest) {
        let isLineBreak = code == UInt8(ascii: "\n") || code == UInt8(ascii: "\r")
        let becomesSpace = code < UInt8(ascii: " ") && !isLineBreak
        plain.append(becomesSpace ? UInt8(ascii: " ") : code)
        rest = rest.dropFirst(escapeLength)
      } else {
        plain.append(byte)
        rest = rest.dropFirst()
      }
    }
    return String(decoding: plain, as: UTF8.self).withLineFeeds.stripped
  }

  private static func escapedASCII(atStartOf bytes: Slice<UnsafeBufferPointer<UInt8>>) -> UInt8? {
    let opening = "_x00".utf8
    guard bytes.starts(with: opening), bytes.dropFirst(escapeLength - 1).first == UInt8(ascii: "_") else { return nil }

    let digits = String(decoding: bytes.dropFirst(opening.count).prefix(2), as: UTF8.self)
    guard let code = UInt8(digits, radix: 16), Unicode.Scalar(code).isASCII else { return nil }
    return code
  }
}
