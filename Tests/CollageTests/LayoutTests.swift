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
          ($0.showsTitle, $0.showsStars) = (.random(using: &random), .random(using: &random))
        }
        let aspects = (0..<count).map { Double.random(in: $0 % 9 == 8 ? 0.3...2 : 0.58...0.75, using: &random) }
        let merits = aspects.map { _ in Int.random(in: 1...5, using: &random) * 100 }
        return Case(
          options: options, aspects: aspects,
          composition: try Composition(aspects: aspects, merits: merits, options: options))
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
    for test in try cases([.rows]) where test.options.gap != 0 {
      let heights = test.composition.covers.map { Double($0.height) }
      XCTAssertLessThanOrEqual(heights.max() ?? 0, (heights.min() ?? 0) * 1.15 + 1, test.name)
    }
  }

  func testAGridsShortRowIsLastAndAtLeastHalfFull() throws {
    for test in try cases([.grid]) {
      let lengths = test.rows.sorted { $0[0].y < $1[0].y }.map(\.count)
      XCTAssert(Set(lengths.dropLast()).count <= 1 && (lengths.last ?? 0) * 2 >= lengths[0], test.name)
    }
  }

  func testRowsWithNoGapAreJustified() throws {
    for test in try cases([.rows]) where test.options.gap == 0 {
      XCTAssertEqual(Set(test.rows.map { $0.map(\.x).min() }).count, 1, test.name)
      XCTAssertEqual(Set(test.rows.map { $0.map(\.maxX).max() }).count, 1, test.name)
    }
  }

  func testGridCellsAreEven() throws {
    for test in try cases([.grid]) { XCTAssertEqual(Set(test.composition.covers.map(\.size)).count, 1, test.name) }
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
          let composition = try Composition(
            aspects: Array(repeating: 0.65, count: count), merits: Array(repeating: 0, count: count),
            options: options { ($0.layout, $0.size) = (layout, size) })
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
        aspects: merits.map { _ in 0.65 }, merits: merits, options: options { ($0.layout, $0.gap) = (.mosaic, 0) }
      ).covers
      let smallest = covers.map(\.width).min() ?? 0
      XCTAssert(zip(covers, merits).allSatisfy { $1 == 300 || $0.width >= 2 * smallest }, "\(count) books")
      let width = (covers.map(\.maxX).max() ?? 0) - (covers.map(\.x).min() ?? 0)
      let height = (covers.map(\.maxY).max() ?? 0) - (covers.map(\.y).min() ?? 0)
      XCTAssertEqual(covers.reduce(0) { $0 + $1.width * $1.height }, width * height, "\(count) books")
    }
  }

  func testCellsGiveAnExactCanvas() throws {
    let exact = options {
      ($0.cell, $0.columns, $0.gap, $0.showsTitle) = (PixelSize(width: 200, height: 300), 10, 0, false)
    }
    let scene = try Collage(of: (0..<100).map { book($0) }, caption: Caption(title: ""), options: exact).scene
    XCTAssertEqual(scene.size, PixelSize(width: 2000, height: 3000))
    XCTAssertEqual(scene.covers[37].rect, PixelRect(x: 1400, y: 900, width: 200, height: 300))
    XCTAssertEqual(scene.covers.map(\.book.id), Array(0..<100))
  }

  func testAbsurdRequestsAreRefused() {
    let requests = [
      options { $0.size = PixelSize(width: 30000, height: 30000) }, options { ($0.gap, $0.columns) = (5000, 3) },
      options { $0.size = PixelSize(width: 1, height: 1) },
      options { $0.cell = PixelSize(width: 20000, height: 20000) },
    ]
    for layout in CollageOptions.Layout.allCases where layout.isBlock {
      for var request in requests {
        (request.layout, request.booksPerPage) = (layout, 9)
        XCTAssertThrowsError(try Collage(of: (1...9).map { book($0) }, caption: Caption(title: ""), options: request))
      }
    }
  }

  func testRowBreaksKeepEveryItemInOrderWhateverTheWidths() {
    var random = SeededGenerator(seed: 6)
    for count in 1...40 {
      let widths = (0..<count).map { _ in Bool.random(using: &random) ? 0.3 : 3 }.sorted(by: count % 2 == 0 ? (<) : (>))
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
