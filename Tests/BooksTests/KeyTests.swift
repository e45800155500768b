import Books
import XCTest

final class KeyTests: XCTestCase {
  func testFolding() {
    XCTAssertEqual("L’Étranger:  Roman".folded, "letranger roman")
    XCTAssertEqual("Stanisław Straße, Ærø".folded, "stanislaw strasse aero")
    XCTAssertEqual("ガラスの街".folded, "ガラスの街")
    XCTAssertEqual("C++ É".caseFolded, "c++ é")
  }

  func testTitlesSortWithoutArticlesAndWithNumbersByValue() {
    let titles = ["An Apple", "Book 9", "The Book 10", "Die Hard", "A Zoo"]
    XCTAssertEqual(titles.reversed().sorted { TitleKey.sortKey($0) < TitleKey.sortKey($1) }, titles)
    XCTAssertEqual(TitleKey.sortKey("Die Verwandlung", language: "de"), "verwandlung")
  }

  func testAuthorsSortBySurname() {
    XCTAssertEqual(PersonName.sortKey("Ursula K. Le Guin"), "le guin ursula k")
    XCTAssertEqual(PersonName.sortKey("Simone de Beauvoir"), "beauvoir simone de")
    XCTAssertEqual(PersonName.sortKey("Martin Luther King Jr."), "king jr martin luther")
    XCTAssertEqual(PersonName.key("J.R.R. Tolkien"), PersonName.key("j r r  TOLKIEN"))
  }

  func testWhichTitlesClearlyDiffer() {
    for (one, other) in [("Emma", "EMMA: A Novel"), ("The Hobbit", "Hobbit, The"), ("Frankenstein", "Frankenstien")] {
      XCTAssertFalse(TitleKey.clearlyDiffer(one, other), other)
    }
    for (one, other) in [("Dune", "Dune Messiah"), ("Saga 1", "Saga 2"), ("Saga Volume II", "Saga Volume III")] {
      XCTAssertTrue(TitleKey.clearlyDiffer(one, other), other)
    }
  }
}
