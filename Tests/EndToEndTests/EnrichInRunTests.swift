import TestSupport
import XCTest

/// The enrich stage as a part of `run`.
final class EnrichInRunTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  private func placeholders(in library: OnlineLibrary) throws -> [Bool?] {
    try library.shelfie.json("collage", "--out", "again")["collages"][0]["tiles"].each("placeholder").array.map(\.bool)
  }

  func testOneFileBecomesACollageWithRealCoversAndTheNextRunIsSilent() throws {
    let library = try OnlineLibrary([Entry(1), Entry(2)])
    let rows = [
      "title,author,isbn", "\(Entry(1).title),\(Entry(1).author),", ",,\(Entry(1).isbn)", ",,\(Entry(2).isbn)",
    ]
    try library.shelfie.folder.write("books.csv", rows.joined(separator: "\n"))
    try library.shelfie.run("run", "books.csv", "--out", "shelf")
    let books = try JSONDocument(library.shelfie.folder.read("shelf/books.json"))["books"].array
    XCTAssertEqual(
      books.map { $0["genres"].strings }, [["Fantasy"], ["Fantasy"]], "merged once named, then given genres")
    XCTAssertEqual(try placeholders(in: library), [false, false])

    library.site.server.takeRequests()
    let entries = try library.shelfie.historyLength()
    let again = try library.shelfie.run("run", "books.csv", "--out", "shelf", "--quiet")
    XCTAssertEqual(again.output + again.errors, "")
    XCTAssertEqual(library.site.server.requests.count, 0)
    XCTAssertEqual(try library.shelfie.historyLength(), entries)
  }

  func testTheBooksInCollagesAreLookedUpFirst() throws {
    let library = try OnlineLibrary([])
    let rows = (1...120).map { number in
      let tag = number == 99 ? "club" : ""
      return "Book \(number),Ann Lee,\(Entry(number).isbn),\(tag)"
    }
    try library.importRows("title,author,isbn,tags", rows)
    try library.shelfie.run("run", "--out", "shelf")
    let firstKeys = try XCTUnwrap(library.takeLookups().first?.query["bibkeys"])
    XCTAssert(firstKeys.hasPrefix("ISBN:\(Entry(99).isbn),"), firstKeys)
  }

  func testWithNoNetworkTheResultsAreStillMade() throws {
    let library = try OnlineLibrary([Entry(1)])
    try library.importBooks([Entry(1)])
    library.site.server.stop()
    let outcome = try library.shelfie.run("run", "--out", "shelf", status: 3)
    XCTAssertEqual((outcome.output + outcome.errors).ranges(of: "no network").count, 1)
    try library.shelfie.shell("ls shelf/collages/*.png shelf/books.json shelf/books.csv")
    try library.shelfie.run("run", "--out", "shelf", "--offline")
  }
}
