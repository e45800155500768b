import Books
import Catalog
import XCTest

@testable import Pipeline

/// How the reader's edits and deletions meet dedupe, splits and undos.
final class OwnWorkTests: XCTestCase {
  func testDeletingOneOfTwoCopiesKeepsTheOther() throws {
    let device = try Device()
    try device.load("id,title,author\n1,Emma,Jane Austen\n2,Emma,Jane Austen\n")
    try device.change("1", .delete)
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.library.books().map(\.id), [2])
  }

  func testUndoingASplitJoinsTheRecordsEvenAfterALaterDedupe() throws {
    let device = try Device()
    try device.load("id,title,author\n1,Emma,Jane Austen\n2,Emma,Jane Austen\n")
    try DedupeStage(device.library).run()
    _ = try Merger(device.library).split("sheet:2", from: device.book("1"))
    try DedupeStage(device.library).run()
    try History(device.library).undo(3)
    XCTAssertEqual(try device.titles(), ["Emma"])
  }

  func testDedupeSeesABookAddedByHandAsCorrected() throws {
    let device = try Device()
    var record = Record()
    record.title = "A Slip"
    record.contributors = [Contributor(name: "Jane Austen")]
    try device.library.record(.edit) { try $0.add(record, as: RecordKey(source: "manual", id: "1")) }
    try device.change("1", .set(to: .title("Emma")))
    try device.load("title,author\nEmma,Jane Austen\n")
    try DedupeStage(device.library).run()
    try device.change("1", .set(to: .title("My Favourite")))
    try DedupeStage(device.library).run()
    XCTAssertEqual(try device.titles(), ["My Favourite"])
  }

  func testDedupeSeesTheNameGivenToANamelessRecord() throws {
    let device = try Device()
    try device.load("isbn,title,author\n9780141439587,,\n,Emma,Jane Austen\n")
    try device.change("1", .set(to: .title("Emma")), .set(to: .contributors([Contributor(name: "Jane Austen")])))
    XCTAssertEqual(try DedupeStage(device.library).run().duplicates, 1)
  }

  func testALaterCopyOfADeletedBookIsHiddenAndCountedUnlessEdited() throws {
    for isEdited in [false, true] {
      let device = try Device()
      try device.load("title,author\nThe Time Machine,H. G. Wells\n")
      try device.change("1", .delete)
      try device.load("title,author\n\"Time Machine, The\",H. G. Wells\n", as: "other")
      if isEdited {
        try device.change("2", .set(to: .review("Mine.")))
      }
      XCTAssertEqual(try DedupeStage(device.library).run().deleted, isEdited ? 0 : 1)
      XCTAssertEqual(try device.library.books().map(\.review), isEdited ? ["Mine."] : [])
    }
  }

  func testASplitLeavesJointEditsOnTheBookAndDropsJointLookups() throws {
    let device = try Device()
    try device.load("id,title,author\n1,Emma,Jane Austen\n2,Emma,Jane Austen\n")
    try device.change("2", .tag(name: "own"))
    try DedupeStage(device.library).run()
    var found = Lookup()
    found.description = "Of one of them."
    try device.change("1", .set(to: .review("Joint.")), .lookup(found: found))
    let (rest, split) = try Merger(device.library).split("sheet:2", from: device.book("1"))
    XCTAssertEqual([rest?.review, split?.review, rest?.description, split?.description], ["Joint.", nil, nil, nil])
    XCTAssertEqual([rest?.tags, split?.tags], [[], ["own"]])
    XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
    try History(device.library).undo()
    XCTAssertEqual(try device.book("Emma").description, "Of one of them.")
  }

  func testUndoingAMergeOrADedupeLeavesEditsAndADeletionOnTheSurvivor() throws {
    for isByHand in [true, false] {
      let device = try Device()
      try device.load("id,title,author,rating\n1,Emma,Jane Austen,4\n2,Emma,Jane Austen,5\n")
      if isByHand {
        try Merger(device.library).merge(device.library.books())
      } else {
        try DedupeStage(device.library).run()
      }
      try device.change(
        "1", .set(to: .rating(Rating(stars: 1))), .tag(name: "a"), .addReading(dates: Reading(finished: day("2020"))))
      try History(device.library).undo(2)
      try Merger(device.library).keepApart(device.book("1"), device.book("2"))
      let books = try device.library.books()
      XCTAssertEqual(books.map(\.rating?.stars), [1, 5])
      XCTAssertEqual(books.map { $0.tags.count + $0.readings.count }, [2, 0])

      try Merger(device.library).merge(books)
      try device.change("1", .delete)
      try History(device.library).undo(6)
      XCTAssertEqual(try device.library.books().map(\.id), [2])
      XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
    }
  }

  func testSplittingOffABooksFirstRecordLeavesItsEditsWithTheRest() throws {
    let device = try Device()
    try device.load("id,title,author\n1,Emma,Jane Austen\n2,Emma,Jane Austen\n3,Emma,Jane Austen\n")
    try DedupeStage(device.library).run()
    try device.change("1", .set(to: .review("Joint.")))
    _ = try Merger(device.library).split("sheet:1", from: device.book("1"))
    _ = try Merger(device.library).split("sheet:2", from: device.book("2"))
    XCTAssertEqual(try device.library.books().map(\.review), [nil, nil, "Joint."])
    try History(device.library).undo(4)
    XCTAssertEqual(try device.library.books().count { $0.review != nil }, 1)
    XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
  }

  func testAMergedBookStillShowsEveryReviewAndNote() throws {
    let device = try Device()
    try device.load("title,notes\nEmma,Lent.\nNana,Signed.\n")
    try device.change("Emma", .set(to: .review("First.")))
    try device.change("Nana", .set(to: .review("Second.")))
    let book = try Merger(device.library).merge(device.library.books())
    let texts = try [book.review, book.notes] + Browser(device.library).otherTexts(of: book).map(\.text)
    XCTAssertEqual(texts.compactMap { $0 }.sorted(), ["First.", "Lent.", "Second.", "Signed."])
  }

  func testUndoingAnImportNamesTheBooksKeptForEdits() throws {
    let device = try Device()
    try device.load("title\nEmma\nNana\n")
    try device.change("Nana", .tag(name: "mine"))
    XCTAssertEqual(try History(device.library).undo(1).kept.map(\.title), ["Nana"])
  }

  func testResettingAnEditLeavesNoTraceOfIt() throws {
    let device = try Device()
    try device.load("title,author,status,date read\nEmma,Jane Austen,dnf,2019-03-04\n", as: "sheet")
    try device.load(
      "Book Id,Title,Author,Exclusive Shelf,Date Read,Date Added\n1,Emma,Jane Austen,read,,2020/01/01\n", as: "site")
    _ = try DedupeStage(device.library).run()
    let before = try device.book("Emma")
    XCTAssertEqual(before.abandonedReadings.count, 1)

    try device.change("Emma", .set(to: .status(.read)))
    XCTAssertEqual(try device.book("Emma").abandonedReadings, [])
    try device.change("Emma", .release(field: .status))
    XCTAssertEqual(try device.book("Emma"), before)
  }
}
