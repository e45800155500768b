/// A type that the property of a field can have, such as `String?`, `Bool` or `[Contributor]`.
///
/// The conformances below name the case of `StoredProperty` for each. A field of any other type does not compile.
protocol FieldProperty {
  static func property(at offset: PropertyOffset<Self>) -> StoredProperty
}

/// A type whose optional is a `FieldProperty`.
protocol SingleValue {
  static func optionalProperty(at offset: PropertyOffset<Self?>) -> StoredProperty
}

/// A type whose array is a `FieldProperty`.
protocol ListItem {
  static func listProperty(at offset: PropertyOffset<[Self]>) -> StoredProperty
}

extension Optional: FieldProperty where Wrapped: SingleValue {
  static func property(at offset: PropertyOffset<Self>) -> StoredProperty { Wrapped.optionalProperty(at: offset) }
}

extension Array: FieldProperty where Element: ListItem {
  static func property(at offset: PropertyOffset<Self>) -> StoredProperty { Element.listProperty(at: offset) }
}

extension String: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<String?>) -> StoredProperty { .text(offset) }
}

extension Int: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<Int?>) -> StoredProperty { .number(offset) }
}

extension Int: FieldProperty {
  static func property(at offset: PropertyOffset<Int>) -> StoredProperty { .count(offset) }
}

extension PartialDate: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<PartialDate?>) -> StoredProperty { .date(offset) }
}

extension Rating: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<Rating?>) -> StoredProperty { .rating(offset) }
}

extension Bool: FieldProperty {
  static func property(at offset: PropertyOffset<Bool>) -> StoredProperty { .flag(offset) }
}

extension Status: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<Status?>) -> StoredProperty { .status(offset) }
}

extension ISBN: SingleValue {
  static func optionalProperty(at offset: PropertyOffset<ISBN?>) -> StoredProperty { .isbn(offset) }
}

extension String: ListItem {
  static func listProperty(at offset: PropertyOffset<[String]>) -> StoredProperty { .names(offset) }
}

extension Contributor: ListItem {
  static func listProperty(at offset: PropertyOffset<[Contributor]>) -> StoredProperty { .people(offset) }
}

extension SeriesPlace: ListItem {
  static func listProperty(at offset: PropertyOffset<[SeriesPlace]>) -> StoredProperty { .series(offset) }
}

extension Edition: ListItem {
  static func listProperty(at offset: PropertyOffset<[Edition]>) -> StoredProperty { .editions(offset) }
}

extension Identifier: ListItem {
  static func listProperty(at offset: PropertyOffset<[Identifier]>) -> StoredProperty { .identifiers(offset) }
}

extension Reading: ListItem {
  static func listProperty(at offset: PropertyOffset<[Reading]>) -> StoredProperty { .readings(offset) }
}

extension ListPlace: ListItem {
  static func listProperty(at offset: PropertyOffset<[ListPlace]>) -> StoredProperty { .lists(offset) }
}

extension Record.Extra: ListItem {
  static func listProperty(at offset: PropertyOffset<[Record.Extra]>) -> StoredProperty { .extras(offset) }
}

extension Highlight: ListItem {
  static func listProperty(at offset: PropertyOffset<[Highlight]>) -> StoredProperty { .highlights(offset) }
}

extension ReadingDay: ListItem {
  static func listProperty(at offset: PropertyOffset<[ReadingDay]>) -> StoredProperty { .days(offset) }
}

extension Record.WrittenCell: ListItem {
  static func listProperty(at offset: PropertyOffset<[Record.WrittenCell]>) -> StoredProperty { .cells(offset) }
}
