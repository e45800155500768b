import Foundation
import TestSupport
import XCTest

/// The `backup`, `check` and `rebuild` commands, and catalogs that are damaged or foreign.
final class CareTests: XCTestCase {
  private func libraryWithCover() throws -> (shelfie: Shelfie, cover: String) {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.makePicture("cover.png")
    try shelfie.run("edit", "emma", "--cover", "cover.png")
    return (shelfie, try XCTUnwrap(shelfie.json("show", "emma")["cover"].string))
  }

  func testABackupIsOneFileThatRestoresBooksHistoryAndCovers() throws {
    let shelfie = try libraryWithCover().shelfie
    let restored = try Shelfie()
    for _ in 1...2 {
      XCTAssertEqual(try shelfie.json("backup", "saved.db")["covers"].int, 1)
    }
    try FileManager.default.copyItem(atPath: shelfie.folder.path("saved.db"), toPath: restored.catalog)
    let cover = try XCTUnwrap(restored.json("show", "emma")["cover"].string)
    XCTAssert(cover.hasPrefix(restored.folder.root))
    let original = try XCTUnwrap(FileManager.default.contents(atPath: shelfie.folder.path("cover.png")))
    XCTAssertEqual(FileManager.default.contents(atPath: cover), original)
    try restored.run("undo")
    try restored.run("check")
    XCTAssertEqual(try restored.listedIDs().count, 6)
  }

  func testABackupOfAFewStrayBooksDoesNotReplaceAnotherCatalogs() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("backup", "saved.db")
    try shelfie.run("add", "--title", "Kim", "--author", "Rudyard Kipling", "--catalog", "stray.db")
    try shelfie.assertFails("backup", "saved.db", "--catalog", "stray.db", saying: "another")
    try shelfie.run("delete", "1", "2", "3", "4", "5", "--yes")
    XCTAssertEqual(try shelfie.json("backup", "saved.db")["books"].int, 1)
  }

  func testABackupOverwritesNeitherTheCatalogNorAnotherFile() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("import", "shelf.csv", "--catalog", "other.db")
    try shelfie.run("backup", "used.db")
    try shelfie.run("edit", "emma", "--rating", "1", "--catalog", "used.db")
    for path in [
      "catalog.db", "catalog.db-journal", "catalog.db.run.lock", "other.db", "used.db", "shelf.csv",
      "no/such/folder.db",
    ] {
      try shelfie.assertFails("backup", path, saying: path)
    }
    XCTAssertEqual(try shelfie.folder.read("shelf.csv"), Shelfie.smallLibrary)
  }

  func testAFullStandardOutputAfterAWriteIsPartlyDoneAndTheLogIsClosed() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let edit = try shelfie.shell("shelfie edit emma --rating 1 > /dev/full", status: 3)
    XCTAssert(edit.errors.contains("No space left on device"), edit.errors)
    let list = try shelfie.shell("shelfie list > /dev/full", status: 1)
    XCTAssert(list.errors.contains("No space left on device"), list.errors)
    XCTAssertEqual(try shelfie.names(in: ".").filter { $0.hasPrefix("catalog.db-") }, [])
  }

  func testCheckFindsEachKindOfFaultAndItsRepairWorks() throws {
    let (shelfie, cover) = try libraryWithCover()
    for sql in [
      "UPDATE books SET rating = 1", "DELETE FROM tags",
      "DELETE FROM book_search_idx; DELETE FROM book_search_data WHERE id > 10",
    ] {
      try shelfie.shell("sqlite3 catalog.db '.dbconfig defensive off' '\(sql)'")
      try shelfie.assertFails("check", saying: "shelfie rebuild")
      try shelfie.run("rebuild")
      try shelfie.run("check")
    }
    try shelfie.shell("echo scribble >> '\(cover)'")
    XCTAssertEqual(try shelfie.json("check", status: 1)["faults"].each("area").strings, ["covers"])
    try shelfie.run("edit", "emma", "--cover", "cover.png")
    try shelfie.run("check")
    try shelfie.shell("dd if=/dev/zero of=catalog.db bs=8192 seek=1 count=6 conv=notrunc")
    try shelfie.assertFails("check", saying: "restore a backup")
  }

  func testCheckNamesAnyDerivedTableThatIsWrong() throws {
    let shelfie = try libraryWithCover().shelfie
    try shelfie.run("genres")
    try shelfie.run("merge", "2", "3")
    try shelfie.run("check")
    let tamperings = [
      ("books", "UPDATE books SET sort_title = 'z' WHERE id = 1"), ("books", "DELETE FROM books WHERE id = 1"),
      ("books", "UPDATE books SET genres_guessed = NOT genres_guessed"),
      ("book_authors", "UPDATE book_authors SET role = 'editor' WHERE book_id = 1"),
      ("book_authors", "INSERT INTO book_authors VALUES (1, 9, 1, 'Nobody', NULL)"),
      ("book_subjects", "INSERT INTO book_subjects VALUES (900, 1, 'of no book')"),
      ("authors", "UPDATE authors SET sort_name = 'z' WHERE id = 1"),
      ("authors", "UPDATE authors SET name = 'Z' WHERE id = 1"),
      ("authors", "UPDATE authors SET key = 'z' WHERE id = 1"), ("tags", "UPDATE tags SET declared = 1"),
      ("authors", "UPDATE authors SET name = 'Nobody', declared = 1 WHERE id = 1"),
      ("series", "INSERT INTO series VALUES (900, 'unused', 'Unused', 'unused', 0)"),
      ("covers", "DELETE FROM covers"), ("covers", "INSERT INTO covers VALUES ('unused.jpg')"),
      ("merged_records", "UPDATE merged_records SET book_id = 1"), ("merged_records", "DELETE FROM merged_records"),
      ("book_search", "UPDATE book_search SET title = 'z' WHERE rowid = 1"),
      ("book_search", "INSERT INTO book_search (rowid, title) VALUES (900, 'of no book')"),
      ("journal", "UPDATE journal SET undone = 1 WHERE id = 2"),
    ]
    for (table, sql) in tamperings {
      try shelfie.shell("cp catalog.db copy.db; sqlite3 copy.db \"\(sql)\"")
      let errors = try shelfie.run("check", "--catalog", "copy.db", status: 1).errors
      let tableList = try XCTUnwrap(errors.components(separatedBy: "the facts give: ").dropFirst().last, errors)
      let namedTables = tableList.split { !$0.isLetter && $0 != "_" }.map(String.init)
      XCTAssert(namedTables.contains(table), "\(sql): \(errors)")
    }
  }

  func testWhatIsNotOurCatalogIsRefusedUntouched() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.shell("sqlite3 catalog.db 'PRAGMA user_version = 99'; sqlite3 other.db 'CREATE TABLE t (a)'")
    for (file, cause) in [("catalog.db", "newer"), ("other.db", "not a shelfie"), ("shelf.csv", "not a shelfie")] {
      let before = try XCTUnwrap(FileManager.default.contents(atPath: shelfie.folder.path(file)))
      for command in [["list"], ["import", "shelf.csv"], ["rebuild"]] {
        try shelfie.assertFails(command + ["--catalog", file], saying: cause)
      }
      XCTAssertEqual(FileManager.default.contents(atPath: shelfie.folder.path(file)), before)
    }
  }

  func testOnlyTheOwnerCanReadTheCatalogItsCoversAndItsBackups() throws {
    let (shelfie, cover) = try libraryWithCover()
    try shelfie.run("backup", "saved.db")
    XCTAssertEqual(try shelfie.shell("stat -c %a catalog.db saved.db '\(cover)'").lines, ["600", "600", "600"])
  }

  func testADamagedCatalogDoesNotReplaceItsBackup() throws {
    let page = "sqlite3 catalog.db \"SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'record_versions'\""
    for damage in [
      "dd if=/dev/zero of=catalog.db bs=8192 seek=$(\(page)) count=1 conv=notrunc", "truncate -s 40000 catalog.db",
      "sqlite3 catalog.db 'DELETE FROM journal'", "sqlite3 catalog.db 'UPDATE books SET rating = 1'",
      // Only the rebuild shows this one: SQLite does not know what a value should hold.
      "python3 -c \"f = open('catalog.db', 'r+b'); b = f.read(); f.seek(0); f.write(b.replace(b'Emma', b'Emmy', 1))\"",
    ] {
      let shelfie = try Shelfie.withSmallLibrary()
      try shelfie.shell("shelfie backup saved.db && cp saved.db before.db && " + damage)
      XCTAssert(try shelfie.run("backup", "saved.db", status: 1).errors.lowercased().contains("repair"), damage)
      let errors = try shelfie.run("backup", "first.db", status: 1).errors
      XCTAssert(errors.lowercased().contains("repair"), errors)
      try shelfie.shell("cmp saved.db before.db && [ ! -e first.db ] && ! ls -A | grep tmp")
    }
  }

  func testACoverThatOnlyTheBackupStillHasStaysInIt() throws {
    let (shelfie, cover) = try libraryWithCover()
    try shelfie.shell("shelfie backup saved.db && echo scribble >> '\(cover)'")
    let report = try shelfie.json("backup", "saved.db", status: 3)
    XCTAssertEqual(report["covers"].int, 1)
    XCTAssertEqual(report["rescued_covers"].int, 1)
    XCTAssertEqual(report["lost_covers"].int, 0)
    XCTAssertEqual(try shelfie.json("backup", "other.db", status: 3)["lost_covers"].int, 1)
    try shelfie.shell("mkdir restored && cp saved.db restored && shelfie check --catalog restored/saved.db")
  }
}
