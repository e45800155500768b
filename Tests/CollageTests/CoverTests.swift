import Books
import Imaging
import TestSupport
import XCTest

@testable import Collage

final class CoverTests: XCTestCase {
  func testAThumbnailFitsItsBoxAndIsNeverEnlarged() throws {
    let folder = try ScratchFolder()
    let box = PixelSize(width: 420, height: 630)
    for (width, height, expected) in [(100, 160, "100x160"), (420, 500, "420x500"), (840, 1000, "420x500")] {
      let cover = try picture(width, height, Color(0x204080))
      for (name, bytes) in [("a.jpg", try cover.jpeg(quality: 90)), ("a.png", try cover.png())] {
        let path = try folder.write(name, bytes: bytes)
        let thumbnail = try XCTUnwrap(CoverPicture.jpeg(of: book(1, cover: path), within: box, covers: CoverCache()))
        XCTAssertEqual("\(try EncodedImage(thumbnail).size)", expected, name)
      }
    }
  }

  func testASmallJPEGIsItsOwnThumbnailPixelForPixel() throws {
    let lettered = try picture(200, 300, Color(0x204080)) { $0.circle((100, 150), radius: 33).stroke(.white, width: 2) }
    let folder = try ScratchFolder()
    let bytes = try lettered.jpeg(quality: 80)
    let book = book(1, cover: try folder.write("a.jpg", bytes: bytes))
    let thumbnail = try XCTUnwrap(
      CoverPicture.jpeg(of: book, within: PixelSize(width: 420, height: 630), covers: CoverCache()))
    XCTAssert(try EncodedImage(thumbnail).decode().rgb == EncodedImage(bytes).decode().rgb)
  }

  func testAGeneratedCoverDoesNotDependOnTheBooksID() throws {
    func cover(id: Int, _ title: String) throws -> [UInt8] {
      try CoverPicture(of: Book(id: id, title: title), width: 60, height: 60).bitmap.rgb
    }
    XCTAssertEqual(try cover(id: 1, "Emma"), try cover(id: 2, "Emma"))
    XCTAssertEqual(try cover(id: 1, "Emma").count, 40 * 60 * 3)
    XCTAssertEqual(Set(try (1...30).map { try cover(id: 1, "Volume \($0)") }).count, 30)
  }

  func testGeneratedCoversFillTilesOfAnyShape() throws {
    let titles = ["", ": ", "A: B", String(repeating: "long ", count: 500), "ألف ليلة وليلة", "a\u{0}b"]
    let unpainted = Color(0xFF00FF)
    for (index, (width, height)) in [(2, 2), (20, 90), (90, 20), (40, 60), (400, 3)].enumerated() {
      for (id, title) in titles.enumerated() {
        let tile = try picture(width, height, unpainted)
        let genre = ["Science Fiction", "Fantasy", "Mystery", "Romance", "History", "Humor"][(id + index) % 6]
        GeneratedCover(for: book(id + 10 * index, title: title) { $0.genres = [genre] }).paint(on: tile)
        XCTAssertFalse(tile.colors.contains(unpainted), "\(width)x\(height), \(title.prefix(9))")
      }
    }
  }

  func testAGenreChoosesFromItsOwnDesignAndTwoNeutralOnes() {
    func designs(_ genres: [String]) -> Set<GeneratedCover.Design> {
      Set((1...80).map { id in GeneratedCover(for: book(id) { $0.genres = genres }).design })
    }
    XCTAssertEqual(designs([]), Set(GeneratedCover.neutral))
    let own: [String: GeneratedCover.Design] = [
      "Science Fiction": .nightSky, "Fantasy": .arch, "Thriller": .beam, "Poetry": .flowers, "History": .capitals,
    ]
    for (genre, design) in own {
      XCTAssertEqual(designs([genre]).subtracting(GeneratedCover.neutral), [design])
      XCTAssertEqual(designs([genre]).count, 3)
    }
  }

  func testASeriesSharesADesignAndStepsThroughTheColours() {
    for name in ["Earthsea", "Discworld", "Expanse", "Culture"] {
      let series = (1...6).map { number in
        book(number) { book in
          book.series = [SeriesPlace(name: name, number: "\(number)")]
          book.genres = number == 3 ? [] : ["Fantasy"]
        }
      }
      let covers = series.shownTogether.map(GeneratedCover.init)
      XCTAssertEqual(Set(covers.map(\.design)).count, 1)
      XCTAssertEqual(Set(covers.map(\.palette.bright)).count, 6)
    }
  }

  func testTitlesAreNotShortenedToTheSameWords() {
    let titles = ["Star Wars: Thrawn", "Star Wars: Lost Stars", "Walden: Life in the Woods", "Emma (Classics, #2)"]
    XCTAssertEqual(
      titles.map { book(1, title: $0) }.shownTogether.map(\.titleParts.main), [titles[0], titles[1], "Walden", "Emma"])
  }

  func testGeneratedCoversAreSpreadAmongRealOnes() {
    let mixed = (0..<12).map { book($0, cover: $0 < 8 ? "a.jpg" : nil) }.withCoversMixed
    XCTAssertEqual(mixed.map(\.id).sorted(), Array(0..<12))
    XCTAssertFalse(zip(mixed, mixed.dropFirst()).contains { $0.cover == nil && $1.cover == nil })
    let designs = (0..<30).map { book($0) }.withCoversMixed.prefix(24).map { GeneratedCover(for: $0).design }
    XCTAssertFalse(zip(designs, designs.dropFirst()).contains(where: ==))
  }

  func testMissingGlyphsNameAPackage() {
    XCTAssertEqual(
      CollageWarning.about(missing: ["語", "한", "ก", "📚"]),
      ["fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core"].map(CollageWarning.missingFont))
  }
}
