import Platform
import XCTest

@testable import Imaging

final class DrawingTests: XCTestCase {
  private let style = TextStyle(faces: ["DejaVu Sans"])

  /// How much of a wave's height is left after shrinking it to a quarter.
  private func contrast(afterShrinkingPeriod period: Double) throws -> Double {
    let wave = try Bitmap(size: PixelSize(width: 800, height: 8))
    var index = 0
    wave.mapPixels { _ in
      defer { index += 1 }
      return Color.black.mixed(with: .white, 0.5 + 0.4 * sin(Double(index % 800) * 2 * .pi / period)).pixel
    }
    let small = try wave.resized(to: PixelSize(width: 200, height: 2))
    return ((10..<190).map { abs(small[$0, 1].luma - 0.5) }.max() ?? 0) / 0.4
  }

  func testShrinkingKeepsDetailAndDropsWhatWouldAlias() throws {
    XCTAssertEqual(try contrast(afterShrinkingPeriod: 17), 1, accuracy: 0.04)
    XCTAssertLessThan(try contrast(afterShrinkingPeriod: 5), 0.03)
  }

  func testAFlatColourSurvivesAnyResize() throws {
    let sizes = [(1, 1), (2, 7), (33, 5), (120, 180)].map { PixelSize(width: $0, height: $1) }
    for from in sizes {
      let flat = try Bitmap(size: from)
      flat.fill(Color(0xFF8001))
      for to in sizes { XCTAssertEqual(Set(try flat.resized(to: to).colors), [Color(0xFF8001)], "\(from) to \(to)") }
    }
  }

  func testTheVectorKernelGivesExactlyWhatThePortablePathGives() throws {
    try XCTSkipUnless(Bitmap.hasVectorKernel, "this processor has no AVX2")
    var random = SeededGenerator(seed: 19)
    func size() -> PixelSize {
      PixelSize(width: .random(in: 1...150, using: &random), height: .random(in: 1...60, using: &random))
    }
    for round in 0..<300 {
      let (source, wanted) = (try Bitmap(size: size()), size())
      // Black beside white makes the filter overshoot furthest.
      source.mapPixels { _ in
        0xFF00_0000
          | (round % 2 == 0
            ? UInt32.random(in: 0...0xFF_FFFF, using: &random) : Bool.random(using: &random) ? 0xFF_FFFF : 0)
      }
      let (whole, inset) = (Rect(source.size), Double.random(in: 0..<0.4, using: &random) * Double(round % 3) / 2)
      let part = Rect(
        x: whole.width * inset, y: whole.height * inset, width: whole.width * (1 - 2 * inset),
        height: whole.height * (1 - inset))
      let (portable, vector) = (try Bitmap(size: wanted), try Bitmap(size: wanted))
      portable.draw(source, from: part, withVectors: false)
      vector.draw(source, from: part, withVectors: true)
      XCTAssert(vector.rgb == portable.rgb, "\(part) of \(source.size) to \(wanted)")
    }
  }

  func testAShadowFadesAndFallsDownwards() throws {
    let bitmap = try Bitmap(size: PixelSize(width: 60, height: 60))
    bitmap.fill(.white)
    bitmap.castShadow(of: PixelRect(x: 20, y: 20, width: 20, height: 20), blur: 3, drop: 2, opacity: 0.5)
    XCTAssertLessThan(bitmap[30, 40].luma, bitmap[30, 19].luma)
    XCTAssertLessThan(bitmap[30, 40].luma, bitmap[30, 44].luma)
    XCTAssertEqual(bitmap[30, 58], .white)
  }

  func testTextShrinksThenShortensAndStaysInItsBox() throws {
    let texts = ["Emma", "The Strange Case of Dr Jekyll", String(repeating: "word ", count: 90), "ألف ليلة وليلة"]
    let blocks = (texts + [String(repeating: "W", count: 200)]).map {
      TextBlock($0, style: style, width: 100, height: 60, sizes: 8...30, lines: 4)
    }
    XCTAssertEqual(blocks[0].size, 30)
    XCTAssertLessThan(blocks[1].size, 30)
    XCTAssertEqual(blocks.map(\.isShortened), [false, false, true, false, true])
    for block in blocks {
      let bitmap = try Bitmap(size: PixelSize(width: 140, height: 100))
      block.draw(with: Pen(on: bitmap), in: Rect(x: 20, y: 20, width: 100, height: 60), color: .white)
      let inked = bitmap.colors.enumerated().filter { $0.element != .black }.map(\.offset)
      XCTAssertGreaterThan(inked.count, 100)
      XCTAssert(inked.allSatisfy { (19...120).contains($0 % 140) && (19...80).contains($0 / 140) })
    }
  }

  func testTextIsCutAtAWordAndItsInkIsWhereItSays() throws {
    let block = TextBlock(
      "Quiet days, and long nights abroad", style: style, width: 150, height: 30, sizes: 20...20, lines: 1)
    XCTAssertEqual(block.text, "Quiet days…")
    let bitmap = try Bitmap(size: PixelSize(width: 150, height: 40))
    block.draw(with: Pen(on: bitmap), in: Rect(bitmap.size), color: .white)
    let inked = (0..<150 * 40).filter { bitmap[$0 % 150, $0 / 150].red > 0.1 }
    let ink = block.ink(within: 150)
    let edges = [
      inked.map { $0 % 150 }.min(), inked.map { $0 % 150 + 1 }.max(), inked.map { $0 / 150 }.min(),
      inked.map { $0 / 150 + 1 }.max(),
    ]
    for (edge, said) in zip(edges, [ink.x, ink.maxX, ink.y, ink.maxY]) {
      XCTAssertEqual(Double(edge ?? 0), said, accuracy: 1.5)
    }
  }

  func testATextIsSetWhollyInTheFirstFaceThatHasItsLetters() {
    func width(_ text: String, _ faces: [String]) -> Double {
      TextBlock(text, style: TextStyle(faces: faces), width: 9999, height: 99, sizes: 20...20, lines: 1).width
    }
    XCTAssertEqual(width("Hello שלום", ["Vollkorn", "DejaVu Sans"]), width("Hello שלום", ["DejaVu Sans"]))
    XCTAssertNotEqual(width("Hello", ["Vollkorn", "DejaVu Sans"]), width("Hello", ["DejaVu Sans"]))
    XCTAssertEqual(width("Hello", ["No Such Face", "Vollkorn", "DejaVu Sans"]), width("Hello", ["Vollkorn"]))
  }

  func testColoursComeBackFromOKLab() {
    for pixel in stride(from: UInt32(0), through: 0xFFFFFF, by: 199_999) {
      XCTAssertEqual(OKLab(Color(pixel)).color.hex, Color(pixel).hex)
    }
    XCTAssertEqual(OKLab(Color(0xFF0000)).hue, 29.2, accuracy: 0.1)
    XCTAssertEqual(Color.white.contrast(with: Color(0x767676)), 4.54, accuracy: 0.01)
    XCTAssertEqual(
      [Color(hex: "#fc0"), Color(name: "Navy"), Color(hex: "+12345")].map { $0?.hex }, ["#FFCC00", "#000080", nil])
  }

  func testOnlyCharactersThatNoFontHasAreMissing() {
    let block = TextBlock("Éa Ж <b>\n\u{0}\u{10FFF0}", style: style, width: 500, height: 50, sizes: 10...10, lines: 1)
    XCTAssertEqual(block.missingGlyphs, ["\u{10FFF0}"])
  }
}
