import Books
import SQLite

/// Which stored covers the books use, and which the facts still name.
extension Catalog {
  package func coversInUse() throws -> [String] {
    try database.texts("SELECT file FROM covers")
  }

  package func books(withCover file: String) throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE cover = ?", [file])
  }

  /// Those of `names` that are in use, or that a restore or an undo could bring back.
  package func coversNamedByFacts(among names: Set<String>) throws -> Set<String> {
    try names.intersection(coversNamedByFacts(in: database, among: names))
  }

  /// The covers in use, and those that an undo could bring back.
  ///
  /// Reading every fact is slow, so it is skipped if all the `candidates` are in use. They default to the whole store.
  func coversNamedByFacts(in database: Database, among candidates: Set<String>? = nil) throws -> Set<String> {
    var names = Set(try database.texts("SELECT file FROM covers"))
    let candidates = try candidates ?? Set(covers.names())
    if names.isSuperset(of: candidates) { return names }

    try database.forEach("SELECT body FROM record_versions") { row in
      if let name = try RecordCoding.decode(row.bytes(0)).coverFile {
        names.insert(name)
      }
    }
    try database.forEach("SELECT body FROM changes WHERE instr(lower(body), 'cover')") { row in
      if let name = Self.cover(namedBy: try JSONCoding.change(row.bytes(0))) {
        names.insert(name)
      }
    }
    return names
  }

  private static func cover(namedBy change: Change) -> String? {
    switch change {
    case .attachCover(let name): name
    case .set(let edit) where edit.field == .coverFile: edit.value?.text
    case .lookup(let found): found.coverFile
    default: nil
    }
  }
}
