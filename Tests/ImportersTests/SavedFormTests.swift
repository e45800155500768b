import Books
import Importers
import Platform
import TestSupport
import XCTest

/// However a table was saved, it gives the records of the clean one.
final class SavedFormTests: XCTestCase {
  private let table = [
    ["title", "author", "isbn", "rating", "date read", "tags"],
    ["Les Misérables", "Victor Hugo", "0140444300", "4.5", "2021-03-24", "long"],
    ["The Devil’s Dictionary", "Ambrose Bierce", "", "3", "2022-11-05", "wit"],
  ]

  /// The table as text, with each cell passed through `spell`.
  private func joined(
    _ delimiter: String = ",", lineEnd: String = "\n", _ spell: (String) -> String = { $0 }
  ) -> String {
    let lines = table.map { row in row.map(spell).joined(separator: delimiter) + lineEnd }
    return lines.joined()
  }

  func testLayouts() throws {
    let clean = try Imported(joined()).records
    XCTAssertEqual(clean.count, 2)
    let forms: KeyValuePairs<String, String> = [
      "semicolons": joined(";"),
      "tabs": joined("\t"),
      "bars": joined(" | "),
      "CRLF line ends": joined(lineEnd: "\r\n"),
      "CR line ends": joined(lineEnd: "\r"),
      "runs of spaces": joined("    "),
      "quoted cells after spaces": joined(", ") { "\"\($0)\"" },
      "a sep line and a decimal comma": "sep=;\n" + joined(";") { $0 == "4.5" ? "4,5" : $0 },
      "a byte order mark": "\u{FEFF}" + joined(),
      "lines above the header": "My books,,\nTitle,Everything I read\n\n" + joined(),
      "empty cells and rows": joined(lineEnd: ",\n,,,,,,\n  \n"),
      "a Markdown code fence": "```csv\n" + joined() + "```\n",
      "fixed widths": joined("") { $0.padding(toLength: 26, withPad: " ", startingAt: 0) },
      "terminal colours": joined { $0 == "Victor Hugo" ? "\u{1B}[32m\($0)\u{1B}[0m" : $0 },
      "decomposed accents": joined { $0.decomposedStringWithCanonicalMapping },
      "a heading in another style": joined { $0 == "date read" ? " DATE_READ " : $0 },
      "an ISBN without its leading zero": joined { $0 == "0140444300" ? "140444300" : $0 },
      "a row of totals": joined() + "Total,,,7.5,,\n",
      "reversed columns": table.map { $0.reversed().joined(separator: ",") }.joined(separator: "\n"),
    ]
    for (form, text) in forms {
      let file = try Imported(text)
      XCTAssertEqual(file.records, clean, form)
      XCTAssertEqual(file.rejections, [], form)
    }
    XCTAssertEqual(try Imported(joined() + "\u{FEFF}" + joined()).records, clean + clean)
  }

  func testAnyTextSurvivesAnyEncoding() throws {
    var random = SeededGenerator(seed: 7)
    func randomTitle(from letters: String) -> String {
      var title = ""
      for _ in 0..<4 {
        title.append("a")
        title.append(letters.randomElement(using: &random) ?? "a")
      }
      return title
    }

    let encodings: [String.Encoding] = [.utf8, .utf16LittleEndian, .utf16BigEndian, .windowsCP1252]
    for round in 0..<120 {
      let encoding = encodings[round % encodings.count]
      let isUnicode = encoding != .windowsCP1252
      let letters = isUnicode ? "éж語😀’ß" : "éüñœ€’ß"
      let titles = (0..<5).map { _ in randomTitle(from: letters) }

      var text = "title,author\r\n" + titles.map { $0 + ",Some Body\r\n" }.joined()
      if isUnicode, Bool.random(using: &random) {
        text = "\u{FEFF}" + text
      }
      let bytes = try XCTUnwrap(text.saved(in: encoding))
      XCTAssertEqual(try Imported(bytes: bytes).titles, titles)
    }
  }

  func testCharactersAndLineEndsThatStraddleChunks() throws {
    let chunkSize = 256 << 10
    for shift in 0..<7 {
      let text = "title,notes\r\nA,\"" + String(repeating: "x", count: chunkSize - 24 + shift) + "😀\r\né\"\r\nB,\r\n"
      let file = try Imported(text)
      XCTAssertEqual(file.titles, ["A", "B"])
      XCTAssertEqual(try file.first().notes?.suffix(4), "x😀\né")
    }
  }

  func testOneStrayByte() throws {
    let file = try Imported(bytes: Array("title\nCafé\nNo".utf8) + [0xEB] + Array("l\n".utf8))
    XCTAssertEqual(file.titles, ["Café", "Noël"])
    XCTAssertTrue(file.warnings.joined().hasPrefix("1 byte is not UTF-8"))
  }

  /// A list of these titles, as `iconv` saves it.
  private func saved(_ titles: [String], as encoding: String) throws -> [UInt8] {
    let shelfie = try Shelfie()
    try shelfie.folder.write("list", "title,status\n" + titles.map { $0 + ",read\n" }.joined())
    try shelfie.shell("iconv -f UTF-8 -t \(encoding) list > saved")
    return try Files.read(shelfie.folder.path("saved"), limit: .max)
  }

  func testCyrillicAndEastAsianEncodingsAreDetected() throws {
    let russian = ["Война и мир", "Мастер и Маргарита", "Отцы и дети", "Преступление и наказание", "Мёртвые души"]
    let japanese = ["ノルウェイの森", "吾輩は猫である", "こころ"]
    let lists = [
      "windows-1251": russian, "KOI8-R": russian, "CP932": japanese + ["①の巻"], "EUC-JP": japanese,
      "GB18030": ["红楼梦", "三国演义", "平凡的世界", "活着"], "Big5": ["紅樓夢", "三國演義", "平凡的世界", "活著"],
      "CP949": ["채식주의자", "소년이 온다", "토지"],
    ]
    for (encoding, titles) in lists {
      let file = try Imported(bytes: saved(titles, as: encoding))
      XCTAssertEqual(file.titles, titles)
      XCTAssert(file.warnings.joined().contains("read as \(encoding)"), "\(file.warnings)")
    }
    let long = Array(repeatElement(russian, count: 6000).joined())
    XCTAssert(try Imported(bytes: saved(long, as: "WINDOWS-1251")).titles == long)
  }

  func testEnglishCellsDoNotOutvoteRussianTitles() throws {
    let titles = ["Война и мир", "Мастер и Маргарита", "Отцы и дети"]
    let english = (1...200).map { "The Story of the Other Side of the Mountain \($0)" }
    XCTAssertEqual(try Imported(bytes: saved(english + titles, as: "WINDOWS-1251")).titles.suffix(3), titles)
  }

  func testTheReportNamesEveryEncodingButUTF8() throws {
    let titles = ["Les Misérables", "The Devil’s Dictionary"]
    XCTAssertEqual(try Imported(bytes: saved(titles, as: "UTF-8")).warnings, [])
    for encoding in ["windows-1252", "UTF-16LE", "UTF-16BE", "UTF-32LE"] {
      let file = try Imported(bytes: saved(titles, as: encoding))
      XCTAssertEqual(file.titles, titles)
      XCTAssert(file.warnings.joined().contains("read as \(encoding)"), "\(file.warnings)")
    }
  }

  func testBinaryDataIsNotTakenForText() {
    var random = SeededGenerator(seed: 3)
    var refusals: [String] = []
    for _ in 1...40 {
      let bytes = (0..<3000).map { _ in UInt8.random(in: 0...255, using: &random) }
      refusals.append(refusal(try Imported(bytes: bytes)))
    }
    XCTAssertEqual(refusals.filter { $0.hasPrefix("not refused") }, [])
    // Now and then, random bytes look like UTF-16, and are refused for having no list in them.
    XCTAssertGreaterThan(refusals.count { $0.hasSuffix("this is not a text file") }, 30)
  }

  func testOneWesternTitleIsNotTakenForAnotherCodePage() throws {
    for title in ["Les Misérables", "The Devil’s Dictionary", "Brontë", "Sjálfstætt fólk", "Smørrebrød", "Café"] {
      for encoding in ["WINDOWS-1252", "UTF-16LE", "UTF-16BE", "UTF-16"] {
        XCTAssertEqual(try Imported(bytes: saved([title], as: encoding)).titles, [title], encoding)
      }
    }
  }

  func testOneWordMayNeedItsEncodingNamed() throws {
    let bytes = try saved(["Οδύσσεια"], as: "WINDOWS-1253")
    XCTAssert(try Imported(bytes: bytes).warnings.joined().contains("name the encoding with --encoding"))
    XCTAssertEqual(try Imported(bytes: bytes) { $0.encoding = "windows-1253" }.titles, ["Οδύσσεια"])
  }

  func testDayAndMonthAreDecidedByTheWholeColumn() throws {
    func dates(_ rows: String, order: DateOrder? = nil) throws -> [String] {
      let file = try Imported("title,added,acquired\n" + rows) { $0.dateOrder = order }
      let dates = file.records.flatMap { [$0.added, $0.acquired] }
      return dates.compactMap { $0?.description }
    }
    XCTAssertEqual(try dates("A,03/04/2021,\nB,24/03/2021,"), ["2021-04-03", "2021-03-24"])
    XCTAssertEqual(try dates("A,03/04/2021,3/24/2021"), ["2021-03-04", "2021-03-24"])
    XCTAssertEqual(
      try dates("A,3/4/21,3/4/21\nB,13/4/21,4/13/21"), ["2021-04-03", "2021-03-04", "2021-04-13", "2021-04-13"])
    XCTAssertEqual(try dates("A,03/04/2021,", order: .mdy), ["2021-03-04"])
    XCTAssertEqual(
      refusal(try Imported("title,added\nA,2020\nB,03/04/2021")),
      "file: line 3: added \"03/04/2021\" could be day or month first, and no other date in the column tells; "
        + "say which with --date-order dmy or --date-order mdy")
    XCTAssertTrue(refusal(try Imported("title,added\nA,3/4/21\nB,13/4/21\nC,4/13/21")).contains("dates of both kinds"))
    XCTAssertEqual(try Imported("title,published\nA,03/04/2021").first().edition.year, 2021)
  }

  func testMarkupBecomesTextAndOtherTextStays() throws {
    let cases = [
      "<b>Bold</b>&nbsp;&eacute;&#233;&#x2019;&#146;": "Bold éé’’", "a<br>\nb<br /><br /><br />c": "a\nb\n\nc",
      "<ul><li>a</li><li>b</li></ul>": "• a\n• b", "<style>p{}</style>a<!-- b -->": "a", "&lt;i&gt;": "<i>",
      "I <3 it  &  x<y, <Emma> R&D; <b and c>": "I <3 it  &  x<y, <Emma> R&D; <b and c>",
      "the <style> tag": "the <style> tag",
    ]
    for (html, text) in cases {
      XCTAssertEqual(try Imported("title,review\nA,\"\(html)\"") { $0.markup = .html }.first().review, text)
    }
  }
}
