import Books
import Importers
import Platform
import XCTest

final class NoLostBookTests: XCTestCase {
  func testKeysOfAnyKind() throws {
    let file = try Imported(
      #"{"9780141439587":{"title":"A"},"slug":{"title":"B"},"C":{"author":"Ann Lee"},"7":{"title":"D"},"odd":3}"#)
    XCTAssertEqual(Set(file.titles), ["A", "B", "C", "D"])
    XCTAssertEqual(try file.first().edition.isbn?.description, "9780141439587")
    XCTAssertEqual(file.warnings, [#"these keys hold no book, and were left out: "odd""#])
  }

  func testAGroupIsNoBookButSaysSomethingOfItsBooks() throws {
    let file = try Imported(
      """
      [{"title":"2023","books":[{"title":"A"}]},{"title":"2024","books":[]},{"name":"Sci-fi","picks":[{"title":"B"}]},
       {"author":"Ann Lee","books":[{"title":"C"}]},{"title":"D","author":"Bo Chen","similar":[{"title":"X"}]}]
      """)
    XCTAssertEqual(file.titles, ["A", "B", "C", "D"])
    XCTAssertEqual(
      [file.records[0].spans, file.records[1].tags, file.records[2].people], [["..2023"], ["Sci-fi"], ["Ann Lee"]])
    XCTAssertEqual(try Imported(#"{"meta":{"title":"My list","author":"me"},"books":[{"title":"A"}]}"#).titles, ["A"])
  }

  func testAControlCharacterWrittenAsAReference() throws {
    // The padding puts the references on every side of a chunk's end.
    for padding in [0] + Array(stride(from: ByteStream.chunkSize - 75, to: ByteStream.chunkSize - 45, by: 3)) {
      let item = "<item><book_id>1</book_id><title>A&#11;B&#x1B;C &#233;</title></item>"
      XCTAssertEqual(
        try Imported("<rss><channel>" + String(repeating: " ", count: padding) + item + "</channel></rss>").titles,
        ["A B C é"])
    }
  }

  func testEveryEntryIsReadOrTheFileIsRefused() throws {
    var (random, readFiles) = (SeededGenerator(seed: 14), 0)
    for _ in 0..<600 {
      var maker = ListMaker(random: SeededGenerator(seed: random.next()))
      let text = maker.collection(depth: 0)
      guard let file = try? Imported(text) else { continue }
      readFiles += 1
      XCTAssertEqual(file.titles.compactMap { $0 }.sorted(), maker.titles.sorted(), text)
      XCTAssertEqual(file.rejections, [], text)
    }
    XCTAssertGreaterThan(readFiles, 550)
  }

  func testEveryRowIsReadOrRejected() throws {
    var random = SeededGenerator(seed: 15)
    let cells = ["", "x", "DNF", "2023", "-", "\"a, b\"", "N/A", "4", "2023-04-05", "<b>"]
    for _ in 0..<200 {
      let headings = ["author", "Date", "rating", "Month", "Year", "Series?", "End", "Lent to"].shuffled(using: &random)
        .prefix(4)
      let rows = (0..<6).map { row in
        "Book \(row)," + headings.compactMap { _ in cells.randomElement(using: &random) }.joined(separator: ",")
      }
      let text = (["title," + headings.joined(separator: ",")] + rows).joined(separator: "\n")
      let file = try Imported(text)
      XCTAssertEqual(file.records.count + file.rejections.count, 6, text)
    }
  }

  func testKeysAndGroupsSayWhatTheyCan() throws {
    func books(_ json: String) throws -> [String] {
      try Imported(json).records.map {
        ([$0.title ?? "", $0.status?.rawValue ?? ""] + $0.tags + $0.spans).joined(separator: " ")
      }
    }
    XCTAssertEqual(try books(#"{"read":[{"title":"Emma"}],"to_read":["Sula"]}"#), ["Emma read", "Sula to-read"])
    XCTAssertEqual(
      try books(#"{"Verse":[{"title":"Odes"}],"dnf":{"title":"Kim"},"Sea":[{"title":"Salt"}]}"#),
      ["Odes  Verse", "Kim abandoned", "Salt  Sea"])
    XCTAssertEqual(
      try books(#"{"2023":{"March":[{"title":"Emma"}]},"to-read":{"2025":[{"title":"Kim"}]}}"#),
      ["Emma read ..2023-03", "Kim to-read"])
    XCTAssertEqual(
      try Imported(#"{"Salt":{"author":"Ann Lee"},"1999":{"author":"Ann Lee"}}"#).titles, ["Salt", "1999"])
    XCTAssertEqual(try Imported(#"{"1":{"title":"Emma"},"meta":{"version":2,"title":"Mine"}}"#).titles, ["Emma"])
    XCTAssertEqual(
      try Imported(#"{"read":[{"title":"Emma"}],"old":[{"was":"Kim"}]}"#).warnings,
      ["these keys hold no book, and were left out: \"old\""])
  }
}

/// Writes books into JSON in every way of listing, keying and grouping them.
private struct ListMaker {
  var random: SeededGenerator
  var titles: [String] = []

  private mutating func roll(_ sides: Int) -> Int { Int.random(in: 0..<sides, using: &random) }

  private mutating func book(isTitled: Bool = true) -> String {
    titles.append("Book \(titles.count)")
    let title = isTitled ? ["\"title\":\"\(titles[titles.count - 1])\""] : []
    return "{" + (title + (isTitled && roll(3) == 0 ? [] : [#""author":"Ann Lee""#])).joined(separator: ",") + "}"
  }

  private mutating func group(depth: Int) -> String {
    let name = ["\"title\":\"20\(10 + roll(10))\",", #""name":"Shelf","#, ""][roll(3)]
    return "{\(name)\"books\":\(collection(depth: depth + 1))}"
  }

  mutating func collection(depth: Int) -> String {
    let isKeyed = roll(2) == 0
    let items = (0...roll(4)).map { index -> String in
      let kind = roll(depth < 2 ? 6 : 4)
      guard isKeyed else { return kind > 3 ? group(depth: depth) : book() }
      let number = titles.count
      return switch kind {
      case 0: "\"\(number + 1)\":\(book())"
      case 1: "\"\(number == 0 ? "9780141439587" : "slug-\(number)")\":\(book())"
      case 2, 3: "\"Book \(number)\":\(book(isTitled: kind == 2))"
      case 4: "\"20\(10 + index)\":\(group(depth: depth))"
      default: "\"part \(index)\":\(collection(depth: depth + 1))"
      }
    }
    return isKeyed ? "{\(items.joined(separator: ","))}" : "[\(items.joined(separator: ","))]"
  }
}
