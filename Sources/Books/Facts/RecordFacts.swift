/// All that the catalog holds about one record.
package struct RecordFacts: Sendable {
  /// The record's number in this catalog. A book's id is the lowest among its records.
  package var id: Int
  package var key: RecordKey
  /// Oldest first. There are none while only a fact that names the record has arrived by sync.
  package var versions: [RecordVersion] = []
  package var link: Link?
  /// Those not undone, oldest first.
  package var changes: [RecordedChange] = []

  package init(id: Int, key: RecordKey) {
    self.id = id
    self.key = key
  }
}

/// What one import said about a record.
package struct RecordVersion: Sendable {
  package enum Mode: Int, Sendable {
    case full = 0
    /// From a file older than the source's last.
    case gapsOnly = 1
    /// The source no longer has the record.
    case withdrawn = 2
  }

  package var stamp: Stamp
  package var mode: Mode
  /// The age of the file.
  package var asOf: PartialDate?
  package var isUndone: Bool
  package var record: Record

  package init(stamp: Stamp, mode: Mode = .full, asOf: PartialDate? = nil, isUndone: Bool = false, record: Record) {
    self.stamp = stamp
    self.mode = mode
    self.asOf = asOf
    self.isUndone = isUndone
    self.record = record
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
  /// The records that a merge or a keep-apart names. Other changes leave it empty.
  package var records: [Int]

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
    case .set, .tag, .addReading, .list(_, .some): kind == .edit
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
