/// A review and which parts of it give the plot away.
///
/// Records and edits hold it as marked text: `<spoiler>…</spoiler>` around a passage, and `<spoiler-alert>` in front
/// of a review that is a spoiler as a whole. Nothing else in it is markup.
package struct Review: Equatable, Sendable {
  package struct Passage: Equatable, Sendable {
    package var text: String
    package var isSpoiler: Bool
  }

  package var isSpoiler: Bool
  package private(set) var passages: [Passage] = []

  private static let alert: String = "<spoiler-alert>"

  /// A passage that is never closed runs to the end, so that it errs towards hiding.
  package init(marked: String) {
    isSpoiler = marked.hasPrefix(Self.alert)
    marked.withBytes { bytes in
      var (start, depth) = (isSpoiler ? Self.alert.utf8.count : 0, 0)
      for index in start..<bytes.count where bytes[index] == UInt8(ascii: "<") {
        func isAt(_ tag: String) -> Bool { bytes[index...].starts(with: tag.utf8) { $0 == $1 || $0 | 0x20 == $1 } }
        let isOpening = isAt("<spoiler>")
        guard isOpening || (depth > 0 && isAt("</spoiler>")) else { continue }
        add(String(utf8: bytes[start..<index]), isSpoiler: depth > 0)
        (start, depth) = isOpening ? (index + 9, depth + 1) : (index + 10, depth - 1)
      }
      add(String(utf8: bytes[start...]), isSpoiler: depth > 0)
    }
  }

  package var hasSpoilers: Bool { isSpoiler || passages.contains(where: \.isSpoiler) }
  package var plain: String { passages.map(\.text).joined().stripped }

  package var marked: String {
    (isSpoiler ? Self.alert : "") + passages.map { $0.isSpoiler ? "<spoiler>\($0.text)</spoiler>" : $0.text }.joined()
  }

  /// What a page shows and what it folds.
  package var folds: [Passage] {
    isSpoiler ? [Passage(text: plain, isSpoiler: true)] : passages.filter { !$0.text.stripped.isEmpty }
  }

  /// The marked text with the whole of it a spoiler.
  package static func flagged(_ marked: String) -> String { marked.hasPrefix(alert) ? marked : alert + marked }

  /// Two reviews as one. If only one is a spoiler as a whole, it becomes a passage.
  package static func joined(_ first: String, _ second: String) -> String {
    let parts = [first, second].map { text in
      text.hasPrefix(alert) ? "<spoiler>\(Review(marked: text).plain)</spoiler>" : text
    }
    return parts.joined(separator: "\n\n")
  }

  private mutating func add(_ text: String, isSpoiler: Bool) {
    guard !text.isEmpty else { return }
    guard passages.last?.isSpoiler == isSpoiler else {
      return passages.append(Passage(text: text, isSpoiler: isSpoiler))
    }
    passages[passages.count - 1].text += text
  }
}

extension Book {
  /// The review with its spoilers.
  package var wholeReview: Review? { (markedReview ?? review).map(Review.init) }
}
