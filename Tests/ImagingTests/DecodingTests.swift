import Imaging
import Platform
import XCTest

final class DecodingTests: XCTestCase {
  private let red = Color(0xFF0000)
  private let green = Color(0x00FF00)
  private let blue = Color(0x0000FF)
  private let yellow = Color(0xFFFF00)

  /// Compares the middles of the top left, top right, bottom left and bottom right quarters.
  private func assertQuarters(of bitmap: Bitmap, are expected: [Color], _ name: String) {
    let middles = [(x: 1, y: 1), (x: 3, y: 1), (x: 1, y: 3), (x: 3, y: 3)]
    let found = middles.map { bitmap[bitmap.width * $0.x / 4, bitmap.height * $0.y / 4] }
    for (found, expected) in zip(found, expected) {
      let error = abs(found.red - expected.red) + abs(found.green - expected.green) + abs(found.blue - expected.blue)
      XCTAssertLessThan(error, 0.1, "\(name): \(found)")
    }
  }

  /// A segment of a JPEG with a body of under 254 bytes. It can be inserted after the file's first two bytes.
  private func jpegSegment(marker: UInt8, body: [UInt8]) -> [UInt8] {
    [0xFF, marker, 0, UInt8(2 + body.count)] + body
  }

  func testEveryFormGivesTheSamePicture() throws {
    for name in Specimens.files.keys {
      let image = try EncodedImage(Specimens.bytes(name))
      var expected = [red, green, blue, yellow]
      if name.hasPrefix("transparent") {
        expected[0] = .white
      }
      if name == "grey.jpg" {
        expected = expected.map { Color(red: $0.luma, green: $0.luma, blue: $0.luma) }
      }
      XCTAssertEqual(image.format.fileExtension, Path.fileExtension(of: name))
      XCTAssertEqual(image.size, PixelSize(width: 32, height: 48), name)
      assertQuarters(of: try image.decode(), are: expected, name)
      assertQuarters(of: try image.decode(reduction: 2), are: expected, name)
    }
  }

  func testARepackedJPEGHasTheSamePixelsAndNoMetadata() throws {
    var bytes = Specimens.bytes("progressive.jpg")
    let comment = jpegSegment(marker: 0xFE, body: Array("my home".utf8))
    bytes.insert(contentsOf: comment, at: 2)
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
        let color: Color = Bool.random(using: &random) ? .black : .white
        grain.region(PixelRect(x: x, y: y, width: 1, height: 1))?.fill(color)
      }
    }

    var copyCount = 0
    for bytes in Specimens.files.keys.map(Specimens.bytes) + [try grain.jpeg(quality: 80)] {
      let image = try EncodedImage(bytes)
      for reduction in [1, 2, 4, 8] {
        guard let copy = try image.decode(reduction: reduction, repacking: true).repacked else { continue }
        XCTAssert(try EncodedImage(copy).decode().rgb == image.decode().rgb, "\(image.size) at 1/\(reduction)")
        copyCount += 1
      }
    }
    // The progressive specimen is repacked at all four scales, and the grey one and the grain at full size.
    XCTAssertGreaterThanOrEqual(copyCount, 6)
  }

  func testAllEightOrientationsInBothByteOrders() throws {
    let shown = [
      [red, green, blue, yellow], [green, red, yellow, blue], [yellow, blue, green, red], [blue, yellow, red, green],
      [red, blue, green, yellow], [blue, red, yellow, green], [yellow, green, blue, red], [green, yellow, red, blue],
    ]
    for code in UInt8(1)...8 {
      // TIFF files whose one entry is the orientation tag, 0x112. They start with "MM" and "II".
      let bigEndian: [UInt8] = [77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, code, 0, 0]
      let littleEndian: [UInt8] = [73, 73, 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, code, 0, 0, 0]
      let shownWidth = code < 5 ? 32 : 48
      for tiff in [bigEndian, littleEndian] {
        let exif = jpegSegment(marker: 0xE1, body: Array("Exif\0\0".utf8) + tiff)
        var bytes = Specimens.bytes("progressive.jpg")
        bytes.insert(contentsOf: exif, at: 2)
        let image = try EncodedImage(bytes)
        XCTAssertEqual(image.size.width, shownWidth)
        XCTAssertEqual(try image.decode(reduction: 8, repacking: true).repacked != nil, code == 1)
        assertQuarters(of: try image.decode(), are: shown[Int(code) - 1], "orientation \(code)")
      }
    }
  }

  func testAFileCutAnywhereIsRefusedOrWhole() throws {
    for name in Specimens.files.keys {
      let bytes = Specimens.bytes(name)
      let whole = try EncodedImage(bytes).decode().rgb

      var decodedCount = 0
      for length in 0...bytes.count {
        guard let pixels = try? EncodedImage(Array(bytes.prefix(length))).decode().rgb else { continue }
        XCTAssert(pixels == whole, "\(name) cut at \(length) of \(bytes.count)")
        decodedCount += 1
      }
      // The uncut file decodes, and so may one that lacks only the bytes after its pixels.
      XCTAssert((1...20).contains(decodedCount), "\(name) decoded at \(decodedCount) lengths")

      let threeQuarters = Array(bytes.prefix(bytes.count * 3 / 4))
      XCTAssertThrowsError(try EncodedImage(threeQuarters).decode()) { error in
        XCTAssert("\(error)".hasSuffix("is truncated"), "\(name): \(error)")
      }
    }
  }

  func testScrambledFilesAreRefusedOrHaveTheirDeclaredSize() {
    var random = SeededGenerator(seed: 2)
    var decodedCount = 0
    for name in Specimens.files.keys.sorted() {
      for _ in 0..<150 {
        var bytes = Specimens.bytes(name)
        for _ in 0..<2 {
          bytes[Int.random(in: bytes.indices, using: &random)] = random.next()
        }
        guard let image = try? EncodedImage(bytes) else { continue }
        guard image.size.width * image.size.height < 1_000_000 else { continue }
        guard let bitmap = try? image.decode() else { continue }
        XCTAssertEqual(bitmap.size, image.size)
        decodedCount += 1
      }
    }
    XCTAssertGreaterThan(decodedCount, 300)
  }

  func testOtherFilesAreNamedForWhatTheyAre() {
    let cases: [(String, ImageError)] = [
      ("", .empty), ("\n<!DOCTYPE html><title>404</title>", .webPage), ("<HTML lang=en>", .webPage),
      ("%PDF-1.4", .unknownFormat),
    ]
    for (text, expected) in cases {
      XCTAssertThrowsError(try EncodedImage(Array(text.utf8))) { error in
        XCTAssertEqual(error as? ImageError, expected)
      }
    }
  }

  func testAnAbsurdSizeIsRefusedFromTheHeader() {
    var bytes = Specimens.bytes("interlaced.gif")
    // The screen's width and height, each 30,000 with the low byte first.
    bytes[6..<10] = [0x30, 0x75, 0x30, 0x75]
    XCTAssertThrowsError(try EncodedImage(bytes)) { error in
      XCTAssertEqual("\(error)", "30000x30000 pixels is too large (at most 64 megapixels, and 32000 a side)")
    }

    let largest = PixelSize(width: .max, height: .max)
    XCTAssertThrowsError(try Bitmap(size: largest)) { error in
      XCTAssertEqual(error as? ImageError, .tooLarge(largest, mostPixels: Bitmap.mostPixels))
    }
  }
}
