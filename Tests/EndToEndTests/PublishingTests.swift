import Foundation
import TestSupport
import XCTest

/// What `run` and the gallery publish, and what they keep out of sight.
final class PublishingTests: XCTestCase {
  private let year = Calendar.current.component(.year, from: Date())

  private func blogger() throws -> Shelfie {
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

  private func files(in folder: String) throws -> [String: String] {
    let names = try FileManager.default.subpathsOfDirectory(atPath: folder)
    let texts = names.compactMap { name in
      FileManager.default.contents(atPath: folder + "/" + name).map { (name, String(decoding: $0, as: UTF8.self)) }
    }
    return Dictionary(uniqueKeysWithValues: texts)
  }

  func testABookThatIsLeftOutIsInNoFileOfThisRunOrAnEarlierOne() throws {
    let shelfie = try blogger()
    let out = shelfie.folder.path("out")
    let everything = [
      "--year", "--format", "html,markdown,bibtex,csl-json,jsonl,goodreads,obsidian", "--base-url",
      "https://me.example",
    ]
    func leaks() throws -> [String] {
      try files(in: out).filter { name, text in
        ["quokka", "wombat", "numbat", "dingo", "hidden."].contains {
          (name + text).lowercased().contains($0) && !name.hasPrefix("site/assets/site.")
        }
      }.keys.sorted()
    }
    for options in [everything, []] {
      try shelfie.run(["run", "--out", out] + everything)
      XCTAssertGreaterThan(try leaks().count, 15)
      try shelfie.folder.write("out/collages/mine.png", "mine")
      try shelfie.run(["run", "--out", out, "--not-tag", "hidden", "--layout", "spines"] + options)
      XCTAssertEqual(try leaks(), [])
      XCTAssertEqual(try files(in: out)["collages/mine.png"], "mine")
      XCTAssertEqual(try files(in: out).keys.contains("year/\(year)-6-summary.png"), true)
    }
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
  }

  func testTheSiteOpensOnTheReadersReading() throws {
    let shelfie = try blogger()
    let (out, intro) = (shelfie.folder.path("site"), try shelfie.folder.write("intro.txt", "Hello <you>."))
    try shelfie.run("export", "--format", "html", "--out", out, "--intro", intro)
    let site = try files(in: out)
    let front = try XCTUnwrap(site["index.html"])
    let places = ["Hello &lt;you&gt;.", "Reading now", "Under Way", "Recently finished", "Fine.", "\(year) so far"].map
    { front.range(of: $0)?.lowerBound }
    XCTAssertEqual(places, places.compactMap { $0 }.sorted())
    XCTAssert(site["years/2020.html"]?.contains("2020.summary.jpg") == true)
    XCTAssertEqual(site["series/ember.html"]?.matches(of: /Book (\d+)</).map(\.1), ["2", "10"])
    XCTAssert(
      try site["books/" + shelfie.page(of: "First", in: "site")]?.contains(
        "https://openlibrary.org/search?q=First%20Ann%20Lee") == true)
    XCTAssertNil(site["feed.xml"])
    XCTAssertEqual(
      site.filter { $0.value.contains("TWIST") }.keys.sorted(), [try "books/" + shelfie.page(of: "Salt", in: "site")])
    XCTAssertFalse(site.values.contains { $0.contains("JOTTING") || $0.contains("BORROWER") })
    for (name, text) in site where name.hasSuffix(".html") {
      for link in text.matches(of: /(?:href|src)="([^"#?]+)/).map(\.1) where !link.hasPrefix("https://") {
        let target = URL(fileURLWithPath: out + "/" + name).deletingLastPathComponent().path + "/" + link
        XCTAssert(FileManager.default.fileExists(atPath: target), "\(name): \(link)")
      }
    }
  }

  func testTheFeedKeepsItsIDsAndChangesOnlyWithItsBooks() throws {
    let shelfie = try blogger()
    let out = shelfie.folder.path("site")
    func feed() throws -> String {
      try shelfie.run("export", "--format", "html", "--out", out, "--base-url", "https://me.example/books")
      return try XCTUnwrap(files(in: out)["feed.xml"])
    }
    func ids(_ feed: String) -> Set<Substring> { Set(feed.matches(of: /urn:uuid:[0-9a-f-]{36}/).map(\.0)) }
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
