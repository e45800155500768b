import Books
import Importers
import Platform
import XCTest

/// The objects inside an entry are parts of it. Their values are read, and they are never books.
final class NestedJSONTests: XCTestCase {
  /// The only book of a list with one entry that has these members.
  private func book(_ members: String, map: [String: String] = [:], line: UInt = #line) throws -> Record {
    let file = try Imported("[{\(members)}]") { $0.columnMap = map }
    XCTAssertEqual(file.records.count, 1, line: line)
    return try file.first()
  }

  func testAnObjectHoldsTheValueOfItsKey() throws {
    let book = try book(
      """
      "cover": {"title": "Front", "name": "a", "url": "https://a.example/1.jpg"}, "title": {"text": "Salt", "id": 9},
      "author": {"first": "Ann", "last": "Lee", "year": 1950}, "series": {"title": "Tides", "position": 2, "rating": 1},
      "rating": {"value": 8, "max": 10}, "finished": {"year": 2021, "month": 3, "day": 4},
      "contributors": [{"name": "Chen, Bo", "role": "Translator"}], "library": {"title": "Town", "date": "2020-01-01"}
      """)
    XCTAssertEqual([book.title, book.coverURL, book.ownID], ["Salt", "https://a.example/1.jpg", nil])
    XCTAssertEqual(book.people + book.spans, ["Ann Lee", "Bo Chen (translator)", "..2021-03-04"])
    XCTAssertEqual(book.series, [SeriesPlace(name: "Tides", number: "2")])
    XCTAssertEqual(book.rating?.stars, 4)
    XCTAssertNil(book.year)
    XCTAssertEqual([book.extra("author.year"), book.extra("library.title")], ["1950", "Town"])
  }

  func testSectionsOfAnyName() throws {
    let blog = try book(
      """
      "book": {"title": "Salt", "author": "Ann Lee", "rating": 3.9}, "plan": {"date_added": "2018-08-20"},
      "review": {"title": "Wet", "date_read": ["2019-07-07", "2021-01-02"], "rating": 4, "text": "Fine."}
      """)
    XCTAssertEqual([blog.title, blog.review, blog.added?.description], ["Salt", "Fine.", "2018-08-20"])
    XCTAssertEqual(blog.spans, ["..2019-07-07", "..2021-01-02"])
    XCTAssertEqual(blog.rating?.stars, 4)
    XCTAssertNotNil(blog.averageRating)

    let other = try book(
      """
      "title": "Salt", "dates": {"started": "2021-03-01", "finished": "2021-03-04"}, "goodreads": {"id": 7, "rating": 3},
      "facts": {"author": "Ann Lee", "pages": 200}, "progress": {"pages": 20}, "publication": {"year": 1999}
      """)
    XCTAssertEqual(other.people + other.spans + other.ids, ["Ann Lee", "2021-03-01..2021-03-04", "goodreads:7"])
    XCTAssertEqual(other.edition, Edition(year: 1999, pages: 200))
    XCTAssertNil(other.rating)
    XCTAssertNil(other.ownID)
  }

  func testAWrapperIsFoundByItsTitle() throws {
    let book = try book(
      """
      "id": 1, "status": "read", "shop": {"city": "Hull"}, "library": {"title": "Town"},
      "work": {"id": 5, "title": "Salt", "author": "Ann Lee", "rating": 3.5}
      """)
    XCTAssertEqual([book.title, book.ownID, book.extra("entry.id")], ["Salt", "5", "1"])
    XCTAssertEqual(book.status, .read)
    XCTAssertEqual([book.rating?.stars, book.averageRating?.stars], [nil, 3.5])
    XCTAssertEqual(try self.book(#""title": "On a book", "book": {"title": "Salt"}"#).title, "Salt")
  }

  func testAListOfReadings() throws {
    let book = try book(
      """
      "title": "Salt", "reads": [{"start": "2022-01-01", "end": "2022-02-03", "rating": 5}, {"date": "2019", "rating": 2}],
      "reading_log": [{"date": "2022-01-05", "pages": 30}], "loans": [{"started": "2018-01-01"}]
      """)
    XCTAssertEqual(Set(book.spans), ["2022-01-01..2022-02-03", "..2019"])
    XCTAssertEqual(book.rating?.stars, 5)
  }

  func testNoPartOfAnotherThingPassesForTheBook() throws {
    var random = SeededGenerator(seed: 27)
    let keys = ["library", "similar", "shop", "publisher", "author", "series", "recommended_by", "branch", "cover"]
    let members = [#""id": 77"#, #""date": "2020-01-02""#, #""rating": 1"#, #""year": 1901"#, #""status": "read""#]
    for _ in 0..<200 {
      let parts = keys.shuffled(using: &random).prefix(3).map { key in
        let name = Bool.random(using: &random) ? #""name": "Other""# : #""title": "Other""#
        let inner = [name] + members.shuffled(using: &random).prefix(3)
        return "\"\(key)\": {\(inner.joined(separator: ","))}"
      }
      let title = Bool.random(using: &random) ? #""title": "Salt""# : #""title": {"text": "Salt"}"#
      let text = (parts + [title]).shuffled(using: &random).joined(separator: ",")

      let book = try book(text)
      XCTAssertEqual([book.title, book.ownID, book.status?.rawValue], ["Salt", nil, nil], text)
      XCTAssertTrue(book.rating == nil && book.year == nil && book.readings.isEmpty, text)
    }
  }

  func testMapNamesANestedKey() throws {
    let book = try book(
      #""x": {"what": "Salt"}, "shop": {"name": "Quay", "date": "2020-01-02"}"#,
      map: ["x.what": "title", "shop.date": "acquired"])
    XCTAssertEqual([book.title, book.acquired?.description], ["Salt", "2020-01-02"])
  }

  func testPrivatePartsAreNotPublished() throws {
    let book = try book(#""title": "Salt", "private": {"review": "A"}, "notes": {"text": "B", "summary": "C"}"#)
    XCTAssertEqual([book.review, book.description, book.extra("notes.summary")], [nil, nil, "C"])
    XCTAssertEqual(book.notes, "B\n\nA")
  }

  func testAnISBNInAPartLeavesTheKeyAsItWas() throws {
    let book = try book(#""title": "Salt", "identifiers": {"isbn13": "9780141439587"}"#)
    XCTAssertEqual(book.edition.isbn, ISBN("9780141439587"))
    XCTAssertEqual([book.keyText?.title, book.keyText?.isbn?.description], ["Salt", nil])
  }

  func testAKeyThatIsNullOrMissingIsAnEmptyCell() throws {
    let file = try Imported(#"[{"title": "A", "rating": null, "review": {"date_read": "2020"}}, {"title": "B"}]"#)
    for record in file.records {
      XCTAssertTrue(record.stated.has(.rating) && record.stated.has(.readings))
      XCTAssertFalse(record.stated.has(.notes))
    }
  }

  func testAnAddressGivesTheBooksID() throws {
    let cases = [
      "url,http://www.goodreads.com/book/show/290112.Salt_2": ["goodreads:290112"],
      "Link,https://openlibrary.org/works/OL3W/Salt?x=1": ["openlibrary-work:OL3W"],
      "Amazon URL,https://www.amazon.co.uk/Salt/dp/B000FC1PJI/ref=x": ["asin:B000FC1PJI"],
      "url,https://www.amazon.com/gp/product/0141439580": ["isbn:9780141439587"],
      "Goodreads,goodreads.com/en/book/show/7-salt": ["goodreads:7"],
      "url,https://www.goodreads.com/author/show/7": [], "Sequel link,https://www.goodreads.com/book/show/7": [],
    ]
    for (text, ids) in cases {
      let (heading, address) = try XCTUnwrap(text.cut(at: ","))
      XCTAssertEqual(try Imported("Title,\(heading)\nSalt,\(address)\n").first().ids, ids, text)
      XCTAssertEqual(try book("\"title\": \"Salt\", \"\(heading)\": \"\(address)\"").ids, ids, text)
    }
  }

  func testListsOfOtherThingsAreNoBooks() throws {
    let file = try Imported(
      """
      {"authors": [{"name": "Ann Lee", "goodreads_id": 3}], "lists": [{"title": "Summer"}], "series": [{"title": "Tides"}],
       "books": [{"title": "Salt"}], "shelves": [{"title": "Sea", "books": [{"title": "Rain"}]}]}
      """)
    XCTAssertEqual(file.titles, ["Salt", "Rain"])

    let people = #"[{"name": "Ann Lee", "title": "Dr", "email": "ann@a.example"}]"#
    XCTAssertTrue(refusal(try Imported(people)).contains("no entry"))
    XCTAssertTrue(
      refusal(try Imported(#"[{"id": 1, "title": "Quill"}]"#, name: "publishers.json")).contains("no entry"))
    XCTAssertEqual(try Imported(people) { $0.columnMap = ["title": "title"] }.titles, ["Dr"])
  }

  func testAnEmptyListBesideAnUnknownOneIsRefused() throws {
    XCTAssertTrue(refusal(try Imported(#"{"items": [], "data": {"events": [{"what": 1}]}}"#)).contains("\"events\""))
    for text in ["[]", #"{"count": 0, "books": []}"#, #"{"books": [], "links": [{"rel": "self"}]}"#] {
      XCTAssertEqual(try Imported(text).warnings, ["this JSON holds no books"], text)
    }
  }
}
