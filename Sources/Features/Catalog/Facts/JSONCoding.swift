import Books
import FoundationEssentials

/// Encodes and decodes the facts that are stored as JSON.
///
/// Their text is kept and synced as it is, so a part that this version does not know is never lost on the way.
enum JSONCoding {
  /// Decodes from any JSON object, and keeps nothing of it.
  struct IgnoredValue: Decodable {}

  static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  /// Decodes a change. One of a kind, or to a field, that only a later version knows is `unknown`.
  static func change(_ bytes: UnsafeRawBufferPointer) throws -> Change {
    if let change = try? JSONDecoder().decode(Change.self, from: Data(bytes)) { return change }

    // A change of any version is an object with one key, which names its kind.
    let members = try? JSONDecoder().decode([String: IgnoredValue].self, from: Data(bytes))
    guard members?.count == 1 else { throw CatalogError.damagedFact(what: "a change in the journal") }
    return .unknown
  }

  /// Decodes the description of an imported file.
  static func details(_ bytes: UnsafeRawBufferPointer) throws -> ImportedFile.Details {
    guard let details = try? JSONDecoder().decode(ImportedFile.Details.self, from: Data(bytes)) else {
      throw CatalogError.damagedFact(what: "the description of an imported file")
    }
    return details
  }
}
