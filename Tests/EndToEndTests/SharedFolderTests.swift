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

  func testAHiddenBookLeavesTheFilesOfOtherCommandsToo() throws {
    let commands = [
      "export --out o/list.md",
      "collage --out o/all.png",
      "export --format html --out o/blog",
      "year 2020 --card opener --out o/card.png",
      "export --by tag --format markdown --out o/lists",
    ]
    for command in commands {
      try shelfie.run(command.asArguments)
    }
    func pictures() throws -> [String] { try shelfie.names(in: "o").filter { $0.hasSuffix(".png") } }
    XCTAssertEqual(try pictures(), ["all.png", "card.png"])
    XCTAssert(try shelfie.files(under: "o", containing: "Secret").contains("list.md"))

    try shelfie.run("edit", "secret", "--private")
    try shelfie.run("run", "--out", "o", "--format", "html")
    XCTAssertEqual(try pictures(), [])
    XCTAssertEqual(try shelfie.files(under: "o", containing: "Secret"), [])
    XCTAssert(try shelfie.files(under: "o", containing: "Kim").contains("site/index.html"))
  }

  func testANamedFileThatTheReaderChangedThereStays() throws {
    try shelfie.shell("shelfie export --out o/list.md && echo mine >> o/list.md")
    try shelfie.assertFails("export", "--out", "o/list.md", saying: "has changed")
  }

  func testAChangedPageThatShowsAPrivateBookIsReportedAsPrivate() throws {
    try shelfie.shell("echo mine >> o/site/index.html; shelfie edit secret --private")
    try shelfie.assertFails("run", "--out", "o", "--format", "html", status: 3, saying: "now private")
  }

  func testARunThatLeavesOutADeletedTagIsRefused() throws {
    try shelfie.shell("shelfie edit secret --tag diary; shelfie tag delete diary")
    try shelfie.assertFails("run", "--out", "o", "--not-tag", "diary", saying: "was deleted")
  }
}
