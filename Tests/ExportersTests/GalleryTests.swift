import Books
import Exporters
import TestSupport
import XCTest

final class GalleryTests: XCTestCase {
  private let picture = Gallery.Image(path: "collages/a b.jpg", width: 800, height: 400)

  private func page(for book: Book, in gallery: Gallery = Gallery(title: "Mine")) -> String {
    String(decoding: gallery.page(for: book), as: UTF8.self)
  }

  private func matches(_ pattern: String, in html: String) throws -> [String] {
    try NSRegularExpression(pattern: pattern).matches(in: html, range: NSRange(html.startIndex..., in: html))
      .map { NSString(string: html).substring(with: $0.range(at: 1)) }
  }

  func testReadersTextNeverBecomesMarkup() throws {
    let books = AwkwardBooks.make(count: 60, seed: 3)
    let gallery = Gallery(title: "<script>", includesNotes: true)
    let shelf = Gallery.ShelfCard(name: "\"><script>", page: "tags/a.html", count: 60, preview: picture)
    let tiles = books.map { Gallery.Tile(book: $0, x: 0, y: 0, width: 1, height: 1) }
    let lists = [
      gallery.indexPage(shelves: [shelf], bookCount: 60, picture: nil),
      gallery.page(for: shelf, collage: picture, tiles: tiles),
    ]
    for html in lists.map({ $0.text(of: books) }) + books.map({ page(for: $0, in: gallery) }) {
      XCTAssertEqual(try matches("<(script|/noscript|br/)", in: html), ["script"])
      XCTAssertEqual(try matches(#"(?:href|src)="(?!https://)([a-z]+:|/)"#, in: html), [])
    }
  }

  func testOnlyWebAddressesBecomeLinks() {
    XCTAssertEqual(WebLink("HTTPS://a.example/é (1)\".pdf")?.address, "HTTPS://a.example/%C3%A9%20%281%29%22.pdf")
    for text in ["javascript:alert(1)", "file:///a.pdf", "//a.example", "/a.pdf", "data:text/html,x", "https://"] {
      XCTAssertNil(WebLink(text), text)
    }
  }

  func testNotesStayOutUnlessAskedFor() {
    XCTAssertFalse(page(for: .odyssey).contains("neighbour"))
    XCTAssertTrue(page(for: .odyssey, in: Gallery(title: "Mine", includesNotes: true)).contains("neighbour"))
  }

  func testCoverInACollageLinksToItsBook() {
    let shelf = Gallery.ShelfCard(name: "greek", page: "tags/greek.html", count: 1, preview: picture)
    let tile = Gallery.Tile(book: .odyssey, x: 100, y: 100, width: 200, height: 300)
    let html = Gallery(title: "Mine").page(for: shelf, collage: picture, tiles: [tile]).text(of: [])
    XCTAssertTrue(html.contains(#"<a href="../books/7.html" title="The Odyssey, by Homer""#))
    XCTAssertTrue(html.contains("left:12.5%;top:25.0%;width:25.0%;height:75.0%"))
  }

  func testLinkPreviewsUseThePublicAddress() throws {
    let gallery = Gallery(title: "Mine", baseURL: WebLink("https://me.example/shelf"))
    let html = gallery.indexPage(shelves: [], bookCount: 1234, picture: picture).text(of: [])
    XCTAssertEqual(
      try matches(#"og:(?:description|url|image)" content="([^"]*)"#, in: html),
      ["1,234 books", "https://me.example/shelf/index.html", "https://me.example/shelf/collages/a%20b.jpg"])
  }

  func testLongListHoldsEveryBookForBrowsersWithoutScripts() throws {
    let books = (1...300).map { Book(id: $0, title: "Book \($0)") }
    let html = Gallery(title: "Mine").indexPage(shelves: [], bookCount: 300, picture: nil).text(of: books)
    let parts = html.components(separatedBy: "<noscript")
    XCTAssertEqual(try parts.map { try matches("<(li) ", in: $0).count }, [240, 60])
  }
}
