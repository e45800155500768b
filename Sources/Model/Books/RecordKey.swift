/// Names a record on every device, as `SOURCE:ID`.
package struct RecordKey: Hashable, Comparable, Sendable, Codable, CustomStringConvertible {
  package var source: String
  package var id: String

  package init(source: String, id: String) {
    self.source = source
    self.id = id
  }

  package var description: String { "\(source):\(id)" }

  package static func < (left: RecordKey, right: RecordKey) -> Bool {
    if left.source == right.source { return left.id < right.id }
    return left.source < right.source
  }
}
