import Books
import Exporters
import Foundation
import TestSupport
import XCTest

/// Plants marked text in every private place, writes every output for others, and searches all their bytes and names.
///
/// It walks the table of fields and the lists of formats and groupings, so a new one is covered automatically.
final class PlantedTextTests: XCTestCase {
  private let mark = "zqmark"
  private let year = Calendar.current.component(.year, from: Date())

  /// A value for the field that has this text in it, or nil if its kind holds no text.
  private func value(for field: Field, _ text: String) -> FieldValue? {
    switch field.row.kind {
    case .text where field.row.sharing == .address: .text("https://ann:\(text)@example.org/a")
    case .text: .text(text)
    case .names: .names([text])
    case .people: .people([Contributor(name: text)])
    case .series: .series([SeriesPlace(name: text, number: "1")])
    case .lists: .lists([ListPlace(name: text, position: 1)])
    case .extras: .extras([Record.Extra(name: text, value: text)])
    case .identifiers: .identifiers([Identifier(.own, text)])
    case .highlights: .highlights([Highlight(text: text, note: text + "note", location: text)])
    case .number, .date, .rating, .flag, .status, .isbn, .editions, .readings, .cells, .days: nil
    }
  }

  /// A book of this year, with marked text in the fields that are chosen. Returns the texts too.
  private func book(_ id: Int, marking isChosen: (Field) -> Bool) -> (book: Book, texts: [String]) {
    var book = Book(id: id, title: "Tale \(id)")
    book.contributors = [Contributor(name: "Ann Lee")]
    book.status = .read
    book.rating = Rating("5")
    book.readings = [Reading(finished: PartialDate("\(year)-01-01"))]
    book.readingDays = (1...12).compactMap { day in
      PartialDate(year: year, month: 1, day: day + id).flatMap { ReadingDay(day: $0, seconds: 1000 * id) }
    }
    var edition = Edition(pages: 100 + id)
    var texts: [String] = []
    // The cover file is a path, and the other two are derived from the rest of the book.
    let derived: [Field] = [.coverFile, .markedReview, .privateTags]
    for field in Field.allCases where isChosen(field) && !derived.contains(field) {
      let text = "\(mark)\(id)x\(field.rawValue)x"
      guard let value = value(for: field, text), field.row.book != nil || field.row.edition != nil else { continue }
      field.row.book?.access.write(&book, value)
      field.row.edition?.access.write(&edition, value)
      texts.append(text)
    }
    book.editions = [edition]
    book.tags.append("shared")
    book.series.append(SeriesPlace(name: "Shared", number: "\(id)"))
    book.lists.append(ListPlace(name: "club", position: Double(id)))
    return (book, texts)
  }

  private func load(_ books: [Book], as name: String, into shelfie: Shelfie) throws {
    var lines: [UInt8] = []
    for book in books {
      BookJSON.append(book, to: &lines)
      lines.append(UInt8(ascii: "\n"))
    }
    try shelfie.run("import", shelfie.folder.write(name + ".jsonl", bytes: lines))
  }

  /// Public books with marked text in all that is not open, a cover with marked metadata, and a PDF in a marked folder.
  private func withPublicBooks() throws -> (Shelfie, texts: [String]) {
    let shelfie = try Shelfie()
    shelfie.environment["SHELFIE_CATALOG"] = shelfie.folder.path("\(mark)/catalog.db")
    let books = [2, 4, 6].map { id in book(id, marking: { field in field.row.sharing != .open }) }
    try load(books.map(\.book), as: "public", into: shelfie)
    let cover = try XCTUnwrap(FileManager.default.contents(atPath: Shelfie.project + "/samples/covers/9000000032.jpg"))
    // A JPEG comment segment, which goes after the two bytes that start the file.
    let comment: [UInt8] = [0xFF, 0xFE, 0, UInt8(mark.utf8.count + 2)] + mark.utf8
    var photo = Array(cover)
    photo.insert(contentsOf: comment, at: 2)
    try shelfie.folder.write("photo.jpg", bytes: photo)
    try shelfie.run("edit", "Tale 2", "--cover", "photo.jpg")
    try shelfie.run(
      "add", "--title", "Paper", "--author", "Bo", "--pdf", shelfie.folder.write("\(mark)/a.pdf", "%PDF-"))
    return (shelfie, books.flatMap(\.texts))
  }

  /// Adds one book for each way of being private, with marked text in every field, and returns those texts.
  private func addPrivateBooks(to shelfie: Shelfie) throws -> [String] {
    var books = [1, 3, 5, 7].map { id in book(id, marking: { _ in true }) }
    books[0].book.isPrivate = true
    books[1].book.tags.append("Private")
    books[2].book.tags.append("\(mark)diary")
    try load(books.map(\.book), as: mark, into: shelfie)
    try shelfie.run("tag", "private", "\(mark)diary")
    try shelfie.run("edit", books[3].book.displayTitle, "--private")
    return books.flatMap(\.texts)
  }

  private func writeEverythingForOthers(with shelfie: Shelfie, _ options: [String] = []) throws {
    let formats = ExportFormat.allCases.map(\.rawValue)
    var commands = [
      "run --out out/run --year --size 300x300 --base-url https://ann:\(mark)@example.org --format \(formats.joined(separator: ","))",
      "year \(year) --size portrait --out out/year", "collage --size 300x300 --quote --limit 1 --out out/one.png",
      "export --format markdown --out out/plain.md", "export --list club --out out/club.csv",
    ]
    commands += formats.map { "export --public --format \($0) --out out/public-\($0)" }
    commands += formats.filter { $0 != "obsidian" }.map { "export --by list --format \($0) --out out/lists-\($0)" }
    for grouping in Grouping.allCases.map(\.rawValue) {
      commands.append("collage --by \(grouping) --size 200x200 --out out/collages")
      commands.append("export --by \(grouping) --format json --out out/by-\(grouping)")
    }
    for command in commands {
      try shelfie.run(command.asArguments + options)
    }
  }

  func testNoOutputForOthersHoldsPlantedTextOrDiffersForPrivateBooks() throws {
    let (shelfie, publicTexts) = try withPublicBooks()
    try writeEverythingForOthers(with: shelfie)
    let withoutPrivateBooks = try shelfie.files(under: "out")
    XCTAssertGreaterThan(withoutPrivateBooks.count, 100)

    let texts = try publicTexts + addPrivateBooks(to: shelfie)
    let whole = try shelfie.run("export").output
    XCTAssertGreaterThan(texts.count, 70)
    XCTAssertEqual(texts.filter { !whole.contains($0) }, [], "the reader's own export holds them all")

    try writeEverythingForOthers(with: shelfie, ["--include-private"])
    XCTAssertGreaterThan(try shelfie.files(under: "out", containing: mark).count, 100)
    try writeEverythingForOthers(with: shelfie)
    XCTAssertEqual(try shelfie.files(under: "out", containing: mark), [])
    let files = try shelfie.files(under: "out")
    let names = Set(files.keys).union(withoutPrivateBooks.keys)
    XCTAssertEqual(
      names.filter { files[$0] != withoutPrivateBooks[$0] }.sorted(), [],
      "no count, gap or link reveals the private books")
  }

  func testNotesAreWrittenOnlyWithTheOptionAndRemovedWithoutIt() throws {
    let (shelfie, _) = try withPublicBooks()
    let note = "\(mark)2x\(Field.notes.rawValue)x"
    try shelfie.run("run", "--out", "out", "--format", "html,markdown,goodreads,obsidian", "--notes")
    XCTAssertEqual(try shelfie.files(under: "out", containing: note).count, 6)
    XCTAssertEqual(try shelfie.files(under: "out", containing: "ann:"), [])
    try shelfie.run("run", "--out", "out")
    XCTAssertEqual(try shelfie.files(under: "out", containing: mark), [])
    XCTAssert(try shelfie.run("export", "--public", "--fields", "title,notes").output.contains(note))
  }

  func testHighlightsAreWrittenOnlyWithTheOptionAndRemovedWithoutIt() throws {
    let (shelfie, _) = try withPublicBooks()
    let passage = "\(mark)2x\(Field.highlights.rawValue)x"
    let run = "run --out out --format html,markdown,obsidian --highlights".asArguments
    try shelfie.run(run)
    XCTAssertEqual(try shelfie.files(under: "out", containing: passage).count, 5)
    XCTAssertEqual(try shelfie.files(under: "out", containing: passage + "note"), [])
    try shelfie.run(run + ["--notes"])
    XCTAssertEqual(try shelfie.files(under: "out", containing: passage + "note").count, 5)

    try shelfie.run(run)
    try shelfie.run("run", "--out", "out")
    XCTAssertEqual(try shelfie.files(under: "out", containing: mark), [])
    XCTAssertEqual(try shelfie.run("export", "--public", "--search", passage).json()["books"].items(), [])
    XCTAssertEqual(try shelfie.listedIDs("--search", passage).count, 1)
  }
}
