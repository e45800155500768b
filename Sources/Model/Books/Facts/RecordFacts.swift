/// All that the catalog holds about one record.
package struct RecordFacts: Sendable {
  /// The record's number in this catalog. A book's id is the lowest among its records.
  package var id: Int
  package var key: RecordKey
  /// In the order in which they apply. There are none while only a fact that names the record has arrived by sync.
  package var versions: [RecordVersion] = []
  package var link: Link?
  /// Those not undone, oldest first.
  package var changes: [RecordedChange] = []

  package init(id: Int, key: RecordKey) {
    self.id = id
    self.key = key
  }

  /// The records of one book, without the changes that they shared with records that are now another book.
  ///
  /// An edit or a deletion stays with the book that holds it. A lookup may have been about either part, so both lose it.
  package static func asOneBook(_ records: [RecordFacts]) -> [RecordFacts] {
    guard records.contains(where: { $0.changes.contains { $0.records.count > 1 } }) else { return records }
    let ids = Set(records.map(\.id))
    let lost = RecordedChange.union(records.map(\.changes)).filter { recorded in
      if case .lookup = recorded.change { return !recorded.records.allSatisfy(ids.contains) }
      return recorded.ownerRecord.map { !ids.contains($0) } ?? false
    }
    return records.map { facts in
      var facts = facts
      facts.changes.removeAll(where: lost.contains)
      return facts
    }
  }
}

/// Where dedupe put a record, and why. Records are named by their numbers in this catalog.
package struct Link: Hashable, Sendable {
  /// Records with the same cluster are one book. It is the member with the smallest key, which links to itself.
  package var cluster: Int
  /// The record that this one matched.
  package var partner: Int
  package var rule: String

  package init(cluster: Int, partner: Int, rule: String) {
    self.cluster = cluster
    self.partner = partner
    self.rule = rule
  }
}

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
  /// Of several records, the one whose book keeps the change when they part. With none, it holds for them all.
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

  /// Whether the reader put something of their own on the book with it.
  package var isOwnWork: Bool {
    switch change {
    case .set, .tag, .addReading, .setExtra(_, .some), .list(_, .some), .keep: kind == .edit
    default: false
    }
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
    for change in lists.joined().sorted() where union.last != change { union.append(change) }
    return union
  }
}
