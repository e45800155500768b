import Books
import Platform

/// The frame of one page of a gallery, and the parts that several kinds of page share.
struct PageFrame {
  static let generator: Markup = #"<meta name="generator" content="shelfie">"#
  private static let longestSeriesNumber: Int = 20

  let gallery: Gallery
  let path: String
  /// The way up to the site's folder, such as "../".
  private let root: String

  init(gallery: Gallery, path: String) {
    self.gallery = gallery
    self.path = path
    let depth = path.utf8.count { $0 == UInt8(ascii: "/") }
    root = String(repeating: "../", count: depth)
  }

  // MARK: Links

  /// The address of a file of the site, relative to this page.
  func link(to path: String) -> String { root + path.percentEncoded(keeping: "/") }

  func link(toBook id: Int) -> String { link(to: gallery.path(ofBook: id)) }

  func link(searching words: String) -> String { link(to: Gallery.indexPath) + "?q=" + words.percentEncoded() }

  // MARK: Frame

  /// Everything before the content. With no `title`, this is the front page.
  func opening(title: String?, summary: String, picture: Gallery.Image?, type: String = "website") -> Markup {
    var fullTitle = gallery.title
    if let title {
      fullTitle = title + " · " + gallery.title
    }
    let previewTags = previewTags(title: title ?? gallery.title, summary: summary, picture: picture, type: type)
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
      <title>\(fullTitle)</title>
      \(previewTags, separator: "\n")
      <link rel="icon" href="\(link(to: "assets/icon.svg"))">
      <link rel="stylesheet" href="\(link(to: "assets/site.css"))">
      \(feed, if: hasFeed)
      <script defer src="\(link(to: "assets/site.js"))"></script>
      </head>
      <body>
      <a class="skip" href="#main">Skip to the page</a>
      \(navigation)
      <main id="main">

      """
  }

  /// Everything after the content.
  var closing: Markup { "</main>\n<footer>Made with shelfie</footer>\n</body>\n</html>\n" }

  /// A feed needs whole addresses.
  private var hasFeed: Bool { gallery.baseURL != nil }

  private var navigation: Markup {
    func item(_ text: String, at address: String) -> Markup { #"<a href="\#(address)">\#(text)</a>"# }

    var items: [Markup] = []
    let groupings = [.year, .series, gallery.grouping].withoutRepeats { $0 }
    for grouping in groupings {
      guard let shelves = gallery.shelfPages[grouping], !shelves.isEmpty else { continue }
      items.append(item(grouping.title, at: link(to: Gallery.path(ofAll: grouping))))
    }
    items.append(item("All books", at: link(to: Gallery.indexPath) + "#books"))
    if hasFeed {
      items.append(item("Feed", at: link(to: Gallery.feedPath)))
    }

    let home: Markup = #"<a class="home" href="\#(link(to: Gallery.indexPath))" dir="auto">\#(gallery.title)</a>"#
    return #"<nav class="top" aria-label="Site">\#(home)\#(items)</nav>"#
  }

  /// The tags from which other sites make a preview of a link to this page.
  private func previewTags(title: String, summary: String, picture: Gallery.Image?, type: String) -> [Markup] {
    func openGraph(_ property: String, _ content: String) -> Markup {
      #"<meta property="og:\#(property)" content="\#(content)">"#
    }

    var tags = [
      openGraph("title", title),
      openGraph("description", summary),
      openGraph("type", type),
      openGraph("site_name", gallery.title),
    ]
    if let address = gallery.publicAddress(of: path) {
      tags.append(openGraph("url", address))
    }
    if let picture {
      let address = gallery.publicAddress(of: picture.path) ?? link(to: picture.path)
      tags += [
        openGraph("image", address),
        openGraph("image:alt", title),
        openGraph("image:width", picture.width.description),
        openGraph("image:height", picture.height.description),
      ]
    }

    var card = "summary"
    if let picture, picture.width >= picture.height {
      card = "summary_large_image"
    }
    tags.append(#"<meta name="description" content="\#(summary)">"#)
    tags.append(#"<meta name="twitter:card" content="\#(card)">"#)
    return tags
  }

  // MARK: Shared parts

  func image(_ picture: Gallery.Image, alt: String, isLazy: Bool) -> Markup {
    let loading = isLazy ? "lazy" : "eager"
    return """
      <img src="\(link(to: picture.path))" width="\(picture.width)" height="\(picture.height)" alt="\(alt)" \
      loading="\(loading)">
      """
  }

  /// The book's cover, or a stand-in that the style sheet draws in a colour that follows from the title.
  func cover(of book: Gallery.Row, inList: Bool) -> Markup {
    if let picture = gallery.covers[book.id] {
      // In a list the title stands beside the cover, which then needs no words of its own.
      let alt = inList ? "" : "Cover of \(book.title)"
      return image(picture, alt: alt, isLazy: inList)
    }

    let hue = book.title.utf8.reduce(0) { hash, byte in (hash * 31 + Int(byte)) % 359 }
    return """
      <span class="drawn" style="--hue:\(hue)" aria-hidden="true" data-title="\(book.title)" \
      data-author="\(book.byline)"></span>
      """
  }

  /// A book in a list. `series` is the one whose numbers the list shows.
  func item(for book: Gallery.Row, inSeries series: String? = nil) -> Markup {
    """
    <li><a href="\(link(toBook: book.id))"><span class="cover">\(cover(of: book, inList: true))</span>\
    \(number(of: book, inSeries: series))\
    <span class="title" dir="auto">\(book.title)</span> <span class="author" dir="auto">\(book.byline)</span>\
    \(book.rating.map(stars))</a></li>

    """
  }

  private func number(of book: Gallery.Row, inSeries series: String?) -> Markup? {
    guard let series else { return nil }
    let place = book.series.first { $0.name.caseFolded == series.caseFolded }
    guard let number = place?.number else { return nil }
    return #"<span class="count">Book \#(number.shortened(to: Self.longestSeriesNumber))</span> "#
  }

  /// A shelf in a list.
  func item(for shelf: Gallery.Shelf) -> Markup {
    let preview = shelf.preview.map { image($0, alt: "", isLazy: true) }
    return """
      <li><a href="\(link(to: shelf.page))">\(preview)\
      <span class="title" dir="auto">\(shelf.name)</span> <span class="count">\(shelf.count.counting("book"))</span></a></li>

      """
  }

  /// Links to the first and the last page of a list, and to those beside this one: "Previous 1 … 4 5 6 … 9 Next".
  /// Nil for a list of one page.
  func pager(among paths: [String], anchor: String = "") -> Markup? {
    guard paths.count > 1, let current = paths.firstIndex(of: path) else { return nil }

    func pageLink(_ text: String, to index: Int, attribute: Markup? = nil) -> Markup {
      #"<a href="\#(link(to: paths[index]))\#(anchor)"\#(attribute)>\#(text)</a>"#
    }

    let last = paths.count - 1
    var links: [Markup] = []
    if current > 0 {
      links.append(pageLink("Previous", to: current - 1, attribute: #" rel="prev""#))
    }
    for index in paths.indices {
      let distance = abs(index - current)
      if distance == 0 {
        links.append(pageLink((index + 1).grouped, to: index, attribute: #" aria-current="page""#))
      } else if distance == 1 || index == 0 || index == last {
        links.append(pageLink((index + 1).grouped, to: index))
      } else if distance == 2 {
        links.append("<span>…</span>")
      }
    }
    if current < last {
      links.append(pageLink("Next", to: current + 1, attribute: #" rel="next""#))
    }
    return #"<nav class="pager" aria-label="Pages">\#(links, separator: " ")</nav>"#
  }

  func stars(_ rating: Rating) -> Markup {
    """
    <span class="stars" style="--rating:\(rating.description)" role="img" \
    aria-label="\(rating.description) of 5 stars"></span>
    """
  }
}
