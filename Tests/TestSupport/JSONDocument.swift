import Foundation

/// Decoded JSON that is easy to look into: `document["books"][0]["title"].string`.
package enum JSONDocument: Decodable, Equatable, Sendable {
  case null
  case boolean(Bool)
  case number(Double)
  case text(String)
  case list([JSONDocument])
  case object([String: JSONDocument])
  /// What a subscript gives for a member that is not there.
  case missing

  package init(_ text: String) throws { self = try JSONDecoder().decode(Self.self, from: Data(text.utf8)) }

  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    let scalar: Self? =
      (try? .text(value.decode(String.self))) ?? (try? .boolean(value.decode(Bool.self)))
      ?? (try? .number(value.decode(Double.self)))
    if value.decodeNil() {
      self = .null
    } else {
      self = try scalar ?? (try? .list(value.decode([Self].self))) ?? .object(value.decode([String: Self].self))
    }
  }

  package subscript(name: String) -> JSONDocument {
    if case .object(let members) = self { members[name] ?? .missing } else { .missing }
  }

  package subscript(index: Int) -> JSONDocument { array.indices.contains(index) ? array[index] : .missing }

  package var string: String? { if case .text(let text) = self { text } else { nil } }
  package var double: Double? { if case .number(let number) = self { number } else { nil } }
  package var int: Int? { double.flatMap { Int(exactly: $0) } }
  package var bool: Bool? { if case .boolean(let value) = self { value } else { nil } }
  package var array: [JSONDocument] { if case .list(let items) = self { items } else { [] } }
  package var strings: [String] { array.compactMap(\.string) }

  /// One member of each object in a list.
  package func each(_ name: String) -> JSONDocument { .list(array.map { $0[name] }) }
}
