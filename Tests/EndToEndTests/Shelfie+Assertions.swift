import TestSupport
import XCTest

extension Shelfie {
  /// Asserts that a command ends with this status and has these words on standard error.
  ///
  /// Status 1 is a failure, 2 is wrong usage, and 3 is a job that was only partly done.
  func assertFails(
    _ arguments: String..., input: String = "", status: Int32 = 1, saying words: String,
    file: StaticString = #filePath, line: UInt = #line
  ) throws {
    try assertFails(arguments, input: input, status: status, saying: words, file: file, line: line)
  }

  func assertFails(
    _ arguments: [String], input: String = "", status: Int32 = 1, saying words: String,
    file: StaticString = #filePath, line: UInt = #line
  ) throws {
    let outcome = try run(arguments, input: input, status: status)
    XCTAssert(outcome.errors.contains(words), "expected \"\(words)\", but \(outcome)", file: file, line: line)
  }

  /// Asserts that the catalog has the books of a fixture's `books.json`.
  ///
  /// Only the keys that version 1 had and `moreKeys` are compared, so that later versions may add keys.
  func assertHasBooks(
    ofFixture fixture: String, alsoComparing moreKeys: [String] = [], file: StaticString = #filePath, line: UInt
  ) throws {
    let version1Keys = [
      "title", "authors", "contributors", "year", "series", "status", "rating", "review", "notes", "favorite", "added",
      "acquired", "read_count", "readings", "tags", "subjects", "lists", "description", "pdf", "editions",
      "identifiers", "sources",
    ]
    // A cover's folder differs between catalogs, so only the end of its path is compared.
    let coverNameLength = 36

    let expectedBooks = try JSONDocument(String(contentsOfFile: fixture + "/books.json", encoding: .utf8))["books"]
      .array
    let books = try run("export", "--format", "json").json()["books"].array
    XCTAssertFalse(expectedBooks.isEmpty, file: file, line: line)
    XCTAssertEqual(books.count, expectedBooks.count, file: file, line: line)

    for (book, expected) in zip(books, expectedBooks) {
      for key in version1Keys + moreKeys {
        XCTAssertNotEqual(expected[key], .missing, key, file: file, line: line)
        XCTAssertEqual(book[key], expected[key], key, file: file, line: line)
      }
      let coverName = book["cover"].string?.suffix(coverNameLength)
      XCTAssertEqual(coverName, expected["cover"].string?.suffix(coverNameLength), file: file, line: line)
    }
  }
}
