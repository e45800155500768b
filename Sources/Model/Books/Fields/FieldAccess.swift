/// Reads and writes one field of a record, a book or an edition.
///
/// It goes by the property's offset, since applying a key path costs a third of a large import.
package struct FieldAccess<Root>: Sendable {
  let property: StoredProperty

  /// `path` has to lead through stored properties only.
  init<Value: FieldProperty>(_ path: WritableKeyPath<Root, Value>) {
    guard let offset = MemoryLayout<Root>.offset(of: path) else { preconditionFailure("\(path) is not stored") }
    property = StoredProperty(offset: offset, kind: Value.kind, isPlainInt: Value.self == Int.self)
  }

  package func read(_ root: borrowing Root) -> FieldValue? {
    withUnsafePointer(to: root) { property.read(in: $0) }
  }

  /// Spares the copy of the whole root that `read` may make.
  package func read(at root: UnsafePointer<Root>) -> FieldValue? { property.read(in: root) }

  package func write(_ root: inout Root, _ value: FieldValue?) {
    withUnsafeMutablePointer(to: &root) { property.write(value, in: $0) }
  }
}

/// A property's place. Its kind tells its type, as the conformances below say.
struct StoredProperty: Sendable {
  let offset: Int
  let kind: FieldValue.Kind
  /// A number that cannot be missing.
  let isPlainInt: Bool

  func read(in root: UnsafeRawPointer) -> FieldValue? {
    func load<Value>(_ type: Value.Type) -> Value { (root + offset).assumingMemoryBound(to: type).pointee }
    func single<Value>(_ wrap: (Value) -> FieldValue) -> FieldValue? { load(Value?.self).map(wrap) }
    func list<Item>(_ wrap: ([Item]) -> FieldValue) -> FieldValue? {
      load([Item].self).isEmpty ? nil : wrap(load([Item].self))
    }
    return switch kind {
    case .text: single(FieldValue.text)
    case .number: isPlainInt ? .number(load(Int.self)) : single(FieldValue.number)
    case .date: single(FieldValue.date)
    case .rating: single(FieldValue.rating)
    case .flag: load(Bool.self) ? .yes : nil
    case .status: single(FieldValue.status)
    case .isbn: single(FieldValue.isbn)
    case .names: list(FieldValue.names)
    case .people: list(FieldValue.people)
    case .series: list(FieldValue.series)
    case .editions: list(FieldValue.editions)
    case .identifiers: list(FieldValue.identifiers)
    case .readings: list(FieldValue.readings)
    case .lists: list(FieldValue.lists)
    case .extras: list(FieldValue.extras)
    case .cells: list(FieldValue.cells)
    }
  }

  /// A value of another kind clears the property, so none is ever stored as the wrong type.
  func write(_ value: FieldValue?, in root: UnsafeMutableRawPointer) {
    func store<Value>(_ value: Value) { (root + offset).assumingMemoryBound(to: Value.self).pointee = value }
    switch kind {
    case .text: if case .text(let text) = value { store(text as String?) } else { store(String?.none) }
    case .number where isPlainInt: if case .number(let number) = value { store(number) } else { store(0) }
    case .number: if case .number(let number) = value { store(number as Int?) } else { store(Int?.none) }
    case .date: if case .date(let date) = value { store(date as PartialDate?) } else { store(PartialDate?.none) }
    case .rating: if case .rating(let rating) = value { store(rating as Rating?) } else { store(Rating?.none) }
    case .flag: if case .yes = value { store(true) } else { store(false) }
    case .status: if case .status(let status) = value { store(status as Status?) } else { store(Status?.none) }
    case .isbn: if case .isbn(let isbn) = value { store(isbn as ISBN?) } else { store(ISBN?.none) }
    case .names: if case .names(let list) = value { store(list) } else { store([String]()) }
    case .people: if case .people(let list) = value { store(list) } else { store([Contributor]()) }
    case .series: if case .series(let list) = value { store(list) } else { store([SeriesPlace]()) }
    case .editions: if case .editions(let list) = value { store(list) } else { store([Edition]()) }
    case .identifiers: if case .identifiers(let list) = value { store(list) } else { store([Identifier]()) }
    case .readings: if case .readings(let list) = value { store(list) } else { store([Reading]()) }
    case .lists: if case .lists(let list) = value { store(list) } else { store([ListPlace]()) }
    case .extras: if case .extras(let list) = value { store(list) } else { store([Record.Extra]()) }
    case .cells: if case .cells(let list) = value { store(list) } else { store([Record.WrittenCell]()) }
    }
  }
}

/// A type that a property of a field can have.
protocol FieldProperty { static var kind: FieldValue.Kind { get } }
/// One that it can have as an optional.
protocol SingleValue { static var kind: FieldValue.Kind { get } }
/// One that it can have a list of.
protocol ListItem { static var listKind: FieldValue.Kind { get } }

extension Optional: FieldProperty where Wrapped: SingleValue { static var kind: FieldValue.Kind { Wrapped.kind } }
extension Array: FieldProperty where Element: ListItem { static var kind: FieldValue.Kind { Element.listKind } }
extension Bool: FieldProperty { static var kind: FieldValue.Kind { .flag } }
extension Int: FieldProperty, SingleValue { static var kind: FieldValue.Kind { .number } }
extension String: SingleValue { static var kind: FieldValue.Kind { .text } }
extension PartialDate: SingleValue { static var kind: FieldValue.Kind { .date } }
extension Rating: SingleValue { static var kind: FieldValue.Kind { .rating } }
extension Status: SingleValue { static var kind: FieldValue.Kind { .status } }
extension ISBN: SingleValue { static var kind: FieldValue.Kind { .isbn } }
extension String: ListItem { static var listKind: FieldValue.Kind { .names } }
extension Contributor: ListItem { static var listKind: FieldValue.Kind { .people } }
extension SeriesPlace: ListItem { static var listKind: FieldValue.Kind { .series } }
extension Edition: ListItem { static var listKind: FieldValue.Kind { .editions } }
extension Identifier: ListItem { static var listKind: FieldValue.Kind { .identifiers } }
extension Reading: ListItem { static var listKind: FieldValue.Kind { .readings } }
extension ListPlace: ListItem { static var listKind: FieldValue.Kind { .lists } }
extension Record.Extra: ListItem { static var listKind: FieldValue.Kind { .extras } }
extension Record.WrittenCell: ListItem { static var listKind: FieldValue.Kind { .cells } }
