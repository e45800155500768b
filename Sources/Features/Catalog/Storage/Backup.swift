import Glibc
import Platform
import SQLite

/// A backup is a catalog with its covers packed inside, so that one file is all there is to keep.
extension Catalog {
  /// Whether a path is free, an empty file or an unchanged backup, so that a slip of the hand overwrites nothing else.
  package static func mayReplace(_ path: String) -> Bool {
    guard let status = Files.status(path) else { return true }
    guard Files.isRegular(path) else { return false }
    if status.st_size == 0 { return true }
    guard Files.status(path + "-wal")?.st_size ?? 0 == 0 else { return false }
    return (try? Database(path: path, access: .immutable).exists("SELECT 1 FROM backup_mark")) ?? false
  }

  /// Whether the backup at a path shares no history with this catalog, and has over twice its books.
  package func isOutweighed(byBackupAt path: String) throws -> Bool {
    let (count, first) = ("SELECT count(*) FROM books", "SELECT nonce FROM journal")
    guard let backup = try? Database(path: path, access: .immutable), let books = try? backup.integer(count),
      let nonce = try? backup.integer(first)
    else { return false }
    return try books > 2 * (database.integer(count) ?? 0) && !database.exists(first + " WHERE nonce = ?", [nonce])
  }

  /// `verify` gets a function that writes the new copy's database to a path. If it throws, nothing is replaced.
  ///
  /// A cover in use that is missing or damaged is `rescued` from the backup that is being replaced, or else `lost`.
  package func backUp(to destination: String, verify: (_ copy: (String) throws -> Void) throws -> Void) throws -> (
    books: Int, covers: Int, rescued: Int, lost: Int
  ) {
    var (books, packed, rescued, lost) = (0, 0, 0, 0)
    let earlier = try? Database(path: destination, access: .immutable)
    try database.copy(to: destination) { copy in
      try verify(copy.snapshot)
      try copy.execute(
        "BEGIN; DELETE FROM packed_covers; INSERT INTO backup_mark VALUES (CAST(strftime('%s') AS INTEGER))")
      books = try copy.integer("SELECT count(*) FROM books") ?? 0
      let used = Set(try copy.all("SELECT file FROM covers") { $0.text(0) })
      for name in try coversNamedByFacts(in: copy).sorted() {
        let stored = covers.intactBytes(of: name)
        let image = stored ?? (try? earlier?.packedCover(name))
        if stored == nil, used.contains(name) {
          if image == nil { lost += 1 } else { rescued += 1 }
        }
        guard let image else { continue }
        try copy.run("INSERT INTO packed_covers (file, image) VALUES (?, ?)", [name, image])
        packed += 1
      }
      try copy.execute("COMMIT")
    }
    return (books, packed, rescued, lost)
  }

  /// Opening a restored backup puts its covers back in the store. Where it cannot, they stay packed.
  func unpackCovers() throws {
    for name in try packedCovers() where !covers.has(name) {
      if let image = try database.packedCover(name) {
        _ = try? covers.store(image, fileExtension: Path.fileExtension(of: name))
      }
    }
  }

  /// A backup that is written to has become somebody's catalog.
  func ceaseToBeBackup() throws {
    try database.run("DELETE FROM backup_mark WHERE time NOTNULL")
    for name in try packedCovers() where covers.intactBytes(of: name) != nil {
      try database.run("DELETE FROM packed_covers WHERE file = ?", [name])
    }
  }

  private func packedCovers() throws -> [String] { try database.all("SELECT file FROM packed_covers") { $0.text(0) } }
}

extension Database {
  /// Writes a consistent copy while others read and write. It appears whole, once `finish` has had its say.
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
    try Files.flush(draft)
    for suffix in ["-wal", "-shm"] { try Files.remove(destination + suffix) }
    guard rename(draft, destination) == 0 else { throw FileError("write", destination) }
    try Files.flush(Path.folder(of: destination))
  }

  /// A copy to be thrown away, which therefore need not reach the disk.
  func snapshot(at path: String) throws {
    try Files.makePrivateFile(path)
    try fill(path, shownAs: path) { _ in }
  }

  /// Nil unless the image is there and matches its name.
  fileprivate func packedCover(_ name: String) throws -> [UInt8]? {
    try first("SELECT image FROM packed_covers WHERE file = ?", [name]) { Array($0.bytes(0)) }
      .flatMap { CoverStore.name(for: $0, fileExtension: Path.fileExtension(of: name)) == name ? $0 : nil }
  }

  private func fill(_ draft: String, shownAs destination: String, finish: (Database) throws -> Void) throws {
    let copy = try Database(path: draft, access: .existing, shownAs: destination)
    try copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try copyPages(to: copy)
    try copy.execute("PRAGMA journal_mode = OFF")
    try finish(copy)
    try copy.execute("PRAGMA journal_mode = WAL")
  }
}
