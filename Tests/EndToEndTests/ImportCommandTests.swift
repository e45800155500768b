import Foundation
import TestSupport
import XCTest

/// The `import` command: bad files and rows, dry runs, folders, covers and PDFs.
final class ImportCommandTests: XCTestCase {
  private let emma = "title,author,isbn\nEmma,Jane Austen,9780141439587\n"
  private let ragged = "title,author\nEmma,Jane Austen\na,b,c,d,e\nNana,Émile Zola\n"

  func testAFileThatCannotBeReadIsNamedAndChangesNothing() throws {
    let shelfie = try Shelfie()
    let good = try shelfie.folder.write("good.csv", emma)
    let bad = [
      shelfie.folder.path("missing.csv"), try shelfie.folder.write("empty.csv", ""),
      try shelfie.folder.write("prose.txt", "Just some words.\n"),
      try shelfie.folder.write("cut.json", #"[{"title": "Nana", "authors": "Zola"}, {"title": "Ger"#),
    ]
    for path in bad {
      try shelfie.assertFails("import", good, path, saying: path)
      XCTAssertFalse(FileManager.default.fileExists(atPath: shelfie.catalog))
    }
    try shelfie.importShelf(Shelfie.smallLibrary)
    let before = try XCTUnwrap(FileManager.default.contents(atPath: shelfie.catalog))
    for path in bad {
      try shelfie.assertFails("import", good, path, saying: path)
    }
    XCTAssertEqual(FileManager.default.contents(atPath: shelfie.catalog), before)
  }

  func testABadRowIsReportedSavedAndCounted() throws {
    let shelfie = try Shelfie()
    let file = try shelfie.folder.write("books.csv", ragged)
    try shelfie.assertFails("import", file, "--strict", saying: "line 3")
    XCTAssertFalse(FileManager.default.fileExists(atPath: shelfie.catalog))
    try shelfie.assertFails("import", file, "--rejects", file, saying: "--rejects would overwrite")
    let summary = try shelfie.json("import", file, "--rejects", "rejects.csv", status: 3)
    XCTAssertEqual(summary["read"].int, 3)
    XCTAssertEqual(summary["added"].int, 2)
    XCTAssertEqual(summary["rejected"].int, 1)
    XCTAssertEqual(try shelfie.folder.read("rejects.csv"), "title,author\na,b,c,d,e\n")
  }

  func testADryRunShowsTheChangesAndMakesNone() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("id,title,rating\n1,Emma,3\n2,Nana,\n")
    let file = try shelfie.folder.write("shelf.csv", "id,title,rating\n1,Emma,5\n3,Walden,\n")
    let lines = try shelfie.run("import", file, "--dry-run", "--prune").lines
    for line in ["  + Walden", "  ~ Emma: rating", "  - Nana"] {
      XCTAssert(lines.contains(line), "\(lines)")
    }
    XCTAssertEqual(try shelfie.historyLength(), 1)
  }

  func testAFolderSkipsWhatItCannotReadAndStandardInputWorks() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("in/a.json", "[" + String(repeating: #"{"title": "Cut"},"#, count: 2000))
    try shelfie.folder.write("in/deeper/b.csv", emma)
    try shelfie.folder.write("in/photo.jpg", "not a list")
    let outcome = try shelfie.run("import", "in", status: 3)
    XCTAssert(outcome.errors.contains("skipped in/a.json"), outcome.errors)
    XCTAssertFalse(outcome.errors.contains("photo"), outcome.errors)
    try shelfie.run("import", "-", "--tag", "piped", input: "title,author,mood\nNana,Émile Zola,dark\n")
    XCTAssertEqual(try shelfie.json("list")["books"].each("title").strings, ["Emma", "Nana"])
    XCTAssertEqual(try shelfie.bookCounts(by: "tag"), ["piped 1"])
  }

  func testAMergedBookShowsEverySourcesReview() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("import", "-", input: "title,author,review\nEmma,Jane Austen,Too long\n")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.json("show", "emma")["review"].string, "A sharp comedy")
    XCTAssert(try shelfie.run("show", "emma").output.contains("Review in stdin\nToo long"))
  }

  func testAPDFsPathStartsAtTheFilesFolder() throws {
    let shelfie = try Shelfie()
    let pdf = try shelfie.folder.write("lists/emma.pdf", "%PDF-1.4")
    try shelfie.run("import", shelfie.folder.write("lists/more.csv", "title,pdf\nEmma,emma.pdf\n"))
    XCTAssertEqual(try shelfie.json("show", "emma")["pdf"].string, pdf)
  }

  func testAFileInAFolderWhoseNameIsNotUTF8IsReported() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("in/good.csv", "title\nEmma\n")
    let script = #"name=$(printf 'in/b\374cher.csv'); cp in/good.csv "$name"; shelfie import in; echo $?; rm "$name""#
    let outcome = try shelfie.shell(script)
    XCTAssertEqual(outcome.lines.last, "3")
    XCTAssert(outcome.errors.contains("not UTF-8"), outcome.errors)
  }

  func testCoversComeFromAFolderAndFromAColumn() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.folder.write("covers/9780141439846.jpg", "<html>Not found</html>")
    try shelfie.makePicture("covers/0141439580.png")
    let file = try shelfie.folder.write(
      "lists/more.csv", "title,isbn,cover\nNana,,../covers/0141439580.png\nDracula,9780141439846,\n")
    let outcome = try shelfie.run("import", file, "--covers", "covers", "--json")
    XCTAssertEqual(try outcome.json()["covers"].int, 1)
    XCTAssert(outcome.errors.contains("9780141439846.jpg"), outcome.errors)
    let covered = try shelfie.json("list")["books"].array.filter { $0["cover"].string != nil }
    XCTAssertEqual(covered.map { $0["title"].string }, ["Emma", "Nana"])
    XCTAssertEqual(try shelfie.json("import", file, "--covers", "covers")["entry"], .null)
  }
}
