import Books
import FoundationEssentials

/// The facts that are stored as JSON. Their text is kept and synced as it is, so nothing in it is lost on the way.
enum JSONCoding {
  static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  /// A change of a kind or to a field that only a later version knows is `unknown`.
  static func change(_ bytes: UnsafeRawBufferPointer) throws -> Change {
    struct AnyChange: Decodable {}
    if let change = try? JSONDecoder().decode(Change.self, from: Data(bytes)) { return change }
    guard (try? JSONDecoder().decode([String: AnyChange].self, from: Data(bytes)))?.count == 1 else {
      throw CatalogError.damagedFact(what: "a change in the journal")
    }
    return .unknown
  }

  static func details(_ bytes: UnsafeRawBufferPointer) throws -> ImportedFile.Details {
    guard let details = try? JSONDecoder().decode(ImportedFile.Details.self, from: Data(bytes)) else {
      throw CatalogError.damagedFact(what: "the description of an imported file")
    }
    return details
  }
}
