import TestSupport
import XCTest

/// What only the built program can show about formats: files, pipes, gzip, options and exit statuses.
final class ImportFormatTests: XCTestCase {
  private let samples = Shelfie.project + "/samples/books/"

  func testEverySampleImportsWholeAndPackedOrPipedChangesNothing() throws {
    let counts = ["goodreads_library_export.csv": 41, "goodreads_reviews.xml": 18, "openlibrary_search.json": 12]
    for (name, count) in counts {
      let shelfie = try Shelfie()
      XCTAssertEqual(try shelfie.json("import", samples + name)["added"].int, count, name)
      let again = [
        "gzip -c \"$f\" > packed.txt; shelfie import --json packed.txt",
        "(head -c 999 \"$f\" | gzip; tail -c +1000 \"$f\" | gzip) | shelfie import --json -",
        "sed 's/$/\\r/' \"$f\" | iconv -f UTF-8 -t UTF-16 | shelfie import --json -",
      ]
      for script in again {
        XCTAssertEqual(try shelfie.shell("f='\(samples + name)'; " + script).json()["unchanged"].int, count, script)
      }
    }
  }

  func testDamagedFilesAreRefusedWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: "title\nEmma\n")
    let cases = [
      "gzip -c \"$d\"/*.csv | head -c -20": "the gzip data stops early",
      "gzip -c \"$d\"/*.csv | head -c -8; echo 12345678": "the gzip data is damaged",
      "(echo title; head -c 20000000 /dev/zero | tr '\\0' '\\n') | gzip": "the packed data expands more than 250 times",
      "echo title; head -c 17000000 /dev/zero | tr '\\0' a": "line 2: longer than the limit of 16 MiB",
      "head -c -100 \"$d\"/*.xml": "the XML stops before it is complete",
      "head -c -100 \"$d\"/*.json": "the JSON stops before it is complete",
    ]
    for (script, cause) in cases {
      let errors = try shelfie.shell("d='\(samples)'; (\(script)) > broken; shelfie import broken", status: 1).errors
      XCTAssertTrue(errors.contains("broken: "), errors)
      XCTAssertTrue(errors.contains(cause), errors)
    }
    XCTAssertEqual(try shelfie.json("export")["books"].array.count, 1)
  }

  func testOptionsDecideWhatTheContentLeavesOpen() throws {
    let shelfie = try Shelfie()
    // "Идиот" in Windows-1251.
    let title: [UInt8] = [0xC8, 0xE4, 0xE8, 0xEE, 0xF2]
    try shelfie.folder.write(
      "mine.csv", bytes: Array("Work;Done on\n".utf8) + title + title + Array(";03/04/2021\n".utf8))

    var command = ["import", "mine.csv"]
    try shelfie.assertFails(command, saying: "--map")
    command += ["--map", "Work=title", "--map", "Done on=date read"]
    try shelfie.assertFails(command, saying: "--date-order")
    command += ["--date-order", "dmy"]

    // A guessed encoding is a warning and not a failure.
    let warnings = try shelfie.run(command + ["--dry-run"]).errors
    XCTAssert(warnings.contains("name the encoding with --encoding"), warnings)

    try shelfie.run(command + ["--encoding", "windows-1251"])
    let book = try shelfie.json("export")["books"][0]
    XCTAssertEqual(book["title"].string, "ИдиотИдиот")
    XCTAssertEqual(book["readings"][0]["finished"].string, "2021-04-03")
  }

  func testRejectedRowsImportOnceCorrected() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("mine.csv", "title,author\nEmma,Jane Austen\nOh, Pioneers,Willa Cather\n")
    let errors = try shelfie.run("import", "mine.csv", "--rejects", "rejects.csv", status: 3).errors
    XCTAssertTrue(errors.contains("line 3"), errors)
    let corrected = try shelfie.shell("sed 's/Oh, Pioneers/\"&\"/' rejects.csv | shelfie import --json -").json()
    XCTAssertEqual(corrected["read"].int, 1)
    XCTAssertEqual(corrected["added"].int, 1)
  }

  func testAuthorsAreNamedFromAnyFileInAnyOrder() throws {
    let lines = [
      #"{"key": "/books/OL1M", "type": {"key": "/type/edition"}, "title": "Emma", "authors": [{"key": "/authors/OL2A"}]}"#,
      #"{"key": "/authors/OL2A", "type": {"key": "/type/redirect"}, "location": "/authors/OL3A"}"#,
      #"{"key": "/authors/OL3A", "type": {"key": "/type/author"}, "name": "Jane Austen"}"#,
    ]
    for order in [lines, lines.reversed()] {
      let shelfie = try Shelfie()
      for line in order {
        try shelfie.run("import", "-", input: "/type/any\t-\t1\t-\t\(line)\n")
      }
      XCTAssertEqual(try shelfie.json("export")["books"][0]["authors"][0].string, "Jane Austen")
    }
  }

  func testTheOrderOfNamesAndTheMarkupCanBeNamed() throws {
    let shelfie = try Shelfie()
    let sheet = try shelfie.folder.write("a.csv", "title,author,review\nEmma,\"Austen, Jane\",**Sharp**\n")
    try shelfie.run("import", sheet, "--name-order", "first-last", "--markup", "markdown")
    let book = try shelfie.json("show", "Emma")
    XCTAssertEqual(book["authors"].strings, ["Austen", "Jane"])
    XCTAssertEqual(book["review"].string, "Sharp")
  }
}
