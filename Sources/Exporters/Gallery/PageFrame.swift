import Books
import Platform

/// The frame of one page of a gallery, and the parts that several kinds of page share.
struct PageFrame {
  static let generator: Markup = #"<meta name="generator" content="shelfie">"#

  let gallery: Gallery
  let path: String
  /// The way up to the site's folder.
  private let root: String

  init(gallery: Gallery, path: String) {
    self.gallery = gallery
    self.path = path
    root = String(repeating: "../", count: path.utf8.count { $0 == UInt8(ascii: "/") })
  }

  func link(to path: String) -> String { root + path.percentEncoded(keeping: "/") }

  func link(searching words: String) -> String { link(to: Gallery.indexPath) + "?q=" + words.percentEncoded() }

  /// With no `title`, this is the front page.
  func opening(title: String?, summary: String, picture: Gallery.Image?, type: String = "website") -> Markup {
    let home: Markup = """
      <nav class="top" aria-label="Site"><a href="\(link(to: Gallery.indexPath))" dir="auto">\(gallery.title)</a></nav>
      """
    return """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      \(Self.generator)
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>\(title.map { $0 + " · " })\(gallery.title)</title>
      \(previewTags(title: title ?? gallery.title, summary: summary, picture: picture, type: type), separator: "\n")
      <link rel="icon" href="\(link(to: "assets/icon.svg"))">
      <link rel="stylesheet" href="\(link(to: "assets/site.css"))">
      <script defer src="\(link(to: "assets/site.js"))"></script>
      </head>
      <body>
      \(title == nil ? nil : home)
      <main>

      """
  }

  var closing: Markup { "</main>\n<footer>Made with shelfie</footer>\n</body>\n</html>\n" }

  func image(_ picture: Gallery.Image, alt: String, isLazy: Bool) -> Markup {
    """
    <img src="\(link(to: picture.path))" width="\(picture.width)" height="\(picture.height)" alt="\(alt)" \
    loading="\(isLazy ? "lazy" : "eager")">
    """
  }

  /// In a list the title stands beside the cover, which then needs no words of its own.
  func cover(of book: Book, inList: Bool) -> Markup {
    if let picture = gallery.covers[book.id] {
      return image(picture, alt: inList ? "" : "Cover of \(book.displayTitle)", isLazy: inList)
    }
    let hue = book.displayTitle.utf8.reduce(0) { ($0 * 31 + Int($1)) % 359 }
    return """
      <span class="drawn" style="--hue:\(hue)" aria-hidden="true" data-title="\(book.displayTitle)" \
      data-author="\(book.authors.first)"></span>
      """
  }

  func stars(_ rating: Rating) -> Markup {
    """
    <span class="stars" style="--rating:\(rating.description)" role="img" \
    aria-label="\(rating.description) of 5 stars"></span>
    """
  }

  private func previewTags(title: String, summary: String, picture: Gallery.Image?, type: String) -> [Markup] {
    var properties = [("title", title), ("description", summary), ("type", type), ("site_name", gallery.title)]
    if let address = publicAddress(of: path) { properties.append(("url", address)) }
    if let picture {
      properties += [
        ("image", publicAddress(of: picture.path) ?? link(to: picture.path)), ("image:alt", title),
        ("image:width", picture.width.description), ("image:height", picture.height.description),
      ]
    }
    let isWide = picture.map { $0.width >= $0.height } ?? false
    return properties.map { #"<meta property="og:\#($0)" content="\#($1)">"# } + [
      #"<meta name="description" content="\#(summary)">"#,
      #"<meta name="twitter:card" content="\#(isWide ? "summary_large_image" : "summary")">"#,
    ]
  }

  private func publicAddress(of path: String) -> String? {
    gallery.baseURL.map { $0.address + ($0.address.hasSuffix("/") ? "" : "/") + path.percentEncoded(keeping: "/") }
  }
}
