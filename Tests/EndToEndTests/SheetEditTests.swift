import TestSupport
import XCTest

/// Editing books by changing the cells of an export.
final class SheetEditTests: XCTestCase {
  private func cells(of shelfie: Shelfie) throws -> Sheet {
    try Sheet(shelfie.run("export", "--format", "csv").output)
  }

  func testEveryEditableCellBecomesJustThatEditAndOneUndoTakesAllBack() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let before = try shelfie.booksByID()
    var sheet = try shelfie.sheet()
    let typed = [
      "authors": "Jane Austen; Ann Lee", "year": "1816", "series": "Highbury #1", "status": "abandoned",
      "rating": "3.5",
      "added": "2017-02", "acquired": "", "favorite": "yes", "tags": "classics; signed", "genres": "Humor; Romance",
      "lists": "club #1", "isbn13": "978-0141439518", "publisher": "Penguin", "edition_year": "2003", "pages": "",
      "language": "de", "format": "paperback", "read_count": "3", "review": "Sharper", "notes": "Lent",
      "description": "A match", "subjects": "Courtship, English; Villages", "contributors": "editor: Bo Chen",
      "average_rating": "4.02", "cover_url": "https://covers.example/1.jpg", "pdf": "https://books.example/1.pdf",
      "extras": "Shelf: 3", "private": "yes",
    ]
    for (heading, text) in typed {
      sheet["Emma", heading] = text
    }
    sheet["Persuasion", "readings"] = "2001; 2019-08-01..2019-08-09"

    let report = try shelfie.save(sheet)
    XCTAssertEqual([report["added"].int, report["updated"].int, report["unchanged"].int], [0, 2, 4])

    let after = try cells(of: shelfie)
    for (heading, text) in typed {
      XCTAssertEqual(after["Emma", heading], text, heading)
    }
    XCTAssertEqual(after["Persuasion", "readings"], "2001; 2019-08-01..2019-08-09")
    XCTAssertEqual(try shelfie.booksByID()[1...4], before[1...4])
    try shelfie.run("check")

    try shelfie.run("undo")
    XCTAssertEqual(try shelfie.booksByID(), before)
    XCTAssertEqual(try shelfie.save(sheet)["updated"].int, 2)
  }

  func testAnyChoiceOfColumnsComesBackAsEdits() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var sheet = try shelfie.sheet("--fields", "rating", "--author", "austen")
    XCTAssertEqual(sheet.headings, ["rating", "row_key"])
    sheet.rows[0][0] = ""
    try shelfie.save(sheet)
    XCTAssertEqual(try shelfie.booksByID().map { $0["rating"].double }, [nil, 1.5, nil, nil, 3, 5])

    try shelfie.shell("shelfie export --fields title,year,row_key | sed s/,1817,/,1818,/ > piped.csv")
    XCTAssertEqual(try shelfie.json("import", "piped.csv")["added"].int, 0)
    XCTAssertEqual(try shelfie.json("show", "persuasion")["year"].int, 1818)

    XCTAssertEqual(try shelfie.shell("shelfie export --fields title,year | head -1").output, "\u{FEFF}title,year\r\n")
    XCTAssertEqual(try shelfie.sheet("--fields", "title", "--public").headings, ["title"])
  }

  func testCapitalsAndARemovedCoAuthorAreEditsThatOutlastTheirSource() throws {
    let shelfie = try Shelfie()
    let rows = "title,author,tags,genre\nsalt road,mara quill; bo chen,book club,solarpunk\nkim,kipling,book club,\n"
    try shelfie.importShelf(rows)
    var sheet = try shelfie.sheet("--fields", "title,authors,tags,genres")
    sheet.rows[1].replaceSubrange(0..<4, with: ["Salt Road", "Mara Quill", "Book Club", "Solarpunk"])

    try shelfie.folder.write("sheet.csv", sheet.text())
    let dryRun = try shelfie.run("import", "sheet.csv", "--dry-run").output
    XCTAssert(
      dryRun.contains(#"title "salt road" → "Salt Road", authors "mara quill; bo chen" → "Mara Quill""#), dryRun)

    try shelfie.save(sheet)
    try shelfie.importShelf(rows + "emma,austen,,\n")
    let after = try cells(of: shelfie)
    XCTAssertEqual(
      ["authors", "tags", "genres"].map { after["Salt Road", $0] }, ["Mara Quill", "Book Club", "Solarpunk"])
  }

  func testAClashKeepsTheCatalogsValueAndTakesTheOtherCells() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var sheet = try shelfie.sheet()
    try shelfie.run("edit", "emma", "--rating", "2", "--title", "Emma: A Novel")
    try shelfie.run("edit", "persuasion", "--rating", "1")
    sheet["Emma", "rating"] = "3"
    sheet["Emma", "pages"] = "500"

    try shelfie.save(sheet, "--dry-run", status: 3)
    try shelfie.assertFails("import", "sheet.csv", "--strict", status: 1, saying: "rating was not taken")
    let refused = try shelfie.save(sheet, status: 3)["refused_cells"]
    XCTAssertEqual(refused.each("place").strings, ["line 2"])
    XCTAssertEqual(refused[0]["clash"].bool, true)

    let after = try cells(of: shelfie)
    XCTAssertEqual(["rating", "pages"].map { after["Emma: A Novel", $0] }, ["2", "500"])
    XCTAssertEqual(after["Persuasion", "rating"], "1")
  }

  func testAGenreThatWasDerivedSinceTheExportGivesWay() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("title,author,tags\nSalt Road,Mara Quill,fantasy\n")
    var sheet = try shelfie.sheet()
    try shelfie.run("genres")
    sheet["Salt Road", "genres"] = "Horror"
    try shelfie.save(sheet)
    XCTAssertEqual(try shelfie.json("show", "1")["genres"].strings, ["Horror"])
  }

  func testOneFileCanBeChangedAndImportedAgainAndAgain() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var sheet = try shelfie.sheet()
    for rating in ["3", "2", "4.5", "1"] {
      sheet["Emma", "rating"] = rating
      try shelfie.save(sheet)
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].double, Double(rating))
    }

    try shelfie.run("edit", "emma", "--rating", "5")
    let length = try shelfie.historyLength()
    XCTAssertEqual(try shelfie.save(sheet)["unchanged"].int, 6)
    XCTAssertEqual(try shelfie.historyLength(), length)
  }

  func testADateReadIsAddedCorrectedAndRemoved() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var sheet = try shelfie.sheet("--fields", "title,date_read")
    sheet["Emma", "date_read"] = "5 March 2019"
    sheet["Persuasion", "date_read"] = ""
    sheet["Les Misérables", "date_read"] = "3/4/2024"
    XCTAssert(
      try shelfie.save(sheet, "--dry-run", status: 3)["refused_cells"][0]["reason"].string?.contains("--date-order")
        == true)

    try shelfie.save(sheet, "--date-order", "dmy")
    let after = try cells(of: shelfie)
    XCTAssertEqual(
      ["Emma", "Persuasion", "Les Misérables"].map { after[$0, "readings"] }, ["2019-03-05", "", "2024-04-03"])
    XCTAssertEqual(after["Les Misérables", "status"], "read")
  }

  func testWhatExcelDoesOnSavingIsNoEdit() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      """
      title,author,date read,acquired,rating,Code
      007,Ian Lee,2019-03-04,2018-02,4.5,9780141439587
      11/22/63,Stephen King,2019-12-25,,,1-2
      Łódź,Bo Chen,2020-05-06,,,
      =1+1,Ann Lee,,,,TRUE

      """)
    var sheet = try shelfie.sheet("--fields", "title,date_read,acquired,rating,favorite,Code")
    let saved = [
      "007": "7", "11/22/63": "11/22/1963", "Łódź": "Lód?", "2019-03-04": "3/4/2019", "2019-12-25": "12/25/2019",
      "2020-05-06": "5/6/2020", "2018-02": "Feb-18", "4.5": "4,5", "9780141439587": "9.78014E+12", "1-2": "2-Jan",
      "no": "FALSE",
    ]
    sheet.rows = sheet.rows.map { cells in cells.map { saved[$0] ?? $0 } }
    try shelfie.run("edit", "007", "--reading", "1", "--finished", "2019-03-09")
    XCTAssertEqual(try shelfie.save(sheet, separator: ";")["unchanged"].int, 4)

    // The other dates show that the month comes first.
    sheet["Lód?", "date_read"] = "6/5/2020"
    try shelfie.save(sheet)
    XCTAssertEqual(try cells(of: shelfie)["Łódź", "date_read"], "2020-06-05")

    sheet["Lód?", "title"] = "Lód? by Night"
    XCTAssert(try shelfie.save(sheet, status: 3)["refused_cells"][0]["reason"].string?.contains("UTF-8") == true)
  }

  func testAWorkbookIsTakenAsItsCSVIs() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let sheet = try shelfie.sheet("--fields", "title,date_read,year", "--search", "emma")
    let workbook = TestWorkbook(["Books": "title|date_read|year|row_key\nEmma|@2019-03-04|1816|\(sheet.rows[0][3])"])
    for (name, bytes) in zip(["a.xlsx", "a.ods"], workbook.bothFormats) {
      let changes = try shelfie.json("import", shelfie.folder.write(name, bytes: bytes), "--dry-run")["files"][0][
        "changes"]
      XCTAssertEqual(changes[0]["cells"].each("new").strings, ["1816"], name)
    }
  }

  func testNewColumnsAndRowsAreTaken() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var sheet = try shelfie.sheet("--fields", "title,authors")
    sheet.addColumn("Lent to")
    sheet.addColumn("Rating")
    sheet["Emma", "Lent to"] = "Bo"
    sheet["Emma", "Rating"] = "2"
    sheet.rows.append(["Kim", "Rudyard Kipling", "", "", "4"])
    for added in [1, 0] {
      XCTAssertEqual(try shelfie.save(sheet)["added"].int, added)
    }

    let after = try cells(of: shelfie)
    XCTAssertEqual([after["Emma", "extras"], after["Emma", "rating"]], ["Lent to: Bo", "2"])
    XCTAssertEqual([after["Persuasion", "rating"], after["Kim", "rating"]], ["5", "4"])
  }

  func testAListIsPutInTheOrderOfItsNumbers() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "1", "2", "3", "4", "--list", "club")
    var sheet = try shelfie.sheet("--fields", "title,lists")
    sheet["Les Misérables", "lists"] = "club #1"
    sheet["The Time Machine", "lists"] = ""
    sheet["Persuasion", "lists"] = "Club"
    try shelfie.save(sheet)
    XCTAssertEqual(try shelfie.listedIDs("--list", "club"), [3, 1, 4, 6])
  }

  func testACellThatCannotBeTakenIsNamedAndChangesNothing() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let before = try shelfie.booksByID()
    let exported = try shelfie.sheet()
    let faults = [
      ("title", ""), ("rating", "11"), ("status", "soon"), ("isbn13", "9.78014E+12"), ("pages", "#VALUE!"),
      ("readings", "2020-01-01..2019-01-01"), ("identifiers", "oclc:5"), ("genres", "All"), ("cover", "none.png"),
    ]
    for (heading, text) in faults {
      var sheet = exported
      sheet["Emma", heading] = text
      XCTAssertEqual(try shelfie.save(sheet, status: 3)["refused_cells"].each("field").strings, [heading])
    }
    XCTAssertEqual(try shelfie.booksByID(), before)
  }

  func testRowsThatHaveLostTheirKeysChangeNoBook() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let before = try shelfie.booksByID()
    let exported = try shelfie.sheet("--fields", "title,rating")

    var damaged = exported
    damaged["Emma", "row_key"].removeLast()
    XCTAssertEqual(try shelfie.save(damaged, status: 3)["rejected"].int, 1)

    var copied = exported
    copied.rows.append(["Kim", "4", exported["Emma", "row_key"]])
    XCTAssertEqual(try shelfie.save(copied, status: 3)["refused_cells"].each("field").strings, ["title", "rating"])

    var sorted = exported
    sorted.rows = zip(exported.rows.reversed(), exported.rows).map { cells, keys in [cells[0], cells[1], keys[2]] }
    try shelfie.folder.write("sheet.csv", sorted.text())
    try shelfie.assertFails("import", "sheet.csv", status: 1, saying: "sorted without")
    XCTAssertEqual(try shelfie.booksByID(), before)
  }

  func testAnotherCatalogsSheetAddsItsBooks() throws {
    let one = try Shelfie.withSmallLibrary()
    let other = try Shelfie()
    try other.importShelf("id,title,author\na,Sanditon,Jane Austen\n")
    XCTAssertEqual(try one.save(other.sheet())["added"].int, 1)
    XCTAssertEqual(try one.json("show", "1")["title"].string, "Emma")
  }

  func testANewExportToTheSamePathStartsAfresh() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    func rating() throws -> Double? { try shelfie.json("show", "emma")["rating"].double }

    for stars in [1.0, 4, 1] {
      var sheet = try shelfie.sheet("--fields", "title,rating")
      sheet["Emma", "rating"] = stars.description
      try shelfie.save(sheet)
      XCTAssertEqual(try rating(), stars)
    }

    try shelfie.run("edit", "emma", "--rating", "4")
    let untouched = try shelfie.sheet("--fields", "title,rating")
    try shelfie.run("edit", "emma", "--rating", "1")
    try shelfie.save(untouched)
    XCTAssertEqual(try rating(), 1)
  }

  func testAnExportWaitsUntilWhatWasTypedIntoTheLastOneIsImported() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    var changedCell = try shelfie.sheet("--fields", "title,authors")
    var addedRow = changedCell
    changedCell["Emma", "authors"] = "Ann Lee"
    addedRow.rows.append(["Salt Road", "Mara Quill", ""])

    for sheet in [addedRow, changedCell] {
      try shelfie.folder.write("sheet.csv", sheet.text(separator: ";"))
      let refused = try shelfie.run(["export", "--out", "sheet.csv"], status: 1)
      XCTAssert(refused.errors.contains("import it first"), refused.errors)
      XCTAssertEqual(try shelfie.folder.read("sheet.csv"), sheet.text(separator: ";"))

      try shelfie.save(sheet)
      XCTAssertEqual(try shelfie.sheet().rows.count, 7)
    }
  }

  func testAnExportWithoutKeysAddsNoBook() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "1", "2", "--list", "club")
    let exports = [
      "--fields title,authors,rating --out a.json", "--fields title,rating --public --out a.csv",
      "--list club --fields position,title --out a.csv", "--format csv --fields id,title,authors > a.csv",
    ]
    for export in exports {
      try shelfie.shell("rm -f a.*; shelfie export \(export) && shelfie import a.*")
      XCTAssertEqual(try shelfie.booksByID().count, 6, export)
    }

    try shelfie.folder.write("mine.csv", "\u{FEFF}title,authors\r\nEmma,Jane Austen\r\nSalt Road,Mara Quill\r\n")
    XCTAssertEqual(try shelfie.json("import", "mine.csv")["added"].int, 2)
  }

  func testAnAddedColumnMeansWhatItUsuallyDoesAndLosesNothingUnseen() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "emma", "--notes", "Lent to Bo", "--tag", "diary")
    var sheet = try shelfie.sheet("--fields", "title")
    let typed = ["Visibility": "friends", "Page count": "77", "Stars": "2", "Labels": "signed", "My notes": "New"]
    for (heading, text) in typed {
      sheet.addColumn(heading)
      sheet["Emma", heading] = text
    }
    try shelfie.save(sheet, status: 3)

    let after = try cells(of: shelfie)
    XCTAssertEqual(
      ["private", "pages", "rating", "notes"].map { after["Emma", $0] }, ["yes", "77", "2", "Lent to Bo"])
    XCTAssert(after["Emma", "tags"].contains("diary") && after["Emma", "tags"].contains("signed"))
  }

  func testAGenreThatWasRenamedSinceTheExportClashes() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("title,author,tags\nSalt Road,Mara Quill,science fiction\n")
    try shelfie.run("genres")
    var sheet = try shelfie.sheet("--fields", "title,genres")
    try shelfie.run("genre", "rename", "Science Fiction", "SF")
    sheet["Salt Road", "genres"] += "; Epic"
    try shelfie.save(sheet, status: 3)
    XCTAssertEqual(try cells(of: shelfie)["Salt Road", "genres"], "SF")
  }

  func testACorrectedNoteOfAMergedBookReplacesItsOldText() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("title,author,notes\nSalt Road,Mara Quill,First\n")
    try shelfie.run("import", shelfie.folder.write("other.csv", "name,writer,notes\nSalt Road,Mara Quill,Second\n"))
    try shelfie.run("dedupe")

    var sheet = try shelfie.sheet()
    let otherNote = sheet["Salt Road", "other_notes"]
    sheet["Salt Road", "notes"] += "!"
    try shelfie.save(sheet)
    XCTAssertFalse(otherNote.isEmpty)
    XCTAssertEqual(try cells(of: shelfie)["Salt Road", "other_notes"], otherNote)
  }
}
