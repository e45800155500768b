import TestSupport
import XCTest

/// A run makes only the pages and notes whose recipes have changed, and must still give what a first run would.
final class CheapNightTests: XCTestCase {
  private func run(_ shelfie: Shelfie, into folder: String, _ options: [String] = []) throws {
    try shelfie.run("run --size 200x200 --min-books 500 --format html,obsidian --out \(folder)".asArguments + options)
  }

  /// More books than fit on one page.
  private func library() throws -> Shelfie {
    let rows = (1...125).map { "Tale \($0),Writer \($0 % 9),\($0 < 4 ? "few" : ""),\($0 < 3 ? "Saga #\($0)" : "")" }
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: (["title,author,tags,series"] + rows).joined(separator: "\n"))
    return shelfie
  }

  func testAfterAnyChangeTheFolderIsThatOfAFirstRun() throws {
    let shelfie = try library()
    try run(shelfie, into: "nightly")

    let cover = Shelfie.project + "/samples/covers/9000000032.jpg"
    let nights: [(change: String, options: [String])] = [
      ("edit 1 --rating 5 --cover \(cover)", []),
      ("edit 99 --title Zebra --tag new --finished 2024-03-01", []),
      ("edit 98 --finished 2023-05-01 --pages 100", []),
      ("edit 99 --pages 300 --genre Horror --review Good", []),
      ("edit 99 --length 9h", []),
      ("edit 2 --private", []),
      ("tag rename few Some", ["--title", "Mine", "--base-url", "https://example.org"]),
    ]
    for (index, night) in nights.enumerated() {
      try shelfie.run(night.change.asArguments)
      try run(shelfie, into: "nightly", night.options)
      try run(shelfie, into: "fresh\(index)", night.options)
      try shelfie.shell("diff -rq nightly/site fresh\(index)/site")
      // A note keeps its name and the order of its properties.
      try shelfie.shell(
        "words() { cat $1/notes/*.md | tr ' ' '\\n' | sort; }; diff <(words nightly) <(words fresh\(index))")
    }
  }

  func testAPageThatIsLostOrChangedIsNoticed() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try run(shelfie, into: "out")
    try shelfie.shell("rm out/site/collages/classics.small.jpg out/notes/Emma*.md")
    try run(shelfie, into: "out")
    try shelfie.shell("ls out/site/collages/classics.small.jpg out/notes/Emma*.md")

    // The page keeps its size, and is still named after the manifest has been written again.
    try shelfie.shell("sleep 0.02; sed -i s/doctype/DOCTYPE/ out/site/tags/classics.html")
    for rating in ["1", "2"] {
      try shelfie.run("add", "--title", "New " + rating, "--author", "Bo Chen", "--rating", rating)
      try shelfie.assertFails(
        "run --size 200x200 --format html --out out".asArguments, status: 3, saying: "classics.html")
    }
  }

  func testAYearThatWasKeptIsTheSameAndALostCardComesBack() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "1", "--finished", "2024-03-01")
    try run(shelfie, into: "out")
    try shelfie.shell("cp -r out/site first")
    try run(shelfie, into: "out")
    try shelfie.shell("diff -r out/site first && rm out/site/years/2024.summary.jpg")
    try run(shelfie, into: "out")
    try shelfie.shell("diff -r out/site first")
  }

  func testLinkPreviewsAreJPEGsThatExist() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("export", "--format", "html", "--out", "site", "--base-url", "https://example.org")
    let previews = try shelfie.shell(#"grep -rhoP 'og:image" content="https://example.org/\K[^"]+' site | sort -u"#)
      .lines
    XCTAssertGreaterThan(previews.count, 3)
    for preview in previews {
      XCTAssert(preview.hasSuffix(".jpg"), preview)
      try shelfie.shell("test -s site/\(preview)")
    }
  }
}
