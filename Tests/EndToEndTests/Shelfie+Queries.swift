import TestSupport
import XCTest

/// Questions about the catalog, asked through the program. Each fails its test if the answer lacks the expected list,
/// so that a renamed key cannot pass for an empty result.
extension Shelfie {
  /// The ids that `list` gives with these options, in its order.
  func listedIDs(_ options: String...) throws -> [Int] {
    let books = try run(["list", "--json"] + options).json()["books"].items()
    return try books.map { try XCTUnwrap($0["id"].int) }
  }

  /// The books that `export` gives, in the order of their ids.
  func booksByID() throws -> [JSONDocument] {
    let books = try run("export", "--format", "json").json()["books"].items()
    return try books.sorted { try XCTUnwrap($0["id"].int) < XCTUnwrap($1["id"].int) }
  }

  func privateTitles() throws -> [String] {
    let books = try json("list", "--private")["books"].items()
    return try books.map { try XCTUnwrap($0["title"].string) }
  }

  /// The number of entries that `history` lists.
  func historyLength() throws -> Int {
    try json("history")["entries"].items().count
  }

  /// Each "tag" or each "genre" with its number of books, such as `["classics 3"]`.
  func bookCounts(by label: String) throws -> [String] {
    let rows = try json(label, "list")[label + "s"].items()
    return try rows.map { row in
      let name = try XCTUnwrap(row["name"].string)
      let count = try XCTUnwrap(row["books"].int)
      return "\(name) \(count)"
    }
  }
}

extension JSONDocument {
  /// The items of a list. Unlike `array`, it fails the test if this is not a list.
  func items(file: StaticString = #filePath, line: UInt = #line) -> [JSONDocument] {
    guard case .list(let items) = self else {
      XCTFail("\(self) is not a list", file: file, line: line)
      return []
    }
    return items
  }
}
