import Books
import Platform
import Reconcile
import XCTest

final class GenreRulesFileTests: XCTestCase {
  private func genres(_ tags: String..., under text: String) throws -> [String] {
    var book = Book(id: 1, title: "Salt")
    book.tags = tags
    return try GenreRules(extending: text, named: "mine.rules").findings(for: book).map(\.genre)
  }

  func testAFileAddsPhrasesAndGenres() throws {
    XCTAssertEqual(try genres("wyrms", under: "[fantasy]\nshelves: wyrm"), ["Fantasy"])
    XCTAssertEqual(try genres("solarpunk", under: "[Solarpunk]"), ["Solarpunk"])
    XCTAssertEqual(try genres("b", under: "\u{FEFF}# Mine\r\n[Gärten]\r\nshelves 5: a,\r\n  b\r\n"), ["Gärten"])
  }

  func testAPhraseInTheFileLosesItsBuiltInMeanings() throws {
    XCTAssertEqual(try genres("dragons", under: "[Horror]\nshelves: dragons"), ["Horror"])
    XCTAssertEqual(try genres("horror", "art", under: "[ignore]\nshelves: horror, art"), [])
    XCTAssertEqual(try genres("horror", under: "[Horror]\nshelves 0: horror"), [])
    XCTAssertEqual(try genres("memoir", under: "[Memoir]"), ["Memoir"])
  }

  func testAFileChangesAGenresForm() throws {
    XCTAssertEqual(try genres("fiction", "religion", under: "[Religion]\nform: any"), ["Religion"])
  }

  func testTheBuiltInRulesAreAValidFileThatChangesNothing() throws {
    let expected = try genres("art", "history", under: "")
    XCTAssertFalse(expected.isEmpty)
    XCTAssertEqual(try genres("art", "history", under: GenreRules.builtInText), expected)
  }

  func testErrorsNameTheFileAndLine() {
    let errors = [
      "shelves: a": "line 1: a rule must follow a heading, such as [Fantasy]",
      "\n[Fantasy": "line 2: a heading is a name in brackets, such as [Fantasy]",
      "[A]\nwyrms": "line 2: expected a rule such as \"shelves: dragons, elves\"",
      "[A]\ntags: a":
        "line 2: \"tags\" is not one of form, names, shelves, title, subtitle, publisher, synopsis and yields to",
      "[A]\nshelves nan: a": "line 2: points are a number from 0 to 1000, not \"nan\"",
      "[A]\nform: verse": "line 2: the form is fiction, nonfiction or any, not \"verse\"",
      "[ignore]\nnames: a": "line 2: only a genre can have \"names\"",
      "[A]\ntitle: a, ?!": "line 2: \"?!\" has no letters or digits to look for",
    ]
    for (text, message) in errors {
      XCTAssertThrowsError(try GenreRules(extending: text, named: "mine.rules"), text) { error in
        XCTAssert(error is GenreRulesError, text)
        XCTAssertEqual("\(error)", "mine.rules, \(message)")
      }
    }
  }

  func testAnyTextIsReadOrRefusedWithItsLine() throws {
    let pieces = ["[", "]", "[A]\n", "\n", ":", ",", " ", "shelves", "form", "names", "=", "é", "—", "1e9", "#", "a"]
    var random = SeededGenerator(seed: 6)
    var readCount = 0
    var refusedCount = 0
    for _ in 0..<60 {
      let text = "[B]\n" + (0..<8).compactMap { _ in pieces.randomElement(using: &random) }.joined()
      do {
        let found = try genres("poetry", under: text)
        XCTAssertEqual(found, ["Poetry"])
        readCount += 1
      } catch let error as GenreRulesError {
        XCTAssertGreaterThan(error.line, 1, text)
        refusedCount += 1
      }
    }
    XCTAssertGreaterThan(readCount, 0)
    XCTAssertGreaterThan(refusedCount, 0)
  }
}
