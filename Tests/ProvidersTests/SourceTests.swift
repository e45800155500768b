import Books
import HTTP
import Providers
import XCTest

final class SourceTests: XCTestCase {
  private func openLibrary() throws -> OpenLibrary {
    let environment = [
      "SHELFIE_OPENLIBRARY_URL": "http://mirror.example/ol/", "SHELFIE_COVERS_URL": "http://c.example",
    ]
    var settings = try NetworkSettings(environment: environment, version: "1")
    return try OpenLibrary(&settings) { _ in OpenLibrary.Contents() }
  }

  func testCoversAreAskedForAtTheirLargerSize() throws {
    let cases: [String: String?] = [
      "https://covers.openlibrary.org/b/id/12-S.jpg": "http://c.example/b/id/12-L.jpg?default=false",
      "http://covers.openlibrary.org/b/olid/OL1M.jpg": "http://c.example/b/olid/OL1M-L.jpg?default=false",
      "https://g.example/books/1447303603m/2767052.jpg": "https://g.example/books/1447303603l/2767052.jpg",
      "https://g.example/books/160l/555._SX98_SY160_.jpg": "https://g.example/books/160l/555.jpg",
      "https://g.example/films/12m/a.b.jpg?x=1": "https://g.example/films/12m/a.b.jpg?x=1",
      "https://covers.openlibrary.org/b/id/-1-S.jpg": nil, "https://covers.openlibrary.org/b/id/None-L.jpg": nil,
      "https://g.example/assets/nophoto/book/111x148.png": nil, "file:///cover.jpg": nil,
    ]
    for (url, expected) in cases {
      let sources = CoverSource.ranked(imported: url, found: [], providers: [try openLibrary()])
      XCTAssertEqual(sources.first?.address.text, expected, url)
    }
  }

  func testQuestionsRunFromSurestToLeastSure() throws {
    var book = Book(id: 1, title: "Strength to \"Love\": Sermons")
    book.contributors = [Contributor(name: "Ann Lee", role: "editor"), Contributor(name: "Martin Luther King Jr.")]
    book.editions = [Edition(isbn: ISBN("0141439513"))]
    book.identifiers = [
      Identifier(.goodreads, "12"), Identifier(.goodreads, "1 OR 2"), Identifier(.openLibraryWork, "OL5W"),
      Identifier(.openLibrary, "../OL7M"), Identifier(.openLibrary, "OL7M"), Identifier(.isbn, "9780141439518"),
    ]
    XCTAssertEqual(
      Question.about(book, for: OpenLibrary.self).map(\.key),
      ["OL7M", "OL5W", "isbn:9780141439518", "goodreads:12", "title:strength to love\tking"])
  }

  func testPagesThatReadersCopyLeadToTheirFeeds() throws {
    func feeds(_ url: String) throws -> [String] {
      let address = try XCTUnwrap(WebAddress(url))
      return Feed.behind(address, openLibrary: try openLibrary()).map(\.address.text)
    }

    XCTAssertEqual(
      try feeds("https://g.example/review/list/12-ann?key=k&shelf=read"),
      ["https://g.example/review/list_rss/12-ann?key=k&shelf=read"])
    XCTAssertEqual(
      try feeds("https://openlibrary.org/people/ann/books/already-read"),
      ["http://mirror.example/ol/people/ann/books/already-read.json"])
    XCTAssertEqual(try feeds("https://openlibrary.org/people/ann").count, 4)
    XCTAssertEqual(
      try feeds("https://openlibrary.org/people/ann/lists/OL1L"), ["https://openlibrary.org/people/ann/lists/OL1L"])
  }
}
