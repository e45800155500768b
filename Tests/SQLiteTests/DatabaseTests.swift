import Platform
import SQLite
import TestSupport
import XCTest

final class DatabaseTests: XCTestCase {
  private static let allNumbers = "SELECT n FROM numbers ORDER BY n"

  /// A new file whose table `numbers` holds 1, 2 and 3.
  @discardableResult
  private func makeNumbers(at path: String) throws -> Database {
    let database = try Database(path: path, access: .create)
    try database.execute("CREATE TABLE numbers(n INTEGER PRIMARY KEY); INSERT INTO numbers VALUES (1), (2), (3)")
    return database
  }

  /// The same, with a 4 that is only in the write-ahead log for as long as the connection stays open.
  private func makeNumbersWithLog(at path: String) throws -> Database {
    let database = try makeNumbers(at: path)
    try database.execute("PRAGMA journal_mode = WAL; INSERT INTO numbers VALUES (4)")
    return database
  }

  /// The error that `body` throws. The test fails if it throws none, or one of another type.
  private func failure(line: UInt = #line, of body: () throws -> Void) throws -> SQLiteError {
    var thrown: (any Error)?
    XCTAssertThrowsError(try body(), line: line) { thrown = $0 }
    return try XCTUnwrap(thrown as? SQLiteError, line: line)
  }

  /// The names of the kinds that an error claims to be of.
  private func kinds(of error: SQLiteError) -> [String] {
    let claims = [
      "busy": error.isBusy, "not a database": error.isNotADatabase, "damage": error.isDamage,
      "unwritable": error.isUnwritable,
    ]
    return claims.filter(\.value).keys.sorted()
  }

  // MARK: Queries

  func testTextStaysText() throws {
    let folder = try ScratchFolder()
    let database = try Database(path: folder.path("a.db"), access: .create)
    try database.run("CREATE TABLE notes(text TEXT)")
    let texts = ["'); DROP TABLE notes; --", "a\0b", "日本", ""]
    for text in texts {
      try database.run("INSERT INTO notes VALUES (?)", [text])
    }
    XCTAssertEqual(try database.all("SELECT text FROM notes") { $0.text(0) }, texts)
  }

  func testAQueryCanRunInsideItself() throws {
    let folder = try ScratchFolder()
    let database = try makeNumbers(at: folder.path("a.db"))
    let sql = "SELECT n FROM numbers WHERE n > ? ORDER BY n"

    let larger = try database.all(sql, [0]) { row in
      try database.integers(sql, [row.int(0)])
    }
    XCTAssertEqual(larger, [[2, 3], [3], []])
    XCTAssertEqual(try database.integers(sql, [1]), [2, 3])
  }

  func testAQueryThatWasCutShortStartsAgainFromItsFirstRow() throws {
    struct Fault: Error {}
    let folder = try ScratchFolder()
    let database = try makeNumbers(at: folder.path("a.db"))

    XCTAssertThrowsError(try database.forEach(Self.allNumbers) { _ in throw Fault() }) { XCTAssert($0 is Fault) }
    XCTAssertEqual(try database.integer(Self.allNumbers), 1)
    XCTAssertEqual(try database.integers(Self.allNumbers), [1, 2, 3])
  }

  // MARK: Errors

  func testAnErrorNamesTheFileAsTheUserKnowsIt() throws {
    let folder = try ScratchFolder()
    let database = try Database(path: folder.path("copy.db"), access: .create, shownAs: "books.db")

    let error = try failure { try database.run("SELECT * FROM nothing_here") }
    XCTAssertEqual(error.description, "books.db: no such table: nothing_here")
    XCTAssertEqual(kinds(of: error), [])
  }

  func testAMissingFileIsMadeOnlyOnRequest() throws {
    let folder = try ScratchFolder()
    let path = folder.path("a.db")
    for access in [Database.Access.existing, .immutable, .readOnly, .unlocked] {
      let error = try failure { _ = try Database(path: path, access: access) }
      XCTAssertEqual(error.description, "\(path): unable to open database file", "\(access)")
    }
    XCTAssertEqual(try Files.names(in: folder.root), [])
  }

  func testAFileOfAnotherKindIsNotADatabase() throws {
    let folder = try ScratchFolder()
    let path = try folder.write("a.csv", String(repeating: "Emma,Jane Austen\n", count: 100))

    let error = try failure { try Database(path: path, access: .existing).run(Self.allNumbers) }
    XCTAssertEqual(kinds(of: error), ["not a database"])
    XCTAssertEqual(error.path, path)
  }

  func testAnOverwrittenPageIsDamage() throws {
    let folder = try ScratchFolder()
    let path = folder.path("a.db")
    let pageSize = try XCTUnwrap(makeNumbers(at: path).integer("PRAGMA page_size"))
    // The first page holds the schema, and the second the table.
    let firstPage = try Files.read(path, limit: .max).prefix(pageSize)
    try folder.write("a.db", bytes: firstPage + [UInt8](repeating: 0xFF, count: pageSize))

    let error = try failure { try Database(path: path, access: .existing).run(Self.allNumbers) }
    XCTAssertEqual(kinds(of: error), ["damage"])
    XCTAssertEqual(error.path, path)
  }

  func testASecondWriterIsBusyUntilTheFirstCommits() throws {
    let folder = try ScratchFolder()
    let first = try makeNumbers(at: folder.path("a.db"))
    let second = try Database(path: folder.path("a.db"), access: .existing)
    second.waitWhenBusy(seconds: 0.01)

    try first.execute("BEGIN IMMEDIATE")
    XCTAssertTrue(first.isInTransaction)
    let error = try failure { try second.run("INSERT INTO numbers VALUES (4)") }
    XCTAssertEqual(kinds(of: error), ["busy"])

    try first.execute("COMMIT")
    try second.run("INSERT INTO numbers VALUES (4)")
    XCTAssertEqual(try first.integers(Self.allNumbers), [1, 2, 3, 4])
  }

  // MARK: Reading without writing

  func testEachReadOnlyAccessReadsAndRefusesToWrite() throws {
    let folder = try ScratchFolder()
    // These marks have a meaning in a URI.
    let name = "a?mode=rw#%41\té.db"
    let path = folder.path(name)
    try makeNumbers(at: path)
    let bytesBefore = try Files.read(path, limit: .max)

    for access in [Database.Access.immutable, .readOnly, .unlocked] {
      let database = try Database(path: path, access: access)
      XCTAssertEqual(try database.integers(Self.allNumbers), [1, 2, 3], "\(access)")
      let error = try failure { try database.run("DELETE FROM numbers") }
      XCTAssertEqual(kinds(of: error), ["unwritable"], "\(access)")
      XCTAssertEqual(error.path, path)
    }
    XCTAssertEqual(try Files.read(path, limit: .max), bytesBefore)
    XCTAssertEqual(try Files.names(in: folder.root), [name])
  }

  func testReadOnlyAccessSeesWhatAnOpenWriterCommits() throws {
    let folder = try ScratchFolder()
    let writer = try makeNumbersWithLog(at: folder.path("a.db"))
    let reader = try Database(path: folder.path("a.db"), access: .readOnly)
    XCTAssertEqual(try reader.integers(Self.allNumbers), [1, 2, 3, 4])

    try writer.run("DELETE FROM numbers WHERE n = 1")
    XCTAssertEqual(try reader.integers(Self.allNumbers), [2, 3, 4])
  }

  func testUnlockedAccessReadsALeftOverLogWithoutMakingItsIndex() throws {
    let source = try ScratchFolder()
    let folder = try ScratchFolder()
    let names = ["a.db", "a.db-wal"]
    try withExtendedLifetime(makeNumbersWithLog(at: source.path("a.db"))) {
      for name in names {
        try folder.write(name, bytes: Files.read(source.path(name), limit: .max))
      }
    }

    let immutable = try Database(path: folder.path("a.db"), access: .immutable)
    XCTAssertEqual(try immutable.integers(Self.allNumbers), [1, 2, 3])

    let unlocked = try Database(path: folder.path("a.db"), access: .unlocked)
    XCTAssertEqual(try unlocked.integers(Self.allNumbers), [1, 2, 3, 4])
    try withExtendedLifetime(unlocked) {
      XCTAssertEqual(try Files.names(in: folder.root), names)
    }
  }

  // MARK: Copying

  func testACopyReplacesTheOtherDatabaseAndIncludesTheLog() throws {
    let folder = try ScratchFolder()
    let original = try makeNumbersWithLog(at: folder.path("a.db"))
    let copy = try Database(path: folder.path("b.db"), access: .create)
    try copy.execute("CREATE TABLE earlier(n)")

    try original.copyPages(to: copy)
    try original.run("DELETE FROM numbers")
    XCTAssertEqual(try copy.integers(Self.allNumbers), [1, 2, 3, 4])
    XCTAssertFalse(try copy.exists("SELECT 1 FROM sqlite_master WHERE name = 'earlier'"))
  }

  func testACopyThatCannotBeWrittenNamesItsTarget() throws {
    let folder = try ScratchFolder()
    let original = try makeNumbers(at: folder.path("a.db"))
    try makeNumbers(at: folder.path("b.db"))
    let target = try Database(path: folder.path("b.db"), access: .readOnly)

    let error = try failure { try original.copyPages(to: target) }
    XCTAssertEqual(kinds(of: error), ["unwritable"])
    XCTAssertEqual(error.path, folder.path("b.db"))
  }
}
