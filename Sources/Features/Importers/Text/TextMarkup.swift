import Books

/// What a source writes its reviews and blurbs in.
package enum TextMarkup: String, CaseIterable, Sendable {
  case plain, html, markdown

  /// The text with no markup and no spoiler tags, in normal form C.
  package func plain(_ text: String) -> String {
    let marked = read(text.withLineFeeds)
    return Review(marked: marked).plain.composed
  }

  /// Plain text, with any spoilers marked as `Review` does.
  func read(_ text: String) -> String {
    let marked =
      switch self {
      case .plain: Self.markingSpoilers(inPlainText: text)
      case .html: GoodreadsMarks.read(HTML.text(of: text))
      case .markdown: Markdown.text(of: HTML.text(of: text))
      }

    // Goodreads puts this in front of a flagged review, and people copy it from there.
    let hasAlert = marked.hasPrefix("**") && marked.lowercased().hasPrefix("** spoiler alert **")
    return hasAlert ? Review.flagged(marked) : marked
  }

  /// Whether plain text looks as if it had been copied from a page's source.
  static func seemsHTML(_ text: String) -> Bool {
    guard text.has("<") else { return false }
    let hasLineBreakTag = text.includes("<br") && text.includes(">")
    return hasLineBreakTag || text.includes("</p>")
  }

  /// Forums write "[spoiler]…[/spoiler]", Reddit ">!…!<", and Discord "||…||".
  private static func markingSpoilers(inPlainText text: String) -> String {
    var marked = markingBracketedSpoilers(in: text)
    marked = markingSpoilers(in: marked, from: ">!", to: "!<")
    marked = markingSpoilers(in: marked, from: "||", to: "||")
    return marked
  }

  /// Without its closing tag, "[spoiler]" is just a warning in words.
  private static func markingBracketedSpoilers(in text: String) -> String {
    guard text.includes("[/"), text.lowercased().includes("[/spoiler]") else { return text }

    var marked = text
    for word in ["spoiler", "Spoiler", "SPOILER"] {
      marked = marked.replacing("[\(word)]", with: "<spoiler>")
      marked = marked.replacing("[/\(word)]", with: "</spoiler>")
    }
    return marked
  }

  /// Replaces pairs of marks with spoiler tags. Marks that do not touch their words, as in "a || b || c", stay.
  private static func markingSpoilers(in text: String, from opening: StaticString, to closing: StaticString) -> String {
    guard text.includes(opening) else { return text }

    return text.withBytes { bytes in
      var marked: [UInt8] = []
      // The bytes before this index are in `marked`.
      var copied = 0
      // The search for the next opening mark starts here.
      var searched = 0

      while let start = bytes.position(of: opening, from: searched) {
        let wordsStart = start + opening.utf8CodeUnitCount
        searched = wordsStart
        guard wordsStart < bytes.count, !bytes[wordsStart].isBlank else { continue }
        guard let end = bytes.position(of: closing, from: wordsStart) else { break }
        searched = end
        guard end > wordsStart, !bytes[end - 1].isBlank else { continue }

        marked += bytes[copied..<start]
        marked += "<spoiler>".utf8
        marked += bytes[wordsStart..<end]
        marked += "</spoiler>".utf8
        copied = end + closing.utf8CodeUnitCount
        searched = copied
      }

      marked += bytes[copied...]
      return String(decoding: marked, as: UTF8.self)
    }
  }
}
