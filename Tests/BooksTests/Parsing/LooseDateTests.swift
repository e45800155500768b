import Books
import Platform
import XCTest

final class LooseDateTests: XCTestCase {
  func testUsualSpellings() throws {
    let spellings = [
      "2021-03-04", "2021/3/4", "2021.03.04", "[2021-03-04]", "20210304", "4 Mar 2021", "March 4th, 2021", "04-Mar-21",
      "4. März 2021", "4 de marzo de 2021", "2021年3月4日", "２０２１/０３/０４", "2021-03-04T23:30:00-07:00", "44259",
      "44259.5", "2021/03/04, 15:26:01", "Thu Mar 04 09:25:13 -0700 2021", "Thu, 4 Mar 2021 10:01:01 +0100",
      "2021-03-04 1:02 PM", "1614859200", "1614859200000",
    ]
    let expected = try XCTUnwrap(PartialDate("2021-03-04"))
    for text in spellings { XCTAssertEqual(LooseDate(text), .certain(expected), text) }
  }

  func testPrecisionIsKept() {
    let cases = [
      "2021": "2021", "2021.0": "2021", "2021-00-00": "2021", "2021/03": "2021-03", "3/2021": "2021-03",
      "March 2021": "2021-03", "Mar-21": "2021-03", "March '21": "2021-03", "Mar 98": "1998-03",
      "Summer 2019": "2019", "Fall ’19": "2019", "Q3 2019": "2019", "late March 2021": "2021-03",
    ]
    for (text, expected) in cases { XCTAssertEqual(LooseDate(text)?.date(in: .dmy)?.description, expected, text) }
  }

  func testTextThatIsNotADateIsRejected() {
    for text in [
      "", "soon", "11/31/2000", "2021-02-29", "13/13/2020", "Mar 21", "21-Mar", "Summer", "Winter 2011/12", "7",
      "1/2/3/2020", "99999", "10:30",
    ] {
      XCTAssertNil(LooseDate(text), text)
    }
  }

  func testOrderIsLeftOpen() {
    XCTAssertEqual(LooseDate("03/04/2021")?.date(in: .dmy)?.description, "2021-04-03")
    XCTAssertEqual(LooseDate("03/04/21")?.date(in: .mdy)?.description, "2021-03-04")
    XCTAssertNil(LooseDate("24/03/2021")?.date(in: .mdy))
  }

  func testRandomDatesAreReadBackFromEveryFormat() throws {
    var random = SeededGenerator(seed: 1)
    let formats = [
      "yyyy/MM/dd", "d MMMM yyyy", "EEE MMM dd HH:mm:ss Z yyyy", "d.M.yyyy", "M/d/yyyy h:mm a", "yyyy-MM-dd",
    ]
    let formatters = formats.map(makeFormatter)
    let isoFormatter = makeFormatter("yyyy-MM-dd")
    let spreadsheetDayOf1970 = 25569
    let secondsPerDay = 86400

    for _ in 0..<300 {
      let spreadsheetDay = Int.random(in: 10000...60000, using: &random)
      let timeOfDay = Int.random(in: 0..<secondsPerDay, using: &random)
      let seconds = (spreadsheetDay - spreadsheetDayOf1970) * secondsPerDay + timeOfDay
      let instant = Date(timeIntervalSince1970: Double(seconds))
      let expected = try XCTUnwrap(PartialDate(isoFormatter.string(from: instant)))
      XCTAssertEqual(LooseDate(String(spreadsheetDay)), .certain(expected))

      for formatter in formatters {
        let text = formatter.string(from: instant)
        let order: DateOrder = formatter.dateFormat.hasPrefix("M") ? .mdy : .dmy
        XCTAssertEqual(LooseDate(text)?.date(in: order), expected, text)
      }
    }
  }

  private func makeFormatter(_ format: String) -> DateFormatter {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "en_US_POSIX")
    formatter.timeZone = TimeZone(secondsFromGMT: 0)
    formatter.dateFormat = format
    return formatter
  }
}
