import Books
import Exporters
import XCTest

final class TextFormatTests: XCTestCase {
  func testCSVSpellsListsAndISBNs() {
    let columns = ["Author", "year", "isbn", "readings", "lists", "contributors", "other editions"]
    XCTAssertEqual(
      CSVExport(columns: columns.map { ExportColumn(heading: $0) }).text(of: [.odyssey]),
      """
      \u{FEFF}Author,year,isbn,readings,lists,contributors,other editions\r
      Homer,-700,978-0140268867,"2001; 2019-02-01..2019-03-04",reading #3,translator: Samuel Butler,|A\\|B|||de|\r

      """)
  }

  func testGoodreadsRow() {
    XCTAssertEqual(
      GoodreadsExport().text(of: [.odyssey]).components(separatedBy: "\r\n")[1],
      #"""
      1381,"The Odyssey (Epic Cycle, #2)",Homer,Homer,Samuel Butler,"=""0140268863""","=""9780140268867""",5,,Penguin,,\#
      541,1999,-700,2019/03/04,,"book-club, greek, reading, favorites",reading (#3),read,\#
      "Long &lt;voyage>.<br/>- Worth it.",,Lent to a neighbour,2,0
      """#)
  }

  func testGoodreadsCountsWhatItLeavesOut() {
    var export = GoodreadsExport()
    var output: [UInt8] = []
    let books = [.odyssey, .odyssey, Book(id: 1, title: "Plain")]
    for book in books.shown(to: .reader()) {
      export.add(book, to: &output)
    }
    XCTAssertEqual(
      export.losses.all.map(\.loss),
      [
        .partStars, .partialDates, .startDates, .earlierReadings, .shelfNames, .lists, .roles, .otherEditions,
        .languages, .noStatus,
      ])
    XCTAssertEqual(export.losses.all.map(\.books), Array(repeating: 2, count: 9) + [1])
  }

  func testMarkdownKeepsTextAsText() {
    var odd = Book(id: 1, title: "*[x](y)* {{z}}")
    odd.pdf = "javascript:alert(1)"
    XCTAssertEqual(
      MarkdownExport(title: "Mine", isNumbered: true).text(of: [.odyssey, odd], for: .others()),
      #"""
      # Mine

      1. **The Odyssey** by Homer (700 BCE) · Epic Cycle \#("\\#")2 · ★★★★½ · read 4 March 2019
         > Long &lt;voyage&gt;.\#("  ")
         > \- Worth it.
      2. **\*\[x\](y)\* \{\{z\}\}**

      <!-- Made with shelfie -->

      """#)
  }

  func testMarkdownHoldsNotesOnlyOnRequest() {
    XCTAssertFalse(MarkdownExport(title: "A").text(of: [.odyssey], for: .others()).contains("neighbour"))
    XCTAssertTrue(MarkdownExport(title: "A").text(of: [.odyssey], for: .others(seesNotes: true)).contains("neighbour"))
  }

  func testEachFormatRecognizesOnlyItsOwnFiles() {
    let files: [(ExportFormat, any BookEncoder)] = [
      (.json, JSONExport()), (.jsonl, JSONLinesExport()), (.csv, CSVExport()), (.goodreads, GoodreadsExport()),
      (.markdown, MarkdownExport(title: "A")),
      (.bibtex, BibTeXExport(keys: StableKeys())), (.cslJSON, CSLExport(keys: StableKeys())),
    ]
    for (format, encoder) in files {
      let bytes = encoder.bytes(of: [.odyssey])
      let recognizing = ExportFormat.allCases.filter { $0.recognizes(start: bytes, end: bytes, columns: []) }
      XCTAssertEqual(recognizing, [format])
    }
  }
}
