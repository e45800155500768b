import Books
import Reconcile
import XCTest

final class AgeRulesTests: XCTestCase {
  private let now = 1_800_000_000
  private let newest = RowProfile(row("Ulysses", added: "2025-05-01"))
  private let secondNewest = RowProfile(row("Ivanhoe", added: "2025-04-01"))

  private func file(_ date: String, reason: FileAge.Reason = .first, saved: Int? = nil) throws -> ImportedFile {
    let day = try XCTUnwrap(PartialDate(date))
    let age = FileAge(key: FileAge.Key(day: day.dayNumber, moment: now - 86400), reason: reason)
    var details = ImportedFile.Details(kind: .sheet, age: age)
    details.dates = [day]
    details.path = "here"
    details.saved = saved ?? now - 86400
    return ImportedFile(
      name: ImportedFile.Name(entry: Stamp(clock: 1, nonce: 1), part: 0), time: now - 86400, details: details)
  }

  /// The age of a file that is saved now and ends on `date`, after one that ends on 2025-05-01 was imported yesterday.
  private func age(
    _ date: String, lacking lost: [RowProfile] = [], newRows: Int = 0,
    _ change: (inout AgeRules) throws -> Void = { _ in }
  )
    throws -> FileAge
  {
    var rules = AgeRules(now: now)
    rules.previous = try file("2025-05-01")
    rules.newestOfSource = rules.previous
    rules.earlierFiles = [try file("2025-05-01")]
    rules.newestDate = PartialDate(date)
    rules.path = "here"
    rules.saved = now
    rules.rows = 20
    rules.setback = rules.newestDate.map { Setback(newest: $0, now: now) }
    for profile in lost {
      rules.setback?.addMissingRow(profile)
    }
    for _ in 0..<newRows {
      rules.setback?.addNewRow()
    }
    try change(&rules)
    let age = rules.age
    XCTAssertEqual(age.key < (try file("2025-05-01")).details.age.key, age.isOld, "the key agrees with \(age.reason)")
    return age
  }

  func testDatesThatDoNotGoBackAreCurrent() throws {
    XCTAssertEqual(try age("2025-06-01").reason, .newerDates)
    for date in ["2025-05-01", "2025-05", ""] {
      XCTAssertEqual(try age(date).reason, .sameDates)
    }
  }

  func testOneStepBackIsASlipAndTwoAreAnOldFile() throws {
    XCTAssertEqual(try age("2025-04-01", lacking: [newest]).reason, .slip)
    XCTAssertEqual(
      try age("2025-04-01", lacking: [newest, newest, newest]).reason, .slip, "they were added on one day")
    XCTAssertEqual(try age("2025-03-01", lacking: [newest, secondNewest]).reason, .goesBack)
    XCTAssertEqual(try age("2025-03-01", lacking: [newest, secondNewest]) { $0.rows = 60 }.reason, .slip)
  }

  func testNewRowsCountForAFileOnlyIfTheyWouldHaveBeenSeenBefore() throws {
    let lost = [newest, secondNewest]
    XCTAssertEqual(try age("2025-03-01", lacking: lost, newRows: 1).reason, .goesBack)
    XCTAssertEqual(
      try age("2025-03-01", lacking: lost, newRows: 1) { try $0.earlierFiles.insert(file("2025-03-01"), at: 0) }.reason,
      .slip)
    XCTAssertEqual(
      try age("2025-04-01", lacking: [newest], newRows: 1) { rules in
        rules.path = "elsewhere"
        rules.saved = now - 86400
      }.reason, .goesBack)
  }

  func testAFileThatWasTakenForOldIsCurrentOnceEditedAgain() throws {
    let found = try age("2025-03-01", lacking: [newest, secondNewest], newRows: 1) {
      try $0.earlierFiles.append(file("2025-03-01", reason: .goesBack))
    }
    XCTAssertEqual(found.reason, .editedAgain)
  }

  func testASecondOldFileIsNoEditOfTheFirst() throws {
    let found = try age("2025-03-01", lacking: [newest, secondNewest], newRows: 1) { rules in
      try rules.earlierFiles.append(file("2025-03-01", reason: .goesBack))
      rules.path = "elsewhere"
    }
    XCTAssertEqual(found.reason, .goesBack)
  }

  func testAFileElsewhereThatOnlyTakesChangesBackIsOld() throws {
    func reason(rowsAsTheyWere: Int, newRows: Int) throws -> FileAge.Reason {
      try age("2025-05-01", newRows: newRows) { rules in
        rules.path = "elsewhere"
        for _ in 0..<rowsAsTheyWere {
          rules.setback?.addChangedRow(from: newest, to: newest, isAsItOnceWas: true)
        }
      }.reason
    }
    XCTAssertEqual(try reason(rowsAsTheyWere: 2, newRows: 0), .goesBack)
    XCTAssertEqual(try reason(rowsAsTheyWere: 1, newRows: 0), .sameDates)
    XCTAssertEqual(try reason(rowsAsTheyWere: 2, newRows: 1), .sameDates)
  }

  func testANewAverageRatingDoesNotMakeAFileCurrent() throws {
    var book = row("Kim", added: "2020-01-01")
    let before = RowProfile(book)
    book.averageRating = Rating(hundredths: 391)
    let found = try age("2025-03-01", lacking: [newest, secondNewest]) { rules in
      try rules.earlierFiles.insert(file("2025-03-01"), at: 0)
      rules.setback?.addChangedRow(from: before, to: RowProfile(book), isAsItOnceWas: false)
    }
    XCTAssertEqual(found.reason, .goesBack)
  }

  func testNewOptionsMayMoveTheDatesBack() throws {
    XCTAssertEqual(
      try age("2025-01-05", lacking: [newest, secondNewest]) { $0.hasNewOptions = true }.reason, .newOptions)
  }

  func testTheTimeOfSavingDecidesADoubtfulCase() throws {
    let lastWeek = now - 7 * 86400
    XCTAssertEqual(try age("2025-04-01", lacking: [newest]) { $0.saved = lastWeek }.reason, .savedEarlier)
    XCTAssertEqual(try age("2025-05-01") { $0.saved = lastWeek }.reason, .sameDates, "a file may be put back")

    let savedElsewhere = try age("2025-05-01") { rules in
      rules.saved = lastWeek
      rules.path = "elsewhere"
    }
    XCTAssertEqual(savedElsewhere.reason, .savedEarlier)
  }

  func testTheDateThatTheReaderGivesDecides() throws {
    XCTAssertEqual(try age("2019") { $0.asOf = PartialDate.day(at: now) }.reason, .calledCurrent)
    XCTAssertEqual(try age("2019") { $0.asOf = PartialDate("2025-06") }.reason, .givenDate)
    XCTAssertEqual(try age("2026") { $0.asOf = PartialDate("2024") }.reason, .givenOldDate)
  }
}
