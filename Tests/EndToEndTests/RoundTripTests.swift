import Books
import Exporters
import TestSupport
import XCTest

/// Books that are exported and then imported into a new catalog come back the same.
final class RoundTripTests: XCTestCase {
  /// The exported books without the keys that belong to one catalog.
  private func books(in shelfie: Shelfie) throws -> [JSONDocument] {
    try shelfie.json("export")["books"].array.map { book in
      guard case .object(let members) = book else { return book }
      return .object(members.filter { !["id", "sources", "cover"].contains($0.key) })
    }
  }

  private func copy(of original: Shelfie, through format: String) throws -> Shelfie {
    let copy = try Shelfie()
    try copy.run("import", "-", input: original.run("export", "--format", format).output)
    return copy
  }

  private func assertComesBackWhole(_ original: Shelfie, _ label: String) throws {
    let expected = try books(in: original)
    XCTAssertFalse(expected.isEmpty, label)
    for format in ["json", "jsonl", "csv"] {
      let found = try books(in: copy(of: original, through: format))
      XCTAssertEqual(found.count, expected.count, "\(label), \(format)")
      for (expectedBook, book) in zip(expected, found) {
        guard case .object(let members) = expectedBook else {
          XCTFail("\(label): \(expectedBook) is not a book")
          continue
        }
        for (key, value) in members {
          XCTAssertEqual(book[key], value, "\(label), \(format), \(key)")
        }
      }
    }
  }

  func testAwkwardBooksComeBackWhole() throws {
    for seed: UInt64 in 1...3 {
      let lines = AwkwardBooks.make(count: 40, seed: seed).map { book in
        var line: [UInt8] = []
        BookJSON.append(book, to: &line)
        return String(decoding: line, as: UTF8.self)
      }
      let shelfie = try Shelfie()
      try shelfie.run("import", "-", input: lines.joined(separator: "\n"))
      let stored = try shelfie.booksByID()
      XCTAssertEqual(stored.count, lines.count)
      for (given, book) in zip(try lines.map(JSONDocument.init), stored) {
        for key in ["title", "review", "notes", "description", "rating", "readings", "editions", "pdf", "subjects"] {
          XCTAssertNotEqual(given[key], .missing, key)
          XCTAssertEqual(book[key], given[key], "seed \(seed), \(key)")
        }
      }
      try assertComesBackWhole(shelfie, "seed \(seed)")
    }
  }

  func testMergedAndEditedSamplesComeBackWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", Shelfie.project + "/samples/books")
    try shelfie.run("dedupe")
    try shelfie.run("genres")
    try shelfie.run("reading-list", "add", "3", "1", "2")
    try shelfie.run("edit", "1", "--notes", "=1+1", "--tag", "a, b; c", "--favorite")
    try assertComesBackWhole(shelfie, "samples")
  }

  func testCoversComeAlong() throws {
    let original = try Shelfie()
    try original.run("import", Shelfie.project + "/samples/books", "--covers", Shelfie.project + "/samples/covers")
    func covers(_ shelfie: Shelfie) throws -> [[UInt8]] {
      try shelfie.json("export")["books"].items().compactMap(shelfie.cover(of:))
    }
    XCTAssertFalse(try covers(original).isEmpty)
    for format in ["json", "csv"] {
      XCTAssertEqual(try covers(copy(of: original, through: format)), try covers(original))
    }
  }

  func testGoodreadsFileKeepsWhatItsColumnsHold() throws {
    let original = try Shelfie()
    try original.run(
      "add", "--title", "=Emma", "--author", "Jane Austen", "--isbn", "9780141439587", "--status", "abandoned",
      "--rating", "4", "--review", "- 1 < 2 & so\non", "--tag", "classics", "--favorite")
    let expected = try books(in: original)[0]
    let found = try books(in: copy(of: original, through: "goodreads"))[0]
    for key in ["title", "authors", "editions", "status", "rating", "review", "favorite"] {
      XCTAssertNotEqual(expected[key], .missing, key)
      XCTAssertEqual(found[key], expected[key], key)
    }
    XCTAssertTrue(found["tags"].strings.contains("classics"))
  }
}
