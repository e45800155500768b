import Books
import XCTest

final class AudienceTests: XCTestCase {
  private func shown(pdf: String) -> String? {
    var book = Book(id: 1)
    book.pdf = pdf
    return Audience.others(seesNotes: true).show(book)?.book.pdf
  }

  func testOthersGetOnlyAddressesThatNeedNoPassword() {
    let open = [
      "https://example.org/kim.pdf", "HTTP://example.org:8080/@ann/kim.pdf?id=7&page=2", "https://[::1]:80/a@b",
      "https://example.org/keys/token.pdf",
    ]
    for address in open { XCTAssertEqual(shown(pdf: address), address) }
    let closed = [
      "/home/ann/kim.pdf", "file:///kim.pdf", "kim.pdf", "https://ann:word@example.org/a",
      "https://token@example.org/a",
      "https://ann:wo/rd@example.org/a", "https://example.org/a?password=word",
      "https://example.org/a?x=1&access_token=2",
      "https://example.org/a?X-Amz-Signature=1", "https://example.org/a#apiKey=1", "ftp://ann:word@example.org/a",
    ]
    for address in closed { XCTAssertNil(shown(pdf: address), address) }
  }

  func testTheReaderGetsTheWholeBookAndOthersGetOnlyTheCoverFileName() {
    var book = Book(id: 1)
    book.cover = "/home/ann/covers/a.jpg"
    book.notes = "Mine"
    XCTAssertEqual(Audience.reader().show(book)?.book, book)
    let shown = Audience.others().show(book)
    XCTAssertEqual([shown?.book.cover, shown?.coverPath, shown?.book.notes], ["a.jpg", book.cover, nil])
    book.isPrivate = true
    XCTAssertNil(Audience.others(seesNotes: true).show(book))
  }
}
