import Foundation
import TestSupport
import XCTest

/// Runs the commands of `docs/walkthroughs.md` in order, as a new user would type them.
final class WalkthroughTests: XCTestCase {
  func testEachWalkthroughMakesWhatItPromises() throws {
    let shelfie = try Shelfie()
    shelfie.environment["SHELFIE_CATALOG"] = nil
    try shelfie.shell("cp -r '\(Shelfie.project)/samples' samples")

    let outcome = try shelfie.shell("set -e\n" + shellBlocks().joined(separator: "\n"))

    XCTAssertTrue(outcome.output.contains("60 books of 71"), outcome.output)
    XCTAssertTrue(outcome.output.contains("Wrote books.csv (60 books)"), outcome.output)
    let pictures = ["year/2023-1-opener.png", "bookcase.png", "collages/gothic.png"]
    for picture in pictures {
      XCTAssertTrue(FileManager.default.fileExists(atPath: shelfie.folder.path(picture)), picture)
    }
    let frontPage = try String(contentsOfFile: shelfie.folder.path("Books/shelf/site/index.html"), encoding: .utf8)
    XCTAssertTrue(frontPage.contains("Night reading"))
    XCTAssertTrue(frontPage.contains("Pride and Prejudice"))
    XCTAssertFalse(frontPage.contains("The Invisible Man"), "it is still to be read")
  }

  private func shellBlocks() throws -> [String] {
    let page = try String(contentsOfFile: Shelfie.project + "/docs/walkthroughs.md", encoding: .utf8)
    let label = "sh\n"
    let blocks = page.components(separatedBy: "```").filter { $0.hasPrefix(label) }
    return blocks.map { String($0.dropFirst(label.count)) }
  }
}
