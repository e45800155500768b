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
    let feed: Markup =
      #"<link rel="alternate" type="application/atom+xml" title="\#(gallery.title)" href="\#(link(to: Gallery.feedPath))">"#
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
      \(gallery.baseURL == nil ? nil : feed)
      <script defer src="\(link(to: "assets/site.js"))"></script>
      </head>
      <body>
      <a class="skip" href="#main">Skip to the page</a>
      \(navigation)
      <main id="main">

      """
  }

  private var navigation: Markup {
    let kinds = [.year, .series, gallery.grouping].withoutRepeats { $0 }.filter {
      gallery.shelfPages[$0]?.isEmpty == false
    }
    var links =
      kinds.map { (link(to: Gallery.path(ofAll: $0)), $0.title) } + [
        (link(to: Gallery.indexPath) + "#books", "All books")
      ]
    if gallery.baseURL != nil { links.append((link(to: Gallery.feedPath), "Feed")) }
    let home: Markup = #"<a class="home" href="\#(link(to: Gallery.indexPath))" dir="auto">\#(gallery.title)</a>"#
    return
      #"<nav class="top" aria-label="Site">\#(home)\#(links.map { #"<a href="\#($0)">\#($1)</a>"# as Markup })</nav>"#
  }

  var closing: Markup { "</main>\n<footer>Made with shelfie</footer>\n</body>\n</html>\n" }

  func image(_ picture: Gallery.Image, alt: String, isLazy: Bool) -> Markup {
    """
    <img src="\(link(to: picture.path))" width="\(picture.width)" height="\(picture.height)" alt="\(alt)" \
    loading="\(isLazy ? "lazy" : "eager")">
    """
  }

  /// In a list the title stands beside the cover, which then needs no words of its own.
  func cover(of book: Gallery.Row, inList: Bool) -> Markup {
    if let picture = gallery.covers[book.id] {
      return image(picture, alt: inList ? "" : "Cover of \(book.title)", isLazy: inList)
    }
    let hue = book.title.utf8.reduce(0) { ($0 * 31 + Int($1)) % 359 }
    return """
      <span class="drawn" style="--hue:\(hue)" aria-hidden="true" data-title="\(book.title)" \
      data-author="\(book.byline)"></span>
      """
  }

  /// `series` is the one whose numbers the list shows.
  func item(for book: Gallery.Row, inSeries series: String? = nil) -> Markup {
    let number = series.flatMap { name in book.series.first { $0.name.caseFolded == name.caseFolded }?.number }
    return """
      <li><a href="\(link(to: gallery.path(ofBook: book.id)))"><span class="cover">\(cover(of: book, inList: true))</span>\
      \(number.map { #"<span class="count">Book \#($0.shortened(to: 20))</span> "# as Markup })\
      <span class="title" dir="auto">\(book.title)</span> <span class="author" dir="auto">\(book.byline)</span>\
      \(book.rating.map(stars))</a></li>

      """
  }

  func item(for shelf: Gallery.Shelf) -> Markup {
    """
    <li><a href="\(link(to: shelf.page))">\(shelf.preview.map { image($0, alt: "", isLazy: true) })\
    <span class="title" dir="auto">\(shelf.name)</span> <span class="count">\(shelf.count.counting("book"))</span></a></li>

    """
  }

  /// Links to the first and the last page of a list, and to those near this one.
  func pager(among paths: [String], anchor: String = "") -> Markup? {
    guard paths.count > 1, let current = paths.firstIndex(of: path) else { return nil }
    func to(_ index: Int, _ text: String, _ relation: String? = nil) -> Markup {
      let mark: Markup? =
        index == current ? #" aria-current="page""# as Markup : relation.map { #" rel="\#($0)""# as Markup }
      return #"<a href="\#(link(to: paths[index]))\#(anchor)"\#(mark)>\#(text)</a>"#
    }
    var links = current > 0 ? [to(current - 1, "Previous", "prev")] : []
    for index in paths.indices {
      let isShown = index == 0 || index == paths.count - 1 || abs(index - current) <= 1
      if isShown {
        links.append(to(index, (index + 1).grouped))
      } else if abs(index - current) == 2 {
        links.append("<span>…</span>")
      }
    }
    if current + 1 < paths.count { links.append(to(current + 1, "Next", "next")) }
    return #"<nav class="pager" aria-label="Pages">\#(links, separator: " ")</nav>"#
  }

  func stars(_ rating: Rating) -> Markup {
    """
    <span class="stars" style="--rating:\(rating.description)" role="img" \
    aria-label="\(rating.description) of 5 stars"></span>
    """
  }

  private func previewTags(title: String, summary: String, picture: Gallery.Image?, type: String) -> [Markup] {
    var properties = [("title", title), ("description", summary), ("type", type), ("site_name", gallery.title)]
    if let address = gallery.publicAddress(of: path) { properties.append(("url", address)) }
    if let picture {
      properties += [
        ("image", gallery.publicAddress(of: picture.path) ?? link(to: picture.path)), ("image:alt", title),
        ("image:width", picture.width.description), ("image:height", picture.height.description),
      ]
    }
    let isWide = picture.map { $0.width >= $0.height } ?? false
    return properties.map { #"<meta property="og:\#($0)" content="\#($1)">"# } + [
      #"<meta name="description" content="\#(summary)">"#,
      #"<meta name="twitter:card" content="\#(isWide ? "summary_large_image" : "summary")">"#,
    ]
  }
}
