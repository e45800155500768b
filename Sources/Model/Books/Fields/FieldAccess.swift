/// Reads and writes one field of a record, a book or an edition, as a `FieldValue`.
///
///     let access = FieldAccess(\Record.edition.pages)
///     access.write(&record, .number(320))
///     access.read(record)  // .number(320)
///
/// It goes to the property by its byte offset, because applying the key path each time is much slower (docs/performance.md
/// has the figure). `FieldAccessTests` checks that the two ways give the same result.
package struct FieldAccess<Root>: Sendable {
  private let property: StoredProperty

  /// `path` has to lead through stored properties only.
  init<Value: FieldProperty>(_ path: WritableKeyPath<Root, Value>) {
    property = Value.property(at: PropertyOffset(path))
  }

  var kind: FieldValue.Kind { property.kind }

  package func read(_ root: borrowing Root) -> FieldValue? {
    withUnsafePointer(to: root) { property.read(in: $0) }
  }

  /// Avoids the copy of the whole root that `read(_:)` may make.
  package func read(at root: UnsafePointer<Root>) -> FieldValue? {
    property.read(in: root)
  }

  /// Nil clears the property, and so does a value of another kind.
  package func write(_ root: inout Root, _ value: FieldValue?) {
    withUnsafeMutablePointer(to: &root) { property.write(value, in: $0) }
  }
}

/// Where a property of the type `Value` lies within a struct.
///
/// Only a key path can make one, so the compiler has checked the property's type. `FieldAccess` sees to it that the
/// `root` is always a struct of that key path's type.
struct PropertyOffset<Value>: Sendable {
  private let bytes: Int

  fileprivate init<Root>(_ path: WritableKeyPath<Root, Value>) {
    guard let offset = MemoryLayout<Root>.offset(of: path) else {
      preconditionFailure("\(path) is not a stored property")
    }
    bytes = offset
  }

  func load(from root: UnsafeRawPointer) -> Value {
    (root + bytes).assumingMemoryBound(to: Value.self).pointee
  }

  func store(_ value: Value, in root: UnsafeMutableRawPointer) {
    (root + bytes).assumingMemoryBound(to: Value.self).pointee = value
  }
}
