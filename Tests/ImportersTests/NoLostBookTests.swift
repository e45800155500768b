import Books
import Importers
import Platform
import XCTest

/// Every book in a file arrives, or the reader is told why it does not.
final class NoLostBookTests: XCTestCase {
  func testKeysOfAnyKind() throws {
    let file = try Imported(
      #"{"9780141439587":{"title":"A"},"slug":{"title":"B"},"C":{"author":"Ann Lee"},"7":{"title":"D"},"odd":3}"#)
    XCTAssertEqual(Set(file.titles), ["A", "B", "C", "D"])
    XCTAssertEqual(try file.first().edition.isbn?.description, "9780141439587")
    XCTAssertEqual(file.warnings, [#"these keys hold no book, and were left out: "odd""#])
  }

  func testAGroupIsNoBookButGivesItsBooksAYearATagOrAnAuthor() throws {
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
    var random = SeededGenerator(seed: 14)
    var readFiles = 0
    var readBooks = 0
    for _ in 0..<600 {
      var maker = ListMaker(random: SeededGenerator(seed: random.next()))
      let text = maker.collection(depth: 0)

      let file: Imported
      do {
        file = try Imported(text)
      } catch is ImportError {
        continue
      }
      readFiles += 1
      readBooks += file.records.count
      XCTAssertEqual(file.titles.compactMap { $0 }.sorted(), maker.titles.sorted(), text)
      XCTAssertEqual(file.rejections, [], text)
    }

    // Refusing the files, or making empty ones, is no way to pass.
    XCTAssertGreaterThan(readFiles, 550)
    XCTAssertGreaterThan(readBooks, 2 * readFiles)
  }

  func testEveryRowIsReadOrRejected() throws {
    var random = SeededGenerator(seed: 15)
    let allHeadings = ["author", "Date", "rating", "Month", "Year", "Series?", "End", "Lent to"]
    let values = ["", "x", "DNF", "2023", "-", "\"a, b\"", "N/A", "4", "2023-04-05", "<b>"]
    var readBooks = 0
    for _ in 0..<200 {
      let headings = allHeadings.shuffled(using: &random).prefix(4)
      var lines = ["title," + headings.joined(separator: ",")]
      for row in 0..<6 {
        let cells = headings.compactMap { _ in values.randomElement(using: &random) }
        lines.append("Book \(row)," + cells.joined(separator: ","))
      }

      let text = lines.joined(separator: "\n")
      let file = try Imported(text)
      XCTAssertEqual(file.records.count + file.rejections.count, 6, text)
      readBooks += file.records.count
    }

    // Rejecting the 1,200 rows is no way to pass.
    XCTAssertGreaterThan(readBooks, 1100)
  }

  func testKeysAndGroupsGiveStatusesTagsAndDates() throws {
    func books(_ json: String) throws -> [String] {
      try Imported(json).records.map { record in
        let titleAndStatus = [record.title ?? "", record.status?.rawValue ?? ""]
        return (titleAndStatus + record.tags + record.spans).joined(separator: " ")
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
  /// The titles of all books written so far.
  var titles: [String] = []

  private static let deepestGroup: Int = 2

  /// An array or an object of one to four books and groups.
  mutating func collection(depth: Int) -> String {
    let isKeyed = roll(2) == 0
    var items: [String] = []
    for index in 0...roll(4) {
      // Kinds 0 to 3 are books, and kinds 4 and 5 hold further collections.
      let kind = roll(depth < Self.deepestGroup ? 6 : 4)
      if isKeyed {
        items.append(member(ofKind: kind, index: index, depth: depth))
      } else if kind > 3 {
        items.append(group(depth: depth))
      } else {
        items.append(book())
      }
    }

    let list = items.joined(separator: ",")
    return isKeyed ? "{\(list)}" : "[\(list)]"
  }

  /// A key with its value. The key is a number, an ISBN, a slug, a title, a year or the name of a part.
  private mutating func member(ofKind kind: Int, index: Int, depth: Int) -> String {
    let number = titles.count
    return switch kind {
    case 0: "\"\(number + 1)\":\(book())"
    case 1 where number == 0: "\"9780141439587\":\(book())"
    case 1: "\"slug-\(number)\":\(book())"
    case 2: "\"Book \(number)\":\(book())"
    case 3: "\"Book \(number)\":\(book(isTitled: false))"
    case 4: "\"20\(10 + index)\":\(group(depth: depth))"
    default: "\"part \(index)\":\(collection(depth: depth + 1))"
    }
  }

  /// A book that is not titled gets its title from its key.
  private mutating func book(isTitled: Bool = true) -> String {
    let title = "Book \(titles.count)"
    titles.append(title)

    var members: [String] = []
    if isTitled {
      members.append("\"title\":\"\(title)\"")
    }
    if !isTitled || roll(3) != 0 {
      members.append(#""author":"Ann Lee""#)
    }
    return "{" + members.joined(separator: ",") + "}"
  }

  /// An object that holds books, and has a year, a name or neither.
  private mutating func group(depth: Int) -> String {
    let names = ["\"title\":\"20\(10 + roll(10))\",", #""name":"Shelf","#, ""]
    let name = names[roll(names.count)]
    return "{\(name)\"books\":\(collection(depth: depth + 1))}"
  }

  private mutating func roll(_ sides: Int) -> Int { Int.random(in: 0..<sides, using: &random) }
}
