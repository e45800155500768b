import TestSupport
import XCTest

/// Genres that are guessed from a title or from other books by the author, and how a guess is marked.
final class GenreGuessTests: XCTestCase {
  private func library(_ rows: String) throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: "title,author,subjects,genre,publisher,description\n" + rows + "\n")
    try shelfie.run("genres")
    return shelfie
  }

  /// Each book's genres, joined by "+", with "?" after them if they are a guess.
  private func genres(in shelfie: Shelfie) throws -> [String] {
    try shelfie.booksByID().map { book in
      let names = book["genres"].strings.joined(separator: "+")
      return book["genres_guessed"].bool == true ? names + "?" : names
    }
  }

  func testAShelfOutranksTheOldSenseOfARomanceInATitle() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("list.csv", "title,tags\nThe Far Shore: A Romance of Two Worlds,science-fiction\n")
    try shelfie.shell("shelfie import list.csv && shelfie genres")
    XCTAssertEqual(try shelfie.json("show", "1")["genres"].strings.first, "Science Fiction")
  }

  func testAGuessIsMarkedYieldsToEvidenceAndCanBeSwitchedOff() throws {
    let shelfie = try library(#""The Dragon Mage (Realm of Swords, #2)",Ixa Quorl"# + "\nUlm,Ixa Zorn")
    XCTAssertEqual(try genres(in: shelfie), ["Fantasy?", ""])
    XCTAssert(try shelfie.run("show", "1").output.contains("Fantasy (a guess)"))
    XCTAssert(try shelfie.run("explain", "1").output.contains("Fantasy, a guess"))
    for format in ["json", "csv"] {
      let copy = try Shelfie()
      try copy.run("import", "-", input: shelfie.run("export", "--format", format).output)
      XCTAssertEqual(try genres(in: copy), ["Fantasy?", ""])
      try copy.run("genres", "--no-guesses")
      XCTAssertEqual(try genres(in: copy), ["", ""], "no guess becomes a fact")
    }
    try shelfie.run("genres", "--no-guesses")
    try shelfie.run("rebuild")
    XCTAssertEqual(try genres(in: shelfie), ["", ""])
    try shelfie.run("genres", "--guesses")
    try shelfie.run("tag", "add", "horror", "1")
    XCTAssertEqual(try genres(in: shelfie), ["Horror", ""])
  }

  func testTheAuthorsOtherBooksFollowEveryChange() throws {
    let shelfie = try library("Ulm,Ixa Zorn\nOrm,Ixa Zorn,poetry\nElm,Anonymous\nAlm,Anonymous,poetry")
    XCTAssertEqual(try genres(in: shelfie), ["Poetry?", "Poetry", "", "Poetry"])
    try shelfie.run("edit", "2", "--genre", "Travel")
    XCTAssertEqual(try genres(in: shelfie)[0], "Travel?")
    try shelfie.run("edit", "2", "--author", "Bo Quorl")
    XCTAssertEqual(try genres(in: shelfie)[0], "")
    try shelfie.run("import", "-", "--source", "more", input: "title,author,tags\nYlm,Ixa Zorn,cooking\n")
    XCTAssertEqual(try genres(in: shelfie)[0], "Cooking?")
    try shelfie.run("check")
  }

  func testWordsThatOnlySeemToNameAGenre() throws {
    let cases: KeyValuePairs = [
      "A Short History of Ulm Bridges,A Zorn": "", "Memoirs of an Orm,B Zorn": "", "Ulm: A History,C Zorn": "History",
      "Perl Cookbook,D Zorn": "Technology", "Orm Cookbook,E Zorn,,,Packt Publishing": "Technology",
      "The Ulm Cookbook,F Zorn": "Cooking",
      "G,G Zorn,Science fiction -- History and criticism": "Reference", "H,H Zorn,Fantasy Sports": "Sports",
      "I,I Zorn,,,,But you and your aunt. You! But when? You.": "",
      "J,J Zorn,,Sci-Fi/Fantasy": "Science Fiction+Fantasy", "K,K Zorn,,Fiction / Thrillers / Legal": "Thriller",
      "L,L Zorn,,Fantasy/Cozy": "Fantasy+Cozy", "M,M Zorn,,Sword & Planet": "Sword & Planet",
    ]
    XCTAssertEqual(try genres(in: library(cases.map(\.key).joined(separator: "\n"))), cases.map(\.value))
  }

  func testALoneAmbiguousShelfIsOnlyAHint() throws {
    let shelfie = try library(
      """
      Getting Started: The Manual of Ritual Practice,Ixa Zorn,magic
      Ulm,Ixa Quorl,magic; wizards
      Olm,Ixa Vorn,magic; fiction
      """)
    let found = try genres(in: shelfie)
    XCTAssertFalse(found[0].contains("Fantasy"), found[0])
    XCTAssertEqual(Array(found[1...]), ["Fantasy", "Fantasy"])
  }

  func testTheSynopsisKeepsNonfictionOutOfFictionAndWeighsTheShelves() throws {
    let study = """
      This scholarly history examines the religious beliefs and church records of medieval Europe. The historian draws \
      on archives and research to explain how theology and society shaped the trials of that century.
      """
    let voyage =
      "The crew of a starship must save the galaxy from an alien fleet near a distant planet in the far future."
    let shelfie = try library(
      """
      Ulm,Ixa Zorn,magic; wizards,,,\(study)
      Olm,Ixa Vorn,fantasy; science fiction,,,\(voyage)
      """)
    let found = try genres(in: shelfie)
    XCTAssert(found[0].hasPrefix("History") || found[0].hasPrefix("Religion"), found[0])
    XCTAssert(found[1].hasPrefix("Science Fiction"), found[1])
  }

  func testOneMemoirMakesNoBiographyOfItsAuthorsNovels() throws {
    let shelfie = try library(#""The Dragon Mage (Realm of Swords, #2)",Ixa Quorl"# + "\nMy Desk: A Memoir,Ixa Quorl")
    XCTAssertEqual(try genres(in: shelfie), ["Fantasy?", "Biography"])
  }
}
