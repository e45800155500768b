import Platform
import XCTest

@testable import Imaging

final class EncodingTests: XCTestCase {
  func testPNGsComeBackExactlyThroughLibpng() throws {
    var random = SeededGenerator(seed: 3)
    for (width, height) in [(1, 1), (2, 3), (87, 1), (1, 500), (173, 61), (700, 200)] {
      for longestRun in [1, 4, 400] {
        let bitmap = try Bitmap(size: PixelSize(width: width, height: height))
        var pixel: UInt32 = 0
        var leftInRun = 0
        bitmap.mapPixels { _ in
          if leftInRun == 0 {
            pixel = random.next() | Pixel.fullAlpha
            leftInRun = 1 + Int(random.next() >> 1) % longestRun
          }
          leftInRun -= 1
          return pixel
        }
        XCTAssert(try EncodedImage(bitmap.png()).decode().rgb == bitmap.rgb, "\(bitmap.size), runs of \(longestRun)")
      }
    }
  }

  func testATallFlatPictureIsSmallAndWhole() throws {
    let bitmap = try Bitmap(size: PixelSize(width: 1000, height: 2500))
    bitmap.fill(Color(0x336699))
    let bytes = try bitmap.png()
    XCTAssertLessThan(bytes.count, 40_000)
    XCTAssert(try EncodedImage(bytes).decode().rgb == bitmap.rgb)
  }

  func testHuffmanCodesAreCompleteAndShortEvenForSkewedCounts() {
    let frequencies = (0..<40).map { 1 << $0 } + [0]
    let words = HuffmanCode(frequencies: frequencies, longest: 14).words
    XCTAssertEqual(words.last?.length, 0)

    // In a complete code, every string of 14 bits starts with exactly one word.
    let stringsPerWord = words.dropLast().map { (1 << 14) >> Int($0.length) }
    XCTAssertEqual(stringsPerWord.reduce(0, +), 1 << 14)
    XCTAssert(words.allSatisfy { $0.length <= 14 })
  }

  func testHuffmanWordsAreCanonical() {
    let words = HuffmanCode(frequencies: [5, 1, 0, 2], longest: 14).words
    XCTAssertEqual(words.map(\.length), [1, 2, 0, 2])
    // The words 0, 10 and 11, reversed.
    XCTAssertEqual(words.map(\.bits), [0b0, 0b01, 0, 0b11])
  }

  func testBothFormatsCarryNotes() throws {
    let bitmap = try Bitmap(size: PixelSize(width: 20, height: 30))
    bitmap.fill(Color(0xC04020))
    let notes = [ImageNote(key: "Description", text: "Covers of 日本文学")]
    for bytes in [try bitmap.png(notes: notes), try bitmap.jpeg(quality: 90, notes: notes)] {
      XCTAssert(String(decoding: bytes, as: UTF8.self).contains("Covers of 日本文学"))
      XCTAssertEqual(try EncodedImage(bytes).decode()[10, 10].red, 0.75, accuracy: 0.02)
    }
  }

  func testAFailedWriteIsThrown() throws {
    let bitmap = try Bitmap(size: PixelSize(width: 2, height: 2))
    XCTAssertThrowsError(try bitmap.writePNG(notes: []) { _ in throw ImageError.empty }) { error in
      XCTAssertEqual(error as? ImageError, .empty)
    }
  }
}
