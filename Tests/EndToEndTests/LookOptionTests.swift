import Imaging
import Platform
import TestSupport
import XCTest

/// Each option of a picture's look, from the command line to the pixels.
final class LookOptionTests: XCTestCase {
  private struct Collage {
    let report: JSONDocument
    let pixels: Bitmap

    var texts: [String] { report["texts"].each("text").strings }
    var corner: Color { pixels[0, 0] }
  }

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      """
      title,author,rating,date read
      Emma,Jane Austen,5,2019-08-01
      Dracula,Bram Stoker,4,2019-08-05
      Kim,Rudyard Kipling,3,2019-08-09
      Walden,Henry Thoreau,1,2019-08-15

      """)
    return shelfie
  }

  private func collage(_ shelfie: Shelfie, _ options: String...) throws -> Collage {
    let path = shelfie.folder.path("picture.png")
    let report = try shelfie.run(["collage", "--json", "--size", "700x700", "--out", path] + options).json()
    let pixels = try EncodedImage(Files.read(path, limit: .max)).decode()
    return Collage(report: report["collages"][0], pixels: pixels)
  }

  func testAThemeSetsTheBackground() throws {
    let shelfie = try withBooks()
    let light = try collage(shelfie)
    let dark = try collage(shelfie, "--theme", "dark")
    XCTAssertEqual(light.report["theme"].string, "light")
    XCTAssertEqual(dark.report["theme"].string, "dark")
    XCTAssertGreaterThan(light.corner.luma, 0.8)
    // The dark theme paints the upper part of the picture a lighter grey than the lower.
    XCTAssertEqual(dark.corner.hex, "#363841")
    XCTAssertLessThan(dark.pixels[0, 699].luma, 0.2)
  }

  func testABackgroundIsExactAndKeepsTheTitleReadable() throws {
    let picture = try collage(withBooks(), "--background", "#203040")
    XCTAssertEqual(picture.corner.hex, "#203040")
    let titleColor = try XCTUnwrap(Color(hex: picture.report["texts"][0]["color"].string ?? ""))
    XCTAssertGreaterThan(titleColor.contrast(with: picture.corner), 4.5)
  }

  func testStarsUnderACoverFollowItsRating() throws {
    let picture = try collage(withBooks(), "--stars", "--background", "white", "--columns", "4")

    /// The strongly coloured pixels in the strip below a book's cover.
    func starPixels(underBook id: Int) throws -> Int {
      let tile = try XCTUnwrap(picture.report["tiles"].array.first { $0["book"].int == id })
      let bottom = try XCTUnwrap(tile["y"].int) + XCTUnwrap(tile["height"].int)
      let left = try XCTUnwrap(tile["x"].int)
      let strip = PixelRect(x: left, y: bottom + 1, width: try XCTUnwrap(tile["width"].int), height: 50)
      return try XCTUnwrap(picture.pixels.region(strip)).colors.count { $0.chroma > 0.3 }
    }
    let oneStar = try starPixels(underBook: 4)
    XCTAssertGreaterThan(oneStar, 10)
    XCTAssertEqual(Double(try starPixels(underBook: 1)) / Double(oneStar), 5, accuracy: 0.5)
    XCTAssertEqual(Double(try starPixels(underBook: 3)) / Double(oneStar), 3, accuracy: 0.5)
  }

  func testCaptionsASubtitleAndAHandleAreWritten() throws {
    let shelfie = try withBooks()
    let plain = try collage(shelfie)
    let worded = try collage(shelfie, "--captions", "--subtitle", "For winter", "--handle", "@ann")
    for text in ["Dracula", "Bram Stoker", "For winter", "@ann"] {
      XCTAssertFalse(plain.texts.contains(text), text)
      XCTAssertTrue(worded.texts.contains(text), text)
    }
  }

  func testLabelsNameTheTiersThatHaveBooks() throws {
    let labels = ["Loved", "Liked", "Fine", "Meh", "No"]
    let picture = try collage(withBooks(), "--layout", "tiers", "--labels", labels.joined(separator: ","))
    XCTAssertEqual(picture.texts.filter(labels.contains), ["Loved", "Liked", "Fine", "No"])
  }

  func testACalendarStartsItsWeekOnTheDayThatIsAskedFor() throws {
    let shelfie = try withBooks()
    let fromMonday = try collage(shelfie, "--layout", "calendar", "--read-in", "2019-08")
    let fromSunday = try collage(shelfie, "--layout", "calendar", "--read-in", "2019-08", "--week-starts", "sunday")
    XCTAssertEqual(fromMonday.texts.filter(["MON", "SUN"].contains), ["MON", "SUN"])
    XCTAssertEqual(fromSunday.texts.filter(["MON", "SUN"].contains), ["SUN", "MON"])

    // Emma was finished on a Thursday, which moves one column to the right.
    let before = try XCTUnwrap(fromMonday.report["tiles"][0]["x"].int)
    let after = try XCTUnwrap(fromSunday.report["tiles"][0]["x"].int)
    XCTAssertEqual(Double(after - before), 700 / 7, accuracy: 15)
  }

  func testAYearMakesOnlyTheCardsThatAreNamed() throws {
    let shelfie = try withBooks()
    let cards = try shelfie.json("year", "2019", "--card", "opener", "--card", "favorite", "--out", "year")["cards"]
    XCTAssertEqual(cards.each("name").strings, ["opener", "favourite"])
    let pictures = try shelfie.files(under: "year").keys.filter { $0.hasSuffix(".png") }
    XCTAssertEqual(pictures.sorted(), ["2019-1-opener.png", "2019-2-favourite.png"])
  }
}
