import Books

/// A title cut at its punctuation, as folded words.
///
/// "Moby-Dick; or, The Whale (Heron Classics)" has the parts "moby dick" and "or the whale", and the note
/// "heron classics".
struct TitlePieces {
  /// The text in one pair of brackets.
  struct Note {
    let words: [String]
    let text: ArraySlice<UInt8>

    /// The words between its commas, semicolons and inner brackets.
    var clauses: [[String]] {
      let texts = text.split(whereSeparator: ",;([".utf8.contains)
      if texts.count == 1 { return [words] }
      return texts.map(TitlePieces.words)
    }
  }

  /// The main title, then each subtitle.
  private(set) var parts: [[String]] = []
  private(set) var notes: [Note] = []
  /// Whether a subtitle lists several titles with semicolons between them, as libraries do for an omnibus.
  private(set) var listsTitles: Bool = false

  /// Longer titles are compared by their start, which bounds the work on any one.
  private static var mostBytes: Int { 600 }

  init(_ title: String) {
    let needsCutting = title.utf8.count > Self.mostBytes || title.utf8.contains(where: Self.mayBePunctuation)
    guard needsCutting else {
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

    // A span of years distinguishes the volumes of diaries and letters, so it counts as a subtitle.
    let isSpanOfYears = words.count > 1 && words.allSatisfy(\.startsWithDigit)
    if isSpanOfYears {
      endPart(&text)
      parts.append(words)
    } else {
      notes.append(Note(words: words, text: note))
    }
  }

  /// Makes a part of the text gathered so far, and empties it.
  private mutating func endPart(_ text: inout [UInt8]) {
    let isSubtitle = !parts.isEmpty
    if isSubtitle, text.count(where: { $0 == UInt8(ascii: ";") }) > 1 { listsTitles = true }

    let words = Self.words(text[...])
    if !words.isEmpty { parts.append(words) }
    text.removeAll(keepingCapacity: true)
  }

  private static func mayBePunctuation(_ byte: UInt8) -> Bool { byte != .space && !byte.isLetter && !byte.isDigit }

  // MARK: Brackets

  /// The closing bracket of a note that opens at `start`, or the title's end if it has none. Brackets that open the
  /// title, or that its words go on after, as in "This Is (Not) a Love Story", are no note.
  private static func endOfNote(at start: Int, in bytes: [UInt8]) -> Int? {
    guard start > 0, "([".utf8.contains(bytes[start]) else { return nil }

    var depth = 0
    for index in start..<bytes.count {
      if "([".utf8.contains(bytes[index]) { depth += 1 }
      if ")]".utf8.contains(bytes[index]) { depth -= 1 }
      guard depth == 0 else { continue }

      return hasWords(after: index, in: bytes) ? nil : index
    }
    return bytes.count
  }

  /// Whether words come next, rather than punctuation or the title's end.
  private static func hasWords(after index: Int, in bytes: [UInt8]) -> Bool {
    guard let next = bytes[(index + 1)...].first(where: { $0 != .space }) else { return false }
    return !"([:;,.-".utf8.contains(next)
  }

  // MARK: Breaks between parts

  private static let breaks: [[UInt8]] = bytes(of: [":", " - ", "--", " = ", "—", " – ", "：", "! ", "? ", "...", "…"])
  /// Only the first byte of these is the break; the rest begins the subtitle. They match in either case.
  private static let subtitleOpenings: [[UInt8]] = bytes(
    of: [", a ", ", an ", ", or,", ", or ", "; or,", "; or ", " or the "])

  /// A full stop after a shorter word may be that of "Mr." or "Vol.".
  private static var leastLettersBeforeFullStop: Int { 5 }

  private static func bytes(of texts: [String]) -> [[UInt8]] { texts.map { Array($0.utf8) } }

  /// How many bytes the break at `index` takes, or nil if no part ends there.
  private static func lengthOfBreak(at index: Int, in bytes: [UInt8]) -> Int? {
    guard !bytes[index].isLetter else { return nil }
    if endsSentence(at: index, in: bytes) || opensSubtitle(at: index, in: bytes) { return 1 }

    let rest = bytes[index...]
    let found = breaks.first { $0[0] == bytes[index] && rest.starts(with: $0) }
    return found?.count
  }

  private static func endsSentence(at index: Int, in bytes: [UInt8]) -> Bool {
    let wordStart = index - leastLettersBeforeFullStop
    guard wordStart >= 0, bytes[index...].starts(with: ". ".utf8) else { return false }
    return bytes[wordStart..<index].allSatisfy(\.isLetter)
  }

  private static func opensSubtitle(at index: Int, in bytes: [UInt8]) -> Bool {
    subtitleOpenings.contains { opening in
      guard opening[0] == bytes[index] else { return false }
      return bytes[index...].starts(with: opening) { byte, expected in byte.withLowercaseBit == expected }
    }
  }

  // MARK: Words

  /// The first byte of "½", "²" and the other signs of Latin-1 in UTF-8.
  private static var firstByteOfSign: UInt8 { 0xC2 }

  /// Spells out the signs that folding would lose: "C++", "C#", "#2", "10½", and the comma of "20,000".
  private static func words(_ text: ArraySlice<UInt8>) -> [String] {
    var spelled: [UInt8] = []
    spelled.reserveCapacity(text.count)

    for index in text.indices {
      let byte = text[index]
      let previous = spelled.last ?? .space
      let digitsAhead = text[(index + 1)...].prefix(while: \.isDigit).count

      switch byte {
      case UInt8(ascii: "#") where previous.isLetter && digitsAhead == 0: spelled += "sharp".utf8
      case UInt8(ascii: "#"): spelled += " vol ".utf8
      case UInt8(ascii: "&"): spelled += " and ".utf8
      case UInt8(ascii: "+") where previous.isLetter: spelled += "plus".utf8
      case UInt8(ascii: ",") where previous.isDigit && digitsAhead == 3: break
      case firstByteOfSign where previous.isDigit: spelled += [.space, byte]
      default: spelled.append(byte)
      }
    }
    return String(decoding: spelled, as: UTF8.self).foldedWords
  }
}
