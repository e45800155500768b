import Books
import CUchardet
import Platform

/// How a file's bytes spell its text.
enum Encoding: Equatable {
  /// Any byte that is not UTF-8 is read as Windows-1252.
  case utf8
  case windows1252
  /// Told by the user, by a byte order mark or by a declaration.
  case named(String)
  case guessed(String)

  /// Judges by the start of the file. A declared encoding counts only when the bytes are not UTF-8.
  init(of head: [UInt8]) throws {
    var trial = TextCleaner(isWindows1252: false)
    var text: [UInt8] = []
    trial.clean(head, isLast: head.count < ByteStream.chunkSize, into: &text)
    if let wide = Self.wideEncoding(of: head) {
      self = .named(wide)
    } else if trial.legacyBytes <= trial.sequences || head.starts(with: "\u{FEFF}".utf8) {
      self = .utf8
    } else if let declared = Self.declaredEncoding(in: head) {
      self = .named(declared)
    } else {
      // One stray byte says nothing about the rest of a long file.
      self = try Self.guessedEncoding(of: head).map(Self.guessed) ?? (trial.sequences == 0 ? .utf8 : .windows1252)
    }
  }

  static func isPlainlyUnicode(_ head: [UInt8]) -> Bool {
    var trial = TextCleaner(isWindows1252: false)
    var text: [UInt8] = []
    trial.clean(head, isLast: false, into: &text)
    return wideEncoding(of: head) != nil || (trial.sequences > 0 && trial.legacyBytes == 0)
  }

  static func windows1252Scalar(_ byte: UInt8) -> Unicode.Scalar { windows1252Scalars[Int(byte)] }

  private static let windows1252Scalars: [Unicode.Scalar] = {
    let bytes = Array(UInt8.min ... .max)
    let text = (try? Transcoder(from: "WINDOWS-1252")?.convert(bytes)) ?? bytes
    return Array(String(decoding: text, as: UTF8.self).unicodeScalars)
  }()

  /// The guesses that uchardet gets right on a few words. It needs a few lines to tell the others from these.
  private static let common: Set<String> = [
    "WINDOWS-1251", "KOI8-R", "IBM866", "SHIFT_JIS", "EUC-JP", "GB18030", "BIG5", "UHC", "EUC-KR",
  ]
  private static let rare: Set<String> = [
    "MAC-CYRILLIC", "ISO-8859-5", "ISO-8859-6", "ISO-8859-7", "ISO-8859-8", "WINDOWS-1253", "WINDOWS-1255",
    "WINDOWS-1256", "TIS-620",
  ]

  /// Nil for the Latin alphabet, whose code pages uchardet confuses in a short list: it takes French for Czech.
  private static func guessedEncoding(of head: [UInt8]) throws -> String? {
    // Headings, numbers and English titles would only mislead it.
    let cells = head.split { ",;\t\n".utf8.contains($0) }.filter { $0.contains { $0 >= 0x80 } }
    let sample = cells.joined(separator: [32]).prefix(8192).map(CChar.init(bitPattern:))
    let detector = uchardet_new()
    defer { uchardet_delete(detector) }
    uchardet_handle_data(detector, sample, sample.count)
    uchardet_data_end(detector)
    let name = uchardet_get_charset(detector).map { String(cString: $0) } ?? ""
    let runs = head.split { $0 < 0x80 }.map(\.count)
    let highBytes = runs.reduce(0, +)
    // What Windows calls Shift JIS has more characters, and keeps the backslash.
    if common.contains(name), highBytes >= 4 { return name == "SHIFT_JIS" ? "CP932" : name }
    // Western text has an accent here and there; other scripts have whole words of bytes beyond ASCII.
    guard highBytes >= 8, 2 * runs.filter({ $0 >= 3 }).reduce(0, +) > highBytes else { return nil }
    if rare.contains(name), highBytes >= 100 { return name }
    throw Refusal(
      "the text is not UTF-8, and its encoding cannot be told; save it as UTF-8, or name its encoding, "
        + "as in --encoding windows-1251 or --encoding shift_jis")
  }

  private static func wideEncoding(of head: [UInt8]) -> String? {
    let marks: [([UInt8], String)] = [
      ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
      ([0xFE, 0xFF], "UTF-16BE"),
    ]
    if let mark = marks.first(where: { head.starts(with: $0.0) }) { return mark.1 }
    // uchardet knows UTF-16 only by its mark. Without one, it shows in the zero half of each ASCII character.
    let zeros = head.prefix(256).indices.filter { head[$0] == 0 }
    let odd = zeros.count { $0 % 2 == 1 }
    guard zeros.count * 4 > min(head.count, 256) else { return nil }
    return odd * 10 > zeros.count * 9 ? "UTF-16LE" : odd * 10 < zeros.count ? "UTF-16BE" : nil
  }

  /// Latin-1 is left to the Windows-1252 reading, which is what such files really hold.
  private static func declaredEncoding(in head: [UInt8]) -> String? {
    guard let declaration = String(decoding: head.prefix(256), as: UTF8.self).cut(at: "<?xml")?.after.cut(at: "?>"),
      let name = declaration.before.cut(at: "encoding")?.after.pieces(between: "=\"' ").first?.lowercased(),
      !name.hasPrefix("utf"), !["iso-8859-1", "latin1", "us-ascii", "ascii"].contains(name)
    else { return nil }
    return Transcoder(from: name) == nil ? nil : name
  }
}
