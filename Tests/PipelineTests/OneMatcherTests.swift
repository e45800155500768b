import Books
import Platform
import TestSupport
import XCTest

@testable import Pipeline

/// Dedupe and enrich agree on which titles and names are the same book.
final class OneMatcherTests: XCTestCase {
  private struct Row {
    let title: String
    let author: String
  }

  // In these forms, "%" stands for a word.
  private let titles = [
    "%", "The %", "%, The", "%s", "% Revisited", "Ember: %", "The Ember Saga: %", "The Annotated %",
  ]
  private let endings = [
    "", "", "", "", ": A Novel", ": The Siege", ": A World History", ", Vol. 1", " II", " (2018)", " (2019)",
    " (Heron Classics)", ": A Study Guide", ", 2nd Edition", " and Other Stories", " (Ember, #1)", " (Ember, #2)",
  ]
  private let names = [
    "Bill %", "William %", "William %", "W. %", "%, William", "William % Jr.", "William % Sr.", "Walter %",
  ]

  /// Each pair has a word of its own in its title and surname, so that pairs do not meet one another.
  private func pairs(seed: UInt64) -> [[Row]] {
    var generator = SeededGenerator(seed: seed)
    func pick(_ forms: [String], _ word: String) -> String {
      (forms.randomElement(using: &generator) ?? "").replacing("%", with: word)
    }
    return (100..<300).map { number in
      let word = String(OpenLibraryStandIn.Entry(number).title.dropFirst("The Tale of ".count))
      let usual = pick(titles, word)
      return (0..<2).map { _ in
        let other = pick(titles, word)
        let title = pick([usual, usual, other], word)
        let ending = pick(endings, "")
        let author = pick(names, word + word.lowercased())
        return Row(title: title + ending, author: author)
      }
    }
  }

  private func sheet(_ rows: [Row]) -> String {
    var text = "id,title,author\n"
    for (id, row) in rows.enumerated() {
      text += "\(id),\"\(row.title)\",\"\(row.author)\"\n"
    }
    return text
  }

  func testWithoutASharedIDEnrichAcceptsOnlyWhatDedupeMerges() throws {
    for seed in 0..<2 as Range<UInt64> {
      let pairs = pairs(seed: seed)
      let both = try Device()
      for side in 0..<2 {
        try both.load(sheet(pairs.map { $0[side] }), as: "side\(side)")
      }
      try DedupeStage(both.library).run()
      var merged: Set<String> = []
      for book in try both.library.books() {
        let ids = book.sources.map(\.id)
        if ids.count == 2, ids[0] == ids[1] {
          merged.insert(ids[0])
        }
      }

      let site = try OpenLibraryStandIn(
        pairs.enumerated().map { index, pair in
          var entry = OpenLibraryStandIn.Entry(index + 1, title: pair[1].title, author: pair[1].author)
          entry.editionCover = nil
          return entry
        })
      for isOnline in [false, true] {
        let device = try Device()
        try device.load(sheet(pairs.map { $0[0] }))
        let job = EnrichJob(books: try device.library.books().map(\.id))
        if isOnline {
          _ = try EnrichStage(device.library).run(job, over: Network(environment: site.environment, version: "1"))
        } else {
          _ = try DumpStage(device.library).run(
            job, dumps: [device.folder.write("dump", site.contents.dump(of: "author", "work"))])
        }
        let enriched = try device.library.books().filter { $0.description != nil }
        XCTAssertGreaterThan(enriched.count, merged.count / 3)
        XCTAssert((30..<150).contains(merged.count), "the pairs must fall on both sides: \(merged.count)")
        for book in enriched {
          let index = try XCTUnwrap(Int(book.sources[0].id))
          XCTAssertEqual(book.description, "Synopsis \(index + 1).")
          XCTAssert(merged.contains(String(index)), "\(pairs[index])")
        }
      }
    }
  }
}
