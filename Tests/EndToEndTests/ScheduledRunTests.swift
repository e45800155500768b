import TestSupport
import XCTest

/// `run` and `export` as scheduled jobs: inboxes, silence, exit statuses, dated outputs and locks.
final class ScheduledRunTests: XCTestCase {
  private let everyFormat = ["--format", "jsonl,goodreads,markdown", "--format", "html"]

  func testARunTakesReadingOptionsAndEvenAQuietOneReportsChangesThatItIgnored() throws {
    let shelfie = try Shelfie()
    let run = ["run", "sheet.csv", "--out", "out", "--quiet", "--date-order", "mdy", "--map", "Mark=rating"]
    try shelfie.folder.write("sheet.csv", "title,Mark,date read\nEmma,5,01/02/2020\n")
    XCTAssertEqual(try shelfie.run(run).errors, "")
    XCTAssertEqual(try shelfie.json("show", "emma")["readings"].each("finished").strings, ["2020-01-02"])
    try shelfie.folder.write("sheet.csv", "title,Mark,date read\nEmma,2,01/02/2015\n")
    XCTAssert(try shelfie.run(run).errors.contains("did not change 1 row"))
  }

  func testAnOldFileThatWasImportedBeforeGivesNoWarning() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("old.csv", "title,rating,date read\nEmma,3,2023-05-01\n")
    try shelfie.folder.write("new.csv", "title,rating,date read\nEmma,5,2023-05-01\nKim,4,2024-01-02\n")
    for file in ["old.csv", "new.csv"] {
      try shelfie.run("import", file, "--source", "mine")
    }
    XCTAssertEqual(try shelfie.run("import", "old.csv", "--source", "mine", "--quiet").errors, "")
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
  }

  func testRunReportsEachStage() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.folder.write("more.csv", "title,author\nEmma,Jane Austen\n")
    let stages = try shelfie.json("run", "more.csv", "--out", "out")["stages"]
    XCTAssertEqual(stages.each("stage").strings, ["import", "dedupe", "enrich", "genres", "collage", "export"])
    XCTAssertEqual(stages.array.compactMap { $0["seconds"].double }.count, 6)
    XCTAssertEqual(stages[0]["added"].int, 1)
    XCTAssertEqual(stages[1]["merged"].int, 1)
    XCTAssertEqual(stages[4]["written"].int, 2)
    XCTAssertEqual(stages[5]["books"].int, 3)
    XCTAssertEqual(stages[2]["ran"].bool, false)
    XCTAssertEqual(try shelfie.names(in: "out"), ["books.csv", "books.json", "collages"])
  }

  func testSecondRunIsSilentAndTouchesNothingEvenInCronsEnvironment() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run(["run", "--out", "out"] + everyFormat)
    XCTAssertEqual(
      try shelfie.names(in: "out"),
      ["books.csv", "books.json", "books.jsonl", "books.md", "collages", "goodreads.csv", "site"])
    let listing = "find out -printf '%p %i %T@\\n' | sort"
    let before = try shelfie.shell(listing).output
    let outcome = try shelfie.shell(
      "env -i LANG=C TZ=Pacific/Kiritimati '\(Shelfie.binary)' run --catalog catalog.db --offline --quiet --out out "
        + everyFormat.joined(separator: " ") + " < /dev/null")
    XCTAssertEqual(outcome.output + outcome.errors, "")
    XCTAssertEqual(try shelfie.shell(listing).output, before)
  }

  func testInboxImportsOnlyNewFilesAndNeverTheRunsOwn() throws {
    let shelfie = try Shelfie()
    func rowsRead() throws -> Int? {
      try shelfie.json("run", "inbox", "--out", "inbox/out", "--format", "html")["stages"][0]["read"].int
    }
    try shelfie.folder.write("inbox/a.csv", "title,author\nEmma,Jane Austen\nKim,Rudyard Kipling\n")
    XCTAssertEqual(try rowsRead(), 2)
    XCTAssertEqual(try rowsRead(), 0)
    try shelfie.folder.write("inbox/b.csv", "title,author\nDracula,Bram Stoker\n")
    XCTAssertEqual(try rowsRead(), 1)
  }

  func testAStrayFileInAnInboxIsReportedOnce() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let command = ["run", "inbox", "--out", "out", "--quiet"]
    for (name, text) in [("a.json", "{\"volume\": 11"), ("b.json", "{\"volume\": 11"), ("a.json", "<html></html>")] {
      try shelfie.folder.write("inbox/" + name, text)
      let warnings = try shelfie.run(command, status: 3).errors.split(separator: "\n")
      XCTAssertEqual(warnings.map { $0.contains(name) }, [true])
      XCTAssertEqual(try shelfie.run(command).errors, "")
    }
    try shelfie.folder.write("inbox/a.json", #"[{"title": "Ivanhoe", "author": "Walter Scott"}]"#)
    try shelfie.run(command)
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
  }

  func testARunThatCannotStartEndsWithOneAndAPartialRunWithThree() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("a.csv", "title,author\nEmma,Jane Austen\n")
    try shelfie.assertFails("run", "--out", "out", saying: "there is no catalog")
    try shelfie.assertFails("run", "missing.csv", "--out", "out", saying: "missing.csv: cannot read")
    try shelfie.assertFails("run", "a.csv", "--out", "a.csv/out", saying: "a.csv: cannot write into")
    XCTAssertFalse(try shelfie.names(in: ".").contains { $0 == "catalog.db" || $0 == "out" })
    try shelfie.folder.write("out/books.csv/in-the-way", "")
    try shelfie.assertFails("run", "a.csv", "--out", "out", "--quiet", status: 3, saying: "out/books.csv")
  }

  func testKeepRemovesOnlyOlderExportsOfThePattern() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let copies = [
      "b-2001-01-01.json", "b-2002-01-01.json", "b-2003-01-01.json", "b-2000-13-01.json", "c-2000-01-01.json",
    ]
    for name in copies {
      try shelfie.run("export", "--out", "old/" + name)
    }
    try shelfie.folder.write("old/b-2000-01-01.json", "{\"mine\": true}")
    let report = try shelfie.json("export", "--out", "old/b-{date}.json", "--keep", "2")
    XCTAssertEqual(report["removed"].strings, ["old/b-2002-01-01.json", "old/b-2001-01-01.json"])
    XCTAssertEqual(try shelfie.names(in: "old").count, 5)
  }

  func testKeepRemovesOnlyTheRunsOwnFilesFromOlderFolders() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let command = ["run", "--out", "old/{date}", "--keep", "1", "--format", "html"]
    let today = try XCTUnwrap(shelfie.run(command + ["--json"]).json()["out"].string)
    try shelfie.shell("cp -r \(today) old/2001-01-01; mv \(today) old/2002-01-01; touch old/2002-01-01/mine.txt")
    try shelfie.run(command)
    XCTAssertEqual(try shelfie.names(in: "old").dropLast(), ["2002-01-01"])
    XCTAssertEqual(try shelfie.names(in: "old/2002-01-01"), ["mine.txt"])
  }

  func testDateIsTheLocalDay() throws {
    let shelfie = try Shelfie.withThreeBooks()
    for zone in ["WEST+12", "EAST-14"] {
      try shelfie.run("export", "--out", "days/{date}.csv", environment: ["TZ": zone])
    }
    XCTAssertEqual(try shelfie.names(in: "days").count, 2)
  }

  func testChangedSince() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.shell("sqlite3 catalog.db 'UPDATE journal SET arrived = 1000000000'")
    try shelfie.run("edit", "Kim", "--rating", "5")
    XCTAssertEqual(try shelfie.json("export", "--changed-since", "2020-01-01")["books"].each("title").strings, ["Kim"])
    XCTAssertEqual(try shelfie.json("export", "--changed-since", "2001")["books"].array.count, 3)
  }

  func testSecondRunWaitsOrNamesTheProcessThatLocksTheCatalog() throws {
    let shelfie = try Shelfie.withThreeBooks()
    // The first run holds the catalog for as long as its input stays open.
    let outcome = try shelfie.shell(
      """
      mkfifo input; shelfie run - --out out --quiet < input & first=$!
      exec 3> input; until grep -qs 'shelfie run' catalog.db.lock; do sleep 0.05; done
      shelfie run --out out --wait 0; echo "impatient $?"
      shelfie export --format jsonl | wc -l
      (exec 3>&-; shelfie run --out out --quiet) & second=$!
      printf 'title,author\\nIvanhoe,Walter Scott\\n' >&3; exec 3>&-
      wait $first && wait $second && grep -c Ivanhoe out/books.csv
      """)
    XCTAssertEqual(outcome.lines, ["impatient 1", "3", "1"])
    XCTAssertTrue(outcome.errors.contains("held by `shelfie run` (process "), outcome.errors)
  }

  func testClosedPipeEndsQuietly() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: "title,author\n" + (1...600).map { "Book \($0),Anon\n" }.joined())
    let outcome = try shelfie.shell("shelfie export | head -c 10")
    XCTAssertEqual(outcome.output + outcome.errors, "{\"format\":")
  }
}
