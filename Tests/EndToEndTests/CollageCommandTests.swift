import Foundation
import TestSupport
import XCTest

/// The files that `collage` writes, keeps and removes, and the requests that it refuses.
final class CollageCommandTests: XCTestCase {
  private func shelfie(with rows: String) throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run("import", shelfie.folder.write("books.csv", "id,title,author,tags,rating,date read\n" + rows))
    return shelfie
  }

  private func shelfieWithThreeBooks() throws -> Shelfie {
    try shelfie(
      with: """
        1,Emma,Jane Austen,novels;loved,5,2026-03-01
        2,Walden,Henry Thoreau,nature,3,2025-01-01
        3,Dracula,Bram Stoker,novels,4,2026-01-05

        """)
  }

  private func bytes(_ path: String) throws -> Data { try Data(contentsOf: URL(fileURLWithPath: path)) }

  func testAFolderGetsOnePictureATagAndLeavesUnchangedOnesAlone() throws {
    let shelfie = try shelfieWithThreeBooks()
    let out = shelfie.folder.path("out")
    let first = try shelfie.json("collage", "--out", out)["collages"]
    XCTAssertEqual(first.each("title").strings, ["loved", "nature", "novels"])
    XCTAssertEqual(first[2]["tiles"].each("placeholder").array.map(\.bool), [true, true])
    XCTAssertEqual(try shelfie.names(in: "out"), ["loved.png", "nature.png", "novels.png"])
    let alt = try XCTUnwrap(first[2]["alt"].string)
    XCTAssert(alt.contains("Dracula by Bram Stoker"))
    XCTAssertNotNil(try bytes(out + "/novels.png").range(of: Data(alt.utf8)))

    try shelfie.run("import", shelfie.folder.write("more.csv", "title,author,tags\nThe Sea,Jules Michelet,nature\n"))
    let second = try shelfie.json("collage", "--out", out)["collages"]
    XCTAssertEqual(second.each("changed").array.map(\.bool), [false, true, false])
    XCTAssertEqual(second[2]["tiles"], first[2]["tiles"])
  }

  func testOnlyThePictureOfATagThatIsGoneIsRemoved() throws {
    let shelfie = try shelfieWithThreeBooks()
    let out = shelfie.folder.path("out")
    try shelfie.run("collage", "--out", out)
    try shelfie.run("collage", "--out", out, "--by", "author", "--author", "thoreau")
    try shelfie.run("collage", "--out", out + "/mine.png", "--tag", "nature")
    try FileManager.default.copyItem(atPath: out + "/nature.png", toPath: out + "/copy.png")
    try shelfie.folder.write("out/photo.png", "not ours")
    let before = try shelfie.names(in: "out")

    XCTAssertEqual(try shelfie.json("collage", "--out", out, "--tag", "loved")["removed"], .list([]))
    try shelfie.run("tag", "delete", "nature", "--yes")
    XCTAssertEqual(try shelfie.json("collage", "--out", out)["removed"].strings, [out + "/nature.png"])
    XCTAssertEqual(try shelfie.names(in: "out"), before.filter { $0 != "nature.png" })
  }

  func testAwkwardTagsGetFilesOfTheirOwnInsideTheFolder() throws {
    let shelfie = try shelfie(with: "1,Emma,Jane Austen,C++;C#;../x;日本文学;\(String(repeating: "long", count: 80)),,\n")
    let out = shelfie.folder.path("out")
    let paths = try shelfie.json("collage", "--out", out, "--size", "300x300")["collages"].each("path").strings
    XCTAssertEqual(paths.count, 5)
    XCTAssertEqual(paths.sorted(), try shelfie.names(in: "out").map { out + "/" + $0 })
    XCTAssert(paths.contains(out + "/日本文学.png"))
  }

  func testBooksWithoutTagsStillGetAPicture() throws {
    let shelfie = try shelfie(with: "1,Emma,Jane Austen,,,\n")
    try shelfie.run("collage", "--out", shelfie.folder.path("out"))
    XCTAssertEqual(try shelfie.names(in: "out"), ["all.books.png"])
    try shelfie.run("edit", "Emma", "--tag", "all")
    XCTAssert(try shelfie.run("collage", "--out", "out").output.contains("now that each tag has a picture"))
    XCTAssertEqual(try shelfie.names(in: "out"), ["all.png"])
  }

  func testOutTakesADateButNotStandardOutput() throws {
    let shelfie = try shelfieWithThreeBooks()
    let path = try XCTUnwrap(shelfie.json("collage", "--out", "{date}.png")["collages"][0]["path"].string)
    XCTAssertNotNil(path.wholeMatch(of: /\d{4}-\d\d-\d\d\.png/), path)
    for command in ["collage", "run"] {
      try shelfie.assertFails(command, "--out", "-", status: 2, saying: "pictures do not go to standard output")
    }
    XCTAssertFalse(try shelfie.names(in: ".").contains("-"))
  }

  func testAYearInBooksRunsByDateAndCanBeAJPEGWithinALimit() throws {
    let shelfie = try shelfieWithThreeBooks()
    let out = shelfie.folder.path("new/year.jpg")
    let collage = try shelfie.json(
      "collage", "--read-in", "2026", "--size", "story", "--max-bytes", "100kB", "--out", out)["collages"][0]
    XCTAssertEqual(
      collage["alt"].string,
      "2026 in Books: a collage of book covers, 2 books. Dracula by Bram Stoker; Emma by Jane Austen.")
    XCTAssertEqual(collage["height"].int, 1920)
    let jpegSignature = Data([0xFF, 0xD8])
    XCTAssertEqual(try bytes(out).prefix(2), jpegSignature)
    XCTAssertLessThanOrEqual(try bytes(out).count, 100_000)
  }

  func testALargeGroupIsPagedAndARerollCanBeRepeated() throws {
    let shelfie = try shelfie(with: (1...90).map { "\($0),Volume \($0),Writer \($0),many,,\n" }.joined())
    let one = shelfie.folder.path("one.png")
    let other = shelfie.folder.path("other.png")
    XCTAssertEqual(try shelfie.run("collage", "--out", one).lines, ["Wrote \(one) (45 of 90 books, page 1 of 2)"])
    try shelfie.assertFails("collage", "--out", one, "--page", "3", saying: "fill 2 pages")
    let seed = try XCTUnwrap(try shelfie.json("collage", "--out", one, "--reroll")["collages"][0]["seed"].int)
    try shelfie.run("collage", "--out", other, "--seed", String(seed))
    XCTAssertEqual(try bytes(one), try bytes(other))
  }

  func testWrongRequestsWriteNothing() throws {
    let shelfie = try shelfieWithThreeBooks()
    let collage = ["collage", "--out", shelfie.folder.path("out/a.png")]
    try shelfie.assertFails(collage + ["--size", "90000x90000"], status: 2, saying: "megapixels")
    try shelfie.assertFails(collage + ["--size", "0x5"], status: 2, saying: "WxH")
    try shelfie.assertFails(collage + ["--by", "tag"], status: 2, saying: "must be a folder")
    try shelfie.assertFails(collage + ["--cell", "20x30", "--layout", "shelf"], status: 2, saying: "--layout grid")
    try shelfie.assertFails(collage + ["--max-bytes", "lots"], status: 2, saying: "1.5MB")
    try shelfie.assertFails(collage + ["--cell", "9000x9000", "--limit", "3"], saying: "too large")
    try shelfie.assertFails(collage + ["--gap", "2000", "--per-page", "3"], saying: "no room")
    try shelfie.assertFails(collage + ["--tag", "none"], saying: "no book matches")
    XCTAssertFalse(FileManager.default.fileExists(atPath: shelfie.folder.path("out")))
  }
}
