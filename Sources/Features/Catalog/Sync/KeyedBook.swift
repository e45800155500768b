import Books

/// The book that a key stands for on some device: the one in the first version of the key's record.
package struct KeyedBook {
  /// The `firstClock` of a record that has no version yet. It sorts after every real clock.
  static let noVersionYet: Int = .max

  package var key: RecordKey
  /// The clock of the entry that has the first version.
  var firstClock: Int
  package var book: Record

  func isSameBook(as other: KeyedBook) -> Bool {
    book.isSameBook(as: other.book, key: key, otherKey: other.key)
  }

  /// The key breaks a tie, so that every device puts books in the same order.
  func isOlder(than other: KeyedBook) -> Bool {
    (firstClock, key) < (other.firstClock, other.key)
  }
}
