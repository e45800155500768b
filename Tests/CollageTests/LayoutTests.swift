import Imaging
import Platform
import XCTest

@testable import Collage

final class LayoutTests: XCTestCase {
  private struct Case {
    let options: CollageOptions
    let aspects: [Double]
    let composition: Composition

    var name: String { "\(options.layout), \(aspects.count) books, \(options.format.size)" }
    var rows: [[PixelRect]] { Array(Dictionary(grouping: composition.covers, by: \.maxY).values) }
  }

  /// Forty random requests for each layout.
  private func cases(_ layouts: [CollageOptions.Layout] = CollageOptions.Layout.allCases.filter(\.isBlock)) throws
    -> [Case]
  {
    var random = SeededGenerator(seed: 5)
    return try layouts.flatMap { layout in
      try (Array(1...24) + (0..<16).map { _ in Int.random(in: 25...160, using: &random) }).map { count in
        let options = options {
          $0.layout = layout
          let any = PixelSize(
            width: .random(in: 500...3000, using: &random), height: .random(in: 500...3000, using: &random))
          $0.size = (CollageOptions.sizePresets.map(\.value) + [any, any]).randomElement(using: &random)
          $0.gap = [nil, nil, 0, 7].randomElement(using: &random) ?? nil
          $0.showsTitle = .random(using: &random)
          $0.showsStars = .random(using: &random)
        }
        let aspects = (0..<count).map { index in
          let isOddShape = index % 9 == 8
          let range = isOddShape ? 0.3...2 : 0.58...0.75
          return Double.random(in: range, using: &random)
        }
        let merits = aspects.map { _ in Int.random(in: 1...5, using: &random) * 100 }
        let composition = try Composition(aspects: aspects, merits: merits, options: options)
        XCTAssertEqual(composition.covers.count, count)
        return Case(options: options, aspects: aspects, composition: composition)
      }
    }
  }

  func testEverythingIsInsideTheCanvasAndNothingOverlaps() throws {
    for test in try cases() {
      let composition = test.composition
      XCTAssertEqual(composition.covers.count, test.aspects.count, test.name)
      let size = test.options.format.size
      let rects = composition.covers + composition.shelves
      for (index, one) in rects.enumerated() {
        XCTAssert(one.width > 0 && one.height > 0 && one.x >= 0 && one.y >= 0, test.name)
        XCTAssert(one.maxX <= size.width && one.maxY <= size.height, test.name)
        let overlaps = rects[..<index].contains {
          $0.x < one.maxX && one.x < $0.maxX && $0.y < one.maxY && one.y < $0.maxY
        }
        XCTAssertFalse(overlaps, test.name)
      }
    }
  }

  func testRowsAndShelvesKeepProportionsToAPixel() throws {
    for test in try cases([.rows, .shelf]) {
      for (cover, aspect) in zip(test.composition.covers, test.aspects) {
        XCTAssertEqual(Double(cover.width), Double(cover.height) * aspect, accuracy: 1 + aspect, test.name)
      }
    }
  }

  func testRowsAreOfNearlyOneHeight() throws {
    let withGaps = try cases([.rows]).filter { $0.options.gap != 0 }
    XCTAssertGreaterThanOrEqual(withGaps.count, 10)
    for test in withGaps {
      let heights = test.composition.covers.map { Double($0.height) }
      let lowest = try XCTUnwrap(heights.min())
      let tallest = try XCTUnwrap(heights.max())
      XCTAssertLessThanOrEqual(tallest, lowest * 1.15 + 1, test.name)
    }
  }

  func testAGridsShortRowIsLastAndAtLeastHalfFull() throws {
    for test in try cases([.grid]) {
      let lengths = test.rows.sorted { $0[0].y < $1[0].y }.map(\.count)
      let lastLength = try XCTUnwrap(lengths.last)
      XCTAssertLessThanOrEqual(Set(lengths.dropLast()).count, 1, test.name)
      XCTAssertGreaterThanOrEqual(lastLength * 2, lengths[0], test.name)
    }
  }

  func testRowsWithNoGapAreJustified() throws {
    let withoutGaps = try cases([.rows]).filter { $0.options.gap == 0 }
    XCTAssertGreaterThanOrEqual(withoutGaps.count, 3)
    for test in withoutGaps {
      XCTAssertEqual(Set(test.rows.map { $0.map(\.x).min() }).count, 1, test.name)
      XCTAssertEqual(Set(test.rows.map { $0.map(\.maxX).max() }).count, 1, test.name)
    }
  }

  func testGridCellsAreEven() throws {
    for test in try cases([.grid]) {
      XCTAssertEqual(Set(test.composition.covers.map(\.size)).count, 1, test.name)
    }
  }

  func testBooksStandOnShelves() throws {
    for test in try cases([.shelf]) {
      for cover in test.composition.covers {
        XCTAssert(
          test.composition.shelves.contains { $0.y == cover.maxY && $0.x <= cover.x && cover.maxX <= $0.maxX },
          test.name)
      }
    }
  }

  func testCoversFillThePresetsWell() throws {
    for layout in CollageOptions.Layout.allCases where layout.isBlock {
      for (name, size) in CollageOptions.sizePresets {
        for count in [7, 23, 60] {
          let settings = options {
            $0.layout = layout
            $0.size = size
          }
          let composition = try Composition(
            aspects: Array(repeating: 0.65, count: count), merits: Array(repeating: 0, count: count), options: settings)
          let share = composition.covers.reduce(0) { $0 + Rect($1).area } / Rect(size).area
          XCTAssertGreaterThan(share, layout == .shelf ? 0.22 : 0.25, "\(layout), \(name), \(count) books")
        }
      }
    }
  }

  func testAMosaicEnlargesFavouritesAndLeavesNoHole() throws {
    for count in 6...60 {
      let merits = (0..<count).map { $0 % 6 == 5 ? CollageBook.favoriteMerit : 300 }
      let covers = try Composition(
        aspects: merits.map { _ in 0.65 }, merits: merits,
        options: options {
          $0.layout = .mosaic
          $0.gap = 0
        }
      ).covers
      let smallest = covers.map(\.width).min() ?? 0
      for (cover, merit) in zip(covers, merits) where merit == CollageBook.favoriteMerit {
        XCTAssertGreaterThanOrEqual(cover.width, 2 * smallest, "\(count) books")
      }

      let rects = covers.map { Rect($0) }
      let block = rects.reduce(rects[0]) { $0.union($1) }
      XCTAssertEqual(rects.map(\.area).sum, block.area, "\(count) books")
    }
  }

  func testCellsGiveAnExactCanvas() throws {
    let exact = options {
      $0.cell = PixelSize(width: 200, height: 300)
      $0.columns = 10
      $0.gap = 0
      $0.showsTitle = false
    }
    let scene = try Collage(of: (0..<100).map { book($0) }, caption: Caption(title: ""), options: exact).scene
    XCTAssertEqual(scene.size, PixelSize(width: 2000, height: 3000))
    XCTAssertEqual(scene.covers[37].rect, PixelRect(x: 1400, y: 900, width: 200, height: 300))
    XCTAssertEqual(scene.covers.map(\.book.id), Array(0..<100))
  }

  func testAbsurdRequestsAreRefused() {
    let hugeCanvas = options { $0.size = PixelSize(width: 30000, height: 30000) }
    let hugeCells = options { $0.cell = PixelSize(width: 20000, height: 20000) }
    let tinyCanvas = options { $0.size = PixelSize(width: 1, height: 1) }
    let hugeGaps = options {
      $0.gap = 5000
      $0.columns = 3
    }
    func makeCollage(_ request: CollageOptions, layout: CollageOptions.Layout) throws {
      var request = request
      request.layout = layout
      request.booksPerPage = 9
      _ = try Collage(of: (1...9).map { book($0) }, caption: Caption(title: ""), options: request)
    }

    for layout in CollageOptions.Layout.allCases where layout.isBlock {
      for request in [hugeCanvas, hugeCells] {
        XCTAssertThrowsError(try makeCollage(request, layout: layout)) { error in
          guard case ImageError.tooLarge = error else {
            XCTFail("unexpected error: \(error)")
            return
          }
        }
      }
      for request in [tinyCanvas, hugeGaps] {
        XCTAssertThrowsError(try makeCollage(request, layout: layout)) { error in
          XCTAssertEqual(error as? CollageError, .noRoom(books: 9, canvas: request.format.size))
        }
      }
    }
  }

  func testRowBreaksKeepEveryItemInOrderWhateverTheWidths() {
    var random = SeededGenerator(seed: 6)
    for count in 1...40 {
      var widths = (0..<count).map { _ in Bool.random(using: &random) ? 0.3 : 3 }.sorted()
      if !count.isMultiple(of: 2) {
        widths.reverse()
      }
      for rowCount in 1...count {
        let rows = RowBreaks.balanced(widths, into: rowCount)
        XCTAssertEqual(rows.count { !$0.isEmpty }, rowCount)
        XCTAssertEqual(Array(rows.joined()), Array(0..<count))
      }
    }
  }
}

extension Composition {
  fileprivate init(aspects: [Double], merits: [Int], options: CollageOptions) throws {
    let books = merits.map { book(0, stars: Double($0) / 100, favorite: $0 >= CollageBook.favoriteMerit) }
    self = try Frame(options: options).compose(aspects: aspects, books: books)
  }
}
