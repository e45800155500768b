import Books
import Reconcile
import XCTest

final class IdentifierRuleTests: DedupeCase {
  private let work = [Identifier(.openLibraryWork, "OL1W")]

  func testSameISBN() {
    expect(
      record("Salt Road", isbn: isbn), record("The Salt Road Home", by: "Ivo Brandt", isbn: "0306406152"),
      .joined(.sameISBN))
    expect(record("Salt Road", isbn: isbn), record(nil, by: "", isbn: isbn), .joined(.sameISBN))
  }

  func testClearlyDifferentTitlesUnderOneISBN() {
    for (one, other) in [
      ("Salt Road", "Ember"), ("Ember, Vol. 1", "Ember, Vol. 2"), ("Ember: The Siege", "Ember: The Thaw"),
      ("Ana Roux and the Glass Tower", "Ana Roux and the Drowned King"),
    ] {
      expect(record(one, isbn: isbn), record(other, isbn: isbn), .doubted(.identifierOnly))
    }
  }

  func testSameEditionID() {
    let ids = [Identifier(.goodreads, "7")]
    expect(record("Salt Road", ids: ids), record(nil, by: "", ids: ids), .joined(.sameEditionID))
    expect(record("Salt Road", ids: ids), record(nil, by: "", ids: [Identifier(.goodreadsWork, "7")]), .apart)
    expect(record("Salt Road", ids: [Identifier(.own, "7")]), record(nil, ids: [Identifier(.own, "7")]), .apart)
  }

  func testSameWorkIDJoinsARetitledBookButNotATranslation() {
    expect(record("Salt Road", ids: work), record("The White Way", ids: work), .joined(.sameWorkID))
    expect(
      record("Salt Road", language: "en", ids: work), record("Salzweg", language: "de", ids: work),
      .apart)
  }

  func testAListOfAllEditionsJoinsOnlyWhatFits() {
    let search = record("Salt Road", ids: [Identifier(.isbn, isbn), Identifier(.isbn, otherISBN)])
    expect(search, record(nil, by: "", isbn: isbn), .joined(.listedISBN))
    expect(search, record("The Colour of Ember", isbn: isbn), .apart)
    expect(search, record("Salt Road Boxed Set", isbn: isbn), .apart)
    expect(search, record("Ember", ids: [Identifier(.isbn, isbn)]), .apart)
  }

  func testRecordsJoinedByIdentifierAdmitWhatMatchesAnyOfThem() {
    XCTAssertEqual(
      clusters([record("Salt Road", ids: work), record("The White Way", ids: work), record("White Way")]), [[0, 1, 2]])
  }
}
