import Books
import XCTest

/// The files of e-readers that are text.
final class DeviceFileTests: XCTestCase {
  private func entry(_ facts: String, _ text: String = "White.", in book: String = "Salt Road (Quill, Mara)") -> String
  {
    "\u{FEFF}\(book)\r\n- \(facts)\r\n\r\n\(text)\r\n==========\r\n"
  }

  func testClippingsInEachLanguage() throws {
    let lines = [
      "Your Highlight on page 12 | Location 55-56 | Added on Sunday, February 23, 2020 2:58:27 PM",
      "Your Highlight at location 55-56 | Added on Sunday, 23 February 2020 14:58:27",
      "Highlight Loc. 55-6 | Added on Sunday, 23 February 20 14:58:27 GMT+01:00",
      "Tu subrayado en la página 12 | posición 55-56 | Añadido el domingo, 23 de febrero de 2020 14:58:27",
      "Votre surlignement sur la page 12 | emplacement 55-56 | Ajouté le dimanche 23 février 2020 14:58:27",
      "Seu destaque ou posição 55-56 | Adicionado: domingo, 23 de fevereiro de 2020 14:58:27",
      "La tua evidenziazione alla posizione 55-56 | Aggiunto in data domenica 23 febbraio 2020 14:58:27",
      "Ihre Markierung bei Position 55-56 | Hinzugefügt am Sonntag, 23. Februar 2020 14:58:27",
      "您在位置 #55-56的标注 | 添加于 2020年2月23日星期日 下午2:58:27",
    ]
    for line in lines {
      let record = try Imported(entry(line)).first()
      XCTAssertEqual(record.people, ["Mara Quill"])
      XCTAssertEqual(
        record.highlights, [Highlight(text: "White.", location: "55-56", date: PartialDate("2020-02-23"))], line)
    }
  }

  func testANoteJoinsItsHighlightAndTheRestIsCounted() throws {
    let text =
      entry("Your Note on Location 56 | Added", "Cold") + entry("Your Highlight on Location 55-56 | Added")
      + entry("Your Bookmark on Location 9 | Added", "")
      + entry("Your Highlight on Location 70 | Added", "<You have reached the clipping limit for this item>")
    let imported = try Imported(text)
    XCTAssertEqual(try imported.first().highlights, [Highlight(text: "White.", note: "Cold", location: "55-56")])
    XCTAssertEqual(imported.notes, ["passed over 1 bookmark, 1 highlight past a publisher's limit"])
  }

  func testTheAuthorIsInTheLastBalancedBracket() throws {
    let books = [
      "Niebla (Spanish Edition) (Lee, Ann (ed.))", "Ember (Spanish Edition)", "Notes (2019)", "Tide (Saga Book 1)",
    ]
    let imported = try Imported(books.map { entry("Your Highlight on page 1 | Added", in: $0) }.joined())
    XCTAssertEqual(imported.titles, ["Niebla", "Ember", "Notes (2019)", "Tide"])
    XCTAssertEqual(imported.records.map(\.contributors.count), [1, 0, 0, 0])
    XCTAssertEqual(imported.records.map(\.edition.language), ["es", "es", nil, nil])
  }

  func testReadwiseGivesEveryHighlightAndNoArticle() throws {
    let imported = try Imported(
      """
      Highlight,Book Title,Book Author,Amazon Book ID,Note,Color,Tags,Location Type,Location
      Second.,Salt Road,Mara Quill,B000000001,Cold,yellow,mine,location,90
      First.,Salt Road,Mara Quill,B000000001,,,,location,55
      A post.,Ten Tips,A Blog,,,,,order,1
      """)
    XCTAssertEqual(imported.titles, ["Salt Road"])
    XCTAssertEqual(try imported.first().highlights.map(\.text), ["First.", "Second."])
    XCTAssertEqual(try imported.first().tags, [])
    XCTAssertEqual(imported.notes, ["passed over 1 article"])
    XCTAssertEqual(imported.unknownColumns, [])
  }

  func testADayOnWhichManyBooksWereTickedIsNoFinish() throws {
    let imported = try Imported(
      """
      asin_date_and_content_type,personal_document_id,product_name
      B000000001_2025-09-27_MANUAL,Not Available,One
      B000000002_2025-09-27_MANUAL,Not Available,Two
      B000000003_2025-09-27_MANUAL,Not Available,Three
      B000000004_2025-09-27_AUTOMATIC,Not Available,Four
      Not Applicable_2025-10-02_MANUAL,ABC,Five
      """)
    XCTAssertEqual(imported.records.map(\.spans), [[], [], [], ["..2025-09-27"], []])
    XCTAssertEqual(imported.records.map(\.ticked), [nil, nil, nil, nil, PartialDate("2025-10-02")])
    XCTAssertEqual(Set(imported.records.map(\.status)), [.read])
  }

  func testAListsLengthsBecomeMinutes() throws {
    for (heading, cell) in [("Runtime", "12h 30m"), ("Length in minutes", "750"), ("Audio hours", "12.5")] {
      XCTAssertEqual(try Imported("Title,Author,\(heading)\nEmber,Bo Chen,\(cell)").first().lengthMinutes, 750, heading)
    }
  }
}
