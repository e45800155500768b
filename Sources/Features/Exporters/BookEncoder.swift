import Books

/// Turns a stream of books into the bytes of one file. The caller may empty the buffer between any two calls.
package protocol BookEncoder {
  /// Writes what comes before the first book.
  mutating func start(_ output: inout [UInt8])
  mutating func add(_ shown: ShownBook, to output: inout [UInt8])
  /// Writes what comes after the last book.
  mutating func finish(_ output: inout [UInt8])
  /// What the books so far had that the format could not hold.
  var losses: Losses { get }
}

extension BookEncoder {
  package func start(_ output: inout [UInt8]) {}
  package func finish(_ output: inout [UInt8]) {}
  package var losses: Losses { Losses() }
}
