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
    func faults(replacing old: String, with new: String) throws -> [String] {
      try Schema().faults(in: json.replacingOccurrences(of: old, with: new))
    }

    XCTAssertEqual(try faults(replacing: #""rating":4.5"#, with: #""rating":6"#), ["/books/rating: maximum"])
    XCTAssertEqual(try faults(replacing: #""favorite":true,"#, with: ""), ["/books: required"])
    XCTAssertEqual(try faults(replacing: #""id":7"#, with: #""id":7,"color":1"#), ["/books: additionalProperties"])
    XCTAssertEqual(try faults(replacing: #""2019-02""#, with: #""2019/02""#), ["/books/added: pattern"])
    XCTAssertEqual(try faults(replacing: #""year":-700"#, with: #""year":"-700""#), ["/books/year: type"])
  }

  func testEveryCharacterSurvives() throws {
    let title = String(decoding: 0..<0x80, as: UTF8.self) + "é\u{2028}🐉\u{9B}Û"
    let book = try JSONDocument(BookJSON.text(of: Book(id: 1, title: title)))
    XCTAssertEqual(book["title"].string, title)
    XCTAssertTrue(BookJSON.text(of: Book(id: 1, title: "\u{9B}Û")).contains(#""\u009BÛ""#))
  }

  func testLinesHoldTheSameBooksAsTheDocument() throws {
    let books = AwkwardBooks.make(count: 10, seed: 2)
    let text = JSONLinesExport().text(of: books)
    let lines = try text.split(separator: "\n").map { try JSONDocument(String($0)) }
    XCTAssertEqual(lines.count, 10)
    XCTAssertEqual(lines, try JSONDocument(JSONExport().text(of: books))["books"].array)
  }
}
