import Books
import XCTest

@testable import Catalog
@testable import Pipeline

/// What a later file of a source does to the books of an earlier one.
final class ReimportTests: XCTestCase {
  private let header = "id,title,author,rating,review,tags,date read\n"
  private var old: String { header + "1,Emma,Jane Austen,3,Slow.,club;old,2020-01-05\n2,Nana,Émile Zola,,,,\n" }
  private var new: String { header + "1,Emma,Jane Austen,5,,club,2023-06-01\n3,Ulysses,James Joyce,,,,\n" }

  func testBooksFollowTheNewestRowsOfASheet() throws {
    let device = try Device()
    try device.load(old)
    let counts = try device.load(new).counts
    XCTAssertEqual([counts.added, counts.updated, counts.unchanged], [1, 1, 0])
    let emma = try device.book("Emma")
    XCTAssertEqual(emma.rating?.stars, 5)
    XCTAssertNil(emma.review)
    XCTAssertEqual(emma.tags, ["club"])
    XCTAssertEqual(emma.readings.map(\.finished), [day("2023-06-01")])
    XCTAssertEqual(try device.titles(), ["Emma", "Ulysses"])
  }

  func testAMissingColumnChangesNothing() throws {
    let device = try Device()
    try device.load(old)
    XCTAssertNil(try device.load("id,title\n1,Emma\n2,Nana\n").entry)
    XCTAssertEqual(try device.book("Emma").review, "Slow.")
  }

  func testAnOlderFileUndoesNothingUnlessItIsCalledCurrent() throws {
    let device = try Device()
    try device.load(old)
    try device.load(new) { $0.missingBooks = .prune }
    let books = try device.portableBooks()
    let stale = try device.load(old) { $0.missingBooks = .prune }
    XCTAssertEqual(stale.files[0].age.reason, .goesBack)
    XCTAssertEqual(try device.portableBooks(), books)
    try device.load(old) { $0.asOf = day("2024") }
    XCTAssertEqual(try device.book("Emma").rating?.stars, 3)
  }

  func testAnOlderFileAddsOnlyTheColumnsAndBooksThatTheNewerLacks() throws {
    let device = try Device()
    try device.load(new) { $0.missingBooks = .keep }
    try device.load(
      "id,title,author,rating,review,notes,date read\n1,Emma,Jane Austen,3,Slow.,Lent.,2020\n2,Nana,Émile Zola\n")
    let emma = try device.book("Emma")
    XCTAssertEqual([emma.rating?.description, emma.review, emma.notes], ["5", nil, "Lent."])
    XCTAssertEqual(try device.titles(), ["Emma", "Nana", "Ulysses"])
  }

  func testAnOlderFileDoesNotTurnAFirstValueIntoAChangeThatBeatsAnEdit() throws {
    let device = try Device()
    try device.load("title,author\nEmma,Jane Austen\n", as: "other")
    try device.change("Emma", .set(to: .rating(Rating(stars: 1))))
    for file in [new, old] {
      try device.load(file)
    }
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.book("Emma").rating?.stars, 1)
  }

  func testAnOlderFileBringsBackNothingThatANewerOnePruned() throws {
    let device = try Device()
    try device.load(new) { $0.missingBooks = .prune }
    let summary = try device.load(old).files[0]
    XCTAssertEqual([summary.counts.added, summary.counts.read, summary.overruled], [0, 2, 2])
    XCTAssertEqual(try device.titles(), ["Emma", "Ulysses"])
  }

  func testCallingAFileCurrentHoldsBackNoLaterOne() throws {
    let device = try Device()
    try device.load(new)
    try device.load(old) { $0.asOf = .today }
    try device.load(old.replacingOccurrences(of: ",3,", with: ",2,"))
    XCTAssertEqual(try device.book("Emma").rating?.stars, 2)
  }

  func testAnAgeFromAWrongClockHoldsBackNoLaterFile() throws {
    let device = try Device()
    try device.load(old) { $0.asOf = day("2999-01-01") }
    try device.library.catalog.database.run("UPDATE journal SET time = 32472144000")
    try device.load(new) { $0.asOf = day("2024") }
    XCTAssertEqual(try device.book("Emma").rating?.stars, 5)
    XCTAssert(try device.load(old).files[0].isStale)
  }

  func testNewRowsChangeNoRatingOrDateWhoseCellIsUnchanged() throws {
    let device = try Device()
    let first = "id,title,rating,date read\n1,Emma,4,03.04.2021\n2,Kim,5,\n3,Dune,3,\n"
    let second = first + "4,Beloved,8,05.13.2022\n5,Ulysses,9,\n"
    try device.load(first)
    try device.change("Emma", .set(to: .rating(Rating(stars: 1))))
    func ratings() throws -> [Double?] { try ["Emma", "Kim", "Beloved"].map { try device.book($0).rating?.stars } }
    let summary = try device.load(second).files[0]
    XCTAssertEqual([summary.counts.updated, summary.keptAsRead], [0, 3])
    XCTAssertEqual(try ratings(), [1, 5, 4])
    XCTAssertEqual(try device.book("Emma").readings, [Reading(finished: day("2021-04-03"))])

    try device.load(second) { job in
      job.options.columnMap = ["rating": "rating out of 10"]
      job.options.dateOrder = .mdy
    }
    XCTAssertEqual(try ratings(), [1, 2.5, 4], "--map rereads the column, but does not overrule an edit")
    XCTAssertEqual(try device.book("Emma").readings, [Reading(finished: day("2021-03-04"))])
    try device.load(first) { $0.missingBooks = .keep }
    XCTAssertEqual(try ratings(), [1, 2.5, 4])
  }

  func testACorrectedDateIsOneReading() throws {
    let cases = [
      ("2024-05-20", "2024-04-20", ["2024-04-20"]), ("2024-05-20", "2024-05-22", ["2024-05-22"]),
      ("2023-05-20", "2024-05-20", ["2024-05-20"]), ("2023-05-20", "", []),
      ("2019-01-01; 2023-05-20", "2019-01-01; 2024-05-20", ["2019-01-01", "2024-05-20"]),
      ("2024-05-01..2024-05-20", "2024-04-28..2024-05-20", ["2024-04-28..2024-05-20"]),
      ("2024-05-01..", "2024-04-28..2024-06-30", ["2024-04-28..2024-06-30"]),
    ]
    for (first, second, expected) in cases {
      let device = try Device()
      for dates in [first, second] {
        try device.load("id,title,dates read,added\n1,Emma,\(dates),2025\n")
      }
      let found = try device.book("Emma").readings.map { [$0.started, $0.finished].compactMap { $0?.description } }
      XCTAssertEqual(found.map { $0.joined(separator: "..") }, expected)
    }
  }

  func testALastRowThatWasCutOffChangesNothing() throws {
    let rows = ["Emma,Jane Austen,4,Loved it,2020-01-05", "Kim,Rudyard Kipling,4.5,Superb,2021-11-25"]
    for file in [
      "title,author,rating,review,date read\n" + rows.joined(separator: "\n"),
      header + "7,Kim,Rudyard Kipling,4.5,Superb,a;bc,",
    ] {
      let device = try Device()
      try device.load(file + "\n")
      let books = try device.portableBooks()
      for length in 1..<40 {
        try device.load(String(file.dropLast(length)))
        XCTAssertEqual(try device.portableBooks(), books, String(file.dropLast(length)))
      }
    }
  }

  func testALastRowWithNoLineBreakMayGrowOrChangeButNotShrink() throws {
    let device = try Device()
    let steps = [
      ("Long", "Long"), ("Long. Très", "Long. Très"), ("Long.", "Long. Très"), ("", "Long. Très"), ("Fine", "Fine"),
    ]
    for (review, expected) in steps {
      try device.load("title,review\nEmma,\(review)")
      XCTAssertEqual(try device.book("Emma").review, expected)
    }
    XCTAssertEqual(try device.load("title,review\nEmma,Fine\nKim").counts.added, 1)
  }

  func testAnEarlierDraftThatComesBackFromASourceBeatsNoEdit() throws {
    let device = try Device()
    try device.load("id,title,review\n1,Emma,Meh\n")
    for text in ["Draft", "Final"] {
      try device.change("Emma", .set(to: .review(text)))
    }
    for (cell, expected) in [("Draft", "Final"), ("Rewritten", "Rewritten")] {
      try device.load("id,title,review\n1,Emma,\(cell)\n")
      XCTAssertEqual(try device.book("Emma").review, expected)
    }
  }

  func testAFileThatAClockFarBehindImportedStillOutranksAnOldOne() throws {
    let device = try Device()
    try device.load(new)
    try device.library.catalog.database.execute(
      "UPDATE files SET body = json_set(body, '$.age.key.day', 10957); UPDATE journal SET time = 946684800")
    try device.load(old)
    XCTAssertEqual(try device.book("Emma").rating?.stars, 5)
  }

  func testAnImportStoresOnlyWhatChanged() throws {
    let device = try Device()
    func file(_ night: Int) -> String {
      "id,title,notes\n0,Emma,night \(night)\n" + (1...50).filter { $0 != night }.map { "\($0),Book \($0),\n" }.joined()
    }
    for night in 0...10 {
      try device.load(file(night)) { $0.missingBooks = .prune }
    }
    XCTAssertEqual(try device.library.catalog.database.integer("SELECT count(*) FROM record_versions"), 51 + 3 * 10 - 1)
    for entry in [1, 2, 5] {
      try History(device.library).undo(entry)
    }
    XCTAssertEqual(try device.library.count(), 50)
    XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
  }

  func testADateInTheFutureDoesNotAgeAFile() throws {
    let device = try Device()
    try device.load(old + "9,Slip,Someone,,,,2999-01-01\n")
    XCTAssertEqual(try device.load(new).counts.updated, 1)
  }

  func testAnEditOutlastsARepeatedValueButNotAChange() throws {
    let device = try Device()
    try device.load(old)
    try device.change("Emma", .set(to: .rating(Rating(stars: 1))), .untag(name: "club"), .set(to: .year(1815)))
    try device.load(old.replacingOccurrences(of: "Slow.", with: "Witty."))
    try device.load("title,author,rating,tags,year\nEmma,Jane Austen,4,club,2003\n", as: "other")
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.book("Emma").rating?.stars, 1)
    try device.load(new)
    let emma = try device.book("Emma")
    XCTAssertEqual(emma.rating?.stars, 5)
    XCTAssertEqual(emma.year, 1815)
    XCTAssertEqual(emma.tags, [])
  }

  func testAmongFirstImportedValuesTheNewestRowWinsAndCompatibleDatesAreOneReading() throws {
    let device = try Device()
    try device.load("title,author,rating,date read\nEmma,Jane Austen,2,2019\n", as: "calibre-csv")
    try device.load("title,author,rating,date read\nEmma,Jane Austen,4,2019-03-04\n")
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.book("Emma").rating?.stars, 4)
    XCTAssertEqual(try device.book("Emma").readings, [Reading(finished: day("2019-03-04"))])
  }

  func testPruningKeepsEditedBooksAndRefusesAfterRejects() throws {
    let device = try Device()
    try device.load(old + "4,Walden,Henry Thoreau,,,,\n")
    try device.change("Walden", .set(to: .review("Mine.")))
    XCTAssertThrowsError(try device.load(new + "5,a,b,c,d,e,f,g,h,i\n") { $0.missingBooks = .prune }) { error in
      guard case ImportRefusal.pruneAfterRejects(rejected: 1, first: _) = error else {
        XCTFail("\(error)")
        return
      }
    }
    XCTAssertThrowsError(try device.load(header) { $0.missingBooks = .prune }) { error in
      guard case ImportRefusal.pruneToNothing(source: "sheet") = error else {
        XCTFail("\(error)")
        return
      }
    }
    let summary = try device.load(new) { $0.missingBooks = .prune }
    XCTAssertEqual(summary.departures.map(\.stays), [false, true])
    XCTAssertEqual(try device.titles(), ["Emma", "Ulysses", "Walden"])
  }

  func testADeletedBookStaysDeletedWhicheverSourceBringsIt() throws {
    let device = try Device()
    try device.load(old)
    try device.change("Nana", .delete)
    XCTAssertEqual(try device.load(old).counts.deleted, 1)
    XCTAssertEqual(try device.load("title,author\nNANA,Emile Zola\n", as: "other").counts.deleted, 1)
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.titles(), ["Emma"])
  }

  func testRowsWithOneKeyAreOneBookUnlessTheirTitlesDiffer() throws {
    let device = try Device()
    let rows = ["9780141439587,Emma,2019", "9780141439587,Dracula,2020", "9780141439587,Emma,2021"]
    try device.load("isbn,title,date read\n" + rows.joined(separator: "\n"))
    XCTAssertEqual(try device.titles(), ["Dracula", "Emma"])
    XCTAssertEqual(try device.book("Emma").readings.count, 2)
    XCTAssertNil(try device.load("isbn,title,date read\n" + [rows[1], rows[2], rows[0]].joined(separator: "\n")).entry)
  }

  func testRowsWithOneKeyStayApartWhenLanguageOrAnAnonymousBooksYearDiffers() throws {
    let device = try Device()
    let rows = ["Poems,,1920,", "Poems,,1955,", "Emma,Jane Austen,,en", "Emma,Jane Austen,,de", "Emma,Jane Austen,,de"]
    let summary = try device.load("title,author,year,language\n" + rows.joined(separator: "\n"))
    XCTAssertEqual(summary.files[0].combined, 1)
    XCTAssertEqual(try device.titles(), ["Emma", "Emma", "Poems", "Poems"])
    XCTAssertNil(try device.load("title,author,year,language\n" + rows.reversed().joined(separator: "\n")).entry)
  }

  func testACorrectedDateAddsNoReadingUnlessTheCountRises() throws {
    let cases = [
      ("2020-03-05,1", "2020-03-09,1", ["2020-03-09"]), ("2020-03-05,1", "2019-03-05,1", ["2019-03-05"]),
      ("2999-03-05,", "2020-03-05,", ["2020-03-05"]), ("2020-03-05,1", "2020-03-09,2", ["2020-03-05", "2020-03-09"]),
      ("2020-03-05,", "2020-05-03,", ["2020-05-03"]), ("2020-03-05,1", "2022-01-01,1", ["2022-01-01"]),
    ]
    for (first, second, expected) in cases {
      let device = try Device()
      for (cells, age) in [(first, "2023"), (second, "2024"), (first, "2023")] {
        try device.load("id,title,date read,read count\n1,Emma,\(cells)\n") { $0.asOf = day(age) }
      }
      XCTAssertEqual(try device.book("Emma").readings.map(\.finished), expected.map(day), "\(first) to \(second)")
    }
  }

  func testARenumberedSheetOverwritesNoBook() throws {
    let device = try Device()
    try device.load("id,title,author\n1,Emma,Jane Austen\n")
    try device.load("id,title,author\n1,Dracula,Bram Stoker\n")
    try device.load("id,title,author\n1,Persuasion,Jane Austen\n")
    XCTAssertEqual(try device.titles(), ["Dracula", "Emma", "Persuasion"])
  }

  func testATitleIsCorrectedOnlyInASheetThatStillHasAKnownBook() throws {
    for (second, expected) in [("Kim", ["Kim", "Persuasion"]), ("Stalky", ["Emma", "Kim", "Persuasion", "Stalky"])] {
      let device = try Device()
      try device.load("id,title,author,rating\n1,Emma,Jane Austen,\n2,Kim,Rudyard Kipling,\n")
      try device.load("id,title,author,rating\n1,Persuasion,Jane Austen,\n2,\(second),Rudyard Kipling,4\n")
      XCTAssertEqual(try device.titles(), expected)
    }
  }

  func testRenumberingOneAuthorsBooksMovesNoReviewOrReading() throws {
    let emma = "Emma,Jane Austen,2019\n"
    let persuasion = "Persuasion,Jane Austen,2020\n"
    for rows in ["1,Sanditon,Jane Austen,\n2,\(emma)3,\(persuasion)", "1,\(persuasion)"] {
      let device = try Device()
      try device.load("id,title,author,date read\n1,\(emma)2,\(persuasion)")
      try device.change("Emma", .set(to: .review("Mine.")))
      try device.load("id,title,author,date read\n" + rows)
      XCTAssertNil(try device.load("id,title,author,date read\n" + rows).entry)
      try DedupeStage(device.library).run()
      XCTAssertEqual(try device.library.books().filter { $0.review != nil }.map(\.title), ["Emma"])
      XCTAssertEqual(try device.book("Emma").readings.map(\.finished), [day("2019")])
      XCTAssertEqual(try device.book("Persuasion").readings.map(\.finished), [day("2020")])
    }
  }

  func testARowThatGainsAnISBNBringsItsOtherChanges() throws {
    let device = try Device()
    for cells in [",5,to-read,1816", ",4,to-read,1816", "9780141439587,2,read,1815"] {
      try device.load("title,author,isbn,rating,status,year\nEmma,Jane Austen,\(cells)\n")
    }
    try DedupeStage(device.library).run()
    let emma = try device.book("Emma")
    XCTAssertEqual([emma.rating?.description, emma.status?.rawValue, emma.year?.description], ["2", "read", "1815"])
  }

  func testAPrunedSpellingIsNotTheAuthorsName() throws {
    let device = try Device()
    try device.load("title,author\nNorthanger Abbey,Jane Austin\n")
    try device.change("1", .set(to: .review("Mine.")))
    try device.load("title,author\nNorthanger Abbey,Jane Austen\n") { $0.missingBooks = .prune }
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.library.books().map(\.authors), [["Jane Austen"]])
  }

  func testAQuarterStarEditOutlastsTheSameRatingRoundedByASource() throws {
    let device = try Device()
    try device.load("id,title,rating\n1,Emma,2\n")
    try device.change("Emma", .set(to: .rating(Rating(stars: 4.25))))
    for (cell, expected) in [(4, 4.25), (5, 5)] {
      try device.load("id,title,rating\n1,Emma,\(cell)\n")
      XCTAssertEqual(try device.book("Emma").rating?.stars, expected)
    }
  }

  func testUndoingAnImportKeepsWhatALaterOneAlsoHeld() throws {
    let device = try Device()
    try device.load("title,author\nEmma,Jane Austen\nNana,Émile Zola\n")
    try device.load("title,author\nEmma,Jane Austen\nWalden,Henry Thoreau\n")
    try History(device.library).undo(1)
    XCTAssertEqual(try device.titles(), ["Emma", "Walden"])
  }

  func testAuthorsAreNamedByRecordsThatComeLaterThroughRedirects() throws {
    let device = try Device()
    try device.load(
      #"{"key": "/books/OL1M", "type": {"key": "/type/edition"}, "title": "Nana", "authors": [{"key": "/authors/OL1A"}]}"#
    )
    try device.load(#"{"key": "/authors/OL2A", "type": {"key": "/type/author"}, "name": "Émile Zola"}"#)
    XCTAssertEqual(try device.book("Nana").authors, [])
    try device.load(#"{"key": "/authors/OL1A", "type": {"key": "/type/redirect"}, "location": "/authors/OL2A"}"#)
    XCTAssertEqual(try device.book("Nana").authors, ["Émile Zola"])
  }

  func testALargeLoadKeepsItsIndexesAndEqualsItsRebuild() throws {
    let device = try Device()
    func schema() throws -> [String] {
      try device.library.catalog.database.all("SELECT sql FROM sqlite_schema ORDER BY name") { $0.text(0) }
    }
    let before = try schema()
    try device.load(
      "id,title,author,tags\n" + (1...7000).map { "\($0),Book \($0),Writer \($0 % 90),t\($0 % 7)\n" }.joined())
    XCTAssertEqual(try schema(), before)
    XCTAssertEqual(try device.library.count(), 7000)
    XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
  }
}
