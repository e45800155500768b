import Imaging
import Platform
import XCTest

final class DecodingTests: XCTestCase {
  private let (red, green, blue, yellow) = (Color(0xFF0000), Color(0x00FF00), Color(0x0000FF), Color(0xFFFF00))

  private func assertQuarters(of bitmap: Bitmap, are expected: [Color], _ name: String) {
    let found = [(1, 1), (3, 1), (1, 3), (3, 3)].map { bitmap[bitmap.width * $0 / 4, bitmap.height * $1 / 4] }
    for (found, expected) in zip(found, expected) {
      let error = abs(found.red - expected.red) + abs(found.green - expected.green) + abs(found.blue - expected.blue)
      XCTAssertLessThan(error, 0.1, "\(name): \(found)")
    }
  }

  func testEveryFormGivesTheSamePicture() throws {
    for name in Specimens.files.keys {
      let image = try EncodedImage(Specimens.bytes(name))
      var expected = [name.hasPrefix("transparent") ? .white : red, green, blue, yellow]
      if name == "grey.jpg" { expected = expected.map { Color(red: $0.luma, green: $0.luma, blue: $0.luma) } }
      XCTAssertEqual(image.format.fileExtension, Path.fileExtension(of: name))
      XCTAssertEqual(image.size, PixelSize(width: 32, height: 48), name)
      assertQuarters(of: try image.decode(), are: expected, name)
      assertQuarters(of: try image.decode(reduction: 2), are: expected, name)
    }
  }

  func testARepackedJPEGHasTheSamePixelsAndNoMetadata() throws {
    var bytes = Specimens.bytes("progressive.jpg")
    bytes.insert(contentsOf: [0xFF, 0xFE, 0, 9] + "my home".utf8, at: 2)
    let image = try EncodedImage(bytes)
    let file = try XCTUnwrap(image.decode(reduction: 8, repacking: true).repacked)
    let copy = try EncodedImage(file)
    XCTAssertEqual([image.isProgressive, copy.isProgressive], [true, false])
    XCTAssertFalse(String(decoding: file, as: UTF8.self).contains("my home"))
    for reduction in [1, 2, 4, 8] {
      XCTAssertEqual(try copy.decode(reduction: reduction).rgb, try image.decode(reduction: reduction).rgb)
    }
  }

  func testASketchHasTheColoursOfAProgressiveJPEG() throws {
    let sketch = try XCTUnwrap(EncodedImage(Specimens.bytes("progressive.jpg")).sketch())
    XCTAssertEqual(sketch.size, PixelSize(width: 4, height: 6))
    assertQuarters(of: sketch, are: [red, green, blue, yellow], "sketch")
  }

  func testNoRepackedCopyLooksDifferentAtWhateverScaleItWasMade() throws {
    var random = SeededGenerator(seed: 4)
    let grain = try Bitmap(size: PixelSize(width: 40, height: 56))
    for y in 0..<56 {
      for x in 0..<40 {
        grain.region(PixelRect(x: x, y: y, width: 1, height: 1))?.fill(Bool.random(using: &random) ? .black : .white)
      }
    }
    for bytes in Specimens.files.keys.map(Specimens.bytes) + [try grain.jpeg(quality: 80)] {
      let image = try EncodedImage(bytes)
      for reduction in [1, 2, 4, 8] {
        guard let copy = try image.decode(reduction: reduction, repacking: true).repacked else { continue }
        XCTAssert(try EncodedImage(copy).decode().rgb == image.decode().rgb, "\(image.size) at 1/\(reduction)")
      }
    }
  }

  func testAllEightOrientationsInBothByteOrders() throws {
    let shown = [
      [red, green, blue, yellow], [green, red, yellow, blue], [yellow, blue, green, red], [blue, yellow, red, green],
      [red, blue, green, yellow], [blue, red, yellow, green], [yellow, green, blue, red], [green, yellow, red, blue],
    ]
    for code in UInt8(1)...8 {
      let big: [UInt8] = [77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, code, 0, 0]
      let little: [UInt8] = [73, 73, 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, code, 0, 0, 0]
      for tiff in [big, little] {
        var bytes = Specimens.bytes("progressive.jpg")
        bytes.insert(contentsOf: [0xFF, 0xE1, 0, 30] + Array("Exif\0\0".utf8) + tiff, at: 2)
        let image = try EncodedImage(bytes)
        XCTAssertEqual(image.size.width, code < 5 ? 32 : 48)
        XCTAssertEqual(try image.decode(reduction: 8, repacking: true).repacked != nil, code == 1)
        assertQuarters(of: try image.decode(), are: shown[Int(code) - 1], "orientation \(code)")
      }
    }
  }

  func testAFileCutAnywhereIsRefusedOrWhole() throws {
    for name in Specimens.files.keys {
      let bytes = Specimens.bytes(name)
      let whole = try EncodedImage(bytes).decode().rgb
      for length in 0..<bytes.count {
        guard let pixels = try? EncodedImage(Array(bytes.prefix(length))).decode().rgb else { continue }
        XCTAssert(pixels == whole, "\(name) cut at \(length) of \(bytes.count)")
      }
      XCTAssertThrowsError(try EncodedImage(Array(bytes.prefix(bytes.count * 3 / 4))).decode()) {
        XCTAssert("\($0)".hasSuffix("is truncated"), "\(name): \($0)")
      }
    }
  }

  func testScrambledFilesAreRefusedOrHaveTheirDeclaredSize() {
    var random = SeededGenerator(seed: 2)
    for name in Specimens.files.keys.sorted() {
      for _ in 0..<150 {
        var bytes = Specimens.bytes(name)
        for _ in 0..<2 { bytes[Int.random(in: bytes.indices, using: &random)] = random.next() }
        guard let image = try? EncodedImage(bytes), image.size.width * image.size.height < 1_000_000,
          let bitmap = try? image.decode()
        else { continue }
        XCTAssertEqual(bitmap.size, image.size)
      }
    }
  }

  func testOtherFilesAreNamedForWhatTheyAre() {
    let cases: [(String, ImageError)] = [
      ("", .empty), ("\n<!DOCTYPE html><title>404</title>", .webPage), ("<HTML lang=en>", .webPage),
      ("%PDF-1.4", .unknownFormat),
    ]
    for (text, error) in cases {
      XCTAssertThrowsError(try EncodedImage(Array(text.utf8))) { XCTAssertEqual($0 as? ImageError, error) }
    }
  }

  func testAnAbsurdSizeIsRefusedFromTheHeader() {
    var bytes = Specimens.bytes("interlaced.gif")
    bytes[6..<10] = [0x30, 0x75, 0x30, 0x75]
    XCTAssertThrowsError(try EncodedImage(bytes)) {
      XCTAssertEqual("\($0)", "30000x30000 pixels is too large (at most 64 megapixels, and 32000 a side)")
    }
    XCTAssertThrowsError(try Bitmap(size: PixelSize(width: .max, height: .max)))
  }
}
