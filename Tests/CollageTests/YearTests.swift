import Books
import Imaging
import XCTest

@testable import Collage

final class YearTests: XCTestCase {
  private func year(_ books: [CollageBook], pick: Int? = nil, goal: Int? = nil, today: String = "2020-01-01") throws
    -> ReadingYear
  {
    var statistics = Statistics()
    let entries = books.flatMap { book in
      book.finishes.map { ReadingLog.Entry(book: book.id, title: book.title, finished: $0, pages: book.pages) }
    }
    statistics.log = ReadingLog(
      period: try XCTUnwrap(Period("2019")), entries: entries.sorted { $0.finished < $1.finished })
    func tallies(_ names: [String]) -> [Tally] {
      let tallies = Dictionary(grouping: names) { $0 }.map { name, group in Tally(name: name, books: group.count) }
      return tallies.sorted { one, other in
        if one.books != other.books { return one.books > other.books }
        return one.name < other.name
      }
    }
    statistics.genres = tallies(books.flatMap(\.genres))
    statistics.authors = tallies(books.flatMap(\.authors))
    statistics.time = time(of: books)

    var year = try XCTUnwrap(ReadingYear(statistics, books: books, pick: pick, goal: goal, today: PartialDate(today)))
    let words = Array(repeating: books[0].title, count: books.count)
    year.quote = ReadingYear.Quote(words.joined(separator: " "), from: books[0])
    return year
  }

  /// Each book but every fifth took some hours, on the day that it was finished.
  private func time(of books: [CollageBook]) -> ReadingTime {
    var shares: [ReadingTime.Share] = []
    var booksByDay: [PartialDate: Int] = [:]
    for (index, book) in books.enumerated() where index % 5 != 4 {
      var share = ReadingTime.Share(book: book.id)
      share.secondsRead = 7200 + index * 3000
      shares.append(share)
      if let day = book.finishes.first, day.day != nil {
        booksByDay[day] = book.id
      }
    }
    return ReadingTime(shares: shares, booksByDay: booksByDay)
  }

  private func scene(_ card: YearCard, _ year: ReadingYear, height: Int = 1920) throws -> Scene {
    try card.artwork(of: year, size: PixelSize(width: 1080, height: height), theme: nil, covers: CoverCache()).scene
  }

  private func texts(_ card: YearCard, _ year: ReadingYear) throws -> [String] {
    try scene(card, year).texts.map(\.text)
  }

  /// Nil if the card is drawn. Any error but a `Skip` is thrown.
  private func skipReason(_ card: YearCard, _ year: ReadingYear) throws -> String? {
    do {
      _ = try scene(card, year)
      return nil
    } catch let skip as YearCard.Skip {
      return skip.reason
    }
  }

  private func read(
    _ id: Int, on date: String, stars: Double? = nil, pages: Int? = 100, more: (inout Book) -> Void = { _ in }
  ) -> CollageBook {
    book(id, stars: stars) {
      $0.readings = [Reading(started: nil, finished: PartialDate(date))]
      $0.editions = [Edition(pages: pages)]
      more(&$0)
    }
  }

  func testTextIsLegibleAndOverlapsNothingOnAnyCard() throws {
    let shelf = try Shelf()
    var checkedCards: Set<YearCard> = []
    for (round, count) in [1, 2, 3, 7, 12, 25, 60, 118, 300].enumerated() {
      for height in [1920, 1350] {
        for realEvery in [0, 1, 2] {
          let books = shelf.books(count, realEvery: realEvery, isAwkward: (round + realEvery) % 2 == 0)
          let goal = realEvery == 1 ? 30 : nil
          let today = realEvery == 2 ? "2019-12-30" : "2020-01-01"
          let year = try year(books, goal: goal, today: today)
          for card in YearCard.allCases where try skipReason(card, year) == nil {
            checkedCards.insert(card)
            let scene = try scene(card, year, height: height)
            XCTAssertEqual(scene.flaws, [], "\(card), \(count) books, \(height), \(realEvery)")
            XCTAssertEqual(
              scene.spines.contains { $0.pose == .blank }, card != .opener && height == 1920 && count >= 12)
            if count >= 25, ![.months, .time, .quote].contains(card) {
              XCTAssertGreaterThan(scene.shareOfBooks, 0.16, "\(card), \(count) books")
            }
          }
        }
      }
    }
    XCTAssertEqual(checkedCards, Set(YearCard.allCases))
  }

  func testTiesOfAnySizeFit() throws {
    for count in 2...11 {
      let books = (0..<count).map { id in read(id, on: "2019", stars: 5) { $0.title = Shelf.awkward[id % 5] } }
      for height in [1920, 1350] {
        let scene = try scene(.favourite, year(books), height: height)
        XCTAssertEqual(scene.flaws, [], "\(count)")
        XCTAssertEqual(scene.covers.count, min(9, count))
      }
    }
  }

  func testABookOfTheYearNeedsAPickASoleFavouriteOrASoleTopRating() throws {
    let tied = [read(1, on: "2019", stars: 5), read(2, on: "2019", stars: 5), read(3, on: "2019", stars: 3.75)]
    XCTAssert(try texts(.favourite, year(tied)).contains("My five-star reads"))
    XCTAssertFalse(try texts(.summary, year(tied)).contains("Book of the year"))
    XCTAssertEqual(try scene(.favourite, year(tied, pick: 2)).covers.map(\.book.id), [2, 1])
    let loved = tied + [read(4, on: "2019") { $0.favorite = true }]
    XCTAssertEqual(try texts(.favourite, year(loved)).prefix(2), ["MY BOOK OF 2019", "Book 4"])
    XCTAssert(try skipReason(.favourite, year([read(1, on: "2019")]))?.contains("--pick") == true)
  }

  func testTheMonthsCardNeedsReliableDates() throws {
    let spread = ["01-05", "02-05", "02-06", "03-05", "03-06", "03-07"].enumerated().map { read($0, on: "2019-" + $1) }
    XCTAssert(try texts(.months, year(spread)).contains("March won."))
    XCTAssert(try texts(.months, year(spread + [read(8, on: "2019-02-20")])).contains("Month by month"))
    XCTAssert(try texts(.months, year(spread + [read(8, on: "2019")])).contains("Month by month"))
    let inApril = try texts(.months, year(spread, today: "2019-04-02"))
    XCTAssert(inApril.contains("2019 SO FAR, MONTH BY MONTH"))
    XCTAssert(inApril.contains("APR"))
    XCTAssertFalse(inApril.contains("MAY"))
    XCTAssertEqual(
      try skipReason(.months, year(Array(spread.dropFirst()))),
      "it needs 6 books finished in 3 different months or more")
    let late = try year(spread + (10...13).map { read($0, on: "2019-06-01") })
    XCTAssert(try skipReason(.months, late)?.hasPrefix("4 of the 10 books end on 2019-06-01") == true)
    XCTAssertFalse(try texts(.summary, late).contains("First book"))
  }

  func testPagesAreShownOnlyAsFarAsTheyAreKnown() throws {
    func all(known: Int) throws -> String {
      let year = try year((0..<10).map { read($0, on: "2019", pages: $0 < known ? 100 + $0 : nil) })
      return try [.opener, .pages, .summary].flatMap { try texts($0, year) }.joined(separator: "|").lowercased()
    }
    XCTAssert(
      try all(known: 10).contains("10 books · 1,045 pages") && all(known: 10).contains("a pile about 6 cm tall"))
    XCTAssert(try all(known: 7).contains("at least 721 pages"))
    XCTAssertFalse(try all(known: 6).contains("page") || all(known: 6).contains("longest"))
  }

  func testGuessedGenresNeverCount() throws {
    func books(guessed: Int) -> [CollageBook] {
      (0..<8).map { id in
        read(id, on: "2019") {
          $0.genres = [id % 2 == 0 ? "Fantasy" : "Mystery"]
          $0.isGenreGuessed = id < guessed
          $0.contributors = [Contributor(name: "Writer \(id / 3)")]
        }
      }
    }
    let mostlyKnown = try texts(.genres, year(books(guessed: 2)))
    XCTAssert(mostlyKnown.contains("My kind of book"))
    XCTAssertEqual(mostlyKnown.filter { $0.hasSuffix(" books") }, ["3 books", "3 books"])
    XCTAssert(try texts(.genres, year(books(guessed: 5))).contains("I kept coming back to"))
    let both = (0..<6).map { id in read(id, on: "2019") { $0.genres = ["Fantasy", "Romance"] } }
    let shown = try scene(.genres, year(both)).covers.map(\.book.id)
    XCTAssertEqual(Set(shown).count, shown.count)
  }
}
