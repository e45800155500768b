import Books
import JSON

/// Turns the entries of a service's JSON into cells, by the same `Dialect` that reads its CSV.
///
/// A member of a nested object is listed under its path, such as "title.text". One that is not listed is the
/// service's bookkeeping, and is left out.
struct ServiceJSON {
  private static let deepestPath: Int = 3
  private static let longestPathBytes: Int = 100

  let dialect: Dialect
  private let columnsByKey: [String: [Column]]
  private let keys: JSONKeys

  /// Nil unless the entry has the keys of a service that writes JSON.
  init?(recognizing entry: JSONValue, keys: JSONKeys) {
    let paths = Self.flattened(entry).map(\.key.headingKey)
    guard let dialect = Dialect(ofJSONKeys: Set(paths)) else { return nil }
    self.dialect = dialect
    self.keys = keys
    columnsByKey = dialect.columnsByKey
  }

  var style: Style { Style(prose: dialect.prose, isAllHTML: dialect.isAllHTML) }

  func values(of entry: JSONValue) -> [JSONParts.Value] {
    Self.flattened(entry).flatMap { member in
      columns(of: member.key).map { JSONParts.Value(heading: member.key, column: $0, json: member.value) }
    }
  }

  private func columns(of path: String) -> [Column] {
    if let mapped = keys.mappedColumn(path) { return [mapped] }
    if let listed = columnsByKey[path.headingKey] { return listed }
    return path.has(".") ? [] : [keys.meaning(of: path)]
  }

  /// The members that are no objects, each with its path for a key.
  private static func flattened(_ object: JSONValue, under prefix: String = "", depth: Int = 1) -> [JSONValue.Member] {
    object.members.flatMap { member in
      let path = prefix + member.key
      guard member.value.isObject, depth < deepestPath, path.utf8.count <= longestPathBytes else {
        return [JSONValue.Member(key: path, value: member.value)]
      }
      return flattened(member.value, under: path + ".", depth: depth + 1)
    }
  }
}
