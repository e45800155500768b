import Books
import Importers
import TestSupport
import XCTest

/// What a file marks as private stays out of the fields that are published.
final class PrivateColumnTests: XCTestCase {
  func testProseUnderAHeadingThatSaysPrivateIsNeverTheReview() throws {
    let headings = [
      "Thoughts (private)", "Review [PRIVATE]", "My review (personal)", "Avis (privé)", "Summary (do not share)",
      "Rezension (privat)", "Review (just for me)",
    ]
    for heading in headings {
      let files = [
        "title,\(heading)\nKim,Bo left\n", #"[{"title": "Kim", "author": "A B", "\#(heading)": "Bo left"}]"#,
      ]
      for text in files {
        let record = try Imported(text).first()
        XCTAssertEqual([record.review, record.description, record.notes], [nil, nil, "Bo left"], heading)
      }
    }
    let both = try Imported("title,Review (public),Review (private),Tags (private)\nKim,Fine,Bo left,sad\n").first()
    XCTAssertEqual([both.review, both.notes, both.extra("Tags (private)")], ["Fine", "Bo left", "sad"])
    XCTAssertEqual(both.tags, [])
    let mapped = try Imported("title,Thoughts (private)\nKim,Fine\n") {
      $0.columnMap = ["Thoughts (private)": "review"]
    }
    XCTAssertEqual(try mapped.first().review, "Fine")
  }

  func testAnUnclearCellLeavesItsBookPrivate() throws {
    for cell in ["yes (gift)", "yes - gift", "maybe"] {
      XCTAssert(try Imported("title,Private\nKim,\(cell)\n").first().isPrivate, cell)
    }
    XCTAssertFalse(try Imported("title,Private\nKim,no (any more)\n").first().isPrivate)
    XCTAssert(try Imported("title,Public\nKim,\nEmma,x\n").first().isPrivate, "only Emma is ticked")
  }

  func testAHiddenColumnIsNeverTheReview() throws {
    let rows = [["Title", "Author", "Review"], ["Kim", "Rudyard Kipling", "Bo left"]]
    func markup(row tag: String, cell: (String) -> String) -> String {
      rows.map { texts in "<\(tag)>" + texts.map(cell).joined() + "</\(tag)>" }.joined()
    }
    func excel(_ columns: String) -> [UInt8] {
      let cells = markup(row: "row") { "<c t='inlineStr'><is><t>\($0)</t></is></c>" }
      return TestWorkbook.excel(sheets: [("Books", "<cols>\(columns)</cols><sheetData>\(cells)</sheetData>")])
    }
    func openDocument(_ columns: String) -> [UInt8] {
      let cells = markup(row: "table-row") { "<table-cell><p>\($0)</p></table-cell>" }
      return TestWorkbook.openDocument("<table name='Books'>\(columns)\(cells)</table>")
    }

    let hidden = [
      excel("<col min='2' max='16384' hidden='1'/>"), excel("<col min='3' max='3' width='0'/>"),
      openDocument("<table-column number-columns-repeated='2'/><table-column visibility='collapse'/>"),
    ]
    for bytes in hidden {
      let record = try Imported(bytes: bytes).first()
      XCTAssertEqual([record.review, record.notes, record.people.first], [nil, "Bo left", "Rudyard Kipling"])
    }
    let shown = [
      excel("<col min='1' max='2' hidden='true'/><col min='3' max='3' hidden='false'/><col min='-9' hidden='1'/>"),
      openDocument("<table-column visibility='collapse'/><table-column number-columns-repeated='9'/>"),
    ]
    for bytes in shown {
      XCTAssertEqual(try Imported(bytes: bytes).first().review, "Bo left")
    }
  }

  func testASheetCanSayThatABookIsPrivate() throws {
    let cases = [
      ("Private?", "x", true), ("Private", "no", false), ("Private", "", false), ("is_private", "TRUE", true),
      ("Private", "Lent to Bo", false), ("Public", "0", true), ("Public", "yes", false), ("Public", "", false),
      ("Visibility", "friends", true), ("Visibility", "Everyone", false), ("Privacy", "Private", true),
      ("Privacy", "-", false),
    ]
    for (heading, cell, isPrivate) in cases {
      let record = try Imported("title,author,\(heading)\nKim,A B,\(cell)\n").first()
      XCTAssertEqual(record.isPrivate, isPrivate, "\(heading): \(cell)")
    }
    XCTAssert(try Imported(#"[{"title": "Kim", "author": "A B", "private": true}]"#).first().isPrivate)
  }
}
