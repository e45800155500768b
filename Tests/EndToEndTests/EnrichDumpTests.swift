import Platform
import TestSupport
import XCTest

/// `enrich --dump`, which reads Open Library's data dumps and sends no lookups.
final class EnrichDumpTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  /// Five books known by different clues, and one with the ISBN of a book of that title by someone else.
  private func library() throws -> OnlineLibrary {
    var entries = (1...40).map { Entry($0) }
    entries[0].workID = "OL90W"
    entries[4] = Entry(5, title: "L'Été & l'hiver", author: "Zoé Brûlé")
    let library = try OnlineLibrary(entries)
    library.site.contents.redirects = ["OL90W": "OL91W", "OL91W": "OL1W", "OL92W": "OL93W", "OL93W": "OL92W"]
    try library.importRows(
      "title,author,isbn,goodreads id,openlibrary id",
      [
        "\(Entry(1).title),\(Entry(1).author),\(Entry(1).isbn),,", ",,\(Entry(2).isbn),,",
        ",,,\(Entry(3).goodreadsID),",
        ",,,,OL4W", "L'Ete and l'hiver,Zoe Brule,,,", "\(Entry(6).title),Bo Dee,\(Entry(6).isbn),,", ",,,,OL92W",
      ])
    return library
  }

  private func assertFilled(_ library: OnlineLibrary, line: UInt = #line) throws {
    let books = try library.books()
    XCTAssertEqual(books.map { $0["description"].string }, (1...5).map { "Synopsis \($0)." } + [nil, nil], line: line)
    XCTAssertEqual(books[1...3].map { $0["authors"].strings }, (2...4).map { [Entry($0).author] }, line: line)
    XCTAssertEqual(library.site.server.requests.count, 0, line: line)
  }

  func testSeparateDumpsInAnyOrderLeaveOnlyTheCoversToFetch() throws {
    let library = try library()
    for type in ["work", "redirect", "edition", "author"] {
      // The real dumps escape all that is not ASCII.
      var text = ""
      for scalar in try library.site.contents.dump(of: type).unicodeScalars {
        text += scalar.isASCII ? String(scalar) : "\\u00" + String(scalar.value, radix: 16)
      }
      try library.shelfie.folder.write(type, text)
    }
    try library.shelfie.shell("gzip work redirect edition author")
    let report = try library.shelfie.json(
      "enrich", "--offline", "--dump", "work.gz", "redirect.gz", "--dump", "edition.gz", "author.gz")
    XCTAssertEqual(report["unsure"].each("id").array.map(\.int), [6])
    try assertFilled(library)
    let kept = try library.shelfie.shell("sqlite3 catalog.db 'SELECT answer FROM remembered_answers'").output
    XCTAssert(kept.contains("Synopsis 5."))
    XCTAssertFalse(kept.contains("Synopsis 7."))

    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [1, 2, 3, nil, 5, nil, nil])
    let paths = library.site.server.requests.map(\.path)
    XCTAssert(paths.contains("/b/id/1-L.jpg"), "\(paths)")
    XCTAssertFalse(paths.contains("/api/books.json"))
  }

  func testOneDumpOfEverythingInAnyOrderOfLinesWithJunkBetween() throws {
    for seed in 0..<4 as Range<UInt64> {
      let library = try library()
      var generator = SeededGenerator(seed: seed)
      let lines = try library.site.contents.dump(of: "edition", "work", "author", "redirect").split(separator: "\n")
      let cutLines = lines.map { line in
        let length = Int.random(in: "/type/".count..<line.count, using: &generator)
        return String(line.prefix(length)) + "\t"
      }
      let shuffled = (lines.map(String.init) + cutLines).shuffled(using: &generator)
      try library.shelfie.folder.write("all", shuffled.joined(separator: "\n"))
      try library.shelfie.run("enrich", "--dump", "all")
      try assertFilled(library)
    }
  }

  func testABadDumpIsNamed() throws {
    let library = try library()
    try library.shelfie.assertFails("enrich", "--dump", "absent", saying: "absent: cannot read")
    try library.shelfie.assertFails("enrich", "--dump", "books.csv", saying: "books.csv: not an Open Library dump")
    try library.shelfie.folder.write("whole", library.site.contents.dump(of: "edition"))
    try library.shelfie.shell("gzip -c whole | head -c -200 > cut.gz")
    try library.shelfie.assertFails("enrich", "--dump", "cut.gz", status: 3, saying: "cut.gz: the dump is damaged")
    XCTAssertEqual(try library.books()[1]["title"].string, Entry(2).title)
  }
}
