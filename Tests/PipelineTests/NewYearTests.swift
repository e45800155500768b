import Books
import Platform
import XCTest

@testable import Pipeline

/// The cards of a year that has ended, in a folder that later runs write into.
final class NewYearTests: XCTestCase {
  func testAFinishedYearsCardsStayAndFollowTheirBooks() throws {
    let device = try Device()
    let rows = "title,author,date read\nKim,Rudyard Kipling,2019-02-01\nLeaving,Ann Lee,2019-05-01\n"
    try device.load(rows)

    /// The alt text of 2019's opener after a run in that year.
    func opener(afterRunIn year: String, onlyThatYear: Bool = false) throws -> String {
      var job = RunJob(out: DatedPath(device.folder.path("out")))
      job.year = Period(year).map(YearRequest.init)
      job.collages.fewestBooks = 100
      job.collages.filter.status = .read
      job.collages.filter.readIn = onlyThatYear ? Period(year) : nil
      try RunStage(device.library).run(job) { _, _ in }

      let bytes = try Files.read(device.folder.path("out/year/2019-1-opener.png"), limit: .max)
      return String(decoding: bytes.prefix(1000), as: UTF8.self)
    }

    XCTAssert(try opener(afterRunIn: "2019").contains("2 books"))
    XCTAssert(try opener(afterRunIn: "2020").contains("2 books"))

    try device.load(rows + "Emma,Jane Austen,2019-12-31\n")
    XCTAssert(try opener(afterRunIn: "2020", onlyThatYear: true).contains("3 books"))

    try device.change("Leaving", .tag(name: "private"))
    let text = try opener(afterRunIn: "2020")
    XCTAssert(text.contains("2 books"), text)
    XCTAssertFalse(text.contains("Leaving"), text)
  }

  func testAFinishedYearKeepsItsGoalAndItsPick() throws {
    let device = try Device()
    try device.load("title,author,rating,date read\nKim,Rudyard Kipling,3,2019-02-01\nEmma,Jane Austen,5,2019-05-01\n")

    func run(in year: String, goal: Int?, pick: String?) throws {
      var job = RunJob(out: DatedPath(device.folder.path("out")))
      job.year = Period(year).map(YearRequest.init)
      job.year?.choices.goal = goal
      job.pick = pick
      job.collages.fewestBooks = 100
      job.exports = [ExportRequest(format: .html)]
      try RunStage(device.library).run(job) { outcome, _ in
        if case .year(let report) = outcome { XCTAssertNil(report.pickProblem) }
      }
    }

    func altText(of path: String) throws -> String {
      String(decoding: try Files.read(device.folder.path("out/" + path), limit: .max).prefix(1000), as: UTF8.self)
    }

    for (year, goal, pick) in [("2019", 12, "Kim"), ("2020", 30, "Kim"), ("2020", 30, nil)] {
      try run(in: year, goal: goal, pick: pick)
      let page = String(
        decoding: try Files.read(device.folder.path("out/site/years/2019.html"), limit: .max), as: UTF8.self)
      for text in [try altText(of: "year/2019-1-opener.png"), page] {
        XCTAssert(text.contains("2 of my 12 books"), year)
      }
      for text in [try altText(of: "year/2019-2-favourite.png"), page] {
        XCTAssert(text.contains("My book of 2019: Kim"), year)
      }
    }
  }
}
