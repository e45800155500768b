import Books

/// How a file's bytes spell its text.
enum Encoding: Equatable {
  /// Any byte that is not UTF-8 is read as Windows-1252.
  case utf8
  case windows1252
  case named(String)

  /// Judges by the start of the file. A declared encoding counts only when the bytes are not UTF-8.
  init(of head: [UInt8]) throws {
    if let wide = Self.wideEncoding(of: head) {
      self = .named(wide)
      return
    }
    let census = head.withUnsafeBufferPointer(Census.init)
    if census.strayBytes <= census.sequences || head.starts(with: [0xEF, 0xBB, 0xBF]) {
      self = .utf8
    } else if let declared = Self.declaredEncoding(in: head) {
      self = .named(declared)
    } else if census.bytesInLongRuns * 2 > census.highBytes, census.highBytes >= 8 {
      throw Refusal(
        "the text is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8, or name its encoding, "
          + "as in --encoding windows-1251 or --encoding shift_jis")
    } else {
      // One stray byte says nothing about the rest of a long file.
      self = census.sequences == 0 ? .utf8 : .windows1252
    }
  }

  /// The length of the valid sequence that starts with the non-ASCII byte at `index`: 0 if there is none, and nil if
  /// the bytes end too soon to tell.
  static func sequenceLength(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Int? {
    let lead = bytes[index]
    guard (0xC2...0xF4).contains(lead) else { return 0 }
    let length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4
    let second: ClosedRange<UInt8> =
      switch lead {
      case 0xE0: 0xA0...0xBF
      case 0xED: 0x80...0x9F
      case 0xF0: 0x90...0xBF
      case 0xF4: 0x80...0x8F
      default: 0x80...0xBF
      }
    for offset in 1..<length {
      guard index + offset < bytes.count else { return nil }
      guard (offset == 1 ? second : 0x80...0xBF).contains(bytes[index + offset]) else { return 0 }
    }
    return length
  }

  static func windows1252Scalar(_ byte: UInt8) -> Unicode.Scalar {
    (0x80..<0xA0).contains(byte) ? windows1252Specials[Int(byte - 0x80)] : Unicode.Scalar(byte)
  }

  private static let windows1252Specials: [Unicode.Scalar] = Array(
    "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ".unicodeScalars)

  private static func wideEncoding(of head: [UInt8]) -> String? {
    let marks: [([UInt8], String)] = [
      ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
      ([0xFE, 0xFF], "UTF-16BE"),
    ]
    if let mark = marks.first(where: { head.starts(with: $0.0) }) { return mark.1 }
    // With no mark, UTF-16 shows in the zero half of each ASCII character.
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

  private struct Census {
    var sequences: Int = 0
    var strayBytes: Int = 0
    var highBytes: Int = 0
    /// Western text has an accent here and there; Cyrillic, Greek and East Asian text has whole words of high bytes.
    var bytesInLongRuns: Int = 0

    init(_ bytes: UnsafeBufferPointer<UInt8>) {
      var (index, run) = (0, 0)
      while index < bytes.count {
        guard bytes[index] >= 0x80 else {
          (index, run) = (index + 1, 0)
          continue
        }
        guard let length = Encoding.sequenceLength(in: bytes, at: index) else { return }
        if length == 0 { strayBytes += 1 } else { sequences += 1 }
        let step = max(length, 1)
        if run + step >= 3 { bytesInLongRuns += run >= 3 ? step : run + step }
        highBytes += step
        (index, run) = (index + step, run + step)
      }
    }
  }
}
