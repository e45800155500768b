import Books
import Importers
import Platform
import XCTest

/// How a cell of names is split into people.
final class PeopleTests: XCTestCase {
  /// Imports a file with a book for each of these cells of authors.
  private func column(_ cells: [String], _ configure: (inout ReadOptions) -> Void = { _ in }) throws -> Imported {
    let rows = cells.enumerated().map { number, cell in "Book \(number),\"\(cell)\"\n" }
    return try Imported("title,author\n" + rows.joined(), configure)
  }

  /// Checks that each cell, alone in its column, gives these people.
  private func check(_ cases: KeyValuePairs<String, String>, line: UInt = #line) throws {
    for (cell, people) in cases {
      XCTAssertEqual(try column([cell]).first().people.joined(separator: " | "), people, cell, line: line)
    }
  }

  func testJoiningWords() throws {
    try check([
      "Maja Lind und Peer Holm": "Maja Lind | Peer Holm", "Gil Roux et Léa Morel": "Gil Roux | Léa Morel",
      "Luis Paz y Adán Vega": "Luis Paz | Adán Vega", "José Vega y Soler": "José Vega y Soler",
      "José Vega y Soler y Julián Paz": "José Vega y Soler | Julián Paz", "Vega y Soler, José": "José Vega y Soler",
      "Juan Ruiz y de la Vega": "Juan Ruiz y de la Vega", "Ann Lee with Bo Chen": "Ann Lee | Bo Chen",
      "Anna with Bo Chen": "Anna | Bo Chen", "山田太郎、鈴木花子": "山田太郎 | 鈴木花子", "Mary E Stone": "Mary E Stone",
      "Ann Lee, Mary Holt, and Tom Dunn": "Ann Lee | Mary Holt | Tom Dunn", "Ann Lee et al.": "Ann Lee",
      "Food and Farming Agency": "Food and Farming Agency",
    ])
  }

  func testASharedSurname() throws {
    try check([
      "Otto and Wilhelm Brandt": "Otto Brandt | Wilhelm Brandt", "Brandt, Otto & Hans": "Otto Brandt | Hans Brandt",
      "Clara, Emily and Anne Holt": "Clara Holt | Emily Holt | Anne Holt",
      "Karl und Marta von Stein": "Karl von Stein | Marta von Stein", "Zorro & Bob Moor": "Zorro | Bob Moor",
    ])
  }

  func testRoles() throws {
    try check([
      "Sappho, translated by Ann Lee": "Sappho | Ann Lee (translator)",
      "Sappho (trans. Ann Lee)": "Sappho | Ann Lee (translator)",
      "Leo Orlov, translated from the Russian by Ann Lee and Bo Chen":
        "Leo Orlov | Ann Lee (translator) | Bo Chen (translator)",
      "Mary Holt, with an introduction by Tom Dunn": "Mary Holt | Tom Dunn (introduction)",
      "Moreno, Lucia, (ed.)": "Lucia Moreno (editor)", "Lucia Moreno, Editor": "Lucia Moreno (editor)",
      "Ann and Tom Dunn, eds.": "Ann Dunn (editor) | Tom Dunn (editor)", "Dunn, Ed": "Ed Dunn",
      "Karl Roth, übersetzt von Max Stein": "Karl Roth | Max Stein (translator)", "Art Stone": "Art Stone",
      "山田太郎 著; 鈴木花子 訳": "山田太郎 | 鈴木花子 (translator)", "山田太郎 [著]": "山田太郎", "山田太郎／著": "山田太郎",
      "山田太郎著 鈴木花子、佐藤一訳": "山田太郎 | 鈴木花子 (translator) | 佐藤一 (translator)", "山田周作": "山田周作",
    ])
  }

  func testDegreesStayBehindTheName() throws {
    try check([
      "Nora Field Ames, PhD, RD, LDN": "Nora Field Ames, PhD, RD, LDN", "Ames, Nora, PhD, RD": "Nora Ames, PhD, RD",
      "Ann Lee, MD, FACP and Tom Dunn, MS, RDN": "Ann Lee, MD, FACP | Tom Dunn, MS, RDN", "Holt, JRR": "JRR Holt",
    ])
    let listed = try Imported("Title,Authors,Read Status,ISBN/UID\nA,\"Ann Lee, PhD, RD, LDN, Tom Dunn\",read,")
    XCTAssertEqual(try listed.first().people, ["Ann Lee, PhD, RD, LDN", "Tom Dunn"])
  }

  func testTheColumnSaysWhatACommaMeans() throws {
    let doubtful = "Sappho, Ann Carver"
    let plain = try column([doubtful, "Mary Holt", "Tom Dunn", "Vargas Soto, Arthur Ignatius"])
    XCTAssertEqual(
      plain.records.map(\.people),
      [[doubtful], ["Mary Holt"], ["Tom Dunn"], ["Arthur Ignatius Vargas Soto"]])
    XCTAssertTrue(plain.warnings.joined().contains("--name-order"))
    let surnamesFirst = try column([doubtful, "Holt, Mary", "Dunn, Tom"])
    XCTAssertEqual(try surnamesFirst.first().people, ["Ann Carver Sappho"])
    XCTAssertEqual(surnamesFirst.warnings, [])
    let withOption = try column([doubtful, "Holt, Mary"]) { $0.nameOrder = .firstLast }
    XCTAssertEqual(try withOption.first().people, ["Sappho", "Ann Carver"])
    XCTAssertEqual(withOption.warnings, [])
  }

  func testCalibreDoublesAnAmpersandInAName() throws {
    let file = try Imported("title,authors,author_sort\nA,Salt && Pepper & Ann Lee,x")
    XCTAssertEqual(try file.first().people, ["Salt & Pepper", "Ann Lee"])
  }

  func testNoCellOfNamesCrashesOrLosesEveryone() {
    var random = SeededGenerator(seed: 14)
    let parts = "Ann Lee , ; ( ) [ ] and y und with by ed. translated PhD RD Jr. 著 、 / & 1950- - \\ : de".split(
      separator: " ")
    for _ in 0..<5000 {
      let count = Int.random(in: 1...9, using: &random)
      let words = (0..<count).compactMap { _ in parts.randomElement(using: &random) }
      let separator = Bool.random(using: &random) ? " " : ""
      let text = words.joined(separator: separator)
      XCTAssertFalse(Credits(text).people.isEmpty, text)
    }
  }

  func testRarerSpellingsOfLinksRolesAndDegrees() throws {
    try check([
      "Ann Lee, M.Ed.": "Ann Lee, M.Ed.", "Ida Voss, Dr. med.": "Ida Voss, Dr. med.",
      "Ann Lee w/ Bo Chen": "Ann Lee | Bo Chen",
      "Maja Lind u. Peer Holm": "Maja Lind | Peer Holm", "Ann Lee, read by the author": "Ann Lee",
      "Gil Roux, traduit de l'italien par Léa Morel": "Gil Roux | Léa Morel (translator)",
      "Ann Lee, aus dem Englischen von Ida Voss": "Ann Lee | Ida Voss (translator)",
      "Roux (Text), Morel (Zeichnungen)": "Roux | Morel (illustrator)",
      "Edward, Lord Harcourt": "Edward, Lord Harcourt",
      "Country Homes and Orchards": "Country Homes and Orchards",
    ])
  }

  func testOneNameIsNeitherCutNorReordered() throws {
    let cells = [
      "Ren&eacute; Dumas": "René Dumas", "Turgenev，Ivan": "Ivan Turgenev", "Ａｎｎ Ｌｅｅ": "Ann Lee",
      "Ministry of trade, energy and industry": "Ministry of trade, energy and industry",
      "Friends of trees, parks and rivers": "Friends of trees, parks and rivers",
      "Okoro Abara, Nneka Uzo, and Wood": "Okoro Abara, Nneka Uzo, and Wood", "Board, Ann": "Ann Board",
    ]
    for (cell, name) in cells {
      XCTAssertEqual(try column([cell]).first().people, [name])
    }
  }
}
