import Books
import Exporters
import Platform

/// Finds the notes in a folder by the keys in them, wherever the reader has moved them and whatever they are called.
struct NoteFinder {
  static let mostBytes: Int = 64 << 20
  private static let deepestFolder: Int = 8

  private let folder: String
  /// Each note's path from the folder. They go by a hash of the key, which takes less memory than the key.
  private var names: [UInt64: String] = [:]

  init(in folder: String) throws {
    self.folder = folder
    try search("", depth: 0)
  }

  /// Each note is handed out once.
  mutating func take(key: String) -> String? { names.removeValue(forKey: FastHash.of(key.utf8)) }

  /// Those that no book has taken.
  var leftovers: [String] { names.values.sorted() }

  private mutating func search(_ part: String, depth: Int) throws {
    for name in try Files.names(in: Path.join(folder, part)) where !name.hasPrefix(".") && name != "covers" {
      let path = Path.join(folder, part + name)
      guard !Files.isLink(path) else { continue }
      if Files.isFolder(path) {
        if depth < Self.deepestFolder, !Self.isAnotherExport(path) { try search(part + name + "/", depth: depth + 1) }
      } else if name.hasSuffix(".md"), let key = try Self.key(ofNoteAt: path) {
        add(part + name, key: FastHash.of(key.utf8))
      }
    }
  }

  /// Of two notes with one key, the one with the shorter name is the note, and the other the reader's copy.
  private mutating func add(_ name: String, key: UInt64) {
    if let other = names[key], (other.utf8.count, other) < (name.utf8.count, name) { return }
    names[key] = name
  }

  private static func isAnotherExport(_ subfolder: String) -> Bool {
    [Manifest.fileName, ".shelfie-books-obsidian.list"].contains { Files.exists(Path.join(subfolder, $0)) }
  }

  /// The key is nearly always near the start, which spares reading the rest.
  static func key(ofNoteAt path: String) throws -> String? {
    guard let start = Files.readEnds(of: path, count: 2048)?.start else { return nil }
    return try NoteFile.key(in: start) ?? NoteFile.key(in: Files.read(path, limit: mostBytes))
  }
}
