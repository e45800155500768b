/// Reads and writes one field of a record, a book or an edition.
package struct FieldAccess<Root: Sendable>: Sendable {
  package let read: @Sendable (borrowing Root) -> FieldValue?
  package let write: @Sendable (inout Root, FieldValue?) -> Void

  /// Inlined, so that the key path becomes a plain offset.
  @inline(__always)
  init<Property: FieldProperty>(_ path: any WritableKeyPath<Root, Property> & Sendable) {
    read = { $0[keyPath: path].fieldValue }
    write = { $0[keyPath: path] = Property(fieldValue: $1) }
  }
}

/// The type of a property that holds a field.
protocol FieldProperty: Sendable {
  static var kind: FieldValue.Kind { get }
  init(fieldValue: FieldValue?)
  var fieldValue: FieldValue? { get }
}

protocol SingleValue: Sendable {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { get }
  init?(unwrapping value: FieldValue)
}

protocol ListItem: Sendable {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { get }
  static func list(in value: FieldValue) -> [Self]
}

extension Optional: FieldProperty where Wrapped: SingleValue {
  static var kind: FieldValue.Kind { Wrapped.wrapping.kind }
  init(fieldValue: FieldValue?) { self = fieldValue.flatMap(Wrapped.init(unwrapping:)) }
  var fieldValue: FieldValue? { map(Wrapped.wrapping.wrap) }
}

extension Array: FieldProperty where Element: ListItem {
  static var kind: FieldValue.Kind { Element.listWrapping.kind }
  init(fieldValue: FieldValue?) { self = fieldValue.map(Element.list) ?? [] }
  var fieldValue: FieldValue? { isEmpty ? nil : Element.listWrapping.wrap(self) }
}

extension Bool: FieldProperty {
  static var kind: FieldValue.Kind { .flag }
  init(fieldValue: FieldValue?) { self = fieldValue != nil }
  var fieldValue: FieldValue? { self ? .yes : nil }
}

extension Int: SingleValue, FieldProperty {
  static var kind: FieldValue.Kind { .number }
  static var wrapping: (kind: FieldValue.Kind, wrap: (Int) -> FieldValue) { (.number, FieldValue.number) }
  init?(unwrapping value: FieldValue) { if case .number(let number) = value { self = number } else { return nil } }
  init(fieldValue: FieldValue?) { self = Int?(fieldValue: fieldValue) ?? 0 }
  var fieldValue: FieldValue? { .number(self) }
}

extension String: SingleValue {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { (.text, FieldValue.text) }
  init?(unwrapping value: FieldValue) { if case .text(let text) = value { self = text } else { return nil } }
}

extension PartialDate: SingleValue {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { (.date, FieldValue.date) }
  init?(unwrapping value: FieldValue) { if case .date(let date) = value { self = date } else { return nil } }
}

extension Rating: SingleValue {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { (.rating, FieldValue.rating) }
  init?(unwrapping value: FieldValue) { if case .rating(let rating) = value { self = rating } else { return nil } }
}

extension Status: SingleValue {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { (.status, FieldValue.status) }
  init?(unwrapping value: FieldValue) { if case .status(let status) = value { self = status } else { return nil } }
}

extension ISBN: SingleValue {
  static var wrapping: (kind: FieldValue.Kind, wrap: (Self) -> FieldValue) { (.isbn, FieldValue.isbn) }
  init?(unwrapping value: FieldValue) { if case .isbn(let isbn) = value { self = isbn } else { return nil } }
}

extension String: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.names, FieldValue.names) }
  static func list(in value: FieldValue) -> [Self] { if case .names(let list) = value { list } else { [] } }
}

extension Contributor: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.people, FieldValue.people) }
  static func list(in value: FieldValue) -> [Self] { if case .people(let list) = value { list } else { [] } }
}

extension SeriesPlace: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.series, FieldValue.series) }
  static func list(in value: FieldValue) -> [Self] { if case .series(let list) = value { list } else { [] } }
}

extension Edition: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.editions, FieldValue.editions) }
  static func list(in value: FieldValue) -> [Self] { if case .editions(let list) = value { list } else { [] } }
}

extension Identifier: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) {
    (.identifiers, FieldValue.identifiers)
  }
  static func list(in value: FieldValue) -> [Self] { if case .identifiers(let list) = value { list } else { [] } }
}

extension Reading: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.readings, FieldValue.readings) }
  static func list(in value: FieldValue) -> [Self] { if case .readings(let list) = value { list } else { [] } }
}

extension ListPlace: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.lists, FieldValue.lists) }
  static func list(in value: FieldValue) -> [Self] { if case .lists(let list) = value { list } else { [] } }
}

extension Record.Extra: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.extras, FieldValue.extras) }
  static func list(in value: FieldValue) -> [Self] { if case .extras(let list) = value { list } else { [] } }
}

extension Record.WrittenCell: ListItem {
  static var listWrapping: (kind: FieldValue.Kind, wrap: ([Self]) -> FieldValue) { (.cells, FieldValue.cells) }
  static func list(in value: FieldValue) -> [Self] { if case .cells(let list) = value { list } else { [] } }
}
