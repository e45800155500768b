import Books

/// A title cut at its punctuation, as folded words.
struct TitlePieces {
  struct Note {
    let words: [String]
    let text: ArraySlice<UInt8>

    /// The words between its commas, semicolons and inner brackets.
    var clauses: [[String]] {
      let texts = text.split(whereSeparator: ",;([".utf8.contains)
      return texts.count == 1 ? [words] : texts.map(TitlePieces.words)
    }
  }

  /// The main title, then each subtitle.
  private(set) var parts: [[String]] = []
  /// What stands in brackets.
  private(set) var notes: [Note] = []
  /// Whether a subtitle lists several titles with semicolons between them, as libraries do for an omnibus.
  private(set) var listsTitles = false

  /// Longer titles are compared by their start, which bounds the work on any one.
  private static var mostBytes: Int { 600 }

  init(_ title: String) {
    guard title.utf8.count > Self.mostBytes || title.utf8.contains(where: Self.mayBePunctuation) else {
      parts = [title.foldedWords]
      return
    }
    let bytes = Array(title.utf8.prefix(Self.mostBytes))
    var text: [UInt8] = []
    var index = 0
    while index < bytes.count {
      if let end = Self.endOfNote(at: index, in: bytes) {
        addNote(bytes[index + 1..<end], after: &text)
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

  private mutating func addNote(_ note: ArraySlice<UInt8>, after text: inout [UInt8]) {
    let words = Self.words(note)
    // A span of years tells the volumes of diaries and letters apart, so it counts as a subtitle.
    guard words.count > 1, words.allSatisfy(\.startsWithDigit) else {
      return notes.append(Note(words: words, text: note))
    }
    endPart(&text)
    parts.append(words)
  }

  private mutating func endPart(_ text: inout [UInt8]) {
    if !parts.isEmpty, text.count(where: { $0 == UInt8(ascii: ";") }) > 1 { listsTitles = true }
    let words = Self.words(text[...])
    if !words.isEmpty { parts.append(words) }
    text.removeAll(keepingCapacity: true)
  }

  private static func mayBePunctuation(_ byte: UInt8) -> Bool { byte != 32 && !byte.isLetter && !byte.isDigit }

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
    guard !bytes[index].isLetter else { return nil }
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
      && bytes[index - 5..<index].allSatisfy(\.isLetter)
  }

  /// Spells out the signs that folding would lose: "C++", "C#", "#2", "10½", and the comma of "20,000".
  private static func words(_ text: ArraySlice<UInt8>) -> [String] {
    var spelled: [UInt8] = []
    spelled.reserveCapacity(text.count)
    for index in text.indices {
      let previous = spelled.last ?? 32
      let digitsAhead = text[(index + 1)...].prefix(while: \.isDigit).count
      switch Unicode.Scalar(text[index]) {
      case "#": spelled += (previous.isLetter && digitsAhead == 0 ? "sharp" : " vol ").utf8
      case "&": spelled += " and ".utf8
      case "+" where previous.isLetter: spelled += "plus".utf8
      case "," where previous.isDigit && digitsAhead == 3: break
      case "\u{C2}" where previous.isDigit: spelled += [32, text[index]]
      default: spelled.append(text[index])
      }
    }
    return String(decoding: spelled, as: UTF8.self).foldedWords
  }
}
