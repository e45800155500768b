import Books

extension Review {
  private static let abbreviations: Set<Substring> = ["Mr", "Mrs", "Ms", "Dr", "St", "vs", "Jr", "Vol", "vol"]

  /// A quotation of at most about `limit` characters from the first paragraph: the whole sentences that fit, or else
  /// the first one cut at a word. It ends where a spoiler starts, and is nil for a review that starts with one.
  ///
  /// "I loved it. The ending is perfect." gives "I loved it." within 20 characters, and "I loved…" within 9.
  func opening(within limit: Int) -> String? {
    guard !isSpoiler, let passage = passages.first, !passage.isSpoiler else { return nil }
    let paragraphs = passage.text.split(whereSeparator: \.isNewline)
    guard let paragraph = paragraphs.first(where: { !$0.allSatisfy(\.isWhitespace) }) else { return nil }

    // `text` has the words that fit so far, and `wholeSentences` those of them up to the last end of a sentence.
    var text = ""
    var wholeSentences = ""
    for word in paragraph.prefix(4 * limit).split(whereSeparator: \.isWhitespace) {
      let longer = text.isEmpty ? String(word) : text + " " + word
      if longer.count > limit {
        if !wholeSentences.isEmpty { return wholeSentences }
        if text.isEmpty { return Self.cut(longer, toFit: limit) }
        return Self.cut(text, toFit: limit)
      }
      text = longer
      if Self.endsSentence(word) {
        wholeSentences = text
      }
    }
    guard !text.isEmpty else { return nil }

    let isInterruptedBySpoiler = passages.count > 1 && wholeSentences != text
    guard isInterruptedBySpoiler else { return text }
    if wholeSentences.isEmpty { return text + "…" }
    return wholeSentences
  }

  /// Cuts after a Chinese or Japanese full stop if there is one, and otherwise adds an ellipsis.
  private static func cut(_ text: String, toFit limit: Int) -> String {
    let start = text.prefix(limit - 1)
    if let stop = start.lastIndex(of: "。") { return String(start[...stop]) }
    return start + "…"
  }

  /// Closing quotes and brackets may follow the mark that ends a sentence.
  private static func endsSentence(_ word: Substring) -> Bool {
    guard let last = word.last(where: { !"\"”’')".contains($0) }) else { return false }
    return ".!?…".contains(last) && !isAbbreviation(word)
  }

  /// True for "K.", "J.R.R." and "Mrs.".
  private static func isAbbreviation(_ word: Substring) -> Bool {
    guard word.last == "." else { return false }
    let stem = word.dropLast()
    return stem.count < 2 || stem.contains(".") || abbreviations.contains(stem)
  }
}
