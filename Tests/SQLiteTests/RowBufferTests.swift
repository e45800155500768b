import Platform
import SQLite
import TestSupport
import XCTest

final class RowBufferTests: XCTestCase {
  /// A row with a cell of every kind.
  private struct Sample: Equatable {
    var integer: Int?
    var real: Double?
    var text: String?
    var blob: [UInt8]
  }

  /// A row of the table `tags`. A book may have several.
  private struct Tag: Equatable {
    let book: Int
    let name: String?

    init(_ book: Int, _ name: String?) {
      self.book = book
      self.name = name
    }
  }

  private func randomSample(using random: inout SeededGenerator) -> Sample {
    let integers: [Int?] = [nil, 0, -1, .min, .max]
    let reals: [Double?] = [nil, 0, -2.5, .infinity, .leastNonzeroMagnitude]
    let texts: [String?] = [nil, "", "a\0b", "日本", String(repeating: "long ", count: 400)]
    let blobs: [[UInt8]] = [[], [0], [0xFF, 0xFE], Array("text".utf8), Array(0...255)]
    func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
    return Sample(integer: pick(integers), real: pick(reals), text: pick(texts), blob: pick(blobs))
  }

  private func buffer(of samples: [Sample], rowsPerStatement: Int = 64) -> RowBuffer {
    let buffer = RowBuffer("samples", ["id", "i", "r", "t", "b"], rowsPerStatement: rowsPerStatement)
    for (id, sample) in samples.enumerated() {
      buffer.add(id)
      buffer.add(sample.integer)
      buffer.add(sample.real)
      buffer.add(sample.text)
      sample.blob.withUnsafeBytes { buffer.add(blob: $0) }
    }
    return buffer
  }

  private func buffer(of tags: [Tag]) -> RowBuffer {
    let buffer = RowBuffer("tags", ["book", "name"])
    for tag in tags {
      buffer.add(tag.book)
      buffer.add(tag.name)
    }
    return buffer
  }

  /// The columns have no declared types, so SQLite converts nothing.
  private func makeDatabase(in folder: ScratchFolder) throws -> Database {
    let database = try Database(path: folder.path("a.db"), access: .create)
    try database.execute(
      """
      PRAGMA synchronous = OFF;
      CREATE TABLE samples(id UNIQUE, i, r, t, b);
      CREATE TABLE tags(book, name);
      CREATE INDEX tags_by_book ON tags(book);
      """)
    return database
  }

  /// Empties the table `tags`, and returns the rows that the buffer then inserts.
  private func tags(in buffer: RowBuffer, using database: Database) throws -> [Tag] {
    try database.run("DELETE FROM tags")
    try buffer.insert(into: database)
    return try database.all("SELECT book, name FROM tags ORDER BY rowid") { Tag($0.int(0), $0.optionalText(1)) }
  }

  func testRowsComeBackInOrderWhateverTheSizesOfTheStatements() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    var random = SeededGenerator(seed: 1)

    // A statement inserts 64 rows, 8 or 1.
    for count in [0, 1, 7, 8, 9, 63, 64, 65, 72, 73, 147] {
      for rowsPerStatement in [1, 8, 64] {
        let samples = (0..<count).map { _ in randomSample(using: &random) }
        try database.run("DELETE FROM samples")
        try buffer(of: samples, rowsPerStatement: rowsPerStatement).insert(into: database)

        let stored = try database.all("SELECT i, r, t, b FROM samples ORDER BY rowid") { row in
          let real = row.isNull(1) ? nil : row.double(1)
          return Sample(integer: row.optionalInt(0), real: real, text: row.optionalText(2), blob: Array(row.bytes(3)))
        }
        XCTAssertEqual(stored, samples, "\(count) rows, at most \(rowsPerStatement) in a statement")
      }
    }
  }

  func testEachCellKeepsItsTypeEvenWhenEmpty() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    try buffer(of: [Sample(integer: 0, real: 0, text: "", blob: [])]).insert(into: database)

    let types = try database.first("SELECT typeof(i), typeof(r), typeof(t), typeof(b) FROM samples") { row in
      (0..<row.columnCount).map(row.text)
    }
    XCTAssertEqual(types, ["integer", "real", "text", "blob"])
  }

  func testARefusedRowIsAnError() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    let rows = buffer(of: [Sample(blob: [])])
    try rows.insert(into: database)

    XCTAssertThrowsError(try rows.insert(into: database)) { error in
      XCTAssertEqual((error as? SQLiteError)?.message, "UNIQUE constraint failed: samples.id")
    }
  }

  func testStoredRowsOfEveryKindAreDropped() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    var random = SeededGenerator(seed: 2)
    let samples = (0..<100).map { _ in randomSample(using: &random) }
    let rows = buffer(of: samples)
    try rows.insert(into: database)

    XCTAssertEqual(try rows.dropStoredRows(of: KeyRanges(Array(samples.indices)), in: database), [])
    XCTAssertEqual(rows.byteCount, 0)
  }

  func testTheRowsOfAKeyAreKeptOrDroppedTogether() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    let unchanged = [Tag(1, "a"), Tag(1, nil)]
    let notAskedFor = [Tag(5, "a")]
    let before = unchanged + [Tag(2, "a"), Tag(2, "b"), Tag(3, "gone"), Tag(4, "a")] + notAskedFor
    try buffer(of: before).insert(into: database)

    let changed = [Tag(2, "a"), Tag(2, "c"), Tag(4, "a"), Tag(4, "more"), Tag(6, "new")]
    let rows = buffer(of: unchanged + changed)
    XCTAssertEqual(try rows.dropStoredRows(of: KeyRanges([1, 2, 3, 4, 6]), in: database), [2, 3, 4])
    XCTAssertEqual(try tags(in: rows, using: database), changed)
  }

  func testOnlyTheKeysWhoseRowsDifferAreReplaced() throws {
    let folder = try ScratchFolder()
    let database = try makeDatabase(in: folder)
    var random = SeededGenerator(seed: 3)
    func randomTags(of book: Int) -> [Tag] {
      let names: [String?] = [nil, "a", "longer"]
      let count = Int.random(in: 0...2, using: &random)
      return (0..<count).map { _ in Tag(book, names[Int.random(in: names.indices, using: &random)]) }
    }

    var droppedCount = 0
    var outdatedCount = 0
    for _ in 0..<100 {
      let before = (0..<20).map(randomTags)
      let after = (0..<20).map(randomTags)
      let books = (0..<20).filter { _ in Bool.random(using: &random) }
      try database.run("DELETE FROM tags")
      try buffer(of: Array(before.joined())).insert(into: database)

      let rows = buffer(of: books.flatMap { after[$0] })
      let outdated = try rows.dropStoredRows(of: KeyRanges(books), in: database)

      let changedBooks = books.filter { before[$0] != after[$0] }
      XCTAssertEqual(outdated, changedBooks.filter { !before[$0].isEmpty })
      XCTAssertEqual(try tags(in: rows, using: database), changedBooks.flatMap { after[$0] })
      droppedCount += books.count { before[$0] == after[$0] && !after[$0].isEmpty }
      outdatedCount += outdated.count
    }
    XCTAssertGreaterThan(droppedCount, 10)
    XCTAssertGreaterThan(outdatedCount, 100)
  }
}
