import Imaging
import Platform
import TestSupport
import XCTest

@testable import Collage

final class PaintingTests: XCTestCase {
  private let small = options { $0.size = PixelSize(width: 400, height: 400) }

  private func collage(_ books: [CollageBook], _ options: CollageOptions) throws -> Collage {
    try Collage(of: books, caption: Caption(title: "Test"), options: options)
  }

  private func books(colored colors: [UInt32], in folder: ScratchFolder) throws -> [CollageBook] {
    try colors.enumerated().map { id, color in
      let path = try folder.write("\(color).png", bytes: picture(60, 90, Color(color)).png())
      return book(id, cover: path)
    }
  }

  func testEachTileHoldsItsBookInEveryLayoutAndTheme() throws {
    let folder = try ScratchFolder()
    let colors = [0xC02020, 0x20C020, 0x2020C0, 0xC0C020, 0x20C0C0] as [UInt32]
    let books = try books(colored: colors, in: folder)
    for (layout, theme) in zip(CollageOptions.Layout.allCases, [Theme.light, .dark, nil, .light]) {
      var options = small
      options.layout = layout
      options.theme = theme
      options.gap = 8
      let (picture, bytes) = try collage(books, options).render(as: .png)
      let canvas = try EncodedImage(bytes).decode()
      XCTAssertEqual(
        picture.tiles.map { canvas[Int(Rect($0.rect).midX), Int(Rect($0.rect).midY)] }, colors.map(Color.init))
      XCTAssertEqual(canvas[1, 1].luma > 0.5, theme == .light)
    }
  }

  func testColourOrderRunsThroughTheSpectrum() throws {
    let folder = try ScratchFolder()
    var options = small
    options.order = .color
    let books = try books(colored: [0x101010, 0x2040C0, 0xC02020, 0x20A040, 0xE0D020, 0xD0D0D0], in: folder)
    XCTAssertEqual(try collage(books, options).scene.covers.map(\.book.id), [5, 2, 4, 3, 1, 0])
  }

  func testACoverOfAnotherShapeIsNeverStretched() throws {
    let folder = try ScratchFolder()
    for height in [200, 290, 500] {
      let disc = try picture(200, height, Color(0x0000FF)) {
        $0.circle((100, Double(height) / 2), radius: 60).fill(.white)
      }
      let cover = try folder.write("\(height).png", bytes: disc.png())
      let cell = options {
        $0.cell = PixelSize(width: 100, height: 150)
        $0.gap = 0
        $0.showsTitle = false
      }
      let canvas = try collage([book(1, cover: cover)], cell).paint()
      let across = (0..<100).count { canvas[$0, 75].red > 0.5 }
      let down = (0..<150).count { canvas[50, $0].red > 0.5 }
      XCTAssertEqual(across, down, accuracy: 1)
      XCTAssertEqual(canvas[0, 0], Color(0x0000FF))
    }
  }

  func testUnusableCoversGetAWarningAndAGeneratedOne() throws {
    let folder = try ScratchFolder()
    let whole = try CoverPicture(of: book(9), fittedIn: PixelSize(width: 200, height: 300)).bitmap.jpeg(quality: 85)
    let paths = [
      try folder.write("whole.jpg", bytes: whole),
      try folder.write("cut.jpg", bytes: Array(whole.prefix(whole.count / 2))),
      try folder.write("page.jpg", "<html>"), try folder.write("blank.png", bytes: picture(80, 120, .white).png()),
      folder.path("gone.jpg"),
    ]
    let picture = try collage(paths.enumerated().map { book($0, cover: $1) }, small).render(as: .png).picture
    XCTAssertEqual(picture.tiles.map(\.isPlaceholder), [false, true, true, true, true])
    XCTAssertEqual(picture.warnings.count, 4)
    XCTAssertEqual(
      picture.warnings.first?.description, "\"Book 1\" gets a generated cover: \(paths[1]): the JPEG image is truncated"
    )
  }

  func testACoverGetsCornersAndAHingeUnlessThereIsNoGap() throws {
    let folder = try ScratchFolder()
    let blue = Color(0x2040C0)
    let books = try books(colored: [0x2040C0], in: folder)
    for gap in [0, 10] {
      let settings = options {
        $0.gap = gap
        $0.showsTitle = false
      }
      let made = try collage(books, settings)
      let canvas = try made.paint()
      let rect = made.scene.covers[0].rect
      let corner = canvas[rect.x, rect.y]
      let hinge = canvas[rect.x + rect.width * 4 / 100, rect.y + 200]
      XCTAssertEqual([corner == blue, hinge == blue], [gap == 0, gap == 0])
      XCTAssertEqual(canvas[rect.x + 200, rect.y + 200], blue)
    }
  }

  func testALandscapeImageTakesOneBooksPlace() throws {
    let folder = try ScratchFolder()
    let wide = try folder.write("wide.png", bytes: picture(300, 150, Color(0x2040C0)).png())
    let covers = try collage((1...8).map { book($0, cover: $0 == 1 ? wide : nil) }, small).scene.covers
    XCTAssertEqual(try XCTUnwrap(covers.first { $0.book.id == 1 }).rect.size.aspect, 2.0 / 3, accuracy: 0.02)
  }

  func testEveryLayoutPaintsOnACanvasOfAnyShapeOrRefuses() throws {
    let shelf = try Shelf()
    for layout in CollageOptions.Layout.allCases {
      for (width, height) in [(1, 1), (9, 400), (400, 9), (60, 60), (200, 356), (300, 100)] {
        for count in [1, 4, 30] {
          let size = PixelSize(width: width, height: height)
          do {
            let books = shelf.books(count, realEvery: 2, month: 3)
            let settings = options {
              $0.layout = layout
              $0.size = size
            }
            let canvas = try collage(books, settings).paint()
            XCTAssertEqual(canvas.size, size)
          } catch CollageError.noRoom {
            XCTAssertLessThan(min(width, height), 100, "\(layout), \(count) books")
          }
        }
      }
    }
  }

  func testStarsFollowTheRating() throws {
    var options = small
    options.showsStars = true
    options.showsTitle = false
    let gold = Theme.light[.deep].star
    let goldPixels = try [nil, 2, 4].map { stars in
      let canvas = try collage([book(1, stars: stars)], options).paint()
      return canvas.colors.count { $0 == gold }
    }
    XCTAssertLessThan(goldPixels[0], goldPixels[1])
    XCTAssertLessThan(goldPixels[1], goldPixels[2])
  }

  func testALimitOfBytesIsMetOrRefused() throws {
    let books = (1...12).map { book($0) }
    for (format, limit, isShrunk) in [(PictureFormat.jpeg, 24_000, false), (.png, 20_000, true)] {
      var options = small
      options.maxBytes = limit
      let (picture, bytes) = try collage(books, options).render(as: format)
      XCTAssertLessThanOrEqual(bytes.count, limit)
      XCTAssertEqual(picture.isShrunk, isShrunk)
      XCTAssertEqual(try EncodedImage(bytes).size, picture.size)
      XCTAssert(picture.tiles.allSatisfy { $0.rect.maxX <= picture.size.width && $0.rect.maxY <= picture.size.height })
      options.maxBytes = 500
      XCTAssertThrowsError(try collage(books, options).render(as: format)) { error in
        guard case CollageError.tooManyBytes(limit: 500, smallest: _) = error else {
          XCTFail("unexpected error: \(error)")
          return
        }
      }
    }
  }

  func testAPictureIsPaintedAgainOnlyWhenItsInputsChange() throws {
    let folder = try ScratchFolder()
    let path = folder.path("out.png")
    let first = try collage([book(1), book(2)], small).artwork.write(to: path, as: .png)
    // A mark that painting would wipe out.
    var marked = try Files.read(path, limit: .max)
    marked[marked.count / 2] ^= 1
    try folder.write("out.png", bytes: marked)
    let second = try collage([book(1), book(2)], small).artwork.write(to: path, as: .png)
    XCTAssertEqual([first.isChanged, second.isChanged], [true, false])
    XCTAssertEqual(second.picture.tiles, first.picture.tiles)

    try folder.write("out.png", bytes: Array(marked.prefix(1000)))
    XCTAssert(try collage([book(1), book(2)], small).artwork.write(to: path, as: .png).isChanged)
    XCTAssert(try collage([book(1), book(2, title: "Other")], small).artwork.write(to: path, as: .png).isChanged)
  }
}

extension Collage {
  /// The picture, and the bytes of its file.
  fileprivate func render(as format: PictureFormat) throws -> (picture: Picture, bytes: [UInt8]) {
    let folder = try ScratchFolder()
    let path = folder.path("picture")
    return try withExtendedLifetime(folder) {
      (try artwork.write(to: path, as: format).picture, try Files.read(path, limit: .max))
    }
  }
}
