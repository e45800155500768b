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
      job.year = Period(year)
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
}
