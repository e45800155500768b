import Books
import Platform
import XCTest

final class HighlightListTests: XCTestCase {
  private func texts(_ entries: [(String, String?)], keeping preference: HighlightList.Preference = .later) -> [String]
  {
    var list = HighlightList(keeping: preference)
    for (text, location) in entries {
      list.add(Highlight(text: text, location: location))
    }
    return list.inBookOrder.map(\.text)
  }

  func testAChangedHighlightReplacesItsEarlierForm() {
    XCTAssertEqual(texts([("salt road", "55"), ("the salt road is long", "54-56")]), ["the salt road is long"])
    XCTAssertEqual(texts([("the salt road", "55"), ("salt", "55")]), ["salt"])
    XCTAssertEqual(texts([("the salt road", "55"), ("salt", "55")], keeping: .longer), ["the salt road"])
  }

  func testOtherWordsOrAnotherPlaceAreAnotherHighlight() {
    XCTAssertEqual(texts([("salt", "55"), ("road", "55")]), ["salt", "road"])
    XCTAssertEqual(texts([("salt", "900"), ("salt", "55")]), ["salt", "salt"])
    XCTAssertEqual(texts([("salt", nil), ("salt road", nil)]), ["salt", "salt road"])
  }

  func testMergingAListWithItselfChangesNothing() {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<200 {
      var list = HighlightList(keeping: .later)
      for number in 0..<Int.random(in: 1...30, using: &random) {
        let start = Int.random(in: 1...40, using: &random)
        list.add(Highlight(text: "passage \(number) ends", location: Bool.random(using: &random) ? "\(start)" : nil))
      }
      let highlights = list.inBookOrder
      XCTAssertEqual(HighlightList.merged([highlights, highlights], keeping: .later), highlights)
    }
  }

  func testLengths() {
    for text in ["12h 30m", "12h30m", "12 hrs and 30 mins", "12:30", "12:30:10", "12,5 Std.", "750 min"] {
      XCTAssertEqual(LooseLength.minutes(in: text), 750, text)
    }
    for text in ["", "12", "3 days", "0m", "99999999999999999999h", "h"] {
      XCTAssertNil(LooseLength.minutes(in: text), text)
    }
  }
}
