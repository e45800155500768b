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
  /// An edit or a deletion stays with the book that has its `ownerRecord`. A lookup may have been about either part, so
  /// both lose it.
  package static func asOneBook(_ records: [RecordFacts]) -> [RecordFacts] {
    guard records.contains(where: \.hasSharedChange) else { return records }

    let ids = Set(records.map(\.id))
    let changes = RecordedChange.union(records.map(\.changes))
    let lost = changes.filter { !$0.applies(toBookOf: ids) }
    return records.map { facts in
      var facts = facts
      facts.changes.removeAll(where: lost.contains)
      return facts
    }
  }

  private var hasSharedChange: Bool { changes.contains { $0.records.count > 1 } }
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
