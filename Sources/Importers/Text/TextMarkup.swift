import Books

/// What a source writes its reviews and blurbs in.
package enum TextMarkup: String, CaseIterable, Sendable {
  case plain, html, markdown

  /// Plain text, with any spoilers marked as `Review` does.
  func read(_ text: String) -> String {
    switch self {
    case .plain: Self.markingBracketedSpoilers(in: text)
    case .html: GoodreadsMarks.read(HTML.text(of: text))
    case .markdown: Markdown.text(of: HTML.text(of: text))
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
