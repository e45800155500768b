import XCTest

@testable import Imaging

final class CoverCheckTests: XCTestCase {
  private func picture(_ width: Int, _ height: Int, _ ground: Color, draw: (Pen) -> Void = { _ in }) throws -> Bitmap {
    let bitmap = try Bitmap(size: PixelSize(width: width, height: height))
    bitmap.fill(ground)
    draw(Pen(on: bitmap))
    return bitmap
  }

  private func problem(_ bitmap: Bitmap) throws -> CoverProblem? {
    do {
      _ = try CoverCheck.inspect(bitmap.png())
      return nil
    } catch let problem as CoverProblem {
      return problem
    }
  }

  func testFactsComeFromTheContent() throws {
    let facts = try CoverCheck.inspect(picture(333, 500, Color(0x204080)).jpeg(quality: 80))
    XCTAssertEqual(facts, CoverFacts(fileExtension: "jpg", width: 333, height: 500, repacked: nil))
  }

  func testBlanksAndStripsAreRefused() throws {
    XCTAssertEqual(try problem(picture(1, 1, .black)), .blank(PixelSize(width: 1, height: 1)))
    XCTAssertEqual(try problem(picture(200, 300, .white)), .blank(PixelSize(width: 200, height: 300)))
    XCTAssertEqual(try problem(picture(600, 4, .black)), .strip(PixelSize(width: 600, height: 4)))
  }

  func testAFaintMarkOnAPaleGroundIsAPlaceholderAtAnySize() throws {
    for scale in [0.45, 1, 6] {
      let image = try picture(Int(110 * scale), Int(150 * scale), Color(0xEEEEE6)) { pen in
        pen.circle((55 * scale, 75 * scale), radius: 30 * scale).fill(Color(0xCCCCC0))
      }
      XCTAssertEqual(try problem(image), .placeholder)
    }
  }

  func testSparseAndPaleCoversAreStillCovers() throws {
    let thinLettering = try picture(1000, 1500, .white) { pen in
      pen.rectangle(Rect(x: 300, y: 700, width: 400, height: 6)).fill(.black)
    }
    let faintNearTheTop = try picture(200, 300, .white) { $0.circle((100, 35), radius: 15).fill(Color(0xCCCCCC)) }
    let pastel = try picture(200, 300, Color(0x99D5C9)) { $0.circle((100, 150), radius: 30).fill(.white) }
    for cover in [thinLettering, faintNearTheTop, pastel, try picture(200, 300, .black)] {
      XCTAssertNil(try problem(cover))
    }
  }
}
