import Platform
import SQLite

/// What went into a backup.
package struct BackupCounts {
  package fileprivate(set) var books: Int = 0
  package fileprivate(set) var covers: Int = 0
  /// Covers in use that are missing or damaged in the store, and were taken from the backup that was replaced.
  package fileprivate(set) var rescued: Int = 0
  /// Covers in use that neither the store nor the replaced backup had intact.
  package fileprivate(set) var lost: Int = 0
}

/// A backup is a catalog with its covers packed inside, so that one file is all there is to keep.
extension Catalog {
  /// Whether a path is free, an empty file or an unchanged backup, so that a mistyped path overwrites nothing else.
  package static func mayReplace(_ path: String) -> Bool {
    guard let status = Files.status(path) else { return true }
    guard Files.isRegular(path) else { return false }
    if status.st_size == 0 { return true }
    guard DatabaseFile.hasEmptyLog(path) else { return false }

    do {
      return try Database(path: path, access: .immutable).exists("SELECT 1 FROM backup_mark")
    } catch {
      return false
    }
  }

  /// Whether the backup at a path shares no history with this catalog, and has over twice its books.
  package func isUnrelatedAndMuchSmaller(thanBackupAt path: String) throws -> Bool {
    let countBooks = "SELECT count(*) FROM books"
    guard let backup = try? Database(path: path, access: .immutable),
      let booksInBackup = try? backup.integer(countBooks),
      let nonceInBackup = try? backup.integer("SELECT nonce FROM journal")
    else { return false }

    let ownBooks = try database.integer(countBooks) ?? 0
    guard booksInBackup > 2 * ownBooks else { return false }

    let sharesHistory = try database.exists("SELECT nonce FROM journal WHERE nonce = ?", [nonceInBackup])
    return !sharesHistory
  }

  /// Writes a backup, which replaces the file at `destination` only once it is complete.
  ///
  /// `verify` gets a function that writes the new copy's database to a path. If `verify` throws, nothing is replaced.
  package func backUp(
    to destination: String, verify: (_ copy: (String) throws -> Void) throws -> Void
  ) throws -> BackupCounts {
    var counts = BackupCounts()
    let previousBackup = try? Database(path: destination, access: .immutable)
    try database.copy(to: destination) { copy in
      try verify(copy.snapshot)
      try copy.execute(
        """
        BEGIN;
        DELETE FROM packed_covers;
        INSERT INTO backup_mark VALUES (CAST(strftime('%s') AS INTEGER))
        """)
      counts.books = try copy.integer("SELECT count(*) FROM books") ?? 0
      try packCovers(into: copy, fallingBackOn: previousBackup, counts: &counts)
      try copy.execute("COMMIT")
    }
    return counts
  }

  /// Puts the covers of a restored backup back in the store. Those that cannot be written stay packed.
  func unpackCovers() throws {
    for name in try packedCoverNames() where !covers.has(name) {
      if let image = try database.packedCover(name) {
        _ = try? covers.store(image, fileExtension: Path.fileExtension(of: name))
      }
    }
  }

  /// Turns a backup that is being written to into an ordinary catalog, which a later backup must not replace.
  func removeBackupMark() throws {
    try database.run("DELETE FROM backup_mark WHERE time NOTNULL")
    for name in try packedCoverNames() where covers.intactBytes(of: name) != nil {
      try database.run("DELETE FROM packed_covers WHERE file = ?", [name])
    }
  }

  private func packCovers(
    into copy: Database, fallingBackOn previousBackup: Database?, counts: inout BackupCounts
  ) throws {
    let inUse = Set(try copy.texts("SELECT file FROM covers"))
    for name in try coversNamedByFacts(in: copy).sorted() {
      var image = covers.intactBytes(of: name)
      if image == nil {
        image = try? previousBackup?.packedCover(name)
        if inUse.contains(name) {
          if image == nil {
            counts.lost += 1
          } else {
            counts.rescued += 1
          }
        }
      }
      guard let image else { continue }

      try copy.run("INSERT INTO packed_covers (file, image) VALUES (?, ?)", [name, image])
      counts.covers += 1
    }
  }

  private func packedCoverNames() throws -> [String] {
    try database.texts("SELECT file FROM packed_covers")
  }
}

extension Database {
  /// The image, if it is there and matches its name.
  fileprivate func packedCover(_ name: String) throws -> [UInt8]? {
    let image = try first("SELECT image FROM packed_covers WHERE file = ?", [name]) { Array($0.bytes(0)) }
    guard let image, CoverStore.isName(name, of: image) else { return nil }
    return image
  }
}
