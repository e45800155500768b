import TestSupport
import XCTest

/// Other commands write into the folder that a run publishes.
final class SharedFolderTests: XCTestCase {
  private var shelfie: Shelfie!

  override func setUpWithError() throws {
    shelfie = try Shelfie()
    try shelfie.folder.write(
      "b.csv", "title,author,tags,date read\nKim,Rudyard Kipling,a,2020\nSecret,Ann Lee,a,2020\n")
    try shelfie.run("run", "b.csv", "--out", "o", "--format", "html")
  }

  func testAHiddenBookLeavesTheirFilesToo() throws {
    try shelfie.shell(
      """
      shelfie export --out o/list.md && shelfie collage --out o/all.png && shelfie export --format html --out o/blog &&
      shelfie year 2020 --card opener --out o/card.png && shelfie export --by tag --format markdown --out o/lists &&
      shelfie edit secret --private && shelfie run --out o --format html
      """)
    XCTAssertEqual(try shelfie.shell("grep -rla Secret o; ls o/*.png", status: nil).output, "")
  }

  func testANamedFileThatTheReaderChangedThereStays() throws {
    try shelfie.shell("shelfie export --out o/list.md && echo mine >> o/list.md")
    XCTAssert(try shelfie.run("export", "--out", "o/list.md", status: 1).errors.contains("has changed"))
  }

  func testAChangedPageThatShowsAPrivateBookIsNamedAsThat() throws {
    try shelfie.shell("echo mine >> o/site/index.html; shelfie edit secret --private")
    XCTAssert(try shelfie.run("run", "--out", "o", "--format", "html", status: 3).errors.contains("now private"))
  }

  func testADeletedTagStopsAnOutputThatItWasToHideBooksFrom() throws {
    try shelfie.shell("shelfie edit secret --tag diary; shelfie tag delete diary")
    XCTAssert(try shelfie.run("run", "--out", "o", "--not-tag", "diary", status: 1).errors.contains("was deleted"))
  }
}
