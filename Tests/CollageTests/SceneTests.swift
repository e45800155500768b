import Books
import Imaging
import XCTest

@testable import Collage

final class SceneTests: XCTestCase {
  private func collage(
    _ books: [CollageBook], _ caption: Caption = Caption(title: "Test"), _ change: (inout CollageOptions) -> Void
  ) throws -> Collage {
    try Collage(of: books, caption: caption, options: options(change))
  }

  private func size(_ name: String) -> PixelSize? { CollageOptions.sizePresets.first { $0.key == name }?.value }

  func testTextIsLegibleAndOverlapsNothingInAnyLayoutOrSize() throws {
    let shelf = try Shelf()
    var round = 0
    for layout in CollageOptions.Layout.allCases {
      for (name, size) in CollageOptions.sizePresets {
        for count in [1, 3, 7, 12, 25, 60, 300] {
          round += 1
          let isAwkward = round % 2 == 0
          var caption = Caption(title: isAwkward ? Shelf.awkward[round % 5] : "Fantasy", detail: "read in March 2019")
          if round % 3 == 0 {
            caption.subtitle = Shelf.awkward[round % 4]
            caption.handle = "@reader"
          }
          caption.period = Period("2019-03")
          caption.isRanking = round % 4 < 2
          let books = shelf.books(count, realEvery: round % 3, isAwkward: isAwkward, month: 3)
          let scene = try collage(books, caption) {
            $0.layout = layout
            $0.size = size
            $0.theme = Theme.all[round % Theme.all.count]
            $0.showsStars = round % 4 == 1
            $0.showsQuote = true
            $0.showsCaptions = layout == .grid && round % 2 == 1
            if round % 11 == 0 {
              $0.background = [Color(0x777777), .white, Color(0xFF0000)][round % 3]
            }
          }.scene
          XCTAssertEqual(scene.flaws, [], "\(layout), \(name), \(count) books")
          XCTAssertFalse(scene.texts.isEmpty || scene.places.isEmpty)
        }
      }
    }
  }

  func testBooksFillThePicture() throws {
    let shelf = try Shelf()
    let cases: [(layout: CollageOptions.Layout, size: String, counts: [Int], leastShare: Double)] = [
      (.rows, "square", [12, 13, 19, 25, 60], 0.46), (.grid, "square", [12, 13, 25, 60], 0.46),
      (.mosaic, "square", [12, 25, 60], 0.46), (.spines, "portrait", [60, 300], 0.55),
      (.spines, "story", [60, 300], 0.55),
      (.spines, "square", [60], 0.55), (.tiers, "portrait", [25, 60, 300], 0.3),
    ]
    for (layout, name, counts, leastShare) in cases {
      for count in counts {
        let scene = try collage(shelf.books(count)) {
          $0.layout = layout
          $0.size = size(name)
        }.scene
        XCTAssertGreaterThanOrEqual(scene.shareOfBooks, leastShare, "\(layout), \(name), \(count) books")
      }
    }
  }

  func testALayoutThatDoesNotSuitTheBooksFallsBackToRowsAndSaysWhy() throws {
    let shelf = try Shelf()
    let unrated = (1...8).map { book($0) }
    let cases: [(CollageOptions.Layout, [CollageBook], String)] = [
      (.wall, unrated, "a wall needs 12 books, so these are in rows"),
      (.tiers, unrated, "tiers need books of two different ratings, so these are in rows"),
      (
        .calendar,
        (1...6).map { book($0) { $0.readings = [Reading(started: nil, finished: PartialDate("2019-05-01"))] } },
        "6 of the books end on one day, as books entered late do, so these are in rows"
      ),
      (.ranked, shelf.books(2), "a ranking needs 3 books, so these lie loose"),
      (.calendar, shelf.books(3, month: 5), "a calendar needs 4 books, so these lie loose"),
      (
        .calendar, shelf.books(9),
        "a calendar shows one month, which --read-in 2026-03 or --by month chooses, so these are in rows"
      ),
    ]
    for (layout, books, remark) in cases {
      let made = try collage(books) { $0.layout = layout }
      XCTAssertEqual(made.layout, .rows)
      XCTAssertEqual(made.scene.remarks, [remark])
      XCTAssertEqual(made.scene.places.count, books.count)
    }
    XCTAssertEqual(Set(try collage(shelf.books(24)) { $0.layout = .spines }.scene.spines.map(\.pose)), [.lying])
    XCTAssertEqual(Set(try collage(shelf.books(25)) { $0.layout = .spines }.scene.spines.map(\.pose)), [.standing])
  }

  func testOnlyABetterBookLiesLarger() throws {
    func widths(_ stars: [Double]) throws -> [Int] {
      let books = stars.enumerated().map { id, stars in book(id, stars: stars) }
      let covers = try collage(books) { _ in }.scene.covers
      return covers.sorted { $0.book.id < $1.book.id }.map { $0.rect.width / 4 }
    }
    let equal = try widths([4, 4, 3])
    let withBest = try widths([3, 5, 3])
    XCTAssertEqual(try XCTUnwrap(equal.max()), try XCTUnwrap(equal.min()), accuracy: 1)
    XCTAssertGreaterThan(withBest[1], withBest[0] * 5 / 4)
  }

  func testAWallShowsEveryBookAndRepeatsOnlyCoversThatAnEdgeCuts() throws {
    let shelf = try Shelf()
    var repeatsChecked = 0
    for count in [12, 30] {
      for (_, size) in CollageOptions.sizePresets {
        let scene = try collage(shelf.books(count)) {
          $0.layout = .wall
          $0.size = size
          $0.booksPerPage = count
          $0.showsTitle = false
        }.scene
        XCTAssertEqual(scene.places.map(\.book.id).sorted(), Array(0..<count))
        XCTAssertEqual(scene.covers.first?.book.id, 0)
        for cover in scene.covers where cover.isRepeat {
          repeatsChecked += 1
          let rect = Rect(cover.rect)
          let outline = Rect(cover.rect).bounds(turnedBy: cover.turn)
          XCTAssertLessThan(outline.intersection(Rect(size)).area, outline.area)
          for twin in scene.covers where twin.book == cover.book && twin.rect != cover.rect {
            XCTAssertEqual(rect.inset(x: -rect.width / 4, y: -rect.width / 4).intersection(Rect(twin.rect)).area, 0)
          }
        }
      }
    }
    XCTAssertGreaterThanOrEqual(repeatsChecked, 10)
  }

  func testTiersRoundDownAndCountWhatTheyLeaveOut() throws {
    let shelf = try Shelf()
    let books = [book(1, stars: 4), book(2, stars: 4.5), book(3, stars: 5), book(4, stars: 2), book(5)]
    let scene = try collage(books) {
      $0.layout = .tiers
      $0.labels = ["Wow", "Good"]
    }.scene
    XCTAssertEqual(scene.covers.map(\.book.id), [3, 2, 1, 4])
    XCTAssertEqual(scene.covers[1].rect.y, scene.covers[2].rect.y)
    XCTAssert(
      Set(scene.texts.map(\.text)).isSuperset(of: ["Wow", "Good", "C", "1 NOT RATED", "MY ONLY FIVE-STAR READ"]))
    let crowded = try collage(shelf.books(300)) { $0.layout = .tiers }.scene
    let more = crowded.texts.filter { $0.text.hasPrefix("+") }.compactMap { Int($0.text) }
    XCTAssertEqual(crowded.covers.count + more.reduce(0, +), 300)
  }

  func testACalendarPutsEachBookOnItsWeekday() throws {
    // These are a Tuesday, a Sunday, a Monday, and no day at all.
    let books = ["2019-01-01", "2019-01-06", "2019-01-07", "2019-01"].enumerated().map { id, date in
      book(id) { $0.readings = [Reading(started: nil, finished: PartialDate(date))] }
    }
    for (isSunday, columns, rows) in [(false, [1, 6, 0], [0, 0, 1]), (true, [2, 0, 1], [0, 1, 1])] {
      let scene = try collage(books) {
        $0.layout = .calendar
        $0.weekStartsOnSunday = isSunday
      }.scene
      let covers = scene.covers.map { Rect($0.rect) }
      XCTAssertEqual(covers.prefix(3).map { Int(($0.midX - 48) / 984 * 7) }, columns)
      XCTAssertEqual(covers.prefix(3).map { $0.y > covers[0].y ? 1 : 0 }, rows)
      XCTAssertGreaterThan(covers[3].y, 800)
    }
  }

  func testOnlyTheReadersOwnOrderIsNumbered() throws {
    let shelf = try Shelf()
    var caption = Caption(title: "Test")
    for isRanking in [false, true] {
      caption.isRanking = isRanking
      let texts = try collage(shelf.books(4), caption) {
        $0.layout = .ranked
        $0.order = .given
      }.scene.texts
      XCTAssertEqual(texts.compactMap { Int($0.text) }, isRanking ? [1, 2, 3, 4] : [])
    }
  }

  func testAQuotationIsWholeSentencesAndNoSpoiler() {
    let long = String(repeating: "word ", count: 40)
    let quotes: [(String, String?)] = [
      ("Ursula K. Le Guin at her best. " + long, "Ursula K. Le Guin at her best."),
      ("Loved it\n\nMore later.", "Loved it"),
      ("Fine. And then <spoiler>he dies</spoiler> again.", "Fine."), ("<spoiler-alert>He dies.", nil),
      ("<spoiler>He dies.</spoiler> Fine.", nil), (long, long.prefix(139) + "…"),
    ]
    for (review, quote) in quotes {
      XCTAssertEqual(book(1) { $0.markedReview = review }.quote, quote)
    }
  }

  func testTheBestBooksCoverChoosesTheTheme() throws {
    let shelf = try Shelf()
    let grey = try shelf.folder.write("grey.png", bytes: picture(60, 90, Color(0x303030)).png())
    func theme(_ paths: [String]) throws -> String {
      let books = paths.enumerated().map { id, path in book(id, cover: path, stars: 5 - Double(id)) }
      return try collage(books) { $0.theme = nil }.scene.theme
    }
    XCTAssertEqual(
      try shelf.covers.map { try theme([$0, shelf.covers[0], shelf.covers[0]]) },
      ["oxblood", "forest", "midnight", "ocean"])
    XCTAssertEqual(try theme([grey, shelf.covers[1]]), "forest")
    XCTAssertEqual(try theme([grey]), "midnight")
  }

  func testAFeaturedCoverIsEnlargedTwiceAtMost() throws {
    let shelf = try Shelf()
    let small = try shelf.folder.write("small.png", bytes: picture(160, 240, Color(0x203040)).png())
    XCTAssertEqual(
      try collage([book(1, cover: small)]) { $0.size = size("story") }.scene.covers.map(\.rect.width), [320])
  }
}
