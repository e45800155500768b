import Platform
import SQLite

/// The files on this device that the catalog has taken records from. No output may replace one.
extension Catalog {
  /// What kind of file was imported from a path.
  package enum Input: Sendable {
    /// A sheet of the reader's, or a service's export.
    case list
    /// An export that shelfie wrote, which the reader may have gone on to keep as their sheet.
    case ownExport
  }

  private static let pathHashLength: Int = 12

  /// The hash that stands for a path in the catalog, in its facts too.
  package static func hash(ofPath path: String) -> String {
    let digest = SHA256.hex(of: Path.absolute(path))
    return String(digest.prefix(pathHashLength))
  }

  /// Every file that was imported from, by the hash of its path.
  package func inputs() throws -> [String: Input] {
    var inputs: [String: Input] = [:]
    try database.forEach("SELECT path_hash, is_own_export FROM input_paths") { row in
      inputs[row.text(0)] = row.bool(1) ? .ownExport : .list
    }
    return inputs
  }

  /// Notes that a file was imported from the path. Use it inside a write.
  package func remember(_ input: Input, at path: String) throws {
    let sql = """
      INSERT INTO input_paths VALUES (?1, ?2)
      ON CONFLICT DO UPDATE SET is_own_export = ?2 WHERE is_own_export <> ?2
      """
    try database.run(sql, [Self.hash(ofPath: path), input == .ownExport])
  }
}
