import TestSupport
import XCTest

/// Repeated imports that depend on real files: their paths, their folders and the times when they were saved.
final class ImportAgainTests: XCTestCase {
  private let header = "id,title,author,rating,date read\n"
  private let rows = [
    "1,Emma,Jane Austen,3,2023-01-15\n", "2,Kim,Rudyard Kipling,,2024-03-01\n", "3,Nana,Émile Zola,,2024-05-20\n",
  ]

  func testASheetThatItsOwnerEditedIsCurrent() throws {
    let rated = rows[0].replacingOccurrences(of: ",3,", with: ",5,")
    for edited in [[rated, rows[1]], [rated, rows[1], rows[2].replacingOccurrences(of: "2024-05", with: "2023-05")]] {
      let shelfie = try Shelfie()
      try shelfie.run("import", shelfie.folder.write("books.csv", header + rows.joined()))
      let errors = try shelfie.run("import", shelfie.folder.write("books.csv", header + edited.joined())).errors
      XCTAssert(errors.contains("went back"), errors)
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
      XCTAssertEqual(try shelfie.json("list")["books"].array.flatMap { $0["readings"].array }.count, edited.count)
    }
  }

  func testASheetCanLoseItsNewestBooksOneAfterAnother() throws {
    let shelfie = try Shelfie()
    for count in [3, 2, 1] {
      try shelfie.run("import", shelfie.folder.write("books.csv", header + rows.prefix(count).joined()))
    }
    try shelfie.run("import", shelfie.folder.write("books.csv", header + "1,Emma,Jane Austen,5,2023-01-15\n"))
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
  }

  func testAnOldCopyOfASheetChangesNothing() throws {
    let old = "1,Emma,Jane Austen,1,2023-01-15\n"
    func assertIgnored(_ text: String, at path: String, savedOn date: String, line: UInt = #line) throws {
      let shelfie = try Shelfie()
      try shelfie.run("import", shelfie.folder.write("books.csv", header + rows.joined()))
      try shelfie.folder.write(path, header + text)
      let errors = try shelfie.shell("touch -d \(date) \(path); shelfie import \(path) --quiet").errors
      XCTAssert(errors.contains("is older"), errors, line: line)
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 3, line: line)
      XCTAssertEqual(try shelfie.json("import", path)["entry"], .null, line: line)
    }

    try assertIgnored(old + rows[1], at: "old/books.csv", savedOn: "now")
    try assertIgnored(old + rows[1], at: "books.csv", savedOn: "2024-03-02")
    try assertIgnored(old, at: "books.csv", savedOn: "now")
    try assertIgnored(old + "2,Kim,Rudyard Kipling,,\n3,Nana,Émile Zola,,\n", at: "books.csv", savedOn: "now")
  }

  func testOfTwoFilesWithOneAgeTheOneSavedLaterWins() throws {
    for date in ["2023-01-15", ""] {
      let shelfie = try Shelfie()
      for (folder, rating) in [("new", 5), ("old", 1)] {
        try shelfie.folder.write("\(folder)/books.csv", header + "1,Emma,Jane Austen,\(rating),\(date)\n")
      }
      try shelfie.shell("touch -d 2023-02-01 old/books.csv; shelfie import new/books.csv")
      XCTAssert(try shelfie.run("import", "old/books.csv", "--quiet").errors.contains("is older"))
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
    }
  }

  func testFilesImportedTogetherAsOfNowAreStillOrderedByTheirDates() throws {
    let shelfie = try Shelfie()
    let new = try shelfie.folder.write("new/books.csv", header + "1,Emma,Jane Austen,5,2023-01-15\n" + rows[1])
    try shelfie.run("import", new, shelfie.folder.write("old/books.csv", header + rows[0]), "--as-of", "now")
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
  }

  func testAnotherListWithTheSameNameAndIDsReplacesNoBook() throws {
    for (first, second) in [
      ("Emma,Jane Austen", "Persuasion,Jane Austen"), ("Poems,John Keats", "Poems,Emily Dickinson"),
    ] {
      let shelfie = try Shelfie()
      try shelfie.run("import", shelfie.folder.write("2024/books.csv", "id,title,author\n1,\(first)\n"))
      try shelfie.run("edit", "1", "--review", "Mine")
      try shelfie.folder.write("2025/books.csv", "id,title,author\n1,\(second)\n")
      for _ in 1...2 {
        try shelfie.run("import", "2025/books.csv")
      }
      let books = try shelfie.run("export", "--format", "csv", "--fields", "title,authors,review").output
      XCTAssert(books.contains("\(first),Mine"), books)
      XCTAssert(books.contains("\(second),\r\n"), books)
    }
  }

  func testAnInboxFileThatWasTakenForOldIsReadAgainWithAnAge() throws {
    let shelfie = try Shelfie()
    for text in [rows.joined(), "1,Emma,Jane Austen,5,2023-01-15\n"] {
      try shelfie.folder.write("in/books.csv", header + text)
      try shelfie.run("run", "in", "--out", "out")
    }
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 3)
    try shelfie.run("run", "in", "--out", "out", "--as-of", "now")
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 5)
  }

  func testAnInboxFileThatReturnsToEarlierContentIsImportedButAMovedOneIsNot() throws {
    let shelfie = try Shelfie()
    for rating in [4, 2, 4, 1] {
      try shelfie.folder.write("in/books.csv", "id,title,rating\n1,Emma,\(rating)\n")
      try shelfie.run("run", "in", "--out", "out")
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, rating)
    }
    try shelfie.folder.write("in/archive/books.csv", "id,title,rating\n1,Emma,2\n")
    for _ in 1...2 {
      try shelfie.run("run", "in", "--out", "out")
    }
    XCTAssertEqual(try shelfie.json("show", "emma")["rating"].int, 1)
  }

  func testAnInboxFileTakesNoCoverFromElsewhereUnlessAllowed() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.shell("mkdir in private; ln -s ../private/own.png in/link.png")
    for path in ["private/own.png", "in/near.png"] {
      try shelfie.makePicture(path)
    }
    try shelfie.folder.write("in/friend.csv", "title,cover\nKim,../private/own.png\nNana,link.png\nWalden,near.png\n")
    func covered() throws -> [Bool] {
      try ["kim", "nana", "walden"].map { try shelfie.json("show", $0)["cover"].string != nil }
    }
    let warning = try shelfie.run("run", "in", "--out", "out", "--quiet").errors
    XCTAssert(warning.contains("2 covers"), warning)
    XCTAssert(warning.contains("own.png"), warning)
    XCTAssert(warning.contains("--covers"), warning)
    XCTAssertFalse(try shelfie.run("run", "in", "--out", "out", "--quiet").errors.contains("own.png"))
    XCTAssertEqual(try covered(), [false, false, true])
    try shelfie.run("run", "in", "--out", "out", "--covers", "private")
    XCTAssertEqual(try covered(), [true, true, true])

    try shelfie.run("import", shelfie.folder.write("in/named.csv", "title,cover\nIvanhoe,../private/own.png\n"))
    XCTAssertNotNil(try shelfie.json("show", "ivanhoe")["cover"].string)
  }

  func testACatalogsOwnExportAddsNoBooks() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("import", "-", input: "title,author\nBeowulf,\n")
    try shelfie.run("edit", "emma", "--title", "Sanditon")
    let books = try shelfie.run("export", "--format", "json").output
    for format in ["json", "jsonl", "csv", "goodreads"] {
      try shelfie.run("export", "--format", format, "--out", "own-\(format)")
      XCTAssertEqual(try shelfie.json("import", "own-\(format)")["unchanged"].int, 7, format)
    }
    XCTAssertEqual(try shelfie.run("export", "--format", "json").output, books)

    try shelfie.run("edit", "sanditon", "--title", "Lady Susan")
    try shelfie.run("delete", "persuasion")
    try shelfie.shell("sed -i s/Beowulf,,,,,/Beowulf,,,,read,/ own-csv")
    for _ in 1...2 {
      XCTAssertEqual(try shelfie.json("import", "own-csv")["added"].int, 0)
    }
    XCTAssertEqual(try shelfie.listedIDs().count, 6)
    XCTAssertEqual(try shelfie.json("show", "beowulf")["status"].string, "read")
    XCTAssertEqual(try shelfie.json("show", "1")["title"].string, "Lady Susan")
  }

  func testAnOldOwnExportUndoesNoCorrection() throws {
    let shelfie = try Shelfie()
    let header = "id,title,author,tags,date read\n"
    try shelfie.importShelf(header + "1,Kim,Rudyard Kipplin,old,2024-05-10\n")
    try shelfie.run("export", "--out", "old.json")
    try shelfie.importShelf(header + "1,Kim,Rudyard Kipling,new,2024-05-01\n")
    let book = try shelfie.json("show", "kim")
    XCTAssert(try shelfie.run("import", "old.json", "--quiet").errors.contains("own export"))
    XCTAssertEqual(try shelfie.json("show", "kim"), book)
  }

  func testAnotherCatalogsExportIsNotTakenForOwnBooksWithTheSameIDs() throws {
    let one = try Shelfie.withSmallLibrary()
    let other = try Shelfie()
    try other.importShelf("id,title,author\na,Sanditon,Jane Austen\n")
    let export = try other.run("export", "--format", "json").output
    XCTAssertEqual(try one.run("import", "-", "--json", input: export).json()["added"].int, 1)
  }
}
