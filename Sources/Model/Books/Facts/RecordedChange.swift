/// A change as the journal holds it.
package struct RecordedChange: Comparable, Sendable {
  package var change: Change
  package var stamp: Stamp
  /// Its place within its entry.
  package var sequence: Int
  /// Its entry's number and kind.
  package var entry: Int
  package var kind: JournalEntry.Kind
  /// The records that it names.
  package var records: [Int]
  /// Of several records, the one whose book keeps the change when they are split. With none, all of them keep it.
  package var ownerRecord: Int?

  package init(
    change: Change, stamp: Stamp, sequence: Int, entry: Int, kind: JournalEntry.Kind, records: [Int] = []
  ) {
    self.change = change
    self.stamp = stamp
    self.sequence = sequence
    self.entry = entry
    self.kind = kind
    self.records = records
  }

  /// Whether the reader added something of their own to the book with this change, such as a rating or a tag.
  package var isOwnWork: Bool {
    switch change {
    case .set, .tag, .addReading, .setExtra(_, .some), .list(_, .some), .keep: kind == .edit || kind == .import
    default: false
    }
  }

  /// Whether the change stays with a book that has just these records.
  func applies(toBookOf ids: Set<Int>) -> Bool {
    if case .lookup = change { return records.allSatisfy(ids.contains) }
    guard let ownerRecord else { return true }
    return ids.contains(ownerRecord)
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.stamp == right.stamp && left.sequence == right.sequence
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.stamp, left.sequence) < (right.stamp, right.sequence)
  }

  /// Several lists as one, oldest first, with each change once.
  package static func union(_ lists: [[RecordedChange]]) -> [RecordedChange] {
    guard lists.contains(where: { !$0.isEmpty }) else { return [] }

    var union: [RecordedChange] = []
    for change in lists.joined().sorted() where union.last != change {
      union.append(change)
    }
    return union
  }
}
