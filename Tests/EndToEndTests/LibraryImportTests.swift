import Foundation
import TestSupport
import XCTest

/// Workbooks, Calibre libraries, EPUBs, archives and folders of covers.
final class LibraryImportTests: XCTestCase {
  private let picture = Shelfie.project + "/samples/covers/9000000032.jpg"
  private var pictureBytes: [UInt8] {
    get throws { Array(try Data(contentsOf: URL(fileURLWithPath: picture))) }
  }

  /// The catalog's books, by their titles.
  private func books(of shelfie: Shelfie) throws -> [String: JSONDocument] {
    var books: [String: JSONDocument] = [:]
    for book in try shelfie.json("export", "--format", "json")["books"].items() {
      books[try XCTUnwrap(book["title"].string)] = book
    }
    return books
  }

  /// The sorted titles of the books that have a cover.
  private func covered(in shelfie: Shelfie) throws -> [String] {
    try books(of: shelfie).filter { $0.value["cover"].string != nil }.keys.sorted()
  }

  private func withCalibre() throws -> Shelfie {
    let shelfie = try Shelfie()
    shelfie.environment["TZ"] = "CET-1"
    try shelfie.shell(
      """
      mkdir -p 'lib/Lee/Salt (1)' outside && sqlite3 lib/metadata.db < '\(Shelfie.project)/Tests/Fixtures/calibre.sql'
      cp '\(picture)' 'lib/Lee/Salt (1)/cover.jpg' && cp '\(picture)' outside/cover.jpg && ln -s ../outside lib/link
      """)
    return shelfie
  }

  private func ebook(_ title: String) throws -> [UInt8] {
    try epub(
      "<d:title>\(title)</d:title><d:creator>Ann Lee</d:creator>",
      contents: "<manifest><item href='c.jpg' properties='cover-image'/></manifest>",
      files: [("text/c.jpg", pictureBytes)])
  }

  func testABookOnSeveralSheetsIsOneBookAndAnExportSheetIsASeparateSource() throws {
    let shelfie = try Shelfie()
    let workbook = TestWorkbook([
      "TBR": "Title\nEmma\nNana", "2023": "ID|Title|Author|ISBN\n1|Emma|Jane Austen|9780141439587",
      "Export": "Book Id|Title|Author|Exclusive Shelf\n7|Sula|Al Dunn|read",
      "2024": "ID|Title|Author\n1|Kim|Bo Chen\n2|Emma|J. Austen", "Films": "Title\nJaws",
    ])
    try shelfie.folder.write("log.xlsx", bytes: workbook.excel())
    let report = try shelfie.run("import", "log.xlsx").output
    XCTAssert(report.contains("Sheets taken: TBR (2), 2023 (1), 2024 (2)\n  Passed over (not books): Films"), report)
    XCTAssert(report.contains("log.xlsx (goodreads-csv): 1 read"), report)
    XCTAssertEqual(try shelfie.json("list")["books"].array.count, 4)
    let emma = try XCTUnwrap(books(of: shelfie)["Emma"])
    XCTAssertEqual(emma["readings"].each("finished").strings, ["2023", "2024"])
    XCTAssertEqual(emma["status"].string, "read")
    try shelfie.folder.write("log.ods", bytes: workbook.openDocument)
    for file in ["log.xlsx", "log.ods"] {
      XCTAssertEqual(try shelfie.json("import", file)["entry"], .null, file)
    }
    try shelfie.assertFails(
      "import", "log.xlsx", "--sheet", "2024", "--prune", saying: "the sheet \"TBR\", which was read last time")
    try shelfie.run("check")
    try shelfie.run("undo")
    XCTAssertEqual(try shelfie.listedIDs(), [])
  }

  func testACalibreLibraryJoinsItsCSVAndReadsNoFileOutsideItsFolder() throws {
    let shelfie = try withCalibre()
    try shelfie.folder.write("old.csv", "title,authors,author_sort,uuid\nSalt,Ann Lee & Bo Chen,,u-1\n")
    try shelfie.run("import", "old.csv")
    let outcome = try shelfie.run("import", "lib")
    XCTAssert(outcome.output.contains("3 read, 2 added, 1 updated"), outcome.output)
    XCTAssertEqual(outcome.errors.ranges(of: "leads outside the library").count, 2)
    let salt = try XCTUnwrap(books(of: shelfie)["Salt"])
    let rain = try XCTUnwrap(books(of: shelfie)["Rain"])
    XCTAssertEqual(salt["authors"].strings, ["Ann Lee", "Bo Chen"])
    XCTAssertEqual(salt["tags"].strings, ["sea"])
    XCTAssertEqual(salt["readings"].each("finished").strings, ["2023-05-06"])
    XCTAssertEqual(salt["rating"], .number(4.5))
    XCTAssertEqual(salt["year"], .number(1999))
    XCTAssertEqual(salt["series"][0]["number"], .text("2.5"))
    XCTAssertEqual(salt["description"].string, "Wet & cold.")
    XCTAssertEqual(salt["extras"]["Moods"].string, "dark, slow")
    XCTAssertEqual(salt["status"].string, "read")
    XCTAssertEqual(rain["status"].string, "to-read")
    XCTAssertEqual(salt["pdf"].string?.hasSuffix("lib/Lee/Salt (1)/Salt.pdf"), true)
    XCTAssertEqual(try covered(in: shelfie), ["Salt"])
    XCTAssertEqual(try shelfie.json("import", "lib/metadata.db")["entry"], .null)
  }

  func testACalibreLibraryIsReadWhileOpenAndLeftAsItWas() throws {
    let shelfie = try withCalibre()
    try shelfie.shell(
      #"sqlite3 lib/metadata.db "BEGIN IMMEDIATE; UPDATE books SET title = 'Unsaved'" ".shell \#(Shelfie.binary) import lib""#
    )
    XCTAssertEqual(try books(of: shelfie).keys.sorted(), ["Fog", "Rain", "Salt"])
    try shelfie.shell("sqlite3 lib/metadata.db 'PRAGMA journal_mode = WAL'; shelfie import lib")
    XCTAssertEqual(try shelfie.shell("ls -A lib").lines, ["Lee", "link", "metadata.db"])
    try shelfie.shell(
      #"sqlite3 lib/metadata.db ".dbconfig no_ckpt_on_close on" "UPDATE books SET title = 'Mist' WHERE id = 3"; rm lib/*-shm; shelfie import lib"#
    )
    XCTAssertEqual(try shelfie.shell("ls -A lib").lines, ["Lee", "link", "metadata.db", "metadata.db-wal"])
    XCTAssertNotNil(try books(of: shelfie)["Mist"])
  }

  func testEPUBsInAFolderAreTakenOnlyWhenAskedFor() throws {
    let shelfie = try Shelfie()
    for title in ["Salt", "Rain"] {
      try shelfie.folder.write("in/\(title).epub", bytes: ebook(title))
    }
    try shelfie.folder.write("in/bad.epub", bytes: Array(ebook("Fog").prefix(300)))
    try shelfie.assertFails("import", "in", saying: "--ebooks takes its 3 EPUBs")
    try shelfie.assertFails(
      "run", "in", "--ebooks", "--out", "out", status: 3, saying: "in/bad.epub: the zip archive is damaged")
    XCTAssertEqual(try covered(in: shelfie), ["Rain", "Salt"])
    XCTAssertEqual(try shelfie.run("run", "in", "--ebooks", "--out", "out", "--quiet").errors, "")
    XCTAssertEqual(try shelfie.json("import", "in/Salt.epub")["unchanged"].int, 1)
  }

  func testAZipIsReadAsAFolderOrNotAtAll() throws {
    let shelfie = try Shelfie()
    let members = [
      ("x/list.csv", Array("title,cover\nSalt,art/a.jpg\n".utf8)), ("x/art/a.jpg", try pictureBytes),
      ("__MACOSX/x/._list.csv", [0, 5]), ("x/more.xlsx", TestWorkbook(["a": "Title\nRain"]).excel()),
    ]
    var damaged = zipped(members)
    damaged[45] ^= 1  // A byte of the first member's data.
    try shelfie.folder.write("bad.zip", bytes: damaged)
    try shelfie.assertFails("import", "bad.zip", saying: "bad.zip: x/list.csv in the archive is damaged")
    try shelfie.folder.write("inbox/all.zip", bytes: zipped(members))
    let report = try shelfie.run("run", "inbox", "--out", "out").output
    XCTAssert(report.contains("inbox/all.zip/x/more.xlsx (more): 1 read, 1 added"), report)
    XCTAssertEqual(try covered(in: shelfie), ["Salt"])
    XCTAssertFalse(try shelfie.run("run", "inbox", "--out", "out").output.contains("all.zip"))
    XCTAssertEqual(try shelfie.json("import", "inbox/all.zip")["unchanged"].int, 2)
  }

  func testCoversAreMatchedByTheirNames() throws {
    let shelfie = try Shelfie()
    let named = [
      "The Salt Road,Ann Lee,,": "the-salt-road.jpg", "Rain: A History,Bo Chen,,": "Chen - Rain.png",
      "Fog,Al Dunn,,": "Fog by Al Dunn (1).jpeg", "Mist,Mary Holt,,": "Holt, Mary - Mist.jpg",
      "A Sailor's Année,Ann Lee,,": "a_sailors_annee_ann_lee_cover.jpg",
      "Emma,Ann Lee,9780141439587,": "scan 978-0-14-143958-7 front.jpg",
      "Hail,Ann Lee,,5907": "5907.Hail.jpg", "Two Rivers,Ann Lee,,": "TwoRivers.JPG",
      "Sleet,Ann Lee,,": "Sleet/cover.jpg",
      "Poems,Ann Lee,,": "Ann Lee Poems.jpg", "Gale,Ann Lee,,12345678": "cover_12345678.jpg",
      "1984,Bo Chen,,": "1984.jpg",
    ]
    let others = ["Poems,Bo Chen,,", "Snow,Ann Lee,,1234", "Ice 2,Ann Lee,,", "Rain Again,Bo Chen,,"]
    try shelfie.folder.write(
      "books.csv", "title,author,isbn,goodreads id\n" + (named.keys.sorted() + others).map { $0 + "\n" }.joined())
    try shelfie.run("import", "books.csv")
    for name in named.values + [
      "Poems.jpg", "IMG_1234.jpg", "Ice 3.jpg", "Snow - Bo Chen.jpg", "Snow (Bo Chen).jpg", "Mary Holt/Snow.jpg",
      "Snow (Book 2).jpg", "Snow_back.jpg",
    ] {
      try shelfie.folder.write("art/" + name, bytes: pictureBytes)
    }
    let files = try shelfie.json("import", "--covers", "art")["cover_files"]
    XCTAssertEqual(Set(files["attached"].each("path").strings), Set(named.values.map { "art/" + $0 }))
    XCTAssertEqual(files["ambiguous"].each("path").strings, ["art/Poems.jpg"])
    XCTAssertEqual(files["unmatched"].array.count, 7)
    XCTAssertEqual(try shelfie.json("list")["books"].array.count { $0["cover"].string != nil }, named.count)
    XCTAssertEqual(
      try shelfie.run("import", "--covers", "art").lines.first,
      "0 covers attached, 12 unchanged, 7 unmatched, 1 ambiguous")
  }

  func testALibraryOrEPUBsGiveTheirCovers() throws {
    let shelfie = try withCalibre()
    try shelfie.folder.write("books.csv", "title,author\nSalt,Ann Lee\nHail,Ann Lee\nHail,Bo Chen\n")
    try shelfie.folder.write("ebooks/a/1.epub", bytes: ebook("Hail"))
    try shelfie.run("import", "books.csv", "--covers", "lib")
    XCTAssertEqual(
      try shelfie.json("import", "--covers", "ebooks")["cover_files"]["attached"][0]["books"], try JSONDocument("[2]"))
    XCTAssertEqual(try shelfie.json("list")["books"].array.count { $0["cover"].string != nil }, 2)
  }
}
