import TestSupport
import XCTest

/// Runs the options that an import's messages suggest, exactly as they are printed.
final class RemedyTests: XCTestCase {
  /// A file, the words that its message must offer, and the books that those words must give.
  private struct Remedy {
    var name = "books.csv"
    let bytes: [UInt8]
    let status: Int32
    let options: String
    let fields: String
    let rows: [String]
  }

  private func remedy(
    _ text: String, name: String = "books.csv", status: Int32, _ options: String, fields: String, _ rows: String...
  ) -> Remedy {
    Remedy(name: name, bytes: Array(text.utf8), status: status, options: options, fields: fields, rows: rows)
  }

  /// The remedy must work after the import that printed it, and for later imports of the file without it.
  private func check(_ remedies: [Remedy]) throws {
    for remedy in remedies {
      let shelfie = try Shelfie()
      try shelfie.folder.write(remedy.name, bytes: remedy.bytes)
      let first = try shelfie.run("import", remedy.name, status: remedy.status)
      XCTAssert((first.output + first.errors).contains(remedy.options), "\(remedy.options) is not in \(first)")

      for options in [remedy.options, ""] {
        try shelfie.shell("shelfie import '\(remedy.name)' \(options)")
        let rows = try shelfie.run("export", "--format", "csv", "--fields", remedy.fields).output
        let books = rows.split(whereSeparator: \.isNewline).dropFirst().map(String.init)
        XCTAssertEqual(books, remedy.rows, remedy.options)
      }
    }
  }

  func testTablesWithoutKnownHeadings() throws {
    try check([
      remedy(
        "4,Salt Road,Ann Lee\n5,Rain,Bo Chen\n", status: 1, "--map B=title --map C=author",
        fields: "title,authors", "Rain,Bo Chen", "Salt Road,Ann Lee"),
      remedy(
        "Kirja,Kirjailija\nSalt,Ann Lee\nRain,Bo Chen\n", status: 1, "--map Kirja=title --map Kirjailija=author",
        fields: "title,authors", "Rain,Bo Chen", "Salt,Ann Lee"),
      remedy("Salt Road\nRain\n", status: 1, "--map A=title", fields: "title", "Rain", "Salt Road"),
      remedy(
        #"[{"n": 1, "kirja": "Salt"}]"#, name: "books.json", status: 1, "--map kirja=title", fields: "title", "Salt"),
      remedy(
        "Books,Teos\n1,Salt\n2,Rain\n3,Fog\n", status: 1, "--map Teos=title", fields: "title", "Fog", "Rain", "Salt"),
    ])
  }

  func testColumnsThatWereNotRead() throws {
    let names = "Title,Kuka\nSalt,Ann Lee\nRain,Bo Chen\n"
    let dates = "Title,Date\nSalt,2021-03-04\nRain,2020-01-05\n"
    let years = "Title,Rating,Year\nA,4,2021\nB,3,2021\nC,5,2021\n"
    try check([
      remedy(names, status: 3, "--map Kuka=author", fields: "title,authors", "Rain,Bo Chen", "Salt,Ann Lee"),
      remedy(names, status: 3, "--map Kuka=extra", fields: "title,authors", "Rain,", "Salt,"),
      remedy(
        dates, status: 3, "--map 'Date=date read'", fields: "title,date_read", "Rain,2020-01-05", "Salt,2021-03-04"),
      remedy(
        dates, status: 3, "--map Date=added", fields: "title,date_read,added", "Rain,,2020-01-05", "Salt,,2021-03-04"),
      remedy(dates, status: 3, "--map Date=published", fields: "title,date_read", "Rain,", "Salt,"),
      remedy(years, status: 3, "--map 'Year=year read'", fields: "date_read,year", "2021,", "2021,", "2021,"),
      remedy(years, status: 3, "--map Year=year", fields: "date_read,year", ",2021", ",2021", ",2021"),
    ])
  }

  func testGuessesThatAreTakenBack() throws {
    try check([
      remedy(
        "Title,Date,Rating\nSalt,2021-03-04,4\n", status: 0, "--map Date=extra", fields: "title,status,date_read",
        "Salt,,"),
      remedy(
        "Title,Rating,Number of ratings\nSalt,4,1200\n", status: 0, "--map Rating=rating", fields: "title,rating",
        "Salt,4"),
      remedy(
        "Title,Pages,Page count\nSalt,100,200\n", status: 0, "--map Pages=pages", fields: "title,pages", "Salt,100"),
      remedy(
        "Title,Rating\nSalt,4\nRain,6\n", status: 0, "--map 'Rating=rating out of 5'", fields: "title,rating", "Rain,",
        "Salt,4"),
      remedy("Title,Type\nSalt,Book\nJaws,Film\n", status: 0, "--map Type=extra", fields: "title", "Jaws", "Salt"),
      remedy(
        "Title,Where\nSalt,read\nRain,to read\n", status: 0, "--map Where=extra", fields: "title,status", "Rain,",
        "Salt,"),
      remedy(
        #"{"2021": [{"title": "Salt"}]}"#, name: "books.json", status: 0, "--map group=extra",
        fields: "title,status,date_read", "Salt,,"),
      remedy(
        "Date,Title,Minutes\n2021-03-01,Salt,30\n2021-03-02,Salt,20\n", status: 0, "--map 'Date=date read'",
        fields: "title,status,readings", "Salt,read,2021-03-01..2021-03-02"),
    ])
  }

  func testHowCellsAreWritten() throws {
    let names = "Title,Author\nSalt,\"Okoro Abara, Nneka Uzo\"\n"
    let date = "Title,Date read\nSalt,03/04/2021\n"
    try check([
      remedy(names, status: 0, "--name-order first-last", fields: "authors", #""Okoro Abara; Nneka Uzo""#),
      remedy(date, status: 1, "--date-order dmy", fields: "date_read", "2021-04-03"),
      remedy(date, status: 1, "--date-order mdy", fields: "date_read", "2021-03-04"),
      remedy("Title,Review\nSalt,<p>Very <b>wet</b></p>\n", status: 0, "--markup html", fields: "review", "Very wet"),
    ])
  }

  func testTheYearOfALog() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("log.csv", "Title,Month\nSalt,March\n")
    let errors = try shelfie.run("import", "log.csv", status: 3).errors
    let year = try XCTUnwrap(errors.firstMatch(of: /--read-in (\d{4})/)).1

    try shelfie.run("import", "log.csv", "--read-in", String(year))
    try shelfie.run("import", "log.csv")
    XCTAssertEqual(try shelfie.json("show", "salt")["readings"].each("finished").strings, ["\(year)-03"])
  }

  func testSheetsThatWerePassedOver() throws {
    let books = "Title|Author\nSalt|Ann Lee"
    func workbook(_ sheets: KeyValuePairs<String, String>, status: Int32, _ options: String, _ rows: String...)
      -> Remedy
    {
      Remedy(
        name: "books.xlsx", bytes: TestWorkbook(sheets).excel(), status: status, options: options,
        fields: "title,authors", rows: rows)
    }

    try check([
      workbook(["Films": "Title\nJaws"], status: 1, "--sheet Films", "Jaws,"),
      workbook(
        ["Books": books, "My ideas": "Rain|Bo Chen\nFog|Al Dunn"], status: 0,
        "--sheet Books --sheet 'My ideas' --map A=title --map B=author", "Fog,Al Dunn", "Rain,Bo Chen", "Salt,Ann Lee"),
    ])
  }
}
