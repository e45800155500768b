import Books

/// What a page that an earlier export left under `books/` says of its book.
package enum EarlierPage {
  case forwarding(address: String)
  /// The title is shortened as that of a `Gallery.Row` is.
  case book(title: String, firstName: String?)

  package init?(_ bytes: [UInt8]) {
    let html = String(decoding: bytes, as: UTF8.self)
    if let address = html.cut(at: #"<meta http-equiv="refresh" content="0; url="#)?.after.cut(at: ".html")?.before {
      self = .forwarding(address: address)
      return
    }
    guard let (title, rest) = html.cut(at: #"<h1 dir="auto">"#)?.after.cut(at: "</h1>") else { return nil }
    let byline = rest.cut(at: "</p>")?.before
    let firstName = byline?.cut(at: #"dir="auto">"#)?.after.cut(at: "</a>")?.before
    self = .book(title: Self.text(of: title).shortened(to: 200), firstName: firstName.map(Self.text))
  }

  /// Whether the book's byline starts with that name. With no name, it has to have none.
  package static func isByline(of book: Gallery.Row, startingWith name: String?) -> Bool {
    guard let name, let byline = book.byline else { return name == book.byline }
    return byline.hasPrefix(name)
  }

  /// Undoes what `Markup` does.
  private static func text(of html: String) -> String {
    html.replacing("&quot;", with: "\"").replacing("&#39;", with: "'").replacing("&lt;", with: "<")
      .replacing("&gt;", with: ">").replacing("&amp;", with: "&")
  }
}
