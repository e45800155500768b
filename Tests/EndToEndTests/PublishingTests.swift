import Foundation
import TestSupport
import XCTest

/// What `run` and the gallery publish, and what they keep out of sight.
final class PublishingTests: XCTestCase {
  private let year = Calendar.current.component(.year, from: Date())

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    let rows = """
      id,title,author,series,series number,status,rating,date read,tags,review,notes,Lent to
      1,Salt & <Rain>,Ann Lee,Ember,10,read,5,\(year)-01-01,epic,Fine. <spoiler>TWIST</spoiler>,JOTTING,BORROWER
      2,First,Ann Lee,Ember,2,read,4,2020-03-02,epic,,,
      3,Quokka,Zed Wombat,Numbat,1,read,5,\(year)-01-01,hidden;dingo,,,
      4,Under Way,Bo Dee,,,reading,,,,,,

      """
    try shelfie.run("import", shelfie.folder.write("books.csv", rows))
    return shelfie
  }

  /// The text of every file under a folder, by its path from there.
  private func texts(under path: String, in shelfie: Shelfie) throws -> [String: String] {
    try shelfie.files(under: path).mapValues { String(decoding: $0, as: UTF8.self) }
  }

  func testABookThatIsLeftOutIsInNoFileOfThisRunOrAnEarlierOne() throws {
    let shelfie = try withBooks()
    let out = shelfie.folder.path("out")
    let everything = [
      "--year", "--format", "html,markdown,bibtex,csl-json,jsonl,goodreads,obsidian", "--base-url",
      "https://me.example",
    ]
    /// The files that name the hidden book, its author, its series or its tags. The site's code is no leak.
    func leaks() throws -> [String] {
      var names: Set<String> = []
      for word in ["quokka", "wombat", "numbat", "dingo", "hidden."] {
        names.formUnion(try shelfie.files(under: "out", containing: word))
      }
      return names.filter { !$0.hasPrefix("site/assets/site.") }.sorted()
    }
    for options in [everything, []] {
      try shelfie.run(["run", "--out", out] + everything)
      XCTAssertGreaterThan(try leaks().count, 15)
      try shelfie.folder.write("out/collages/mine.png", "mine")
      try shelfie.run(["run", "--out", out, "--not-tag", "hidden", "--layout", "spines"] + options)
      XCTAssertEqual(try leaks(), [])
      XCTAssertEqual(try shelfie.folder.read("out/collages/mine.png"), "mine")
      XCTAssertNotNil(try shelfie.files(under: "out")["year/\(year)-6-summary.png"])
    }
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
  }

  func testTheSiteStartsWithCurrentReadingAndHasNoBrokenLinks() throws {
    let shelfie = try withBooks()
    let out = shelfie.folder.path("site")
    let intro = try shelfie.folder.write("intro.txt", "Hello <you>.")
    try shelfie.run("export", "--format", "html", "--out", out, "--intro", intro)
    let site = try texts(under: "site", in: shelfie)

    let front = try XCTUnwrap(site["index.html"])
    let sections = ["Hello &lt;you&gt;.", "Reading now", "Under Way", "Recently finished", "Fine.", "\(year) so far"]
    let positions = try sections.map { try XCTUnwrap(front.range(of: $0), $0).lowerBound }
    XCTAssertEqual(positions, positions.sorted())

    XCTAssert(site["years/2020.html"]?.contains("2020.summary.jpg") == true)
    XCTAssertEqual(site["series/ember.html"]?.matches(of: /Book (?<number>\d+)</).map(\.number), ["2", "10"])
    let firstPage = try XCTUnwrap(site["books/" + shelfie.page(of: "First", in: "site")])
    XCTAssert(firstPage.contains("https://openlibrary.org/search?q=First%20Ann%20Lee"))
    XCTAssertNil(site["feed.xml"])
    XCTAssertEqual(
      site.filter { $0.value.contains("TWIST") }.keys.sorted(), [try "books/" + shelfie.page(of: "Salt", in: "site")])
    XCTAssertFalse(site.values.contains { $0.contains("JOTTING") || $0.contains("BORROWER") })

    var localLinkCount = 0
    for (name, text) in site where name.hasSuffix(".html") {
      for link in text.matches(of: /(?:href|src)="(?<link>[^"#?]+)/).map(\.link) where !link.hasPrefix("https://") {
        let target = URL(fileURLWithPath: out + "/" + name).deletingLastPathComponent().path + "/" + link
        XCTAssert(FileManager.default.fileExists(atPath: target), "\(name): \(link)")
        localLinkCount += 1
      }
    }
    XCTAssertGreaterThan(localLinkCount, 50)
  }

  func testABookWithLettersThatNoFontHasGetsItsCoverFromTheStyleSheet() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("books.csv", "title,author\nSalt,Ann Lee\nRain \u{10FFF0},Bo Chen\n")
    try shelfie.run("run", "books.csv", "--out", "shelf", "--format", "html")
    XCTAssertEqual(try shelfie.names(in: "shelf/site/covers").count, 1)
  }

  func testTheFeedKeepsItsIDsAndChangesOnlyWithItsBooks() throws {
    let shelfie = try withBooks()
    let out = shelfie.folder.path("site")
    func feed() throws -> String {
      try shelfie.run("export", "--format", "html", "--out", out, "--base-url", "https://me.example/books")
      return try shelfie.folder.read("site/feed.xml")
    }
    func ids(_ feed: String) -> Set<Substring> { Set(feed.matches(of: /urn:uuid:[0-9a-f-]{36}/).map(\.output)) }
    let first = try feed()
    let titles = try shelfie.shell(
      "python3 -c \"import xml.etree.ElementTree as E; [print(t.text) for t in E.parse('\(out)/feed.xml').findall('{*}entry/{*}title')]\""
    )
    XCTAssertEqual(titles.lines, ["Quokka by Zed Wombat", "Salt & <Rain> by Ann Lee", "First by Ann Lee"])
    XCTAssertFalse(first.contains("TWIST"))
    try shelfie.run("add", "--title", "Another", "--author", "Bo")
    try shelfie.run("edit", "4", "--rating", "3")
    XCTAssertEqual(try feed(), first)
    try shelfie.run("edit", "First", "--title", "Renamed", "--reading", "1", "--finished", "2021")
    try shelfie.run("merge", "Renamed", "Another")
    XCTAssertEqual(ids(try feed()), ids(first))
    XCTAssertEqual(ids(first).count, 3)
  }
}
