import Books
import XCTest

@testable import Pipeline

final class SortingTests: XCTestCase {
  func testALimitGivesTheStartOfTheWholeOrderInALargeCatalog() throws {
    let device = try Device()
    let rows = (1...5000).map { id in
      let acquired = id % 700 == 0 ? "\(2000 + id % 9)" : ""
      return "\(id),Book \(id * 37 % 4001),Writer \(id % 90),\(id % 6),\(1800 + id % 200),\(acquired)\n"
    }
    try device.load("id,title,author,rating,year,acquired\n" + rows.joined())
    for sort in Filter.Sort.allCases where sort != .random {
      for reverse in [false, true] {
        var filter = Filter()
        filter.sort = sort
        filter.reverse = reverse
        let all = try device.library.bookIDs(matching: filter)
        XCTAssertEqual(all.count, rows.count, "\(sort) \(reverse)")
        for limit in [1, 50] {
          filter.limit = limit
          XCTAssertEqual(try device.library.bookIDs(matching: filter), Array(all.prefix(limit)), "\(sort) \(reverse)")
        }
      }
    }
  }
}
