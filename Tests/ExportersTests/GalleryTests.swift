import Books
import Exporters
import TestSupport
import XCTest

final class GalleryTests: XCTestCase {
  private let picture = Gallery.Image(path: "collages/a b.jpg", width: 800, height: 400)

  private func page(for book: Book, in gallery: Gallery = Gallery(title: "Mine"), notes: Bool = false) -> String {
    let shown = [book].shown(to: .others(seesNotes: notes))[0]
    return String(decoding: gallery.page(for: shown).bytes, as: UTF8.self)
  }

  private func pages(_ list: BookList, of books: [Book] = []) -> [String] {
    var pages: [String] = []
    try? list.pages(of: books.shown().map(Gallery.Row.init)) { file in
      pages.append(String(decoding: file.bytes, as: UTF8.self))
    }
    return pages
  }

  /// The text of the first group in each match.
  private func matches(_ pattern: String, in html: String) throws -> [String] {
    let expression = try NSRegularExpression(pattern: pattern)
    let matches = expression.matches(in: html, range: NSRange(html.startIndex..., in: html))
    return matches.map { NSString(string: html).substring(with: $0.range(at: 1)) }
  }

  func testReadersTextNeverBecomesMarkup() throws {
    let books = AwkwardBooks.make(count: 60, seed: 3)
    let gallery = Gallery(title: "<script>")
    let shelf = Gallery.Shelf(name: "\"><script>", page: "tags/a.html", books: books.map(\.id), preview: picture)
    let tiles = books.shown().map { Gallery.Tile(row: Gallery.Row($0), x: 0, y: 0, width: 1, height: 1) }
    var front = FrontPage()
    front.introduction = "<script>"
    front.finished = books.shown()
    front.shelves = [shelf]

    let frontPages = pages(front.list(in: gallery, bookCount: 60, picture: nil), of: books)
    let shelfPages = pages(gallery.list(for: shelf, collage: (picture, tiles)), of: books)
    let bookPages = books.map { page(for: $0, in: gallery, notes: true) }
    let allPages = frontPages + shelfPages + bookPages
    XCTAssertEqual(allPages.count, 62)

    for html in allPages {
      // The one script is site.js.
      XCTAssertEqual(try matches("<(script|/noscript|br/)", in: html), ["script"])
      XCTAssertEqual(try matches(#"(?:href|src)="(?!https://)([a-z]+:|/)"#, in: html), [])
    }
  }

  func testOnlyWebAddressesBecomeLinks() {
    XCTAssertEqual(WebLink("HTTPS://a.example/é (1)\".pdf")?.address, "HTTPS://a.example/%C3%A9%20%281%29%22.pdf")
    XCTAssertEqual(WebLink("https://ann:word@a.example/books/")?.address, "https://a.example/books/")
    for text in ["javascript:alert(1)", "file:///a.pdf", "//a.example", "/a.pdf", "data:text/html,x", "https://"] {
      XCTAssertNil(WebLink(text), text)
    }
  }

  func testNotesStayOutUnlessAskedFor() {
    XCTAssertFalse(page(for: .odyssey).contains("neighbour"))
    XCTAssertTrue(page(for: .odyssey, notes: true).contains("neighbour"))
  }

  func testCoverInACollageLinksToItsBook() {
    let shelf = Gallery.Shelf(name: "greek", page: "tags/greek.html", books: [7], preview: picture)
    let tile = Gallery.Tile(row: Gallery.Row([Book.odyssey].shown()[0]), x: 100, y: 100, width: 200, height: 300)
    var gallery = Gallery(title: "Mine")
    gallery.addresses = [7: "k3x9qa7b2m"]
    let html = pages(gallery.list(for: shelf, collage: (picture, [tile])))[0]
    XCTAssertTrue(html.contains(#"<a href="../books/k3x9qa7b2m.html" title="The Odyssey, by Homer""#))
    XCTAssertTrue(html.contains("left:12.5%;top:25.0%;width:25.0%;height:75.0%"))
  }

  func testLinkPreviewsUseThePublicAddress() throws {
    let gallery = Gallery(title: "Mine", baseURL: WebLink("https://me.example/shelf"))
    let html = pages(FrontPage().list(in: gallery, bookCount: 1234, picture: picture))[0]
    XCTAssertEqual(
      try matches(#"og:(?:description|url|image)" content="([^"]*)"#, in: html),
      ["1,234 books", "https://me.example/shelf/index.html", "https://me.example/shelf/collages/a%20b.jpg"])
  }

  func testALongListIsPagedAndNoPageIsLarge() throws {
    let books = (1...300).map { id in
      var book = Book(id: id, title: String(repeating: "\"", count: 5000))
      book.contributors = [Contributor(name: String(repeating: "&", count: 5000))]
      return book
    }
    let pages = pages(FrontPage().list(in: Gallery(title: "Mine"), bookCount: 300, picture: nil), of: books)
    XCTAssertEqual(try pages.map { try matches("<(li)>", in: $0).count }, [120, 120, 60])
    XCTAssertEqual(
      try pages.map { try matches(#"href="([^"]*)" rel="next""#, in: $0) },
      [["index.page-2.html#books"], ["index.page-3.html#books"], []])
    XCTAssert(pages.allSatisfy { $0.utf8.count < 500_000 })
  }
}
