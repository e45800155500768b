import TestSupport
import XCTest

extension Shelfie {
  /// Compares the keys that version 1 had and any that are named, so that later versions may add some.
  func assertHolds(booksOf fixture: String, alsoIn moreKeys: String = "", line: UInt) throws {
    let expected = try shell("cat '\(fixture)/books.json'").json()["books"].array
    let found = try run("export", "--format", "json").json()["books"].array
    XCTAssertEqual(found.count, expected.count, line: line)
    let keys = """
      title authors contributors year series status rating review notes favorite added acquired read_count readings \
      tags subjects lists description pdf editions identifiers sources \(moreKeys)
      """
    for (book, wanted) in zip(found, expected) {
      for key in keys.split(separator: " ").map(String.init) { XCTAssertEqual(book[key], wanted[key], key, line: line) }
      XCTAssertEqual(book["cover"].string?.suffix(36), wanted["cover"].string?.suffix(36), line: line)
    }
  }
}
