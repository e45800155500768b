import SQLite

/// The programs whose SQLite databases can be imported. Each is known by its tables.
enum KnownDatabase {
  case calibre, kobo, koreader

  private init?(tables: Set<String>) {
    if CalibreLibrary.isLibrary(tables) {
      self = .calibre
    } else if KoboDatabase.isDatabase(tables) {
      self = .kobo
    } else if KOReaderDatabase.isDatabase(tables) {
      self = .koreader
    } else {
      return nil
    }
  }

  /// Returns false for any other file. `head` is its first bytes.
  static func read(path: String, head: [UInt8], into makeCollector: () throws -> Collector) throws -> Bool {
    let copy = try DatabaseCopy(path: path, head: head) { KnownDatabase(tables: $0) != nil }
    guard let copy, let kind = KnownDatabase(tables: copy.tables) else { return false }

    let collector = try makeCollector()
    do {
      switch kind {
      case .calibre: try CalibreLibrary(copy, path: path).read(into: collector)
      case .kobo: try KoboDatabase.read(copy, into: collector)
      case .koreader: try KOReaderDatabase.read(copy, into: collector)
      }
    } catch let error as SQLiteError {
      throw DatabaseCopy.refusal(error)
    }
    try collector.finish(notice: nil)
    return true
  }
}
