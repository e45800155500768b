/// A title cut at its punctuation, as folded words.
struct TitlePieces {
  /// The main title, then each subtitle.
  private(set) var parts: [[String]] = []
  /// Remarks in brackets.
  private(set) var notes: [[String]] = []
  /// Whether a subtitle lists several titles with semicolons between them, as libraries do for an omnibus.
  private(set) var listsTitles = false

  /// Longer titles are compared by their start, which bounds the work on any one.
  private static var mostBytes: Int { 600 }

  init(_ title: String) {
    guard title.utf8.count > Self.mostBytes || title.utf8.contains(where: Self.needsCare) else {
      parts = [title.foldedWords]
      return
    }
    let bytes = Array(title.utf8.prefix(Self.mostBytes))
    var text: [UInt8] = []
    var index = 0
    while index < bytes.count {
      if let end = Self.endOfNote(at: index, in: bytes) {
        addNote(Self.words(bytes[index + 1..<end]), after: &text)
        index = end + 1
      } else if let length = Self.lengthOfBreak(at: index, in: bytes) {
        endPart(&text)
        index += length
      } else {
        text.append(bytes[index])
        index += 1
      }
    }
    endPart(&text)
  }

  private mutating func addNote(_ words: [String], after text: inout [UInt8]) {
    // A span of years tells the volumes of diaries and letters apart, so it counts as a subtitle.
    guard words.count > 1, words.allSatisfy(\.startsWithDigit) else { return notes.append(words) }
    endPart(&text)
    parts.append(words)
  }

  private mutating func endPart(_ text: inout [UInt8]) {
    if !parts.isEmpty, text.count(where: { $0 == UInt8(ascii: ";") }) > 1 { listsTitles = true }
    let words = Self.words(text[...])
    if !words.isEmpty { parts.append(words) }
    text.removeAll(keepingCapacity: true)
  }

  private static func needsCare(_ byte: UInt8) -> Bool {
    byte != 32 && (byte | 0x20) &- 97 >= 26 && byte &- 48 >= 10
  }

  /// The closing bracket of a remark. Brackets that the title goes on after, as in "(Not) a Love Story", are not one.
  private static func endOfNote(at start: Int, in bytes: [UInt8]) -> Int? {
    guard start > 0, "([".utf8.contains(bytes[start]) else { return nil }
    var depth = 0
    for index in start..<bytes.count {
      if "([".utf8.contains(bytes[index]) { depth += 1 }
      if ")]".utf8.contains(bytes[index]) { depth -= 1 }
      guard depth == 0 else { continue }
      let next = bytes[(index + 1)...].first { $0 != 32 }
      return next.map { "([:;,.-".utf8.contains($0) } ?? true ? index : nil
    }
    return bytes.count
  }

  private static let breaks: [[UInt8]] = [":", " - ", "--", " = ", "—", " – ", "：", "! ", "? ", "...", "…"].map {
    Array($0.utf8)
  }
  /// Only the first byte of these is the break; the rest begins the subtitle.
  private static let openings: [[UInt8]] = [", a ", ", an ", ", or,", ", or ", "; or,", "; or ", " or the "].map {
    Array($0.utf8)
  }

  private static func lengthOfBreak(at index: Int, in bytes: [UInt8]) -> Int? {
    guard (bytes[index] | 0x20) &- 97 >= 26 else { return nil }
    let rest = bytes[index...]
    if endsSentence(at: index, in: bytes)
      || openings.contains(where: { $0[0] == bytes[index] && rest.starts(with: $0) { $0 | 0x20 == $1 } })
    {
      return 1
    }
    return breaks.first { $0[0] == bytes[index] && rest.starts(with: $0) }?.count
  }

  /// A full stop after a word too long to be "Mr." or "Vol.".
  private static func endsSentence(at index: Int, in bytes: [UInt8]) -> Bool {
    index >= 5 && bytes[index...].starts(with: ". ".utf8)
      && bytes[index - 5..<index].allSatisfy { ($0 | 0x20) &- 97 < 26 }
  }

  /// Spells out the signs that folding would lose: "C++", "C#", "#2", "10½", and the comma of "20,000".
  private static func words(_ text: ArraySlice<UInt8>) -> [String] {
    var spelled: [UInt8] = []
    spelled.reserveCapacity(text.count)
    for index in text.indices {
      let previous = spelled.last ?? 32
      let followsLetter = (previous | 0x20) &- 97 < 26
      let digitsAhead = text[(index + 1)...].prefix { $0 &- 48 < 10 }.count
      switch Unicode.Scalar(text[index]) {
      case "#": spelled += (followsLetter && digitsAhead == 0 ? "sharp" : " vol ").utf8
      case "&": spelled += " and ".utf8
      case "+" where followsLetter: spelled += "plus".utf8
      case "," where previous &- 48 < 10 && digitsAhead == 3: break
      case "\u{C2}" where previous &- 48 < 10: spelled += [32, text[index]]
      default: spelled.append(text[index])
      }
    }
    return String(decoding: spelled, as: UTF8.self).foldedWords
  }
}
