import Books
import Importers
import XCTest

final class GoodreadsXMLTests: XCTestCase {
  private func response(_ body: String) -> String { "<GoodreadsResponse>\(body)</GoodreadsResponse>" }

  func testReviewList() throws {
    let file = try Imported(
      response(
        """
        <reviews><review><id>99</id>
        <book><id>7</id><isbn nil="true"/><isbn13>9780141439587</isbn13><title> Odyssey (Epics, #2) </title>
        <image_url>https://a.example/nophoto/1.png</image_url><description>&lt;b&gt;Home&lt;/b&gt;</description>
        <authors><author><name>Homer</name><role/></author><author><name>A. Pope</name><role>Translation</role></author></authors>
        <work><id>8</id></work></book>
        <rating>0</rating><shelves><shelf name="epic"/><shelf name="currently-reading" exclusive="true"/></shelves>
        <started_at>Sun Aug 23 23:25:13 -0700 2015</started_at><read_at/><body> </body>
        </review>
        <review><book><title/></book></review></reviews>
        """))
    let book = try file.first()
    XCTAssertEqual(
      [file.detection?.source, book.ownID, book.title, book.description], ["goodreads-xml", "7", "Odyssey", "Home"])
    XCTAssertEqual(book.people + book.spans + book.tags, ["Homer", "A. Pope (translator)", "2015-08-23..", "epic"])
    XCTAssertEqual(book.ids, ["goodreads:7", "goodreads-work:8"])
    XCTAssertEqual(book.status, .reading)
    XCTAssertNil(book.rating)
    XCTAssertNil(book.coverURL)
    XCTAssertTrue(book.stated.has(.review))
    XCTAssertEqual(file.rejections, ["line 9: no title, ISBN or other identifier"])
  }

  func testOtherPeoplesBooksAndReviewsAreNotTheReaders() throws {
    let file = try Imported(
      response(
        """
        <book><id>1</id><title>Emma</title><popular_shelves><shelf name="romance" count="9"/></popular_shelves>
        <reviews><review><rating>1</rating><shelves><shelf name="dull"/></shelves><book><title>Other</title></book></review></reviews>
        <similar_books><book><id>2</id><title>Persuasion</title></book></similar_books></book>
        """))
    let book = try file.first()
    XCTAssertEqual(file.titles, ["Emma"])
    XCTAssertEqual(book.subjects, ["romance"])
    XCTAssertEqual(book.tags, [])
    XCTAssertNil(book.rating)
    XCTAssertFalse(book.stated.has(.rating))
  }

  func testSearch() throws {
    let work = "<id>8</id><original_publication_year>1815</original_publication_year>"
    let best = "<best_book><id>7</id><title>Emma</title><author><name>Jane Austen</name></author></best_book>"
    let book = try Imported(response("<search><results><work>\(work)\(best)</work></results></search>")).first()
    XCTAssertEqual(book.ids + book.people, ["goodreads:7", "goodreads-work:8", "Jane Austen"])
    XCTAssertEqual(book.year, 1815)
  }

  func testFeedTakesItsShelfFromTheTitle() throws {
    func statuses(of shelf: String) throws -> [Status?] {
      let items = ["", "to-read, epic", "epic"].map {
        "<item><book_id>1</book_id><title>A</title><user_shelves>\($0)</user_shelves></item>"
      }
      let feed = "<rss><channel><title>Ann's bookshelf: \(shelf)</title>\(items.joined())</channel></rss>"
      return try Imported(feed).records.map(\.status)
    }
    XCTAssertEqual(try statuses(of: "read"), [.read, .toRead, .read])
    XCTAssertEqual(try statuses(of: "all"), [.read, .toRead, nil])
  }

  func testDeclarationsThatAreLateCutOrWrong() throws {
    let body = response("<book><title>Café\u{B}noir</title></book>")
    let declarations = [
      "\n\n<?xml version=\"1.0\"?>", "ing=\"UTF-8\"?>\n", "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>",
      "<?xml version=\"1.0\" encoding=\"UTF-16\"?>",
    ]
    for declaration in declarations {
      for encoding in [String.Encoding.utf8, .utf16, .windowsCP1252] {
        let bytes = try XCTUnwrap((declaration + body).saved(in: encoding))
        XCTAssertEqual(try Imported(bytes: bytes).titles, ["Café noir"], declaration)
      }
    }
  }

  func testAReplyOfAnotherKindIsRefusedAndAnEmptyListIsNot() throws {
    let user = response("<user><updates><book><title>Salt</title></book></updates></user>")
    XCTAssert(refusal(try Imported(user)).contains("is no list of reviews or books"))
    XCTAssertEqual(try Imported(response("<reviews/>")).warnings, ["this Goodreads file holds no books"])
  }
}
