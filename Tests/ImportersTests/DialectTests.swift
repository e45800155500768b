import Books
import Importers
import XCTest

/// The tables that services export, and the headings of plain ones.
final class DialectTests: XCTestCase {
  func testHeadingsWithMyAndRangesOfMonthsThatShareAYear() throws {
    let sheet = try Imported("Title,My Status,Date read\nEmma,dnf,Oct - Nov 2019\nNana,read,Dec - January 2020\n")
    XCTAssertEqual(sheet.records.map(\.status), [.abandoned, .read])
    XCTAssertEqual(sheet.records.flatMap(\.readings).map(\.started?.description), ["2019-10", "2019-12"])
  }

  func testGoodreads() throws {
    let file = try Imported(
      #"""
      Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Binding,Year Published,Original Publication Year,Date Read,Date Added,Bookshelves,Exclusive Shelf,My Review,Private Notes,Read Count,Owned Copies
      7,"The Sign of the Four (Sherlock Holmes, #2)",Arthur  Conan Doyle,"Doyle, Arthur Conan","A. Editor, Jr., B. Other","=""0141439580""","=""""",4,kindle_edition,2001,1890,2021/03/04,2020/01/02,"crime, favourites",read,"Good.<br/><br/>1 < 2 &amp; <i>so</i> on",Mine,2,1
      8,Odyssey,Homer,Homer,,"=""""","=""""",0,,,-700,,2020/01/02,"dnf, epic",read,,,0,0
      9,Walden,H. D. Thoreau,,,,,0,,,,2019/01/01,2020/01/02,some-day,some-day,,,0,0
      """#)
    XCTAssertEqual(file.detection?.source, "goodreads-csv")
    let book = try file.first()
    XCTAssertEqual([book.ownID, book.title, book.edition.format], ["7", "The Sign of the Four", "kindle edition"])
    XCTAssertEqual(book.people, ["Arthur Conan Doyle", "A. Editor, Jr.", "B. Other"])
    XCTAssertEqual(book.series, [SeriesPlace(name: "Sherlock Holmes", number: "2")])
    XCTAssertEqual(book.edition.isbn, ISBN("9780141439587"))
    XCTAssertEqual([book.year, book.edition.year, book.readCount], [1890, 2001, 2])
    XCTAssertEqual([book.review, book.notes, book.extra("Owned Copies")], ["Good.\n\n1 < 2 & so on", "Mine", "1"])
    XCTAssertEqual(book.ids + book.spans, ["goodreads:7", "..2021-03-04"])
    XCTAssertEqual(file.records.map(\.status), [.read, .abandoned, nil])
    XCTAssertEqual(file.records.map(\.tags), [["crime"], ["epic"], ["some-day"]])
    XCTAssertEqual(file.records.map(\.favorite), [true, false, false])
    XCTAssertEqual(file.records.map(\.rating), [Rating("4"), nil, nil])
    XCTAssertEqual(file.records[1].readings, [])
    XCTAssertEqual([Field.review, .rating, .publisher].map(file.records[1].stated.has), [true, true, false])
    XCTAssertEqual(file.warnings + file.unknownColumns, [])
  }

  func testStoryGraph() throws {
    let file = try Imported(
      """
      Title,Authors,Contributors,ISBN/UID,Read Status,Last Date Read,Dates Read,Star Rating,Moods
      Odyssey,"Homer, Other Poet",Alexander Pope (Translator),B000FC1PJI,read,2023/06/07,"2020, 2023/05/23-2023/06/07, 2024/01/02-",4.25,sad
      Emma,Jane Austen,,141439580,did-not-finish,,,,
      """)
    let book = try file.first()
    XCTAssertEqual(book.people, ["Homer", "Other Poet", "Alexander Pope (translator)"])
    XCTAssertEqual(book.spans, ["..2020", "2023-05-23..2023-06-07", "2024-01-02.."])
    XCTAssertEqual(book.ids, ["asin:B000FC1PJI"])
    XCTAssertEqual(book.rating, Rating("4.25"))
    XCTAssertEqual(file.records.map(\.edition.isbn), [nil, ISBN("0141439580")])
    XCTAssertEqual(file.records.map(\.status), [.read, .abandoned])
  }

  func testLibraryThing() throws {
    let file = try Imported(
      """
      Book Id\tTitle\tPrimary Author\tSecondary Author\tSecondary Author Roles\tPublication\tSummary\tDate Started\tDate Read\tCollections\tISBN
      5\t"Twas Night\tMoore, Clement\tSmith, Jessie|Roe, Ann\tIllustrator|\tDent (1906), cloth\techo\t[2007-04-16]\t[2007-05-08]\tYour library, Attic\t[0141439580]
      6\tEmma\tAusten, Jane\t\t\t\t\t\t\tWishlist
      """)
    let book = try file.first()
    XCTAssertEqual([book.title, book.edition.publisher, book.description], ["\"Twas Night", "Dent", nil])
    XCTAssertEqual(book.people, ["Clement Moore", "Jessie Smith (illustrator)", "Ann Roe"])
    XCTAssertEqual(book.spans, ["2007-04-16..2007-05-08"])
    XCTAssertEqual(file.records.map(\.tags), [["Attic"], ["Wishlist"]])
    XCTAssertEqual(file.records.map(\.status), [.read, .toRead])
  }

  func testCalibreWithCustomColumns() throws {
    let file = try Imported(
      """
      author_sort,authors,comments,identifiers,pubdate,series,series_index,title,id,uuid,#read,#shelf_mark
      x,Karl Marx & Friedrich Engels,"<div><p>One
      line.</p><p>Two.</p></div>","goodreads:5,isbn:9780141439587,doi:1",1848-02-21T00:00:00+00:00,Works,6.0,Manifesto,1,u-1,True,B4
      Unknown,Unknown,,,0100-12-31T17:00:00-07:00,,1.0,Notes,2,u-2,,
      """)
    let book = try file.first()
    XCTAssertEqual(book.people, ["Karl Marx", "Friedrich Engels"])
    XCTAssertEqual([book.ownID, book.description, book.extra("#shelf_mark")], ["u-1", "One line.\n\nTwo.", "B4"])
    XCTAssertEqual(book.ids, ["goodreads:5"])
    XCTAssertEqual(book.extra("identifiers"), "goodreads:5,isbn:9780141439587,doi:1")
    XCTAssertEqual(file.records.map(\.series), [[SeriesPlace(name: "Works", number: "6")], []])
    XCTAssertEqual(file.records.map(\.edition.year), [1848, nil])
    XCTAssertEqual(file.records.map(\.status), [.read, nil])
    XCTAssertEqual(file.records[1].people + file.warnings, [])
    XCTAssertEqual(file.unknownColumns, ["#shelf_mark"])
  }

  func testOtherServices() throws {
    let files = [
      "bookwyrm-csv": """
      title,author_text,remote_id,isbn_13,start_date,finish_date,rating,shelf,shelf_name
      Emma,Jane Austen,r1,9780141439587,2021-03-01,2021-03-04,4.5,read,Przeczytane
      """,
      "openreads-csv": """
      title,author,status,deleted,rating,isbn,olid,my_review,book_format,readings
      Emma,"Austen, Jane",finished,false,4.5,9780141439587,OL1M,,,2021-03-01T00:00:00.000|2021-03-04T00:00:00.000|60
      Gone,Nobody,planned,true,,,,,,
      """,
      "bookbuddy-csv": """
      Title,Author,ISBN,Rating,Status,Date Started,Date Finished,Google VolumeID,Wish List
      Emma,"Jane Austen, Jane  Austen",9780141439587,4.500000,Read,2021/03/01,2021/03/04 22:12:04.049736976,g,0
      """,
      "libib-csv": """
      item_type,title,creators,first_name,last_name,ean_isbn13,upc_isbn10,rating,status,began,completed
      book,Emma,Jane Austen,Jane,Austen,9780141439587,0141439580,4.5,Completed,2021-03-01,2021-03-04
      movie,Clueless,,,,,,,,,
      """,
      "hardcover-csv": """
      Title,Author,Status,Hardcover Book ID,ISBN 13,Date Started,Date Finished,Rating
      Emma,Jane Austen,Read,3,9780141439587,2021-03-01,2021-03-04,4.5
      """,
    ]
    for (source, text) in files {
      let file = try Imported(text)
      let book = try file.first()
      XCTAssertEqual(file.detection?.source, source)
      XCTAssertEqual(file.titles, ["Emma"], source)
      XCTAssertEqual(book.people + book.spans, ["Jane Austen", "2021-03-01..2021-03-04"], source)
      XCTAssertTrue(
        book.status == .read && book.rating?.stars == 4.5 && book.edition.isbn == ISBN("0141439580"), source)
    }
  }

  func testEveryOpenreadsReadingArrives() throws {
    let book = try Imported("title,olid,my_review,book_format,readings\nA,,,,2020-01-02|2020-02-03|;|2021-03-04|9")
      .first()
    XCTAssertEqual(book.spans, ["2020-01-02..2020-02-03", "..2021-03-04"])
  }

  func testOpenLibraryLogs() throws {
    let old = try Imported("Work Id,Edition Id,Bookshelf\nOL1W,OL2M,Want to Read").first()
    XCTAssertEqual(old.ids.sorted(), ["openlibrary-work:OL1W", "openlibrary:OL2M"])
    XCTAssertTrue(old.title == nil && old.status == .toRead)
    let new = try Imported(
      "Work ID,Title,Authors,Edition ID,Bookshelf,My Ratings,Subjects\nOL1W,Capital,Karl Marx | F. Engels,,Already Read,3,Labor | Money"
    ).first()
    XCTAssertEqual(new.people + new.subjects, ["Karl Marx", "F. Engels", "Labor", "Money"])
    XCTAssertTrue(new.status == .read && new.rating?.stars == 3)
  }

  func testDataSetsGiveNoRowNumbersAsIDsOrAveragesAsRatings() throws {
    let row = try Imported(
      "book_id,goodreads_book_id,best_book_id,work_id,isbn,isbn13,title,image_url\n1,70,70,80,141439580,9.78014143959e+12,Emma,https://a.example/nophoto/1.png"
    ).first()
    XCTAssertEqual([row.ownID, row.edition.isbn?.description, row.coverURL], ["70", "9780141439587", nil])
    let best = try Imported(
      "bookId,title,rating,numRatings,genres\n1.Emma,Emma,4.02,9,\"['Classics', \"\"Women's\"\"]\""
    ).first()
    XCTAssertEqual([best.rating, best.averageRating], [nil, Rating("4.02")])
    XCTAssertEqual(best.subjects, ["Classics", "Women's"])
  }

  func testHeadingsInOtherLanguagesAndByMap() throws {
    for header in [
      "Titel;Autor;Bewertung;Gelesen am", "Titre;Auteur;Note;Lu le", "BOOK NAME;written_by;Stars (1-5);dateRead",
    ] {
      let book = try Imported(header + "\nEmma;Jane Austen;4,5;04.03.2021").first()
      XCTAssertEqual([book.title ?? ""] + book.people + book.spans, ["Emma", "Jane Austen", "..2021-03-04"], header)
      XCTAssertTrue(book.rating?.stars == 4.5 && book.status == .read, header)
    }
    let file = try Imported("Work,Title,Junk\nEmma,Miss,x") {
      $0.columnMap = ["work": "title", "Junk": "ignore", "Gone": "year"]
    }
    XCTAssertEqual(try file.first().extras, [Record.Extra(name: "Title", value: "Miss")])
    XCTAssertEqual(file.titles, ["Emma"])
    XCTAssertEqual(file.warnings, ["--map names the column \"gone\", which this file does not have"])
  }

  func testBadOptionsNameWhatIsAllowed() {
    XCTAssertTrue(
      refusal(try Imported("title") { $0.format = "doc" }).contains("the formats are csv, shelfie-csv, goodreads-csv"))
    XCTAssertTrue(refusal(try Imported("title") { $0.columnMap = ["a": "b"] }).contains("the fields are id, title"))
    XCTAssertTrue(refusal(try Imported("title") { $0.encoding = "morse" }).hasPrefix("unknown encoding \"morse\""))
  }

  func testListOfISBNs() throws {
    let file = try Imported("# shelf\n978-0-14-143958-7\n\n0140444300, 9780140455113\n12345\n")
    XCTAssertEqual(file.records.map(\.edition.isbn?.description), ["9780141439587", "9780140444308", "9780140455113"])
    XCTAssertEqual(file.rejections, ["line 5: no title, and the entry \"12345\" is not a valid ISBN"])
  }
}
