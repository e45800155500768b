import Books
import Importers
import Platform
import TestSupport
import XCTest

final class YAMLListTests: XCTestCase {
  func testEachShapeOfListIsDetectedFromItsContent() throws {
    let lists = [
      "- title: Salt\n  author: Ann Lee\n- title: 1984\n",
      "# Mine, all mine\n---\nowner: Bo\nbooks:\n  - title: Salt\n  - {title: 1984}\n...\n",
      "shelf:\n- title: Salt\n- title: 1984\n",
      "Salt:\n  author: Ann Lee\n1984:\n  author: Bo Chen\n",
      "---\ntitle: Salt\nauthor: Ann Lee\n---\ntitle: 1984\nauthor: Bo Chen\n---\n",
      "title: Salt\nauthor: Ann Lee\n\ntitle: 1984\nauthor: Bo Chen\n",
      "- Salt\n- 1984\n-\n",
      "books: [Salt, 1984]\n",
      "2022:\n  - Salt\n2023:\n  March:\n    - 1984\n",
      "read:\n  - Salt\nto_read:\n  - title: 1984\n  - ~\n",
      "\u{FEFF}%YAML 1.1\r\n---\r\n- !ruby/object:Book\r\n  :title: Salt\r\n- :title: 1984\r\n",
    ]
    for list in lists {
      let imported = try Imported(list)
      XCTAssertEqual(imported.titles, ["Salt", "1984"], list)
      XCTAssertEqual(imported.detection?.format, "yaml", list)
    }
    XCTAssertEqual(try Imported("[{title: Salt}]", name: "a.yml").titles, ["Salt"])
    XCTAssertEqual(try Imported("[{title: Salt}]") { $0.format = "yml" }.titles, ["Salt"])
    XCTAssertEqual(try Imported("- Salt\n- Rain: A Life").titles, ["Salt", "Rain: A Life"])
  }

  func testGroupsAndValues() throws {
    let imported = try Imported(
      """
      2023:
        - &salt {title: No, author: Ann Lee, isbn: 0141439580, rating: 4.5}
      to_read:
        - {title: Rain, author: [Bo Chen, Al Dunn]}
      """)
    XCTAssertEqual(imported.titles, ["No", "Rain"])
    XCTAssertEqual(imported.records.map(\.status), [.read, .toRead])
    XCTAssertEqual(try imported.first().spans, ["..2023"])
    XCTAssertEqual(try imported.first().edition.isbn, ISBN("9780141439587"))
    XCTAssertEqual(imported.records.last?.people, ["Bo Chen", "Al Dunn"])
  }

  func testNoTableIsTakenForYAML() throws {
    let tables = [
      "# comment: mine\nTitle,Author\nSalt,Ann Lee\n",
      "Title: My books\nTitle,Author\nSalt,Ann Lee\n",
      "Title: My books\nAuthor: Me\n\nTitle;Author\nSalt;Ann Lee\n",
      "---\nTitle,Author\nSalt,Ann Lee\n",
      "Title: My books\n  Title,Author\n  Salt,Ann Lee\n",
      "Title:,Author:\nSalt,Ann Lee\n",
      "Title,Notes\nSalt,\"wet:\n- very\n- cold: yes\"\n",
    ]
    for table in tables {
      XCTAssertEqual(try Imported(table).detection?.format, "csv", table)
    }
    XCTAssertEqual(try Imported("Title,Author\nSalt,Ann Lee\n", name: "a.yaml").detection?.format, "csv")
  }

  func testMessagesSayYAMLAndNameLines() throws {
    XCTAssertEqual(
      refusal(try Imported("- title: Salt\n- title: Rain: A Life\n")),
      "file: line 2, column 14: not valid YAML (mapping values are not allowed in this context)")
    XCTAssert(refusal(try Imported("theme: dark\nport: 80\n", name: "a.yml")).contains("this YAML holds no list"))
    for key in ["books", "2023"] {
      let imported = try Imported("\(key):\n  - title: Salt\n\n  - author: Bo Chen\n    pages: 3\n")
      XCTAssertEqual(imported.rejections, ["line 4: no title, ISBN or other identifier"], key)
    }
  }

  func testTheRemedyForAnUnknownKeyWorks() throws {
    let list = "- opus: Salt\n"
    XCTAssert(refusal(try Imported(list)).contains("--map opus=title"))
    XCTAssertEqual(try Imported(list) { $0.columnMap = ["opus": "title"] }.titles, ["Salt"])
  }

  func testMutatedListsAndNotesAreReadOrRefused() throws {
    var random = SeededGenerator(seed: 27)
    let marks = Array("-:[]{}&*!|>#%'\"\n \t?<é".utf8)
    for name in ["list.yaml", "note.md"] {
      let seed = try Files.read(Shelfie.project + "/Tests/Fuzz/Seeds/" + name, limit: 4096)
      var readCount = 0
      for _ in 1...300 {
        var bytes = seed
        for _ in 1...Int.random(in: 1...3, using: &random) {
          let start = Int.random(in: bytes.indices, using: &random)
          let end = min(start + Int.random(in: 0...4, using: &random), bytes.count)
          bytes.replaceSubrange(start..<end, with: marks.shuffled(using: &random).prefix(2))
        }
        do {
          readCount += try Imported(bytes: bytes, name: name).records.count
        } catch {
          XCTAssert(error is ImportError, "\(error)")
        }
      }
      XCTAssertGreaterThan(readCount, 20, name)
    }
  }
}
