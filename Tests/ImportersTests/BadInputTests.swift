import Books
import Importers
import XCTest

/// Bad rows and cells are reported without stopping an import, and files that are no book lists are refused.
final class BadInputTests: XCTestCase {
  func testBadRowsDoNotStopTheRest() throws {
    let file = try Imported("title,author,year\nA,B,1\nC,D,E,2\n,F,3\nfragment\n\"G,H,4\nI,J,5\nK,L\n")
    XCTAssertEqual(file.titles, ["A", "I", "K"])
    XCTAssertEqual(
      file.rejections,
      [
        "line 3: 4 cells where the header has 3; does a cell lack its quotation marks?",
        "line 4: no title, ISBN or other identifier", "line 5: 1 cell where the header has 3",
        "line 6: a quotation mark is never closed",
      ])
    XCTAssertEqual(file.rejectedText, ["C,D,E,2", ",F,3", "fragment", "\"G,H,4"])
    XCTAssertEqual(file.warnings, ["line 8: 2 cells where the header has 3; the rest are taken as empty"])
  }

  func testAnEmptyCellTooManyIsPaddingOnlyIfMostRowsHaveIt() throws {
    XCTAssertEqual(try Imported("title,author,notes\nA,B,\nOh, Pioneers,C,\nD,E,").titles, ["A", "D"])
    XCTAssertEqual(try Imported("title,author\nA,B,\nD,E,").titles, ["A", "D"])
  }

  func testTwoStrayQuotesDoNotJoinTheRowsBetweenThem() throws {
    let file = try Imported("title,author,year\n\"A,B,1\nC,D,2\nDisk 5\",E,3\n")
    XCTAssertEqual(file.titles, ["C", "Disk 5\""])
    XCTAssertEqual(file.rejections, ["line 2: a quotation mark is never closed"])
  }

  func testABadCellIsKeptAndClearsNothing() throws {
    let file = try Imported("title,added,rating,isbn,pages\nA,11/31/2000,11,9.78E+12,n/a")
    let book = try file.first()
    XCTAssertEqual(book.extras.map(\.value), ["9.78E+12", "11", "11/31/2000"])
    for field in [Field.added, .rating, .isbn] {
      XCTAssertFalse(book.stated.has(field), "\(field)")
    }
    XCTAssertTrue(book.stated.has(.pages))
    XCTAssertEqual(
      file.warnings,
      [
        "line 2: rating \"11\" is not a rating from 0 to 5; it is kept among the extras",
        "line 2: added \"11/31/2000\" is not a date; it is kept among the extras",
        "line 2: isbn \"9.78E+12\" was rounded by a spreadsheet; format that column as text",
      ])
  }

  func testTotalsUnderAnIDAreNotABook() throws {
    let file = try Imported("Book Id,Title,Number of Pages,Exclusive Shelf\n1,Total,9,read\nTotal,,9,")
    XCTAssertEqual(file.titles, ["Total"])
    XCTAssertEqual(file.warnings, ["line 3: a row of totals was left out"])
    XCTAssertEqual(file.rejections, [])
  }

  func testWarningsAreCapped() throws {
    let file = try Imported("title,rating\n" + String(repeating: "A,bad\n", count: 50))
    XCTAssertEqual(file.warnings.dropFirst(20), ["30 more warnings not shown"])
  }

  func testWrongFilesAreNamed() {
    let cases = [
      "": "the file is empty", " \n\n": "the file is empty",
      "PK\u{3}\u{4}..a.csv": "the zip archive is damaged", "%PDF-1.7": "this is a PDF document",
      "\n<!DOCTYPE html><html>": "this is a saved web page", "\u{1}\u{2}\u{3}\u{4}\u{5}": "this is not a text file",
      "Dear diary": "not a list of books in a known format",
      "name,email\nA,a@example.org": "line 1: no title or ISBN column among \"name\", \"email\"",
      "<gpx><trk/></gpx>": "this XML is not from Goodreads",
      "<error>no key</error>": "this is an error message from Goodreads",
      "<rss><channel><item><title>News</title></item></channel></rss>": "line 1: this feed is not a Goodreads shelf",
      #"{"error":"notfound"}"#: "this is an error message from a server",
      #"{"name":"app","version":"1"}"#: "this JSON holds no list of books; its keys are \"name\", \"version\"",
      #"[{"x":1},2]"#: "no entry in this JSON has a title or an ISBN",
    ]
    for (text, start) in cases {
      let message = refusal(try Imported(text))
      XCTAssertTrue(message.hasPrefix("file: " + start), message)
    }
  }

  func testDocumentsCutAnywhereAreRefused() {
    let xml = "<GoodreadsResponse><book><id>1</id><title><![CDATA[A]]></title></book></GoodreadsResponse>"
    for (text, cause) in [(xml, "the XML stops"), (#"{"docs":[{"title":"A"},{"title":"B"}]}"#, "the JSON stops")] {
      for length in 1..<text.count {
        let message = refusal(try Imported(String(text.prefix(length))))
        XCTAssertTrue(message.contains(cause), message)
      }
    }
    XCTAssertTrue(refusal(try Imported("{\"title\":\"A\"}\n{\"title\":\"B")).hasPrefix("file: line 2"))
  }

  func testABadLineOfJSONIsRejectedAlone() throws {
    let file = try Imported("{\"title\":oops}\n{\"title\":\"A\"}\n{\"title\":\"B\n{\"year\":1}\n{\"title\":\"C\"}")
    XCTAssertEqual(file.titles, ["A", "C"])
    XCTAssertEqual(file.rejections.map { $0.prefix(6) }, ["line 1", "line 3", "line 4"])
  }

  func testXMLLoadsNoEntities() throws {
    let body = "<GoodreadsResponse><book><title>&e;</title></book></GoodreadsResponse>"
    let padding = "<!--" + String(repeating: " ", count: 300_000) + "-->"
    for declaration in ["<!ENTITY e SYSTEM \"secret.txt\">", "<!ENTITY e \"x\">", padding + "<!ENTITY e \"x\">"] {
      XCTAssertEqual(
        refusal(try Imported("<!DOCTYPE a [\(declaration)]>" + body)),
        "file: the XML declares entities, which shelfie does not load")
    }
  }

  func testLimits() throws {
    func many(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }
    XCTAssertTrue(refusal(try Imported(many("[", 100))).hasSuffix("nested more than 64 levels deep"))
    let deepXML = "<rss>" + many("<a>", 99) + many("</a>", 99) + "</rss>"
    XCTAssertTrue(refusal(try Imported(deepXML)).hasSuffix("more than 64 levels deep"))
    XCTAssertEqual(refusal(try Imported("title" + many(",", 2000))), "file: line 1: more than 1024 columns")
    XCTAssertEqual(try Imported("title,tags\nA," + many("a;", 2000)).first().tags, ["a"])
    let attributes = (0..<9000).map { " a\($0)=''" }.joined()
    XCTAssertEqual(refusal(try Imported("<rss\(attributes)/>")), "file: a tag has more than 4096 attributes")
    let file = try Imported("title,review\nA," + many("x", (1 << 20) + 1) + "\nB,")
    XCTAssertEqual(file.titles, ["B"])
    XCTAssertEqual(file.rejections, ["line 2: a cell is longer than the limit of 1 MiB"])
  }
}
