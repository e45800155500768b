import TestSupport
import XCTest

/// The reader's extra columns, spoilers and second reviews are kept, shown and exported.
final class OwnWordsTests: XCTestCase {
  private func load(_ text: String, as name: String = "log.csv", into shelfie: Shelfie) throws {
    try shelfie.run("import", shelfie.folder.write(name, text + "\n"))
  }

  private func extras(_ shelfie: Shelfie) throws -> JSONDocument { try shelfie.json("show", "emma")["extras"] }

  func testExtrasAreShownFoundAndEdited() throws {
    let shelfie = try Shelfie()
    try load("title,Lent to,Spice\nEmma,Bodil,2", into: shelfie)
    XCTAssertTrue(try shelfie.run("show", "emma").output.contains("Lent to: Bodil"))
    XCTAssertEqual(try shelfie.json("list", "--search", "bodil")["books"].array.count, 1)
    XCTAssertEqual(
      try shelfie.shell("sqlite3 catalog.db 'SELECT name, value FROM v_extras'").lines, ["Lent to|Bodil", "Spice|2"])
    try shelfie.run("edit", "emma", "--set", "lent to=", "--set", "Shelf mark=B=17")
    XCTAssertEqual(try extras(shelfie), try JSONDocument(#"{"Shelf mark":"B=17","Spice":"2"}"#))
    try shelfie.run("edit", "emma", "--reset", "extras")
    XCTAssertEqual(try extras(shelfie), try JSONDocument(#"{"Lent to":"Bodil","Spice":"2"}"#))
  }

  func testAnEmptiedCellClearsAnExtraButAMissingColumnDoesNot() throws {
    let shelfie = try Shelfie()
    try load("title,date read,Lent to,Spice\nEmma,31/31/2020,Bo,2", into: shelfie)
    try load("title,date read,Lent to\nEmma,2020-01-31,", into: shelfie)
    XCTAssertEqual(try extras(shelfie), try JSONDocument(#"{"Spice":"2"}"#))
    try load("title,date read,Lent to,Spice\nEmma,2020-01-31,,", into: shelfie)
    XCTAssertEqual(try extras(shelfie), try JSONDocument("{}"))
    try shelfie.run("check")
  }

  private func mergedBook() throws -> Shelfie {
    let shelfie = try Shelfie()
    try load(
      "title,author,review,notes,Lent: to\nEmma,Jane Austen,Old <spoiler>news</spoiler>,one,\"a; b\\\"", into: shelfie)
    try load(
      "Book Id,Title,Author,Exclusive Shelf,My Review,Private Notes,Date Read\n1,Emma,Jane Austen,dnf,Slow.<br/><spoiler>She marries.</spoiler> Fine.,two,2020/01/02",
      as: "goodreads.csv", into: shelfie)
    try load("title,review,spoilers\nKim,He spies.,yes", as: "other.csv", into: shelfie)
    try shelfie.run("dedupe")
    return shelfie
  }

  func testExtrasSpoilersAndOtherReviewsSurviveExportsAndSync() throws {
    let shelfie = try mergedBook()
    let books = try shelfie.json("list")["books"]
    XCTAssertEqual(books.each("review").strings, ["Slow.\nShe marries. Fine.", "He spies."])
    XCTAssertEqual(books[0]["other_reviews"].strings, ["Old <spoiler>news</spoiler>"])
    XCTAssertEqual(books[0]["other_notes"].strings, ["one"])
    let ways = ["json", "csv"].map { "shelfie export --format \($0) | shelfie --catalog \($0).db import -" }
    try shelfie.shell((ways + ["mkdir s; shelfie sync s; shelfie --catalog sync.db sync s"]).joined(separator: "; "))
    for copy in ["json.db", "csv.db", "sync.db"] {
      let copied = try shelfie.json("--catalog", copy, "list")["books"]
      for key in ["review", "review_with_spoilers", "extras", "other_reviews", "other_notes", "abandoned_readings"] {
        XCTAssertNotEqual(books[0][key], .missing, key)
        XCTAssertEqual(copied.each(key), books.each(key), "\(key) in \(copy)")
      }
    }
    try shelfie.shell("shelfie export --format goodreads | shelfie --catalog g.db import -")
    XCTAssertEqual(
      try shelfie.json("--catalog", "g.db", "list")["books"].each("review_with_spoilers"),
      books.each("review_with_spoilers"))
  }

  func testPagesFoldSpoilersAndKeepExtrasPrivate() throws {
    let shelfie = try mergedBook()
    for command in [
      "shelfie export --format markdown", "shelfie -q export --format html --out site; cat site/*.html site/*/*.html",
    ] {
      let text = try shelfie.shell(command).output
      let unfolded = text.replacing(try Regex("(?s)<details.*?</details>"), with: "")
      for spoiler in ["She marries", "He spies"] {
        XCTAssertTrue(text.contains(spoiler), command)
        XCTAssertFalse(unfolded.contains(spoiler), command)
      }
      XCTAssertTrue(unfolded.contains("Slow."), command)
      XCTAssertFalse(text.contains("Lent"), command)
      XCTAssertFalse(text.contains("Old"), command)
    }
    XCTAssertTrue(try shelfie.run("export", "--format", "markdown", "--notes").output.contains("Lent: to"))
  }

  func testTheGoodreadsFileSuitsOtherImportersAndNamesItsLosses() throws {
    let shelfie = try mergedBook()
    try shelfie.run(
      "import", shelfie.folder.write("c.csv", "title,format,asin\nWalden,mass market paperback,B000FC1PJI\n"))
    let export = try shelfie.run("export", "--format", "goodreads")
    XCTAssertFalse(export.output.contains("2020/01/02"))
    XCTAssertTrue(export.output.contains("Mass Market Paperback,,,,,,to-read,,to-read,"))
    for loss in ["lack of a status", "abandoned", "ids other than", "extras", "other reviews"] {
      XCTAssertTrue(export.errors.contains(loss), loss)
    }
  }
}
