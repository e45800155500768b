import CEncoding

/// Tells the encoding of a file from its first bytes. Names are those that `iconv` knows.
enum Encoding {
  /// Nil for UTF-8, which may have a stray byte here and there.
  static func name(of head: [UInt8]) -> String? {
    // Much of UTF-16 is valid UTF-8 too, but its zero bytes give it away.
    let hasZeroBytes = head.prefix(64).contains(0)
    if !hasZeroBytes, TextCleaner.tally(of: head).isMostlyUTF8 { return nil }

    let sample = hasZeroBytes ? head : foreignText(in: head)
    guard let found = likeliest_encoding(sample, Int32(sample.count)) else { return nil }
    return codePage(for: String(cString: found))
  }

  /// Whether the bytes themselves show that they are Unicode, as plain ASCII does not.
  static func isPlainlyUnicode(_ head: [UInt8]) -> Bool {
    if let name = name(of: head) { return name.hasPrefix("UTF-") }
    let tally = TextCleaner.tally(of: head)
    return tally.wideCharacters > 0 && tally.strayBytes == 0
  }

  /// The character that a byte stands for in Windows-1252.
  static func windows1252Scalar(_ byte: UInt8) -> Unicode.Scalar { windows1252Scalars[Int(byte)] }

  private static let windows1252Scalars: [Unicode.Scalar] = {
    let bytes = Array(UInt8.min ... .max)
    let text = (try? Transcoder(from: "windows-1252")?.convert(bytes)) ?? bytes
    return Array(String(decoding: text, as: UTF8.self).unicodeScalars)
  }()

  /// The cells that are not ASCII, since an export's English cells would outvote its Russian titles.
  private static func foreignText(in head: [UInt8]) -> [UInt8] {
    let cells = head.split { ",;\t\n".utf8.contains($0) }
    let foreignCells = cells.filter { cell in !cell.allSatisfy(UTF8.isASCII) }
    return Array(foreignCells.joined(separator: " ".utf8))
  }

  /// The code page in which people save what ICU has named. That is the Windows one, which has more characters.
  private static func codePage(for icuName: String) -> String? {
    switch icuName {
    case "UTF-8": nil
    case "Shift_JIS": "CP932"
    case "EUC-KR": "CP949"
    case "ISO-8859-8-I": "windows-1255"
    // Titles and names show the Latin alphabet, but not the language that its code page depends on.
    case "ISO-8859-1", "ISO-8859-2", "ISO-8859-9", "windows-1250", "windows-1254": "windows-1252"
    default: icuName
    }
  }
}
