import Books
import Reconcile
import XCTest

final class SourceFitTests: XCTestCase {
  private let goodreads = SourceKind(name: "goodreads-csv")
  private let read = RowProfile(row("Kim", added: "2020-01-01", read: "2024-03-01"))

  private func fit(_ kind: SourceKind, _ place: SourceFit.Place, unchanged: Int, rows: Int = 10) -> SourceFit {
    var fit = SourceFit(kind: kind, place: place)
    fit.fileRows = rows
    fit.sourceRows = 10
    for _ in 0..<unchanged {
      fit.addUnchangedRow(isFinished: false)
    }
    return fit
  }

  func testASheetElsewhereNeedsMostOfTheRowsAndTheSameHeadings() {
    XCTAssert(fit(.sheet, .samePath, unchanged: 1).continuesSource)
    XCTAssertFalse(fit(.sheet, .samePath, unchanged: 0).continuesSource)
    for place in [SourceFit.Place.renamed, .namedAsCopy, .sameName, .elsewhere] {
      XCTAssert(fit(.sheet, place, unchanged: 6).continuesSource)
      XCTAssertFalse(fit(.sheet, place, unchanged: 5).continuesSource)
    }
    var owned = fit(.sheet, .elsewhere, unchanged: 8)
    owned.fileHeadings = ["title", "owned"]
    owned.sourceHeadings = ["title", "rating"]
    XCTAssertFalse(owned.continuesSource)
  }

  func testASheetBesideAnotherIsItsCopyOnlyIfItLacksLittleOrIsOlder() {
    for place in [SourceFit.Place.sameName, .elsewhere] {
      var club = fit(.sheet, place, unchanged: 7, rows: 7)
      club.missing = 2
      XCTAssert(club.continuesSource)
      club.missing = 3
      XCTAssertFalse(club.continuesSource)
      club.looksOlder = true
      XCTAssert(club.continuesSource)
      club.fileRows = 9
      XCTAssertFalse(club.continuesSource)
    }
  }

  func testTheNamesOfCopies() {
    for name in ["log 2024 (1).csv", "Copy of Log 2024.csv", "log-2024-v2.xlsx", "log_2024-03-01.csv"] {
      XCTAssertEqual(SourceFit.Place(of: name, beside: "log 2024.csv"), .namedAsCopy, name)
    }
    for name in ["log 2025.csv", "owned 2024.csv"] {
      XCTAssertEqual(SourceFit.Place(of: name, beside: "log 2024.csv"), .elsewhere, name)
    }
  }

  func testBooksThatHaveChangedShelvesSinceAreNoOtherAccount() {
    for (added, isSame) in [("2025-03-01", true), ("2022-06-05", false)] {
      var moved = fit(goodreads, .samePath, unchanged: 1)
      moved.sourceDate = PartialDate("2024-03-01")
      for _ in 1...2 {
        moved.addChangedRow(from: read, to: RowProfile(row("Kim", added: added)))
      }
      XCTAssertEqual(moved.continuesSource, isSame)
    }
  }

  func testNextYearsSheetIsAnotherListEvenWithAllTheUnreadBooks() {
    var next = fit(.sheet, .samePath, unchanged: 7, rows: 7)
    for _ in 1...3 {
      next.addMissingRow(read)
    }
    XCTAssertFalse(next.continuesSource)
    next.addUnchangedRow(isFinished: true)
    XCTAssert(next.continuesSource)
    for _ in 1...2 {
      next.addMissingRow(read)
    }
    XCTAssertFalse(next.continuesSource, "a book that was finished at New Year may be in both")
  }

  func testASecondAccountAddedTheSameBooksOnOtherDays() {
    for (added, isSame) in [("2020-01-01", true), ("2022-06-05", false)] {
      var other = fit(goodreads, .samePath, unchanged: 0)
      for _ in 1...8 {
        other.addChangedRow(from: read, to: RowProfile(row("Kim", added: added, read: "2025-01-01")))
      }
      XCTAssertEqual(other.continuesSource, isSame)
    }
  }
}
