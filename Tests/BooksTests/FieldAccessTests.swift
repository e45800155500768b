import XCTest

@testable import Books

/// `FieldAccess` goes by byte offsets, which the compiler cannot check. These tests do.
final class FieldAccessTests: XCTestCase {
  /// A value of every kind. The texts are long enough to live on the heap, so that a wrong release would show.
  private func samples() throws -> [FieldValue.Kind: FieldValue] {
    let text = String(repeating: "long text ", count: 5)
    let date = try XCTUnwrap(PartialDate("2019-03-04"))
    return [
      .text: .text(text),
      .number: .number(7),
      .date: .date(date),
      .rating: .rating(try XCTUnwrap(Rating(stars: 4.5))),
      .flag: .yes,
      .status: .status(.reading),
      .isbn: .isbn(try XCTUnwrap(ISBN("0141439971"))),
      .names: .names([text]),
      .people: .people([Contributor(name: text)]),
      .series: .series([SeriesPlace(name: text, number: "1")]),
      .editions: .editions([Edition(year: 1815)]),
      .identifiers: .identifiers([Identifier(.asin, text)]),
      .readings: .readings([Reading(finished: date)]),
      .lists: .lists([ListPlace(name: text, position: 1)]),
      .extras: .extras([Record.Extra(name: "Mood", value: text)]),
      .cells: .cells([Record.WrittenCell(.rating, text: text, isGuess: true)]),
      .highlights: .highlights([Highlight(text: text)]),
      .days: .days([ReadingDay](secondsByDay: [date: 60])),
    ]
  }

  /// Writes a value of every kind through each access. Only its own kind may stay, and no other field may change.
  private func assertSound<Root: Equatable>(_ accesses: [FieldAccess<Root>], in empty: Root) throws {
    XCTAssertGreaterThan(accesses.count, 5)
    let samples = try samples()
    let emptyValues = accesses.map { $0.read(empty) }
    for (index, access) in accesses.enumerated() {
      let ownValue = try XCTUnwrap(samples[access.kind])
      for (kind, value) in samples {
        var root = empty
        access.write(&root, ownValue)
        access.write(&root, value)

        var expected = emptyValues
        if kind == access.kind { expected[index] = value }
        XCTAssertEqual(accesses.map { $0.read(root) }, expected)

        access.write(&root, nil)
        XCTAssertEqual(root, empty)
      }
    }
  }

  func testEachFieldOfARecordHasAPropertyOfItsOwn() throws {
    try assertSound(Field.allCases.map(\.row.record), in: Record())
  }

  func testEachFieldOfABookHasAPropertyOfItsOwn() throws {
    try assertSound(Field.allCases.compactMap(\.row.book?.access), in: Book(id: 1))
  }

  func testEachFieldOfAnEditionHasAPropertyOfItsOwn() throws {
    try assertSound(Field.allCases.compactMap(\.row.edition?.access), in: Edition())
  }

  func testAnOffsetLeadsWhereItsKeyPathDoes() {
    var record = Record()
    FieldAccess(\Record.edition.pages).write(&record, .number(320))
    FieldAccess(\Record.tags).write(&record, .names(["classics"]))
    XCTAssertEqual(record.edition.pages, 320)
    XCTAssertEqual(record.tags, ["classics"])

    record.title = "Emma"
    XCTAssertEqual(FieldAccess(\Record.title).read(record), .text("Emma"))
  }

  func testEveryFieldFitsInAFieldSet() {
    let all = FieldSet(fields: Field.allCases)
    XCTAssertEqual(all.rawValue.nonzeroBitCount, Field.allCases.count)
  }
}
