import Books
import Exporters
import Platform

/// Finds the notes in a folder by the keys inside them, wherever the reader has moved them and whatever they are
/// called.
///
/// If the reader has moved `Emma - Jane Austen.md` to `Classics/Emma.md`, `take(key:)` returns that path for its key.
struct NoteFinder {
  /// The size of the largest note that is read.
  static let mostBytes: Int = 64 << 20
  private static let maxDepth: Int = 8
  /// A note's key is nearly always within this many bytes of its start.
  private static let usualKeyReach: Int = 2048
  /// A folder with one of these files is an export of its own: a manifest, or version 1's list of notes.
  private static let exportMarkers: [String] = [Manifest.fileName, ".shelfie-books-obsidian.list"]

  private let folder: OutputFolder
  /// Each note's path from the folder, by a hash of its key, which takes less memory than the key.
  private var names: [UInt64: String] = [:]

  init(in folder: OutputFolder) throws {
    self.folder = folder
    try search("", depth: 0)
  }

  /// What stands for a note's key in the manifest, which must not spell out the name of a book.
  static func tag(ofKey key: String) -> String { String(FastHash.of(key.utf8), radix: 36) }

  /// Returns the name of the note that has the key. Each note is returned only once.
  mutating func take(key: String) -> String? { names.removeValue(forKey: FastHash.of(key.utf8)) }

  /// The notes that `take` has not returned, sorted by name.
  var leftovers: [String] { names.values.sorted() }

  /// Reads the whole note only if its start has no key.
  static func key(ofNoteAt path: String) throws -> String? {
    guard let ends = Files.readEnds(of: path, count: usualKeyReach) else { return nil }
    if let key = NoteFile.key(in: ends.start) { return key }
    return NoteFile.key(in: try Files.read(path, limit: mostBytes))
  }

  /// `subfolder` ends in a slash, or is empty for the folder itself.
  private mutating func search(_ subfolder: String, depth: Int) throws {
    for fileName in try Files.names(in: folder.path(of: subfolder)) {
      guard !fileName.hasPrefix("."), fileName != "covers" else { continue }
      let name = subfolder + fileName
      if let keyHash = listedKeyHash(of: name) {
        add(name, keyHash: keyHash)
        continue
      }

      let path = folder.path(of: name)
      guard !Files.isLink(path) else { continue }

      if Files.isFolder(path) {
        guard depth < Self.maxDepth, !Self.isAnotherExport(path) else { continue }
        try search(name + "/", depth: depth + 1)
      } else if fileName.hasSuffix(".md"), let key = try Self.key(ofNoteAt: path) {
        add(name, keyHash: FastHash.of(key.utf8))
      }
    }
  }

  /// Nil unless the note is as shelfie wrote it.
  private func listedKeyHash(of name: String) -> UInt64? {
    guard let entry = folder.entry(named: name), let tag = entry.recipe.cut(at: " ")?.before else { return nil }
    guard entry.maker.job == NotesWriter.job, folder.isUntouched(name, entry) else { return nil }
    return UInt64(tag, radix: 36)
  }

  /// Of two files with one key, the one with the shorter name is the note, and the other is the reader's copy.
  private mutating func add(_ name: String, keyHash: UInt64) {
    if let other = names[keyHash], Self.isShorterOrSortsFirst(other, than: name) { return }
    names[keyHash] = name
  }

  private static func isShorterOrSortsFirst(_ name: String, than other: String) -> Bool {
    if name.utf8.count != other.utf8.count { return name.utf8.count < other.utf8.count }
    return name < other
  }

  private static func isAnotherExport(_ path: String) -> Bool {
    exportMarkers.contains { Files.exists(Path.join(path, $0)) }
  }
}
