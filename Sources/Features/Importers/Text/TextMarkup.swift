import Books

/// What a source writes its reviews and blurbs in.
package enum TextMarkup: String, CaseIterable, Sendable {
  case plain, html, markdown

  package func plain(_ text: String) -> String { Review(marked: read(text.withLineFeeds)).plain.composed }

  /// Plain text, with any spoilers marked as `Review` does.
  func read(_ text: String) -> String {
    let marked =
      switch self {
      case .plain: Self.markingChatSpoilers(in: Self.markingBracketedSpoilers(in: text))
      case .html: GoodreadsMarks.read(HTML.text(of: text))
      case .markdown: Markdown.text(of: HTML.text(of: text))
      }
    // Goodreads puts this in front of a flagged review, and people copy it from there.
    return marked.hasPrefix("**") && marked.lowercased().hasPrefix("** spoiler alert **")
      ? Review.flagged(marked) : marked
  }

  /// Reddit writes ">!…!<", and Discord "||…||". Their marks hug the words, as "a || b" does not.
  private static func markingChatSpoilers(in text: String) -> String {
    let marks: [(opening: StaticString, closing: StaticString)] = [(">!", "!<"), ("||", "||")]
    return marks.reduce(text) { text, mark in
      guard text.includes(mark.opening) else { return text }
      return text.withBytes { bytes in
        var (marked, index) = ([UInt8](), 0)
        while let start = bytes.position(of: mark.opening, from: index),
          let end = bytes.position(of: mark.closing, from: start + 2),
          end > start + 2, bytes[start + 2] > 32, bytes[end - 1] > 32
        {
          marked += Array(bytes[index..<start]) + "<spoiler>".utf8
          marked += Array(bytes[(start + 2)..<end]) + "</spoiler>".utf8
          index = end + 2
        }
        return String(decoding: marked + bytes[index...], as: UTF8.self)
      }
    }
  }

  /// Whether plain text looks as if it had been copied from a page's source.
  static func seemsHTML(_ text: String) -> Bool {
    text.has("<") && (text.includes("<br") && text.includes(">") || text.includes("</p>"))
  }

  /// Forums write "[spoiler]…[/spoiler]". Without its end, "[spoiler]" is just a warning in words.
  private static func markingBracketedSpoilers(in text: String) -> String {
    guard text.includes("[/"), text.lowercased().includes("[/spoiler]") else { return text }
    return ["spoiler", "Spoiler", "SPOILER"].reduce(text) { text, word in
      text.replacing("[\(word)]", with: "<spoiler>").replacing("[/\(word)]", with: "</spoiler>")
    }
  }
}
