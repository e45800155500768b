import Books

/// Tests on a record's fields by name.
extension Record {
  package func isEmpty(_ field: Field) -> Bool { self[field] == nil }

  package func hasSame(_ field: Field, as other: Record) -> Bool { self[field] == other[field] }

  /// Whether the row says anything about the field: it has a value, or its file has a column that is empty.
  func hasColumnOrValue(for field: Field) -> Bool { stated.has(field) || !isEmpty(field) }
}
