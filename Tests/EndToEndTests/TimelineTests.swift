import TestSupport
import XCTest

/// A timeline of loans, from one export to the next.
final class TimelineTests: XCTestCase {
  private let header = "title,author,isbn,timestamp,activity,library\n"

  func testManyEventsAreOneBookAndAFilteredTimelineTakesNoBookAway() throws {
    let loans = (1950...2023).reversed().map { year in
      "Salt,Ann Lee,9780141439587,\"March 4, \(year) 12:00\",Borrowed,Town\n"
    }
    let others = "Mist,Al Dunn,,\"May 1, 2020 12:00\",Borrowed,Town\n"
    let hold = "Rain,Bo Chen,,\"May 1, 2020 12:00\",Placed on hold,Town\n"
    let shelfie = try Shelfie()
    let first = try shelfie.run("import", "--json", "-", input: header + loans.joined() + others + hold)
    XCTAssertEqual(try first.json()["added"].int, 3)

    let newer =
      "Salt,Ann Lee,9780141439587,\"March 4, 2024 12:00\",Borrowed,Town\n"
      + "Wind,Al Dunn,,\"May 1, 2021 12:00\",Borrowed,Town\n"
    try shelfie.run("import", "-", input: header + newer + loans.joined() + others)
    let books = try shelfie.json("export")["books"].array
    XCTAssertEqual(Set(books.map { $0["title"].string }), ["Salt", "Mist", "Rain", "Wind"])
    XCTAssertEqual(books.filter { $0["title"].string == "Salt" }.map { $0["added"].string }, ["1950-03-04"])
  }
}
