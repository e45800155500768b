import Books
import Reconcile
import XCTest

final class GenreFindingTests: XCTestCase {
  private var rules: GenreRules!

  override func setUpWithError() throws { rules = try GenreRules() }

  private func findings(title: String = "Salt", tags: [String] = [], subjects: [String] = [], synopsis: String? = nil)
    -> [GenreFinding]
  {
    var book = Book(id: 1, title: title)
    book.tags = tags
    book.subjects = subjects
    book.description = synopsis
    return rules.findings(for: book)
  }

  private func genres(_ subjects: String..., synopsis: String? = nil) -> [String] {
    findings(subjects: subjects, synopsis: synopsis).map(\.genre)
  }

  func testEachGenreIsFoundByItsOwnName() {
    XCTAssertEqual(rules.genres.count, 32)
    for genre in rules.genres {
      XCTAssertEqual(findings(tags: [genre]).map(\.genre), [genre])
    }
  }

  func testNoEvidenceGivesNoGenre() {
    XCTAssertEqual(genres(), [])
    XCTAssertEqual(
      genres("to-read", "owned", "kindle", "favorites", "book-club", "2019", "non-fiction", "google-play"), [])
    XCTAssertEqual(genres(synopsis: "Second printing, with a map."), [])
  }

  func testTheLongestPhraseWins() {
    XCTAssertEqual(genres("science-fiction"), ["Science Fiction"])
    XCTAssertEqual(genres("natural history"), ["Science"])
    XCTAssertEqual(genres("true-crime"), ["True Crime"])
  }

  func testSomeWordsCountOnlyAsTheWholeShelf() {
    XCTAssertEqual(genres("art"), ["Art"])
    XCTAssertEqual(genres("art of losing"), [])
    XCTAssertEqual(genres("Roman history"), ["History"])
  }

  func testATopicOfANovelIsNotItsGenre() {
    XCTAssertEqual(genres("World War, 1939-1945 -- Fiction"), ["Historical Fiction"])
    XCTAssertEqual(genres("World War, 1939-1945"), ["History"])
    XCTAssertEqual(genres("History", "Cooking", "Fiction"), ["Historical Fiction"])
    XCTAssertEqual(genres("non-fiction", "mystery", "history"), ["History"])
    XCTAssertEqual(findings(tags: ["history", "mystery"]).first?.genre, "Mystery")
  }

  func testBISACHeadings() {
    XCTAssertEqual(genres("FICTION / Mystery & Detective / Cozy"), ["Mystery"])
    XCTAssertEqual(genres("FICTION / Historical / General", "History"), ["Historical Fiction"])
    XCTAssertEqual(genres("BUSINESS & ECONOMICS / Leadership"), ["Business"])
    XCTAssertEqual(genres("JUVENILE FICTION / Animals / Bears"), ["Children's"])
  }

  func testGermanFrenchAndSpanishShelves() {
    let shelves = [
      "Krimi": "Mystery", "Kinderbücher": "Children's", "historische-romane": "Historical Fiction",
      "Bande dessinée": "Comics", "polar": "Mystery", "Poésie": "Poetry", "ciencia-ficción": "Science Fiction",
      "autoayuda": "Self-Help", "novela negra": "Mystery",
    ]
    for (shelf, genre) in shelves {
      XCTAssertEqual(genres(shelf), [genre], shelf)
    }
  }

  func testBestSupportedFirstAndAtMostThree() {
    XCTAssertEqual(genres("horror", "romance"), ["Horror", "Romance"])
    XCTAssertEqual(genres("horror", "romance", "love stories", "regency"), ["Romance", "Horror"])
    XCTAssertEqual(genres("fantasy", "horror", "romance", "mystery", "adventure").count, 3)
  }

  func testTheSynopsisCountsOnlyWhenShelvesGiveNothing() {
    let synopsis = "A starship’s android wakes—alone—at the rim of the galaxy."
    XCTAssertEqual(genres("to-read", "fiction", synopsis: synopsis), ["Science Fiction"])
    XCTAssertEqual(genres("poetry", synopsis: synopsis), ["Poetry"])
  }

  func testFictionOfNoOtherKindIsLiterary() {
    XCTAssertEqual(genres("fiction"), ["Literary Fiction"])
    XCTAssertEqual(genres("fiction", "fantasy"), ["Fantasy"])
  }

  func testATitleThatNamesItsGenre() {
    XCTAssertEqual(findings(title: "Salt: A Memoir").map(\.genre), ["Biography"])
    XCTAssertEqual(findings(title: "The Dragon of Wall Street").map(\.genre), [])
  }

  func testEvidenceNamesItsPlaceStrongestFirst() throws {
    let evidence = try XCTUnwrap(findings(tags: ["dragons", "owned"], subjects: ["Epic fantasy"]).first).evidence
    XCTAssertEqual(evidence.map { "\($0.place) \($0.text)" }, ["subject Epic fantasy", "tag dragons"])
  }

  func testWordsThatOnlyLookLikeEvidence() {
    XCTAssertEqual(findings(synopsis: "Paperback, good condition. Signed first edition.").map(\.genre), [])
    XCTAssertEqual(findings(synopsis: "Includes bibliographical references and index.").map(\.genre), [])
    XCTAssertEqual(findings(title: "Slow Days: Finding a Life Beyond the Clock").map(\.genre), [])
    XCTAssertEqual(findings(title: "C# Cookbook").map(\.genre), ["Technology"])
    var novel = Book(id: 1, title: "Salt: A Memoir by Lady Quill")
    novel.series = [SeriesPlace(name: "Lady Quill", number: "1")]
    XCTAssertEqual(rules.findings(for: novel).map(\.genre), [])
  }

  func testAStatedPathIsNotInTheGenreThatItIsAbout() {
    let paths = [
      "Literary Criticism / Science Fiction & Fantasy": ["Literary Criticism"],
      "Music / History & Criticism": ["Music"],
      "Political Science / History & Theory": ["Politics"], "Sci-Fi/Fantasy": ["Science Fiction", "Fantasy"],
    ]
    for (path, genres) in paths {
      XCTAssertEqual(rules.genres(stated: path), genres)
    }
  }

  func testStatedNamesAreSpelledProperlyOrLeftAlone() {
    let names = [
      "sci-fi": "Science Fiction", "CHILDRENS": "Children's", "humour": "Humor",
      "Biography & Autobiography": "Biography", "art": "Art", "Space Opera": "Space Opera", "fiction": "fiction",
      "?": "?",
    ]
    for (stated, name) in names {
      XCTAssertEqual(rules.canonicalName(of: stated), name)
    }
  }
}
