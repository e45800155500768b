import Books
import TestSupport
import XCTest

final class EPUBTests: XCTestCase {
  func testEPUB3() throws {
    let metadata = """
      <d:title id='s'>A Memoir</d:title><meta refines='#s' property='title-type'>subtitle</meta>
      <d:title id='t'>Salt</d:title><meta refines='#t' property='title-type'>main</meta>
      <d:creator id='b'>Bo Chen</d:creator><meta refines='#b' property='display-seq'>2</meta>
      <d:creator id='a'>Ann Lee</d:creator><meta refines='#a' property='display-seq'>1</meta>
      <d:contributor id='c'>Al Dunn</d:contributor><meta refines='#c' property='role'>trl</meta>
      <d:contributor id='d'>A Foundry</d:contributor><meta refines='#d' property='role'>tyd</meta>
      <d:identifier>urn:uuid:87ddbdeb-1e27-4d06-b79b-4b2a3bfc6a5f</d:identifier><d:identifier>urn:isbn:0141439580</d:identifier>
      <meta id='x' property='belongs-to-collection'>Best of</meta><meta refines='#x' property='collection-type'>set</meta>
      <meta id='y' property='belongs-to-collection'>Tides</meta><meta refines='#y' property='group-position'>2</meta>
      <d:subject>Sea, the</d:subject><d:description>&lt;p&gt;Wet &amp;amp; cold.&lt;/p&gt;</d:description><d:date>2019-04-02</d:date>
      """
    let book = try Imported(bytes: epub(metadata)).first()
    XCTAssertEqual(
      [book.title, book.description, book.edition.isbn?.description],
      ["Salt: A Memoir", "Wet & cold.", "9780141439587"])
    XCTAssertEqual(book.people, ["Ann Lee", "Bo Chen", "Al Dunn (translator)"])
    XCTAssertEqual(book.series.map(\.description) + book.subjects, ["Tides #2", "Sea, the"])
    XCTAssertEqual(book.edition.year, 2019)
  }

  func testEPUB2() throws {
    let metadata = """
      <d:title>Salt</d:title><d:creator o:role='ill'>Bo Chen</d:creator><d:creator o:role='aut'>Lee, Ann</d:creator>
      <d:identifier o:scheme='ISBN'>978-0-14-143958-7</d:identifier><d:identifier o:scheme='GOODREADS'>77</d:identifier>
      <meta name='calibre:series' content='Tides'/><meta name='calibre:series_index' content='1.0'/>
      <d:date o:event='publication'>2020-05-03</d:date><d:rights>Public domain.</d:rights>
      """
    let book = try Imported(bytes: epub(metadata)).first()
    XCTAssertEqual(
      book.people + book.series.map(\.description) + book.ids,
      ["Ann Lee", "Bo Chen (illustrator)", "Tides #1", "goodreads:77"])
    XCTAssertNil(book.edition.year, "that is the date of the file")

    XCTAssertEqual(try Imported(bytes: epub("<d:title>Salt & Rain</d:title>")).titles, ["Salt & Rain"])
    XCTAssertEqual(refusal(try Imported(bytes: epub(""))), "file: the EPUB gives no title or ISBN")
  }

  func testACreatorIsCreditedHoweverTheRoleIsSpelled() throws {
    let people = [
      "author": "Ann Lee", "AUT": "Ann Lee", "marc:aut": "Ann Lee", "com": "Ann Lee", "Editor": "Ann Lee (editor)",
    ]
    for (role, person) in people {
      let metadata = "<d:title>Salt</d:title><d:creator o:role='\(role)'>Ann Lee</d:creator>"
      XCTAssertEqual(try Imported(bytes: epub(metadata)).first().people, [person], role)
    }
  }

  func testThePackageFileIsNamedByAURL() throws {
    let book = zipped(texts: [
      ("mimetype", "application/epub+zip"),
      ("META-INF/container.xml", "<container><rootfile full-path='My%20Book/a.opf'/></container>"),
      (
        "My Book/a.opf",
        "<package><metadata xmlns:d='http://purl.org/dc/elements/1.1/'><d:title>Salt</d:title></metadata></package>"
      ),
    ])
    XCTAssertEqual(try Imported(bytes: book).titles, ["Salt"])
  }

  func testEachWayToNameTheCover() throws {
    let files = [
      ("art/a b.jpg", [UInt8(1)]), ("text/page.xhtml", Array("<html><img src='../art/a%20b.jpg'/>&nbsp;".utf8)),
    ]
    let title = "<d:title>Salt</d:title>"
    let markedInManifest =
      "<manifest><item id='cover' href='page.xhtml'/><item href='../art/a%20b.jpg' properties='svg cover-image'/></manifest>"
    let ways: [(meta: String, contents: String)] = [
      ("", markedInManifest),
      ("<meta name='cover' content='c'/>", "<manifest><item id='c' href='../art/a b.jpg'/></manifest>"),
      ("", "<guide><reference type='cover' href='page.xhtml#top'/></guide>"),
    ]
    for (meta, contents) in ways {
      let book = epub(title + meta, contents: contents, files: files)
      XCTAssertEqual(try Imported(bytes: book).covers, [[1]], contents)
    }

    let encryption = ("META-INF/encryption.xml", Array("<e><CipherReference URI='art/a%20b.jpg'/></e>".utf8))
    let encryptedBook = epub(title, contents: markedInManifest, files: files + [encryption])
    XCTAssertEqual(try Imported(bytes: encryptedBook).covers, [])
  }
}
