/// A set of fields, with one bit for each field's number.
package struct FieldSet: OptionSet, Hashable, Sendable {
  package let rawValue: UInt64

  package init(rawValue: UInt64) { self.rawValue = rawValue }
  package init(_ field: Field) { rawValue = 1 << UInt64(field.rawValue) }

  /// The initializer that comes with `OptionSet` is generic, and slow even for `[]`.
  package init(arrayLiteral sets: FieldSet...) {
    rawValue = sets.reduce(0) { bits, set in bits | set.rawValue }
  }

  package init(fields: [Field]) {
    self = []
    for field in fields {
      add(field)
    }
  }

  package func has(_ field: Field) -> Bool { rawValue & FieldSet(field).rawValue != 0 }
  package mutating func add(_ field: Field) { formUnion(FieldSet(field)) }
}
