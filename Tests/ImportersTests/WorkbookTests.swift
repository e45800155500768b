import Books
import Importers
import Platform
import TestSupport
import XCTest

final class WorkbookTests: XCTestCase {
  /// Imports the sheets as an Excel file and as an OpenDocument file, and checks each result.
  private func inBothFormats(
    _ sheets: KeyValuePairs<String, String>, _ configure: (inout ReadOptions) -> Void = { _ in },
    check: (Imported) throws -> Void
  ) throws {
    for bytes in TestWorkbook(sheets).bothFormats {
      try check(Imported(bytes: bytes, configure))
    }
  }

  /// A header and six rows, with titles and some other columns in any order. A cell that starts with "@" is a date.
  private func randomTable(using random: inout SeededGenerator) -> [[String]] {
    let titles = (heading: "Title", values: ["Emma", "1984", "A & B", "百年"])
    let otherColumns: [(heading: String, values: [String])] = [
      ("Author", ["Ann Lee", "Holt, Mary", "Bo Chen & Al Dunn", ""]), ("Rating", ["4", "3.5", "❤❤❤", "DNF", ""]),
      ("Date Read", ["@2024-03-04", "May 2021", "2019", ""]), ("Tags", ["a, b", "<c>", ""]),
      ("ISBN", ["9780141439587", "141439580", ""]), ("Lent to", ["Bo", "7", ""]), ("Pages", ["320", "19h 3m", ""]),
    ]
    let chosen = otherColumns.filter { _ in Bool.random(using: &random) }
    let columns = ([titles] + chosen).shuffled(using: &random)

    var rows = [columns.map(\.heading)]
    for _ in 0..<6 {
      rows.append(columns.map { $0.values.randomElement(using: &random) ?? "" })
    }
    return rows
  }

  func testAnyTableReadsAsItsCSVDoes() throws {
    func csvLine(_ row: [String]) -> String {
      row.map { "\"\($0.trimmingPrefix("@"))\"" }.joined(separator: ",") + "\n"
    }
    func sortedRecords(of file: Imported) -> [String] {
      file.records.map { "\($0)" }.sorted()
    }

    var random = SeededGenerator(seed: 15)
    for _ in 0..<30 {
      let rows = randomTable(using: &random)
      let expected = sortedRecords(of: try Imported(rows.map(csvLine).joined()))
      XCTAssertFalse(expected.isEmpty, "\(rows)")

      let sheet = rows.map { $0.joined(separator: "|") }.joined(separator: "\n")
      try inBothFormats(["Sheet1": sheet]) { file in
        XCTAssertEqual(sortedRecords(of: file), expected, "\(rows)")
      }
    }
  }

  func testAnExportFromAServiceIsRecognised() throws {
    try inBothFormats([
      "export": "Book Id|Title|Author|ISBN|My Rating|Exclusive Shelf\n7|Emma|Jane Austen|141439580|0|read"
    ]) { file in
      XCTAssertEqual(file.detection?.source, "goodreads-csv")
      XCTAssertEqual(try [file.first().ownID, file.first().edition.isbn?.description], ["7", "9780141439587"])
    }
  }

  func testDatesInBothSystemsAndAsTitlesAndRatings() throws {
    let book = TestWorkbook([
      "a":
        "Title|Author|Date Read|Rating\n@1963-11-22|Al Dunn|@2024-03-04|@2024-04-05\nKim|Bo Chen|@2020-02-29|@2024-05-03"
    ])
    for bytes in book.bothFormats + [book.excel(epoch: 24107)] {
      let records = try Imported(bytes: bytes).records
      XCTAssertEqual(records.map(\.title), ["11/22/63", "Kim"])
      XCTAssertEqual(records.flatMap(\.spans), ["..2024-03-04", "..2020-02-29"])
      XCTAssertEqual(records.map(\.rating?.stars), [4, 3])
    }
    try inBothFormats(["a": "Title|Rating\nEmma|@2024-05-04\nKim|3"]) { file in
      XCTAssertEqual(file.records.map(\.rating?.stars), [4.5, 3])
    }
  }

  func testKindsOfCellInExcel() throws {
    let headings = ["Title", "Date Read", "Rating", "ISBN", "Review", "Pages"].map {
      "<c t='inlineStr'><is><t>\($0)</t></is></c>"
    }
    let rows = [
      headings.joined(),
      "<c s='2'><v>30682</v></c><c s='3'><v>45352</v></c><c s='4'><v>0.9</v></c><c><v>9.780141439587E12</v></c><c t='s'><v>0</v></c>",
      "<c t='str'><f>A1</f><v>Kim</v></c><c><v>45355</v></c><c><f>1+3.1</f><v>4.0999999999999996</v></c><c r='F3' s='5'><v>0.79375</v></c>",
      "<c t='s'><v>1</v></c><c s='1'><v>0</v></c><c><f>SUM(A1)</f><v/></c><c t='e'><v>#N/A</v></c>",
    ]
    let bytes = TestWorkbook.excel(
      sheets: [("a", rows.map { "<row>\($0)</row>" }.joined())],
      strings:
        "<si><r><t>So </t></r><r><rPr/><t>good._x000D_\nYes</t></r></si><si><t>雪国</t><rPh><t>ユキグニ</t></rPh></si>",
      formats: ["yyyy", #"[$-409]mmm\-yy;@"#, "0%", "[h]:mm"])
    let file = try Imported(bytes: bytes)
    XCTAssertEqual(file.titles, ["1984", "Kim", "雪国"])
    XCTAssertEqual(file.records.map(\.spans), [["..2024-03"], ["..2024-03-04"], []])
    XCTAssertEqual(file.records.map(\.rating?.stars), [4.5, 4.1, nil])
    XCTAssertEqual(
      try [file.first().edition.isbn?.description, file.first().review], ["9780141439587", "So good.\nYes"])
    XCTAssertEqual(file.records[1].extra("Pages"), "19h 3m")
    XCTAssertFalse(file.records[2].stated.has(.rating), "an unknown value clears nothing")
    XCTAssertEqual(file.warnings.count { $0.includes("no saved result") || $0.includes("#VALUE!") }, 2)
  }

  func testKindsOfCellInOpenDocument() throws {
    let row = """
      <table-cell><annotation><p>A comment</p></annotation><p>Two<s c='2'/><span>Rivers</span></p></table-cell>
      <table-cell value-type='date' date-value='-0001-12-30' number-columns-repeated='2'><p>1.01.01</p></table-cell>
      <table-cell><p>One</p><p>Two</p></table-cell>
      """
    let headings = ["Title", "Started", "Finished", "Review"].map { "<table-cell><p>\($0)</p></table-cell>" }.joined()
    let file = try Imported(
      bytes: TestWorkbook.openDocument(
        "<table name='a'><table-row>\(headings)</table-row><table-row number-rows-repeated='999999'>\(row)</table-row></table>"
      ))
    XCTAssertEqual(file.records.map { [$0.title, $0.review] + $0.spans }, [["Two Rivers", "One\nTwo"]])
  }

  func testMergedHeadingsAndCells() throws {
    let below = "\nEmma|Jane Austen^1x2|@2024-01-02|@2024-01-09\nPersuasion|||@2024-02-03"
    let headers = [
      "My books^4x1\nTitle^1x2|Author^1x2|Date^2x1\n||Started|Finished", "Title|Author|Dates\n||Start|End",
      "Book^2x1||When^2x1\nTitle|Author|Started|Finished",
    ]
    for header in headers {
      try inBothFormats(["a": "\(header)\(below)"]) { file in
        XCTAssertEqual(
          file.records.map { $0.people + $0.spans },
          [["Jane Austen", "2024-01-02..2024-01-09"], ["Jane Austen", "..2024-02-03"]], header)
        XCTAssertEqual(file.rejections, [], header)
      }
    }
  }

  func testTablesSideBySideAndSections() throws {
    try inBothFormats(["a": "No|Title|Author||No|Title|Author\n1|Emma|Ann Lee||1|Kim|Bo Chen\n2|Sula|Al Dunn"]) {
      file in
      XCTAssertEqual(
        file.records.map { [$0.title] + $0.people }, [["Emma", "Ann Lee"], ["Kim", "Bo Chen"], ["Sula", "Al Dunn"]])
    }
    try inBothFormats(["a": "Title|Author\n2023\nEmma|Ann Lee\n1984\nMarch\nKim|Bo Chen\nFavourites^2x1\nSula|Al Dunn"])
    { file in
      XCTAssertEqual(
        Set(file.records.map { [$0.title] + $0.spans }),
        [["Emma", "..2023"], ["1984", "..2023"], ["Kim", "..2023-03"], ["Sula"]])
    }
  }

  func testTotalsStatisticsAndEmptyFormsAreNoBooks() throws {
    let table = """
      No|Title|Author|Pages|Date Read
      1|Total Recall|Ann Lee|200

      2|Statistics|Bo Chen|300
      3|||0

      |Stats:|||by month
      |Total books read|2||January
      |Average length|#DIV/0!||February
      |Most read author|Ann Lee
      ||||March
      """
    try inBothFormats(["a": table]) { file in
      XCTAssertEqual(file.titles, ["Total Recall", "Statistics"])
      XCTAssertEqual([file.sheets[0].statisticsRows, file.rejections.count], [5, 0])
    }
    XCTAssertEqual(try Imported(table.replacing("|", with: "\t") + "\n").titles, ["Total Recall", "Statistics"])
  }

  func testWhichSheetsAreTaken() throws {
    let sheets: KeyValuePairs = [
      "Summary": "Year|Books|Pages\n2023|2|500\n2024|1|200", ".Old": "Title\nSula",
      "Articles": "Title|Author\nOn Tea|Al Dunn",
      "Log": "Date|Title|Pages read\n@2024-01-01|Emma|20\n@2024-01-02|Emma|30", "Ideas": "Nana|Bo Chen",
      "Shelf": "Title|Author|Type\nEmma|Ann Lee|Novel\nOn Rain|Al Dunn|Podcast", "Misc": "Title|Type\nSlides|Video",
      "Blank": "",
    ]
    try inBothFormats(sheets) { file in
      XCTAssertEqual(file.titles, ["Emma"])
      XCTAssertEqual(
        file.sheets.map(\.skipReason),
        ["statistics", "hidden", "not books", "a log of sittings", "no heading for titles", nil, "not books", "empty"])
    }

    func chooseTwoSheets(_ options: inout ReadOptions) {
      options.sheets = [".old", "Articles"]
    }
    try inBothFormats(sheets, chooseTwoSheets) { file in
      XCTAssertEqual(Set(file.titles), ["Sula", "On Tea"])
    }

    func mapIdeasByLetter(_ options: inout ReadOptions) {
      options.sheets = ["Ideas"]
      options.columnMap = ["A": "title", "B": "author"]
    }
    try inBothFormats(sheets, mapIdeasByLetter) { file in
      XCTAssertEqual(file.records.map { [$0.title] + $0.people }, [["Nana", "Bo Chen"]])
      XCTAssertEqual(file.warnings, [])
    }

    let bytes = TestWorkbook(sheets).excel()
    let message = refusal(try Imported(bytes: bytes) { $0.sheets = ["Nope"] })
    XCTAssert(message.includes("there is no sheet \"Nope\"; the sheets are \"Summary\""))
    XCTAssert(refusal(try Imported(bytes: bytes) { $0.sheets = ["Ideas"] }).includes("--map A=title"))
  }

  func testTheNameOfASheetGivesItsYearOrStatus() throws {
    let plain = "Title|Author\nEmma|Ann Lee"
    let dated = "Title|Author|Started|Finished\nKim|Bo Chen|Dec 28|Jan 3\nSula|Al Dunn|@2024-05-06"
    try inBothFormats([
      "Read 2023": plain, "2024": dated, "TBR 2025": plain, "Currently reading": plain, "DNF": plain,
      "2022 releases": plain,
    ]) { file in
      XCTAssertEqual(
        file.records.map(\.spans), [["..2023"], ["2023-12-28..2024-01-03"], ["2024-05-06.."], [], [], [], []])
      XCTAssertEqual(file.records.map(\.status), [.read, .read, .reading, .toRead, .reading, .abandoned, nil])
    }
  }

  func testOtherNamesOfSheetsAndCaptions() throws {
    let plain = "Title|Author\nEmma|Ann Lee"
    try inBothFormats([
      "Reading Log": plain, "Reading 2022": plain, "Feb 24": plain, "2099": plain,
      "2023": "Title|Author|Read\nKim|Bo Chen|x\nSula|Al Dunn",
      "Wishlist": "Title|Author|Month|Year\nNana|Al Dunn|May|2020",
      "Both": "2021|||To read\nTitle|Author||Title|Author\nFog|Al Dunn||Hail|Al Dunn",
    ]) { file in
      XCTAssertEqual(
        file.records.map(\.spans), [[], ["..2022"], ["..2024-02"], [], ["..2023"], [], [], ["..2021"], []])
      XCTAssertEqual(file.records.map(\.status), [nil, .read, .read, nil, .read, nil, .toRead, .read, .toRead])
    }
  }

  func testNotesAndOtherTablesBelowATable() throws {
    let table = """
      Title|Author|Pages
      Enter the title|Enter the author
      Emma|Ann Lee|100
      Kim|"|200
      2 books||300
      0|0
      TBD

      Genre|Count
      Fantasy|2

      Best book of the year|Emma
      Green = loved it

      To read
      Author|Title
      Al Dunn|Sula
      """
    try inBothFormats(["a": table]) { file in
      XCTAssertEqual(
        file.records.map { [$0.title, $0.status?.rawValue] + $0.people },
        [["Emma", nil, "Ann Lee"], ["Kim", nil, "Ann Lee"], ["Sula", "to-read", "Al Dunn"]])
    }

    let sideways = TestWorkbook(["a": "Title|Emma\nAuthor|Ann Lee\nRating|4"]).excel()
    XCTAssert(refusal(try Imported(bytes: sideways)).includes("run down the side"))
  }

  func testDaysAndTicksInColumnsOfTheirOwn() throws {
    try inBothFormats([
      "a": "Title|Author|Started^3x1|||Finished^3x1\n||Day|Month|Year|Day|Month|Year\nEmma|Ann Lee|2|5|2023|15|5|2024"
    ]) { file in
      XCTAssertEqual(try file.first().spans, ["..2024-05-15"])
      XCTAssertNil(try file.first().year)
    }

    let ticked = try Imported("Title,Read,Reading,⭐\nKim,FALSE,TRUE,4\n")
    XCTAssertEqual(ticked.records.map(\.status), [.reading])
    XCTAssertEqual(ticked.records.map(\.rating?.stars), [4])
  }

  func testHeadingsWithQualifiersAndNamesOnTwoLines() throws {
    let file = try Imported(
      "제목 : 한국어,제목 : 원서,저자 : 글,저자 : 삽화\n《바다》,The Sea,\"김민수\nMinsu Kim\",이나\n산,,\"Ann Lee\nBo Chen\",\n")
    XCTAssertEqual(file.records.map { [$0.title] + $0.people }, [["바다", "김민수"], ["산", "Ann Lee", "Bo Chen"]])
    XCTAssertEqual(try Imported("Libros;Autor\nNada;Ana Paz\n").titles, ["Nada"])
    XCTAssert(refusal(try Imported("Author,Books\nAnn Lee,3\n")).includes("holds numbers rather than titles"))
  }

  func testWhatCannotBeReadIsRefusedWithItsCause() throws {
    func sheet(_ xml: String) -> [UInt8] { TestWorkbook.excel(sheets: [("a", xml)]) }
    let cases: [(bytes: [UInt8], cause: String)] = [
      (sheet(String(repeating: "<row/>", count: 2_000_000)), "expands more than 250 times"),
      (sheet(String(repeating: "<a>", count: 100)), "xl/s0.xml in it: the XML is nested more than 64 levels deep"),
      (sheet("<row><c t='s'><v>5</v></c></row>"), "sheet \"a\", row 1: the workbook is damaged"),
      (zipped(texts: [("xl/workbook.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>")]), "declares entities"),
      (zipped(texts: [("Index/Document.iwa", "")]), "a Numbers workbook; choose File, Export To"),
      (
        zipped(texts: [
          ("mimetype", "opendocument.spreadsheet"), ("META-INF/manifest.xml", "<m><encryption-data/></m>"),
        ]), "has a password"
      ),
      ([0xD0, 0xCF, 0x11, 0xE0, 0, 0], "old Excel workbook (.xls), or one with a password"),
      (TestWorkbook(["Films": "Title\nJaws"]).excel(), "no sheet is a list of books (\"Films\": not books); to take"),
    ]
    for (bytes, cause) in cases {
      let message = refusal(try Imported(bytes: bytes))
      XCTAssert(message.contains(cause), message)
    }
  }

  func testARowInsideACellLeavesTheCellInItsColumn() throws {
    let header = #"<row><c t="str"><v>title</v></c><c t="str"><v>author</v></c></row>"#
    let row = #"<row><c t="str"><v>Emma</v><row/></c></row>"#
    let file = try Imported(bytes: TestWorkbook.excel(sheets: [("a", header + row)]))
    XCTAssertEqual(file.titles, ["Emma"])
  }

  func testDamageAnywhereIsRefusedOrHarmless() throws {
    for whole in TestWorkbook(["2024": "Title|Author|Rating\nEmma|Ann Lee|4\nKim|Bo Chen|3"]).bothFormats {
      let expected = try Imported(bytes: whole).records
      XCTAssertEqual(expected.map(\.title), ["Emma", "Kim"])

      var harmlessCount = 0
      var refusedCount = 0
      func check(_ damaged: [UInt8], _ damage: String) throws {
        do {
          let records = try Imported(bytes: damaged).records
          XCTAssertEqual(records, expected, damage)
          harmlessCount += 1
        } catch is ImportError {
          refusedCount += 1
        }
      }

      for index in whole.indices {
        var flipped = whole
        flipped[index] ^= 0x10
        try check(flipped, "byte \(index)")
        try check(Array(whole.prefix(index)), "cut at \(index)")
      }
      XCTAssertGreaterThan(harmlessCount, 0)
      XCTAssertGreaterThan(refusedCount, 0)
    }
  }
}
