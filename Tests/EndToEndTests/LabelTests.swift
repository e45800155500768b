import TestSupport
import XCTest

/// The `genre`, `tag` and `reading-list` commands.
final class LabelTests: XCTestCase {
  func testGenresAreAlphabeticalAndStartWithAll() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("genre", "add", "Adventure")
    try shelfie.run("edit", "3", "--genre", "Épopée")
    XCTAssertEqual(
      try shelfie.bookCounts(by: "genre"), ["All 6", "Adventure 0", "Épopée 1", "Romance 3", "Science Fiction 2"])
    XCTAssertTrue(try shelfie.run("genre", "add", "adventure").output.contains("already there"))
    try shelfie.assertFails("genre", "delete", "all", saying: "cannot be deleted")
    try shelfie.assertFails("genre", "delete", "Western", saying: "Adventure")
    XCTAssertEqual(try shelfie.json("genre", "add", "sci-fi")["genre"].string, "Science Fiction")
    try shelfie.run("genre", "delete", "adventure")
    XCTAssertEqual(try shelfie.bookCounts(by: "genre")[1], "Épopée 1")
  }

  func testAGenreStaysWhileBooksUseIt() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("genre", "add", "Historical Fiction")
    XCTAssertTrue(try shelfie.run("genre", "delete", "Historical Fiction").output.contains("stays while"))
    XCTAssertTrue(try shelfie.bookCounts(by: "genre").contains("Historical Fiction 1"))
    try shelfie.run("delete", "3")
    XCTAssertEqual(try shelfie.bookCounts(by: "genre"), ["All 5", "Romance 3", "Science Fiction 2"])
  }

  func testTagsAreAddedAndDeleted() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("tag", "add", "unused")
    XCTAssertEqual(try shelfie.json("tag", "add", "Book-Club", "emma", "2", "3")["tagged"].array.count, 2)
    try shelfie.run("tag", "delete", "giveaway")
    try shelfie.importShelf(Shelfie.smallLibrary + "g,Kim,Rudyard Kipling,,,,giveaway,,,,,,,,\n")
    XCTAssertEqual(try shelfie.bookCounts(by: "tag"), ["book-club 3", "classics 3", "scifi 1", "unused 0"])
    XCTAssertEqual(try shelfie.listedIDs().count, 7)
  }

  func testRenamingOntoATagMergesThemAndHoldsForLaterImports() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    XCTAssertEqual(try shelfie.json("tag", "rename", "giveaway", "classics")["merged"].bool, true)
    XCTAssertEqual(try shelfie.json("tag", "rename", "scifi", "SciFi")["merged"].bool, false)
    try shelfie.importShelf(Shelfie.smallLibrary + "g,Kim,Rudyard Kipling,,,,giveaway,,,,,,,,\n")
    XCTAssertEqual(try shelfie.bookCounts(by: "tag"), ["book-club 1", "classics 6", "SciFi 1"])
    try shelfie.assertFails("tag", "rename", "giveaway", "x", saying: "no tag named 'giveaway'")
  }

  func testDeletingATagWithItsBooksListsThemAsksFirstAndKeepsThoseInUse() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "5", "--rating", "4")
    let refused = try shelfie.runInTerminal("tag", "delete", "giveaway", "--with-books", typing: "\n", status: 1).output
    for text in ["Les Misérables", "1 book with other tags", "1 book with your own edits", "[y/N]"] {
      XCTAssertTrue(refused.contains(text), refused)
    }
    XCTAssertEqual(try shelfie.listedIDs("--tag", "giveaway").count, 3)
    try shelfie.runInTerminal("tag", "delete", "giveaway", "--with-books", typing: "y\n")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), [1, 2, 4, 5, 6])
    try shelfie.run("undo")
    try shelfie.run("tag", "delete", "giveaway", "--with-books", "--all", "--yes")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), [1, 2, 6])
  }

  func testReadingListsKeepTheirOwnOrder() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    func order(_ list: String = "reading") throws -> [Int?] {
      try shelfie.json("reading-list", "show", "--list", list)["books"].array.map { $0["id"].int }
    }
    try shelfie.run("reading-list", "add", "6", "2", "emma")
    try shelfie.run("reading-list", "add", "3", "1", "--list", "Holiday")
    try shelfie.run("reading-list", "add", "4", "5", "--at", "2")
    XCTAssertEqual(try order(), [6, 4, 5, 2, 1])
    try shelfie.run("reading-list", "move", "1", "1")
    try shelfie.run("reading-list", "move", "6", "99")
    try shelfie.run("reading-list", "remove", "5")
    XCTAssertTrue(try shelfie.run("reading-list", "add", "4").output.contains("already on"))
    try shelfie.assertFails("reading-list", "remove", "5", saying: "is not on the list")
    XCTAssertEqual(try order(), [1, 4, 2, 6])
    XCTAssertEqual(try order("holiday"), [3, 1])

    let exported = try shelfie.run("export", "--format", "json", "--list", "reading").json()
    XCTAssertEqual(exported["books"].array.map { $0["id"].int }, [1, 4, 2, 6])
    let collage = try shelfie.json(
      "collage", "--list", "reading", "--layout", "grid", "--cell", "40x60", "--out", "list.png")
    XCTAssertEqual(collage["collages"][0]["tiles"].array.map { $0["book"].int }, [1, 4, 2, 6])

    try shelfie.run("reading-list", "delete", "holiday")
    XCTAssertEqual(try shelfie.json("reading-list", "lists")["lists"].each("name").strings, ["reading"])
    try shelfie.assertFails("reading-list", "show", "holiday", saying: "no list named 'holiday'")
  }

  /// Each move halves the gap after the first book, until no number is left in it.
  func testAListOutlastsAnyNumberOfMoves() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "1", "2", "3")
    for round in 0..<60 {
      let lastBook = round.isMultiple(of: 2) ? "3" : "2"
      XCTAssertEqual(try shelfie.json("reading-list", "move", lastBook, "2")["position"].int, 2)
    }
    XCTAssertEqual(try shelfie.listedIDs("--list", "reading"), [1, 2, 3])
  }

  func testARenamedGenreHoldsForStatedDerivedAndLaterBooks() throws {
    let shelfie = try Shelfie()
    let rows =
      "title,author,genre,tags\nSolaris,Ann Lee,Science Fiction,\nStars,Bo Chen,,science-fiction\nKim,Cy Roe,Horror,\n"
    try shelfie.importShelf(rows)
    try shelfie.run("genres", "--no-guesses")
    try shelfie.run("genre", "rename", "science fiction", "Space")
    try shelfie.importShelf(rows + "Eden,Di Poe,sci-fi,\n")
    XCTAssertEqual(try shelfie.bookCounts(by: "genre"), ["All 4", "Horror 1", "Space 3"])

    XCTAssert(try shelfie.run("genre", "rename", "Horror", "space").output.contains("Merged"))
    XCTAssertEqual(try shelfie.bookCounts(by: "genre"), ["All 4", "Space 4"])
    try shelfie.run("edit", "kim", "--genre", "Horror")
    XCTAssertEqual(try shelfie.json("show", "kim")["genres"].strings, ["Horror"])
    try shelfie.run("check")

    try shelfie.run("undo", "3")
    XCTAssertEqual(try shelfie.bookCounts(by: "genre"), ["All 4", "Horror 1", "Science Fiction 3"])
    try shelfie.assertFails("genre", "rename", "All", "Books", status: 1, saying: "every book")
  }
}
