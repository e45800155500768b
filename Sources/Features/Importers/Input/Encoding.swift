import CEncoding

/// Tells the encoding of a file from its first bytes. Names are those that `iconv` knows.
enum Encoding {
  /// Nil for UTF-8, which may have a stray byte here and there.
  static func name(of head: [UInt8]) -> String? {
    // UTF-16 is valid UTF-8 too, but for its zero bytes.
    if TextCleaner.tally(of: head).isMostlyUTF8, !head.prefix(startLength).contains(0) { return nil }

    let sample = sample(of: head)
    guard let found = likeliest_encoding(sample, Int32(sample.count)) else { return nil }
    let name = String(cString: found)
    if name == "UTF-8" { return nil }
    return windowsNames[name] ?? name
  }

  /// Whether the bytes themselves show that they are Unicode, as plain ASCII does not.
  static func isPlainlyUnicode(_ head: [UInt8]) -> Bool {
    if let name = name(of: head) { return name.hasPrefix("UTF-") }
    let tally = TextCleaner.tally(of: head)
    return tally.wideCharacters > 0 && tally.strayBytes == 0
  }

  /// The character that a byte stands for in Windows-1252.
  static func windows1252Scalar(_ byte: UInt8) -> Unicode.Scalar { windows1252Scalars[Int(byte)] }

  /// This many bytes hold any byte order mark, and enough of the headings to show the zero bytes of UTF-16.
  private static let startLength: Int = 64

  /// ICU names the standard, but people save the Windows form of it, which has more characters.
  private static let windowsNames: [String: String] = [
    "ISO-8859-1": "windows-1252",
    "ISO-8859-8-I": "windows-1255",
    "Shift_JIS": "CP932",
    "EUC-KR": "CP949",
  ]

  private static let windows1252Scalars: [Unicode.Scalar] = {
    let bytes = Array(UInt8.min ... .max)
    let text = (try? Transcoder(from: "windows-1252")?.convert(bytes)) ?? bytes
    return Array(String(decoding: text, as: UTF8.self).unicodeScalars)
  }()

  /// The start of the file, and the cells that are not ASCII. An export's English cells would outvote its Russian titles.
  private static func sample(of head: [UInt8]) -> [UInt8] {
    let start = Array(head.prefix(startLength))
    if start.contains(0) { return head }
    let cells = head.split { ",;\t\n".utf8.contains($0) }
    let foreignCells = cells.filter { cell in !cell.allSatisfy(UTF8.isASCII) }
    return Array(([start[...]] + foreignCells).joined(separator: " ".utf8))
  }
}
