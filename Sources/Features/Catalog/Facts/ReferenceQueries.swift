import Books
import SQLite

/// Reads `key_references`: the names and redirects of Open Library's authors, and better spellings of authors.
extension Catalog {
  /// The value in force. Nil if there is none, or if it was taken back by storing an empty one.
  package func reference(_ kind: Reference.Kind, _ key: String) throws -> String? {
    let sql = """
      SELECT value FROM key_references
      CROSS JOIN journal j ON j.id = entry_id
      WHERE key_references.kind = ? AND key = ? AND NOT j.undone
      ORDER BY j.clock DESC, j.nonce DESC
      """
    guard let value = try database.text(sql, [kind.rawValue, key]), !value.isEmpty else { return nil }
    return value
  }

  /// The aliases in force, from a `PersonName.key` to the spelling that replaces it.
  package func authorAliases() throws -> [String: String] {
    let sql = """
      SELECT key, value FROM key_references
      CROSS JOIN journal j ON j.id = entry_id
      WHERE key_references.kind = ? AND NOT j.undone
      ORDER BY j.clock, j.nonce
      """
    var aliases: [String: String] = [:]
    try database.forEach(sql, [Reference.Kind.authorAlias.rawValue]) { row in
      let spelling = row.text(1)
      aliases[row.text(0)] = spelling.isEmpty ? nil : spelling
    }
    return aliases
  }
}
