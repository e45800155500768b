import FoundationEssentials
import SQLite

/// What a run remembers of one file in its inbox. It is never synced.
package struct InboxNote: Equatable, Sendable {
  /// The circumstances in which the file was read. If they change, reading it again may give another result.
  package struct Reading: Equatable, Sendable, Codable {
    /// The options that the run was given.
    package var options: [String] = []
    /// Whether it was judged to be older than the source's current file.
    package var isOld: Bool = false
    /// The covers that it names and that could not be taken, each with the state that its file was in.
    package var missingCovers: [String: String] = [:]
    /// The folder of covers that was allowed, if some cover lay outside it.
    package var coverFolder: String?
    /// Whether an earlier version read it, which took a private column for the review and kept no options.
    package var mayShowPrivateText: Bool = false

    package init() {}
  }

  /// A digest of what the file held.
  package var content: String
  package var reading: Reading

  package init(content: String, reading: Reading = Reading()) {
    self.content = content
    self.reading = reading
  }
}

/// The files that runs have found in their inboxes.
extension Catalog {
  package func inboxNote(on path: String) throws -> InboxNote? {
    try database.first("SELECT content, reading FROM inbox_files WHERE path = ?", [path]) { row in
      let reading = try? JSONDecoder().decode(InboxNote.Reading.self, from: Data(row.bytes(1)))
      return InboxNote(content: row.text(0), reading: reading ?? InboxNote.Reading())
    }
  }

  package func inboxPaths(withContent content: String) throws -> [String] {
    try database.texts("SELECT path FROM inbox_files WHERE content = ?", [content])
  }

  package func remember(_ note: InboxNote, on path: String) throws {
    let sql = "INSERT OR REPLACE INTO inbox_files (path, content, reading) VALUES (?, ?, ?)"
    let reading = try JSONCoding.encode(note.reading)
    try database.run(sql, [path, note.content, reading])
  }

  /// Whether an inbox has ever had a file with this content.
  package func hasImportedFile(digest: String) throws -> Bool {
    try database.exists("SELECT 1 FROM imported_files WHERE digest = ?", [digest])
  }

  package func rememberImportedFile(digest: String) throws {
    try database.run("INSERT OR IGNORE INTO imported_files (digest) VALUES (?)", [digest])
  }
}
