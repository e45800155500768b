import Books
import Platform
import XCTest

final class BookNumberTests: XCTestCase {
  private func randomISBN(using random: inout SeededGenerator) throws -> ISBN {
    var digits = UInt64.random(in: 10_000_000..<1_000_000_000, using: &random)
    let getsLeadingZero = random.next() % 2 == 1
    if getsLeadingZero { digits /= 10 }

    let body = 978_000_000_000 + digits
    let valid = (0..<10).compactMap { checkDigit in ISBN(number: body * 10 + checkDigit) }
    return try XCTUnwrap(valid.first)
  }

  func testAnISBNIsFoundInEverySpelling() throws {
    var random = SeededGenerator(seed: 2)
    for _ in 0..<500 {
      let isbn = try randomISBN(using: &random)
      let long = isbn.description
      let short = try XCTUnwrap(isbn.isbn10)
      let spellings = [
        "=\"\(short)\"", "[\(short.lowercased())]", "'\(long)", "ISBN-13: \(long)", "\(short) (pbk.)", "\(long).0",
        "urn:isbn:\(long)", "978–\(long.dropFirst(3))", String(short.drop { $0 == "0" }), "9.\(long.dropFirst())E+12",
      ]
      for text in spellings { XCTAssertEqual(BookNumber(text), .isbn(isbn), text) }
    }
  }

  func testAWrongOrMissingDigitIsNeverAnISBN() throws {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<500 {
      var digits = Array(try randomISBN(using: &random).description.utf8)
      let keptDigits = Int.random(in: 3...12, using: &random)
      let rounded = "9." + String(decoding: digits[1..<keptDigits], as: UTF8.self) + "E+12"
      XCTAssertEqual(BookNumber(rounded), .rounded, rounded)

      let zero = UInt8(ascii: "0")
      let place = Int.random(in: 0..<13, using: &random)
      let error = UInt8.random(in: 1...9, using: &random)
      digits[place] = zero + (digits[place] - zero + error) % 10
      XCTAssertEqual(BookNumber(String(decoding: digits, as: UTF8.self)), .unreadable)
    }
  }

  func testOtherNumbers() {
    XCTAssertEqual(BookNumber("b000fc1pji"), .asin("B000FC1PJI"))
    XCTAssertEqual(BookNumber("9,78E+12"), .rounded)
    for text in ["141439581", "BESTSELLER", "0000000000", "=\"\"", "E"] {
      XCTAssertEqual(BookNumber(text), .unreadable, text)
    }
  }
}
