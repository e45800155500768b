import TestSupport
import XCTest

/// What `enrich` finds on Open Library, what it leaves alone, and how few requests it sends.
final class EnrichTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  func testFillsGapsOnceAndThenSendsNothing() throws {
    let library = try OnlineLibrary([Entry(1), Entry(2)])
    try library.importBooks([Entry(1), Entry(2), Entry(3)])
    let report = try library.shelfie.json("enrich")
    XCTAssertEqual(report["found"].int, 2)
    XCTAssertEqual(report["not_found"].each("title").strings, [Entry(3).title])
    XCTAssertEqual(try library.covers(), [1, 2, nil])
    XCTAssertEqual(try library.books().map { $0["description"].string }, ["Synopsis 1.", "Synopsis 2.", nil])
    XCTAssertEqual(try library.books()[0]["subjects"].strings, ["Fantasy fiction"])

    XCTAssert(try library.shelfie.run("explain", "1").output.contains("From Open Library: filled a gap"))

    let requests = library.site.server.takeRequests()
    XCTAssertEqual(Set(requests.filter { $0.path.hasSuffix(".json") }.map(\.connection)), [1])
    XCTAssertEqual(
      requests.filter { $0.path.hasPrefix("/b/") }.map(\.target).sorted(),
      [1, 2].map { "/b/id/\($0)-L.jpg?default=false" })
    XCTAssert(requests.allSatisfy { $0.headers["user-agent"]?.hasPrefix("shelfie/") == true })

    let entries = try library.shelfie.historyLength()
    XCTAssertEqual(try library.shelfie.run("enrich").lines.last, "Found nothing new; 1 not found.")
    XCTAssertEqual(library.site.server.requests.count, 0)
    XCTAssertEqual(try library.shelfie.historyLength(), entries)
    try library.shelfie.run("undo")
    XCTAssertEqual(try library.covers(), [nil, nil, nil])
  }

  func testFiveHundredBooksTakeFewRequestsAndOneJournalEntry() throws {
    let entries = (1...500).map { number in
      var entry = Entry(number)
      entry.editionCover = number <= 3 ? number : nil
      return entry
    }
    for (known, mostLookups) in [(entries, 30), (entries.filter { $0.number % 10 != 0 }, 50)] {
      let library = try OnlineLibrary(known)
      try library.importBooks(entries)
      let outcome = try library.shelfie.run("enrich", "--json")
      XCTAssertEqual(try outcome.json()["synopses"].int, known.count)
      XCTAssertLessThanOrEqual(library.takeLookups().count, mostLookups)
      XCTAssertEqual(try library.shelfie.historyLength(), 2)
      XCTAssert(outcome.errors.contains("will be slow"), outcome.errors)
      XCTAssert(outcome.errors.contains("--dump"), outcome.errors)
    }
  }

  func testFindsBooksByEveryKindOfClueWhetherOrNotSearchesCanBeJoined() throws {
    for canJoin in [true, false] {
      let library = try OnlineLibrary((1...8).map { Entry($0) })
      library.site.contents.canJoin = canJoin
      try library.importRows(
        "title,author,isbn,goodreads id,openlibrary id",
        [
          ",,,,OL1M", ",,,,OL2W", ",,\(Entry(3).isbn),,", ",,,\(Entry(4).goodreadsID),", ",,,\(Entry(5).goodreadsID),",
          "\(Entry(6).title): A Novel,\(Entry(6).author),,,",
          "\(Entry(7).title),\(Entry(7).author),\(Entry(70).isbn),70,",
        ])
      try library.shelfie.run("add", "--isbn", Entry(8).isbn)
      try library.shelfie.run("enrich")
      let books = try library.books()
      var titles = (1...8).map { Entry($0).title }
      titles[5] += ": A Novel"
      XCTAssertEqual(books.map { $0["title"].string }, titles)
      XCTAssertEqual(books.map { $0["authors"].strings }, (1...8).map { [Entry($0).author] })
      XCTAssertEqual(books.map { $0["description"].string }, (1...8).map { "Synopsis \($0)." })
      XCTAssertEqual(try library.covers(), [1, canJoin ? 2 : nil, 3, 4, 5, 6, 7, 8])
      library.site.server.takeRequests()
      try library.shelfie.run("enrich")
      XCTAssertEqual(library.site.server.requests.map(\.target), [])
    }
  }

  func testNeverTakesAnotherBooksRecord() throws {
    let library = try OnlineLibrary([
      Entry(1, title: "Dune Messiah", author: "Frank Herbert"), Entry(2, title: "Poems", author: "Jane Smith"),
      Entry(3, title: "Saga: Volume 2", author: "Ann Lee"), Entry(4, title: "Wars: Hope", author: "Bo Dee"),
      Entry(5, title: "Wars: Return", author: "Bo Dee"),
    ])
    try library.importRows(
      "title,author,isbn",
      [
        "Dune,Frank Herbert,\(Entry(1).isbn)", "Poems,John Smith,\(Entry(2).isbn)", "Saga,Ann Lee,", "Wars,Bo Dee,",
        "Dune Messiah,,",
      ])
    let report = try library.shelfie.json("enrich")
    XCTAssertEqual(report["found"].int, 0)
    XCTAssertEqual(
      report["unsure"].each("closest").strings,
      ["Dune Messiah by Frank Herbert", "Poems by Jane Smith", "Saga: Volume 2 by Ann Lee", "Wars: Hope by Bo Dee"])
    XCTAssertEqual(report["not_found"].each("title").strings, ["Dune Messiah"])
    XCTAssertEqual(try library.shelfie.historyLength(), 1)
  }

  func testARecordThatMayBeOneOfSeveralBooksIsNotTaken() throws {
    let library = try OnlineLibrary([
      Entry(1, title: "Wars", author: "Bo Dee"), Entry(2, title: "Wars: Falling", author: "Bo Dee"),
      Entry(3, title: "Poems", author: "Al Lee Sr."), Entry(4, title: "Poems", author: "Al Lee Jr."),
    ])
    try library.importRows("title,author", ["Wars: Rising,Bo Dee", "Poems,Al Lee", "Poems,Al Lee Jr.", "Wars,Bo Dee"])
    XCTAssertEqual(try library.shelfie.json("enrich")["unsure"].array.count, 2)
    XCTAssertEqual(try library.covers(), [nil, nil, 4, 1])
  }

  func testAnEditionFiledUnderAnotherWorkDoesNotTakeItsSynopsis() throws {
    var misfiled = Entry(1)
    misfiled.workID = "OL2W"
    let library = try OnlineLibrary([misfiled, Entry(2)])
    try library.importBooks([misfiled])
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [1])
    XCTAssertEqual(try library.books()[0]["description"], .null)
  }

  func testWhatTheReaderGaveOrClearedStaysEvenOnRefresh() throws {
    let library = try OnlineLibrary((1...3).map { Entry($0) })
    let rows = zip(1...3, ["Mine.", "", ""]).map { number, description in
      "\(Entry(number).title),\(Entry(number).author),\(Entry(number).isbn),\(description)"
    }
    try library.importRows("title,author,isbn,description", rows)
    try library.shelfie.run(
      "edit", "1", "--cover", library.shelfie.folder.write("own.gif", bytes: OpenLibraryStandIn.cover(50)))
    try library.shelfie.run("edit", "2", "--clear", "description")
    try library.shelfie.run("enrich")
    for index in 0..<3 {
      library.site.contents.entries[index].description = "Newer."
    }
    library.site.server.takeRequests()
    try library.shelfie.run("enrich", "--refresh")
    XCTAssertEqual(try library.books().map { $0["description"].string }, ["Mine.", nil, "Newer."])
    XCTAssertEqual(try library.covers(), [50, 2, 3])
    let paths = library.site.server.requests.map(\.path)
    XCTAssertFalse(paths.isEmpty)
    XCTAssert(paths.allSatisfy { $0.hasSuffix(".json") }, "no cover is downloaded again: \(paths)")
    let entries = try library.shelfie.historyLength()
    try library.shelfie.run("enrich", "--refresh")
    XCTAssertEqual(try library.shelfie.historyLength(), entries)
  }

  func testRefreshFollowsACorrectedISBN() throws {
    let library = try OnlineLibrary([Entry(1), Entry(2)])
    try library.shelfie.run("add", "--isbn", Entry(1).isbn)
    try library.shelfie.run("enrich")
    try library.shelfie.run("edit", "1", "--isbn", Entry(2).isbn)
    try library.shelfie.run("enrich", "--refresh")
    XCTAssertEqual(try library.books()[0]["title"].string, Entry(2).title)
    XCTAssertEqual(try library.covers(), [2])
  }

  func testMissesAreAskedAgainOnRefreshOrOnceTheyExpire() throws {
    let library = try OnlineLibrary([Entry(1)])
    try library.importBooks((1...3).map { Entry($0) })
    try library.shelfie.run("enrich")
    library.site.contents.entries = (1...3).map { Entry($0) }
    XCTAssertEqual(try library.shelfie.json("enrich")["found"].int, 0)
    try library.shelfie.run("enrich", "--refresh", "--author", Entry(2).author)
    XCTAssertEqual(try library.covers(), [1, 2, nil])
    try library.shelfie.shell("sqlite3 catalog.db 'UPDATE remembered_answers SET time = time - 31 * 86400'")
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [1, 2, 3])
  }

  func testFollowsChainedRedirectsAndStopsOnLoops() throws {
    var moved = Entry(1)
    moved.workID = "OL10W"
    let library = try OnlineLibrary([moved, Entry(2)])
    library.site.contents.redirects = [
      "OL10W": "OL11W", "OL11W": "OL1W", "OL20M": "OL2M", "OL30W": "OL31W", "OL31W": "OL30W",
    ]
    try library.importRows("isbn,openlibrary id", ["\(moved.isbn),", ",OL20M", ",OL30W"])
    XCTAssertEqual(try library.shelfie.json("enrich")["not_found"].array.count, 1)
    XCTAssertEqual(try library.books().map { $0["description"].string }, ["Synopsis 1.", "Synopsis 2.", nil])
    XCTAssertEqual(library.takeLookups().count { $0.path == "/works/OL30W.json" }, 1)
  }

  func testOfflineForbidsLookupsAndProgressShowsOnATerminal() throws {
    let library = try OnlineLibrary([Entry(1)])
    try library.importBooks([Entry(1)])
    try library.shelfie.assertFails("enrich", "--offline", saying: "needs the network")
    XCTAssertEqual(library.site.server.requests.count, 0)
    let shown = try library.shelfie.runInTerminal("enrich", environment: ["SHELFIE_LOCAL_SPEEDUP": "3"]).output
    XCTAssert(shown.contains("Looking up"), shown)
    XCTAssert(shown.hasSuffix("Found 1 book (1 cover, 1 synopsis, 1 page count).\n"), shown)
  }
}
