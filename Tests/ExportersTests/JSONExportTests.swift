import Books
import Exporters
import TestSupport
import XCTest

final class JSONExportTests: XCTestCase {
  func testExportsMatchTheSchema() throws {
    var everyScheme = Book(id: 99)
    everyScheme.identifiers = Identifier.Scheme.allCases.map { Identifier($0, "1") }
    for books in [[], [everyScheme], AwkwardBooks.make(count: 40, seed: 1)] {
      XCTAssertEqual(try Schema().faults(in: JSONExport().text(of: books)), [])
    }
  }

  func testSchemaRefusesWhatTheExportNeverWrites() throws {
    let json = JSONExport().text(of: [.odyssey])
    let changes = [
      (#""rating":4.5"#, #""rating":6"#, "/books/rating: maximum"),
      (#""favorite":true,"#, "", "/books: required"),
      (#""id":7"#, #""id":7,"color":1"#, "/books: additionalProperties"),
      (#""2019-02""#, #""2019/02""#, "/books/added: pattern"),
      (#""year":-700"#, #""year":"-700""#, "/books/year: type"),
    ]
    for (old, new, fault) in changes {
      XCTAssertEqual(try Schema().faults(in: json.replacingOccurrences(of: old, with: new)), [fault])
    }
  }

  func testEveryCharacterSurvives() throws {
    let title = String(decoding: 0..<0x80, as: UTF8.self) + "é\u{2028}🐉\u{9B}Û"
    let book = try JSONDocument(BookJSON.text(of: Book(id: 1, title: title)))
    XCTAssertEqual(book["title"].string, title)
    XCTAssertTrue(BookJSON.text(of: Book(id: 1, title: "\u{9B}Û")).contains(#""\u009BÛ""#))
  }

  func testLinesHoldTheSameBooksAsTheDocument() throws {
    let books = AwkwardBooks.make(count: 10, seed: 2)
    let lines = try JSONLinesExport().text(of: books).split(separator: "\n").map { try JSONDocument(String($0)) }
    XCTAssertEqual(lines.count, 10)
    XCTAssertEqual(lines, try JSONDocument(JSONExport().text(of: books))["books"].array)
  }
}
