import Books
import Importers
import XCTest

final class JSONFormatTests: XCTestCase {
  private let edition = #"""
    {"key": "/books/OL1M", "type": {"key": "/type/edition"}, "title_prefix": "The", "title": "Odyssey", "subtitle": "a poem", \#
    "authors": [{"key": "/authors/OL2A"}], "works": [{"key": "/works/OL3W"}], "covers": [-1, null, 44], \#
    "isbn_10": ["0-14-143958-0"], "publish_date": "May 1, 1906", "languages": [{"key": "/languages/eng"}], \#
    "contributions": ["Flaxman, John, ill."], "series": ["Everyman ;", "no. 454"], "identifiers": {"goodreads": ["5"]}, \#
    "description": {"type": "/type/text", "value": "A **long** [trip](https://a.example). ([source][1])\r\n\r\n  [1]: https://b.example"}}
    """#

  func testAnEditionInEveryWrapping() throws {
    let book = try Imported(edition).first()
    XCTAssertEqual([book.ownID, book.title, book.description], ["OL1M", "The Odyssey: a poem", "A long trip."])
    XCTAssertEqual(
      book.contributors,
      [Contributor(name: "", openLibraryID: "OL2A"), Contributor(name: "John Flaxman", role: "illustrator")])
    XCTAssertEqual(book.edition, Edition(isbn: ISBN("0141439580"), year: 1906, language: "en"))
    XCTAssertEqual(book.ids, ["openlibrary:OL1M", "openlibrary-work:OL3W", "goodreads:5"])
    XCTAssertEqual(book.series, [SeriesPlace(name: "Everyman", number: "454")])
    XCTAssertEqual(book.coverURL, "https://covers.openlibrary.org/b/id/44-L.jpg")

    let wrappings = [
      "[\(edition)]", "{\"size\": 9, \"entries\": [\(edition)]}", "/type/edition\t/books/OL1M\t1\t2020\t\(edition)\n",
      "/type/edition  /books/OL1M  1  2020  \(edition)",
      "{\"ISBN:0141439580\": {\"bib_key\": \"ISBN:0141439580\", \"details\": \(edition)}}",
    ]
    for text in wrappings {
      XCTAssertEqual(try Imported(text).records, [book], text)
    }

    XCTAssertEqual(try Imported(edition + "\n" + edition).records, [book, book])
  }

  func testAuthorsAndRedirectsAreReferences() throws {
    let file = try Imported(
      """
      /type/author\t-\t1\t-\t{"key": "/authors/OL2A", "type": {"key": "/type/author"}, "name": "Austen, Jane, 1775-1817."}
      /type/redirect\t-\t1\t-\t{"key": "/works/OL1W", "type": {"key": "/type/redirect"}, "location": "/works/OL3W"}
      /type/delete\t-\t1\t-\t{"key": "/works/OL4W", "type": {"key": "/type/delete"}}
      /type/work\t-\t1\t-\t{"key": broken}
      /type/work\t-\t1\t-\t{"key": "/works/OL5W", "type": {"key": "/type/work"}, "location": "/works/OL6W"}
      """)
    XCTAssertEqual(
      file.references,
      [Reference(.authorName, key: "OL2A", value: "Jane Austen"), Reference(.redirect, key: "OL1W", value: "OL3W")])
    XCTAssertEqual(file.records.map(\.ownID), ["OL5W"])
    XCTAssertEqual(file.rejections.map { $0.prefix(6) }, ["line 4"])
  }

  func testSearchSubjectAndLog() throws {
    let files = [
      "openlibrary-search":
        #"{"docs": [{"key": "/works/OL3W", "title": "Emma", "author_name": ["Jane Austen"], "author_key": ["OL2A"]}]}"#,
      "openlibrary-subjects":
        #"{"key": "/subjects/love", "work_count": 1, "works": [{"key": "/works/OL3W", "title": "Emma", "authors": [{"key": "/authors/OL2A", "name": "Jane Austen"}]}]}"#,
      "openlibrary-log":
        #"{"reading_log_entries": [{"work": {"key": "/works/OL3W", "title": "Emma", "author_names": ["Jane Austen"], "author_keys": ["/authors/OL2A"]}}]}"#,
    ]
    for (source, text) in files {
      let file = try Imported(text, name: "already-read.json")
      XCTAssertEqual([file.detection?.source, try file.first().ownID] + file.titles, [source, "OL3W", "Emma"])
      XCTAssertEqual(file.references, [Reference(.authorName, key: "OL2A", value: "Jane Austen")])
      XCTAssertEqual(try file.first().status, source == "openlibrary-log" ? .read : nil)
    }
    XCTAssertEqual(try Imported(#"{"numFound": 0, "docs": []}"#).detection?.source, "openlibrary-search")
  }

  func testLibraryThing() throws {
    let book = try Imported(
      #"""
      {"12": {"books_id": "12", "title": "Caf&eacute;", "authors": [{"lf": "Roe, Ann", "fl": "Ann Roe", "role": "Editor"}, []],
      "isbn": {"0": "0141439580", "2": "9780141439587"}, "subject": {"0": ["Food", "France"]}, "date": "?", "pages": "278 ",
      "rating": 3.5, "collections": ["Your library", "Favorites"], "dateread": "2014-01-21", "fromwhere": "A shop"}}
      """#
    ).first()
    XCTAssertEqual([book.ownID, book.title, book.extra("fromwhere")], ["12", "Café", "A shop"])
    XCTAssertEqual(
      book.people + book.subjects + book.spans + book.ids, ["Ann Roe (editor)", "Food", "France", "..2014-01-21"])
    XCTAssertEqual(book.edition, Edition(isbn: ISBN("0141439580"), pages: 278))
    XCTAssertTrue(book.favorite)
    XCTAssertEqual(book.rating?.stars, 3.5)
    XCTAssertEqual(book.status, .read)
  }

  func testPlainBooksWhereverTheyAre() throws {
    let entry =
      #"{"title": "Capital", "authors": "Karl Marx, Friedrich Engels ", "tags": ["a, b", "c"], "pdf_url": "c.pdf", "spine": {"cm": 4}}"#
    let file = try Imported("[\(entry)]")
    let book = try file.first()
    XCTAssertEqual(book.people + book.tags, ["Karl Marx", "Friedrich Engels", "a, b", "c"])
    XCTAssertEqual([book.pdf, book.extra("spine.cm"), file.detection?.source], ["c.pdf", "4", nil])
    XCTAssertEqual(file.unknownColumns, ["spine.cm"])

    let wrappings = [
      entry, "// mine\n[\(entry)]", "{\"title\": \"My list\", \"books\": [\(entry)]}",
      "{\"data\": {\"shelf\": [\(entry)]}}",
      "{\"items\": [{\"volumeInfo\": \(entry)}]}", "{\"capital\": \(entry)}",
    ]
    for text in wrappings {
      XCTAssertEqual(try Imported(text).records, [book], text)
    }

    let shelves = try Imported("{\"books\": [\(entry)], \"read\": [\(entry)], \"to_read\": [\(entry)]}")
    XCTAssertEqual(shelves.records.map(\.status), [nil, .read, .toRead])
    XCTAssertEqual(try Imported("{\"books\": [null, \(entry)]}").rejections.count, 1)
  }

  func testAListNamedInCamelCaseIsAShelf() throws {
    let lists = try Imported(#"{"currentlyReading": [{"title": "Emma"}], "recentlyRead": [{"title": "Nana"}]}"#)
    XCTAssertEqual(lists.records.map(\.status), [.reading, .read])
  }

  func testOwnExportsAreReadVerbatim() throws {
    let json = #"""
      {"id": 3, "title": "=A <b> (B, #1)", "authors": [], "contributors": [{"name": "Roe, Ann; Jr", "role": null}, \#
      {"name": "C: D", "role": "editor"}], "series": [{"name": "C#", "number": "1"}], "tags": ["favorites", "a,b"], \#
      "favorite": false, "status": null, "read_count": 0, "readings": [{"started": "2020", "finished": "2021-03"}], \#
      "list_positions": [{"list": "next", "position": 2}], "identifiers": [{"scheme": "own", "value": "x:1"}], "sources": [], \#
      "editions": [{"isbn13": "9780141439587"}, {"publisher": "E|F", "year": 1906}]}
      """#
    let csv = ##"""
      id,title,authors,contributors,series,tags,favorite,status,date_read,readings,lists,identifiers,isbn13,other_editions,sources
      3,"'=A <b> (B, #1)","Roe, Ann\; Jr",editor: C: D,C\# #1,"favorites; a\,b",no,,2021-03,2020..2021-03,next #2,own:x:1,978-0141439587,|E\|F|1906|||,
      """##
    for text in [json, "{\"format\": \"shelfie\", \"version\": 1, \"books\": [\(json)]}", csv] {
      let book = try Imported(text).first()
      XCTAssertEqual(book.title, "=A <b> (B, #1)")
      XCTAssertEqual(
        book.people + book.tags + book.spans + book.ids,
        ["Roe, Ann; Jr", "C: D (editor)", "favorites", "a,b", "2020..2021-03", "own:x:1"])
      XCTAssertEqual(book.series, [SeriesPlace(name: "C#", number: "1")])
      XCTAssertEqual(book.lists, [ListPlace(name: "next", position: 2)])
      XCTAssertEqual(
        [book.edition] + book.otherEditions,
        [Edition(isbn: ISBN("9780141439587")), Edition(publisher: "E|F", year: 1906)])
      XCTAssertFalse(book.favorite)
      XCTAssertNil(book.status)
    }

    let newerExport = "{\"format\": \"shelfie\", \"version\": 2, \"books\": [\(json)]}"
    XCTAssertTrue(refusal(try Imported(newerExport)).contains("newer shelfie"))
  }
}
