import Books
import Importers
import XCTest

/// Text stays text, and only the markup that a source really writes is read.
final class CellTextTests: XCTestCase {
  private func goodreads(review: String, spoiler: String = "") throws -> String? {
    try Imported("Book Id,Title,Exclusive Shelf,My Review,Spoiler\n1,A,read,\"\(review)\",\(spoiler)").first().review
  }

  func testASpreadsheetHoldsNoHTML() throws {
    let file = try Imported("title,review,notes\n<b>,\"use <div> &amp; x < y<br/>\",*a* <i>")
    XCTAssertEqual(
      try [file.first().title, file.first().review, file.first().notes],
      ["<b>", "use <div> &amp; x < y<br/>", "*a* <i>"])
    XCTAssertTrue(file.warnings.joined().contains("--markup html"))
    XCTAssertEqual(try Imported("title,review\nA,a<br/>b") { $0.markup = .html }.first().review, "a\nb")
  }

  func testCalibreAndBookWyrmWriteMarkdown() throws {
    let text = "\"### Praise\n\n**Bold ** and _fine_, 1\\. [a link](http://x.example) in snake_case\n\n* one\""
    let plain = "Praise\n\nBold  and fine, 1. a link in snake_case\n\n• one"
    XCTAssertEqual(try Imported("title,author_sort,comments\nA,x,\(text)").first().description, plain)
    XCTAssertEqual(try Imported("title,author_text,remote_id,review_content\nA,x,1,\(text)").first().review, plain)
  }

  func testGoodreadsLinksBecomeTheirWords() throws {
    XCTAssertEqual(
      try goodreads(review: "See [b:Lamps [2]|12|x|y|3] by [author:Ida Voss|7], [a: one] and [sic]."),
      "See Lamps [2] by Ida Voss, [a: one] and [sic].")
  }

  func testSpoilersAreMarked() throws {
    XCTAssertEqual(try goodreads(review: "a<br/><SPOILER>b</SPOILER> c"), "a\n<spoiler>b</spoiler> c")
    XCTAssertEqual(try goodreads(review: "a (view spoiler)[b (hide spoiler)]"), "a <spoiler>b</spoiler>")
    XCTAssertEqual(try goodreads(review: "a", spoiler: "true"), "<spoiler-alert>a")
    XCTAssertEqual(try goodreads(review: "a", spoiler: "false"), "a")
    XCTAssertEqual(try Imported("title,review\nA,a [spoiler]b[/spoiler]").first().review, "a <spoiler>b</spoiler>")
    XCTAssertEqual(Review(marked: "a </spoiler> <spoiler>b").displayedPassages.map(\.isSpoiler), [false, true])
  }

  func testAnswersAndBlanksAreNoSeriesOrGenres() throws {
    let file = try Imported(
      "title,Series?,Volume,Genre\nA,No,,N/A\nB,Yes,2,No\nC,Standalone,,-\nD,Yes (Ember #4),,\"Horror, N/A\"")
    XCTAssertEqual(file.records.flatMap(\.series), [SeriesPlace(name: "Ember", number: "4")])
    XCTAssertEqual(file.records.flatMap(\.genres), ["Horror"])
    XCTAssertEqual(file.records[1].extra("Series?"), "Yes")
  }

  func testAUnitIsPartOfANumber() {
    for text in ["19h 3m", "12:08", "45%", "120/320", "9 hours", "3 discs"] {
      XCTAssertNil(LooseNumber.pages(text), text)
    }
    for text in ["320", "xii, 320 p.", "~320", "320 Seiten", "2 v. (320 pages)", "320 (ebook)"] {
      XCTAssertEqual(LooseNumber.pages(text), 320, text)
    }
    for text in ["8th century BC", "19. Jahrhundert", "1920s", "5th c. BCE"] {
      XCTAssertNil(LooseNumber.year(text), text)
    }
    XCTAssertEqual(
      ["c. 375 BC", "1200 B.C.", "44 v. Chr.", "4th March 1999"].map(LooseNumber.year), [-375, -1200, -44, 1999])
  }

  func testOtherMarksOfSpoilers() throws {
    let file = try Imported("title,review,spoilers?\nA,He dies.,⚠️\nB,So >!he dies!< and ||she too||,\nC,a || b || c,\n")
    XCTAssertEqual(
      file.records.map(\.review),
      ["<spoiler-alert>He dies.", "So <spoiler>he dies</spoiler> and <spoiler>she too</spoiler>", "a || b || c"])
    let html = try Imported("title,review\nA,So <span class='spoiler'>he <span>dies</span>.</span> Fine\n") {
      $0.markup = .html
    }
    XCTAssertEqual(try html.first().review, "So <spoiler>he dies.</spoiler> Fine")
  }

  func testASpoilerIsMarkedAfterMarksThatAreNone() throws {
    let file = try Imported("title,review\nA,a || b || c ||he dies||\nB,>! a quote >!he dies!<\nC,ends with ||\n")
    XCTAssertEqual(
      file.records.map(\.review),
      ["a || b || c <spoiler>he dies</spoiler>", ">! a quote <spoiler>he dies</spoiler>", "ends with ||"])
  }
}
