package struct FieldSet: OptionSet, Hashable, Sendable {
  package let rawValue: UInt64

  package init(rawValue: UInt64) { self.rawValue = rawValue }
  package init(_ field: Field) { rawValue = 1 << UInt64(field.rawValue) }
  package init(fields: some Sequence<Field>) { self = fields.reduce(into: []) { $0.add($1) } }

  package func has(_ field: Field) -> Bool { rawValue >> UInt64(field.rawValue) & 1 == 1 }
  package mutating func add(_ field: Field) { formUnion(FieldSet(field)) }
}
