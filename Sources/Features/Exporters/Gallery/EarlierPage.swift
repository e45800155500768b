import Books

/// What a page that an earlier export left under `books/` says about its book.
package enum EarlierPage {
  /// The page only redirects to the one with this address.
  case forwarding(address: String)
  /// The title is shortened as that of a `Gallery.Row` is. `firstContributor` is a person's whole name.
  case book(title: String, firstContributor: String?)

  /// Nil for a page that is neither.
  package init?(_ bytes: [UInt8]) {
    let html = String(decoding: bytes, as: UTF8.self)
    if let address = Self.text(in: html, between: #"<meta http-equiv="refresh" content="0; url="#, and: ".html") {
      self = .forwarding(address: address)
      return
    }

    guard let fromTitle = html.cut(at: #"<h1 dir="auto">"#)?.after else { return nil }
    guard let (titleHTML, afterTitle) = fromTitle.cut(at: "</h1>") else { return nil }
    let title = Self.unescaped(titleHTML).shortened(to: Gallery.Row.longestTitle)
    self = .book(title: title, firstContributor: Self.firstContributor(in: afterTitle))
  }

  /// Whether the book's byline starts with that name. With no name, the book has to have no byline.
  package static func isByline(of book: Gallery.Row, startingWith name: String?) -> Bool {
    guard let name else { return book.byline == nil }
    guard let byline = book.byline else { return false }
    return byline.hasPrefix(name)
  }

  /// The text of the first link in the byline, which is the paragraph after the title.
  private static func firstContributor(in afterTitle: String) -> String? {
    guard let byline = afterTitle.cut(at: "</p>")?.before else { return nil }
    guard let name = text(in: byline, between: #"dir="auto">"#, and: "</a>") else { return nil }
    return unescaped(name)
  }

  private static func text(in html: String, between start: StaticString, and end: StaticString) -> String? {
    guard let rest = html.cut(at: start)?.after else { return nil }
    return rest.cut(at: end)?.before
  }

  /// Undoes the escaping of `Markup`.
  private static func unescaped(_ html: String) -> String {
    html
      .replacing("&quot;", with: "\"")
      .replacing("&#39;", with: "'")
      .replacing("&lt;", with: "<")
      .replacing("&gt;", with: ">")
      .replacing("&amp;", with: "&")
  }
}
