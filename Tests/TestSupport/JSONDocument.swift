import Foundation

/// Decoded JSON that is easy to look into: `document["books"][0]["title"].string`.
///
/// No lookup fails. A member that is not there is `missing`, and an accessor for another type gives nil or an empty
/// array. So a test that expects nothing should compare with `.null` or `.list([])`, which a wrong key never gives.
package enum JSONDocument: Decodable, Equatable, Sendable {
  case null
  case boolean(Bool)
  case number(Double)
  case text(String)
  case list([JSONDocument])
  case object([String: JSONDocument])
  /// What a subscript gives for a member that is not there.
  case missing

  package init(_ text: String) throws {
    self = try JSONDecoder().decode(Self.self, from: Data(text.utf8))
  }

  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      self = .null
    } else if let text = try? value.decode(String.self) {
      self = .text(text)
    } else if let flag = try? value.decode(Bool.self) {
      self = .boolean(flag)
    } else if let number = try? value.decode(Double.self) {
      self = .number(number)
    } else if let items = try? value.decode([Self].self) {
      self = .list(items)
    } else {
      self = .object(try value.decode([String: Self].self))
    }
  }

  package subscript(name: String) -> JSONDocument {
    guard case .object(let members) = self else { return .missing }
    return members[name] ?? .missing
  }

  package subscript(index: Int) -> JSONDocument {
    guard array.indices.contains(index) else { return .missing }
    return array[index]
  }

  package var string: String? {
    guard case .text(let text) = self else { return nil }
    return text
  }

  package var double: Double? {
    guard case .number(let number) = self else { return nil }
    return number
  }

  package var int: Int? {
    guard let double else { return nil }
    return Int(exactly: double)
  }

  package var bool: Bool? {
    guard case .boolean(let flag) = self else { return nil }
    return flag
  }

  package var array: [JSONDocument] {
    guard case .list(let items) = self else { return [] }
    return items
  }

  /// The items of a list that are text.
  package var strings: [String] { array.compactMap(\.string) }

  /// One member of each object in a list.
  package func each(_ name: String) -> JSONDocument { .list(array.map { $0[name] }) }
}
