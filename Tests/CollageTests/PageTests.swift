import Books
import XCTest

@testable import Collage

final class PageTests: XCTestCase {
  private let many: [CollageBook] = (1...500).map { id in
    var stars: Double?
    if id % 50 == 0 {
      stars = 5
    } else if id % 3 == 0 {
      stars = 1
    }
    return book(id, stars: stars, favorite: id == 499)
  }

  func testPagesHoldEveryBookOnceWithTheBestFirst() throws {
    let first = try CollagePage(of: many, options: CollageOptions())
    XCTAssert(Set(first.books.map(\.id)).isSuperset(of: [499] + stride(from: 50, through: 500, by: 50)))
    XCTAssertFalse(first.books.contains { $0.rating?.stars == 1 })
    let pages = try (1...first.pageCount).map { number in
      try CollagePage(of: many, options: options { $0.selection = .page(number) })
    }
    XCTAssertEqual(pages.flatMap(\.books).map(\.id).sorted(), Array(1...500))
    XCTAssertThrowsError(try CollagePage(of: many, options: options { $0.selection = .page(first.pageCount + 1) })) {
      XCTAssertEqual($0 as? CollageError, .noSuchPage(first.pageCount + 1, pageCount: first.pageCount))
    }
  }

  func testRealCoversMayBeSmallerThanGeneratedOnes() throws {
    XCTAssertEqual(
      try CollagePage(of: (1...140).map { book($0, cover: "a.jpg") }, options: CollageOptions()).books.count, 140)
    XCTAssertEqual(try CollagePage(of: many, options: CollageOptions()).books.count, 45)
    XCTAssertGreaterThan(try CollagePage(of: many, options: CollageOptions(), expectsCovers: true).books.count, 100)
  }

  func testAGivenOrderIsKept() throws {
    let settings = options {
      $0.order = .given
      $0.booksPerPage = 3
      $0.selection = .page(2)
    }
    let page = try CollagePage(of: many, options: settings)
    XCTAssertEqual(page.books.map(\.id), [4, 5, 6])
  }

  func testASeedRepeatsItsPage() throws {
    let pages = try [1, 1, 2].map { seed in
      try CollagePage(of: many, options: options { $0.selection = .random(seed: seed) }).books
    }
    XCTAssertEqual(pages[0], pages[1])
    XCTAssertNotEqual(Set(pages[0]), Set(pages[2]))
  }

  func testTheLineUnderTheTitleSaysWhatIsShown() throws {
    let caption = Caption(title: "T", detail: "read in 2026")
    func line(_ books: [CollageBook], page: Int) throws -> String {
      let settings = options {
        $0.booksPerPage = 100
        $0.selection = .page(page)
      }
      let page = try CollagePage(of: books, options: settings)
      return caption.facts(caption.totals(of: books), on: page).joined(separator: " · ")
    }
    XCTAssertEqual(try line([book(1)], page: 1), "1 book read in 2026")
    let counted = (1...4).map { id in book(id) { $0.editions = [Edition(pages: id == 4 ? nil : 600)] } }
    XCTAssertEqual(try line(counted, page: 1), "4 books read in 2026 · at least 1,800 pages")
    XCTAssertEqual(try line(many, page: 1), "Top 100 of 500 books read in 2026")
    XCTAssertEqual(try line(many, page: 2), "100 of 500 books read in 2026 · page 2 of 5")
  }

  func testTagsBecomeHeadings() {
    let names = ["history-of-science", "sci-fi", "ya", "read-2019-2020", "iOS", "c++", "---", "日本文学"]
    XCTAssertEqual(
      names.map { Caption(name: $0).heading },
      ["History of Science", "Sci-Fi", "YA", "Read 2019-2020", "iOS", "C++", "---", "日本文学"])
  }

  func testAltTextNamesBooksWithinTheLimit() throws {
    let two = try Collage(of: [book(1), book(2)], caption: Caption(name: "poetry"), options: CollageOptions())
    XCTAssertEqual(
      two.artwork.altText, "poetry: a collage of book covers, 2 books. Book 1 by Author 1; Book 2 by Author 2.")
    let full = try Collage(of: many, caption: Caption(name: "all"), options: options { $0.booksPerPage = 90 })
    let long = full.artwork.altText
    XCTAssert((900...1000).contains(long.count) && long.hasSuffix(" more."), long)
  }
}
