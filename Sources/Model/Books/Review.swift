/// A review and which parts of it give the plot away.
///
/// Records and edits hold it as marked text: `<spoiler>…</spoiler>` around a passage, and `<spoiler-alert>` in front
/// of a review that is a spoiler as a whole. Nothing else in it is markup. So "Fine. <spoiler>She dies.</spoiler>" has
/// two passages, of which the second is a spoiler.
package struct Review: Equatable, Sendable {
  /// A stretch of text that is either all spoiler or has none.
  package struct Passage: Equatable, Sendable {
    package var text: String
    package var isSpoiler: Bool
  }

  /// Whether the review is a spoiler as a whole.
  package var isSpoiler: Bool
  package private(set) var passages: [Passage] = []

  private static let alertTag: String = "<spoiler-alert>"
  private static let openingTag: String = "<spoiler>"
  private static let closingTag: String = "</spoiler>"

  /// A passage that is never closed runs to the end, so that it errs towards hiding.
  package init(marked: String) {
    isSpoiler = marked.hasPrefix(Self.alertTag)

    marked.withBytes { bytes in
      var start = isSpoiler ? Self.alertTag.utf8.count : 0
      var depth = 0
      for index in start..<bytes.count where bytes[index] == UInt8(ascii: "<") {
        if Self.hasTag(Self.openingTag, in: bytes, at: index) {
          add(String(utf8: bytes[start..<index]), isSpoiler: depth > 0)
          start = index + Self.openingTag.utf8.count
          depth += 1
        } else if depth > 0, Self.hasTag(Self.closingTag, in: bytes, at: index) {
          add(String(utf8: bytes[start..<index]), isSpoiler: true)
          start = index + Self.closingTag.utf8.count
          depth -= 1
        }
      }
      add(String(utf8: bytes[start...]), isSpoiler: depth > 0)
    }
  }

  package var hasSpoilers: Bool { isSpoiler || passages.contains(where: \.isSpoiler) }

  /// The text without tags, spoilers included.
  package var plain: String { passages.map(\.text).joined().stripped }

  /// The text with its tags.
  package var marked: String {
    var text = isSpoiler ? Self.alertTag : ""
    for passage in passages {
      text += passage.isSpoiler ? Self.markedAsSpoiler(passage.text) : passage.text
    }
    return text
  }

  /// The passages for a page, which folds the spoilers away. Blank ones are left out.
  package var displayedPassages: [Passage] {
    if isSpoiler { return [Passage(text: plain, isSpoiler: true)] }
    return passages.filter { !$0.text.stripped.isEmpty }
  }

  /// The marked text with the whole of it a spoiler.
  package static func flagged(_ marked: String) -> String {
    marked.hasPrefix(alertTag) ? marked : alertTag + marked
  }

  /// Two marked reviews as one. A review that is a spoiler as a whole becomes a spoiler passage.
  package static func joined(_ first: String, _ second: String) -> String {
    withoutAlert(first) + "\n\n" + withoutAlert(second)
  }

  private static func withoutAlert(_ marked: String) -> String {
    guard marked.hasPrefix(alertTag) else { return marked }
    return markedAsSpoiler(Review(marked: marked).plain)
  }

  private static func markedAsSpoiler(_ text: String) -> String { openingTag + text + closingTag }

  /// Case is ignored.
  private static func hasTag(_ tag: String, in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Bool {
    bytes[index...].starts(with: tag.utf8) { byte, tagByte in byte == tagByte || byte.withLowercaseBit == tagByte }
  }

  /// Extends the last passage if it is of the same kind.
  private mutating func add(_ text: String, isSpoiler: Bool) {
    guard !text.isEmpty else { return }

    if passages.last?.isSpoiler == isSpoiler {
      passages[passages.count - 1].text += text
    } else {
      passages.append(Passage(text: text, isSpoiler: isSpoiler))
    }
  }
}

extension Book {
  /// The review with its spoilers.
  package var wholeReview: Review? {
    guard let text = markedReview ?? review else { return nil }
    return Review(marked: text)
  }
}
