import SQLite
import TestSupport
import XCTest

final class DatabaseTests: XCTestCase {
  func testTextStaysText() throws {
    let folder = try ScratchFolder()
    let database = try Database(path: folder.path("a.db"), access: .create)
    try database.run("CREATE TABLE notes(text TEXT)")
    let texts = ["'); DROP TABLE notes; --", "a\0b", "日本", ""]
    for text in texts {
      try database.run("INSERT INTO notes VALUES (?)", [text])
    }
    XCTAssertEqual(try database.all("SELECT text FROM notes") { $0.text(0) }, texts)
  }
}
