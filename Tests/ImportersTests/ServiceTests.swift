import Books
import Importers
import XCTest

/// Libby, Audible and Douban, whose tables and JSON are read by the same columns.
final class ServiceTests: XCTestCase {
  func testALoanIsNoReading() throws {
    let csv = """
      cover,title,author,publisher,isbn,timestamp,activity,library,details
      https://a.example/1.jpg,Salt,"Ann Lee, PhD, Bo Chen",Quill,9780141439587,"February 28, 2024 12:47",Returned,Town,late
      """
    let json = """
      {"version": 1, "timeline": [{"cover": {"title": "Salt", "url": "https://a.example/1.jpg", "format": "audiobook"},
        "title": {"text": "Salt", "titleId": "11"}, "author": "Ann Lee, PhD, Bo Chen", "isbn": "9780141439587",
        "timestamp": 1709121600000, "activity": "Returned", "library": {"text": "Town", "key": "town"}},
        {"cover": {"format": "magazine"}, "title": {"text": "Tide Weekly"}, "timestamp": 1709121600000}]}
      """
    for text in [csv, json] {
      let file = try Imported(text)
      let book = try file.first()
      XCTAssertEqual([file.detection?.source] + file.titles, ["libby", "Salt"])
      XCTAssertEqual(book.people + book.spans, ["Ann Lee, PhD", "Bo Chen"])
      XCTAssertEqual([book.added?.description, book.coverURL], ["2024-02-28", "https://a.example/1.jpg"])
      XCTAssertEqual(book.edition.isbn, ISBN("9780141439587"))
      XCTAssertTrue(book.status == nil && !book.stated.has(.status))
      XCTAssertEqual(Set(book.extras.map(\.value)), ["Returned", "Town"])
    }
  }

  func testAudibleCLI() throws {
    let csv = """
      asin,title,authors,narrators,series_title,series_sequence,runtime_length_min,is_finished,percent_complete,rating
      141439580,Salt,"Bo Chen, PhD - translator, Ann Lee","Zed Ono, Al Dunn",Tides,2,384,True,0.0,4.5
      1234567890,Rain,Ann Lee,,,,60,False,12.5,4.0
      B000FC1PJI,Mist,Ann Lee - adaptation,,,,60,False,0.0,
      """
    let json = """
      [{"asin": "0141439580", "title": "Salt", "authors": "Bo Chen, PhD - translator, Ann Lee", "rating": "4.5",
        "narrators": "Zed Ono, Al Dunn", "series_title": "Tides", "series_sequence": "2", "runtime_length_min": 384,
        "is_finished": true, "percent_complete": 0.0},
       {"asin": "1234567890", "title": "Rain", "is_finished": false, "percent_complete": 12.5},
       {"asin": "B000FC1PJI", "title": "Mist", "authors": "Ann Lee - adaptation", "is_finished": false}]
      """
    for text in [csv, csv.replacing(", ", with: "|").replacing(",", with: "\t").replacing("|", with: ", "), json] {
      let file = try Imported(text)
      let book = try file.first()
      XCTAssertEqual([file.detection?.source, book.edition.format], ["audible", "audiobook"])
      XCTAssertEqual(file.records.flatMap(\.ids), ["asin:0141439580", "asin:1234567890", "asin:B000FC1PJI"])
      XCTAssertEqual(file.records.map(\.status), [.read, .reading, nil])
      XCTAssertEqual(book.people, ["Bo Chen, PhD (translator)", "Ann Lee", "Zed Ono (narrator)", "Al Dunn (narrator)"])
      XCTAssertEqual(file.records.last?.people, ["Ann Lee (adaptation)"])
      XCTAssertEqual([book.rating?.stars, book.averageRating?.stars], [nil, 4.5])
      XCTAssertEqual(book.series.map(\.description) + book.spans, ["Tides #2"])
      XCTAssertEqual(book.lengthMinutes, 384)
      XCTAssertEqual(file.warnings, [])
    }
  }

  func testLibation() throws {
    let csv = """
      Account,Audible Product Id,Title,Authors,Series Names,Series Order,Community Rating: Overall,My Rating: Overall,\
      My Libation Tags,Content Type,Is Finished?
      ann@a.example,B000FC1PJI,Salt,Ann Lee,"Tides, Wind, Sea","1 : Tides,  : Wind, Sea",4.5,3,car club,Product,True
      ann@a.example,B000FC1PJ2,Talk,Ann Lee,,,,,,Episode,False
      """
    let json = """
      [{"Account": "ann@a.example", "AudibleProductId": "B000FC1PJI", "Title": "Salt", "AuthorNames": "Ann Lee",
        "SeriesOrder": "1 : Tides,  : Wind, Sea", "CommunityRatingOverall": 4.5, "MyRatingOverall": 3.0,
        "MyLibationTags": "car club", "ContentType": "Product", "IsFinished": true},
       {"Account": "ann@a.example", "AudibleProductId": "B000FC1PJ2", "Title": "Talk", "ContentType": "Parent"}]
      """
    for text in [csv, json] {
      let file = try Imported(text)
      let book = try file.first()
      XCTAssertEqual([file.detection?.source] + file.titles, ["audible", "Salt"])
      XCTAssertEqual(
        book.people + book.series.map(\.description) + book.tags, ["Ann Lee", "Tides #1", "Wind, Sea", "car", "club"])
      XCTAssertEqual([book.rating?.stars, book.averageRating?.stars], [3, 4.5])
      XCTAssertEqual(book.status, .read)
      XCTAssertEqual(book.extras, [])
      XCTAssertTrue(file.warnings.joined().contains("is a podcast"))
    }
  }

  func testDouban() throws {
    let csv = """
      id,title,intro,poster,pubdate,url,rating,genres,star,comment,tags,star_time,card
      31,盐,,,2018-10,https://book.douban.com/subject/31/,9.0,,4,好,海,2021-05-17 09:57:50,[美] 安·李 陈波 / 2018 / 海潮出版社
      32,雨,,,,https://movie.douban.com/subject/32/,7.0,,,,,2021-05-18 09:57:50,
      """
    let json = """
      [{"comment": "好", "rating": {"count": 1, "max": 5, "value": 4}, "tags": ["海"], "create_time": "2021-05-17 09:57:50",
        "status": "done", "id": 900, "subject": {"rating": {"count": 744, "max": 10, "value": 9}, "pubdate": ["2018-10"],
        "id": "31", "author": ["[美] 安·李", "陈波"], "press": ["海潮出版社"], "title": "盐"}}]
      """
    for text in [csv, json] {
      let file = try Imported(text)
      let book = try file.first()
      XCTAssertEqual([file.detection?.source, book.ownID, book.review] + file.titles, ["douban", "31", "好", "盐"])
      XCTAssertEqual(book.people + book.tags + book.spans, ["安·李", "陈波", "海", "..2021-05-17"])
      XCTAssertEqual([book.rating?.stars, book.averageRating?.stars], [4, 4.5])
      XCTAssertEqual(book.edition, Edition(publisher: "海潮出版社", year: 2018))
      XCTAssertEqual(book.status, .read)
    }

    let wished = try Imported(json.replacing("done", with: "mark")).first()
    XCTAssertEqual([wished.status?.rawValue, wished.added?.description] + wished.spans, ["to-read", "2021-05-17"])
    let otherShelf = try Imported(csv) { $0.columnMap = ["star_time": "added"] }
    XCTAssertNil(try otherShelf.first().status)
  }
}
