import Platform
import SQLite

extension Database {
  /// Writes a consistent copy while others read and write.
  ///
  /// `finish` may change the copy, or throw to discard it. The copy then appears at `destination` in one step.
  func copy(to destination: String, finish: (Database) throws -> Void = { _ in }) throws {
    let folder = try Temporary(folderIn: Path.folder(of: destination), shownAs: destination)
    defer { withExtendedLifetime(folder) {} }

    let draft = Path.join(folder.path, "draft")
    do {
      try Files.makePrivateFile(draft)
    } catch {
      throw FileError("write", destination, code: error.code)
    }
    try fill(draft, shownAs: destination, finish: finish)
    try DatabaseFile.move(draft, to: destination)
  }

  /// Writes a copy that is to be thrown away, and therefore need not reach the disk.
  func snapshot(at path: String) throws {
    try Files.makePrivateFile(path)
    try fill(path, shownAs: path) { _ in }
  }

  private func fill(_ draft: String, shownAs destination: String, finish: (Database) throws -> Void) throws {
    let copy = try Database(path: draft, access: .existing, shownAs: destination)
    try copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try copyPages(to: copy)
    // The copied pages bring this database's journal mode with them.
    try copy.execute("PRAGMA journal_mode = OFF")
    try finish(copy)
    try copy.execute("PRAGMA journal_mode = WAL")
  }
}
