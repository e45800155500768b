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
      let x = index % 800
      index += 1
      let lightness = 0.5 + 0.4 * sin(Double(x) * 2 * .pi / period)
      return Color.black.mixed(with: .white, lightness).pixel
    }

    let small = try wave.resized(to: PixelSize(width: 200, height: 2))
    let heights = (10..<190).map { abs(small[$0, 1].luma - 0.5) }
    return try XCTUnwrap(heights.max()) / 0.4
  }

  /// Cairo keeps only ten font files open, and shares them between threads.
  func testManyFacesAreDrawnAlikeOnSeveralThreads() throws {
    let families = ["Inter", "Vollkorn", "EB Garamond", "DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono"]
    let variants = ["", "Bold", "Italic", "Bold Italic"]
    let styles = families.flatMap { family in variants.map { TextStyle(faces: [family], variant: $0) } }

    @Sendable func draw(_ number: Int) -> [UInt8]? {
      guard let bitmap = try? Bitmap(size: PixelSize(width: 120, height: 30)) else { return nil }
      let size = 10 + Double(number) / 200
      let style = styles[number % styles.count]
      let block = TextBlock("Quiet days \(number)", style: style, width: 120, height: 30, sizes: size...size, lines: 1)
      block.draw(with: Pen(on: bitmap), in: Rect(bitmap.size), color: .white)
      return try? bitmap.jpeg(quality: 50)
    }

    let numbers = Array(0..<2000)
    let together = numbers.concurrentMap(draw)
    XCTAssertEqual(together.compactMap(\.self), numbers.map(draw))
  }

  /// The columns and the rows that the inked pixels span.
  private func inkedBounds(of bitmap: Bitmap, isInked: (Color) -> Bool) throws -> PixelRect {
    let indexes = bitmap.colors.enumerated().filter { isInked($0.element) }.map(\.offset)
    let columns = indexes.map { $0 % bitmap.width }
    let rows = indexes.map { $0 / bitmap.width }
    let left = try XCTUnwrap(columns.min())
    let right = try XCTUnwrap(columns.max()) + 1
    let top = try XCTUnwrap(rows.min())
    let bottom = try XCTUnwrap(rows.max()) + 1
    return PixelRect(x: left, y: top, width: right - left, height: bottom - top)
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
      for to in sizes {
        let colors = try flat.resized(to: to).colors
        XCTAssertEqual(Set(colors), [Color(0xFF8001)], "\(from) to \(to)")
      }
    }
  }

  func testTheVectorKernelGivesExactlyWhatThePortablePathGives() throws {
    try XCTSkipUnless(Bitmap.hasVectorKernel, "this processor has no AVX2")
    var random = SeededGenerator(seed: 19)
    func size() -> PixelSize {
      PixelSize(width: .random(in: 1...150, using: &random), height: .random(in: 1...60, using: &random))
    }
    for round in 0..<300 {
      let source = try Bitmap(size: size())
      let wanted = size()
      source.mapPixels { _ in
        if round.isMultiple(of: 2) { return Pixel.fullAlpha | UInt32.random(in: 0...0xFF_FFFF, using: &random) }
        // Black beside white makes the filter overshoot furthest.
        return Bool.random(using: &random) ? Color.white.pixel : Color.black.pixel
      }

      let whole = Rect(source.size)
      let inset = Double.random(in: 0..<0.4, using: &random) * Double(round % 3) / 2
      let part = Rect(
        x: whole.width * inset, y: whole.height * inset, width: whole.width * (1 - 2 * inset),
        height: whole.height * (1 - inset))

      let portable = try Bitmap(size: wanted)
      let vector = try Bitmap(size: wanted)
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
    let texts = [
      "Emma", "The Strange Case of Dr Jekyll", String(repeating: "word ", count: 90), "ألف ليلة وليلة",
      String(repeating: "W", count: 200),
    ]
    let blocks = texts.map { text in
      TextBlock(text, style: style, width: 100, height: 60, sizes: 8...30, lines: 4)
    }
    XCTAssertEqual(blocks[0].size, 30)
    XCTAssertLessThan(blocks[1].size, 30)
    XCTAssertEqual(blocks.map(\.isShortened), [false, false, true, false, true])
    for block in blocks {
      let bitmap = try Bitmap(size: PixelSize(width: 140, height: 100))
      block.draw(with: Pen(on: bitmap), in: Rect(x: 20, y: 20, width: 100, height: 60), color: .white)
      XCTAssertGreaterThan(bitmap.colors.count { $0 != .black }, 100)

      // The ink may overhang the box by one pixel.
      let inked = try inkedBounds(of: bitmap) { $0 != .black }
      XCTAssert(inked.x >= 19 && inked.maxX <= 121, "\(inked)")
      XCTAssert(inked.y >= 19 && inked.maxY <= 81, "\(inked)")
    }
  }

  func testTextIsCutAtAWordAndReportsWhereItsInkIs() throws {
    let block = TextBlock(
      "Quiet days, and long nights abroad", style: style, width: 150, height: 30, sizes: 20...20, lines: 1)
    XCTAssertEqual(block.text, "Quiet days…")
    let bitmap = try Bitmap(size: PixelSize(width: 150, height: 40))
    block.draw(with: Pen(on: bitmap), in: Rect(bitmap.size), color: .white)

    let drawn = Rect(try inkedBounds(of: bitmap) { $0.red > 0.1 })
    let reported = block.ink(within: 150)
    XCTAssertEqual(drawn.x, reported.x, accuracy: 1.5)
    XCTAssertEqual(drawn.maxX, reported.maxX, accuracy: 1.5)
    XCTAssertEqual(drawn.y, reported.y, accuracy: 1.5)
    XCTAssertEqual(drawn.maxY, reported.maxY, accuracy: 1.5)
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
    XCTAssertEqual(Color(hex: "#fc0")?.hex, "#FFCC00")
    XCTAssertEqual(Color(name: "Navy")?.hex, "#000080")
    XCTAssertNil(Color(hex: "+12345"))
  }

  func testOnlyCharactersThatNoFontHasAreMissing() {
    let block = TextBlock("Éa Ж <b>\n\u{0}\u{10FFF0}", style: style, width: 500, height: 50, sizes: 10...10, lines: 1)
    XCTAssertEqual(block.missingGlyphs, ["\u{10FFF0}"])
  }
}
