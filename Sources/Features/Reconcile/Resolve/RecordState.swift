import Books

/// What a record's source says now, and when it last changed its mind. `VersionOverlay` works that out.
package final class RecordState {
  package enum Presence: Sendable {
    /// Only a fact that names the record has arrived by sync, and none of its rows.
    case awaited
    /// Its source has it.
    case listed
    /// Its source has dropped it. It is kept whole, and comes back with its row.
    case left
    /// Its source has dropped it, and it keeps only what names the book.
    case forgotten
    /// Every import of it is undone. It keeps only what names the book.
    case undone
  }

  package let id: Int
  package let key: RecordKey
  package let presence: Presence
  /// That of the last file that had the record.
  package let kind: SourceKind
  package let record: Record
  /// The last time that each field went from one stated value to another.
  package private(set) var changes: [Field: VersionMetadata] = [:]
  /// The ranks, among the source's files, of the first that had the record and the last that changed it.
  private(set) var ranks: (first: Int, last: Int) = (0, 0)
  private(set) var importTagStamps: [String: Stamp] = [:]
  /// Readings that were finished before the book was begun again, so giving it up does not touch them.
  private(set) var earlierFinishes: [Reading] = []
  /// The tags that it had, if it has forgotten them.
  private var forgottenTags: [String] = []

  package var isListed: Bool { presence == .listed }
  /// Its tags, whether or not they still count.
  var lastTags: [String] { forgottenTags + record.tags + record.importTags }
  /// The readings that it says were given up.
  var stops: [Reading] { record.stops.filter { !earlierFinishes.contains($0) } }

  /// `versions` are in the order in which they apply.
  package init(id: Int, key: RecordKey, versions: [RecordVersion]) {
    self.id = id
    self.key = key
    let lastRow = versions.lastIndex { $0.metadata.mode.hasRow }
    kind = lastRow.map { versions[$0].metadata.traits.kind } ?? .sheet
    // Most records have one plain version, and the general way copies it several times.
    if versions.count == 1, versions[0].metadata.mode == .full, !versions[0].metadata.isUndone {
      presence = .listed
      record = versions[0].record
      ranks = (versions[0].metadata.rank, versions[0].metadata.rank)
      for tag in record.importTags { importTagStamps[tag] = versions[0].metadata.stamp }
      return
    }
    let inForce = versions.filter { !$0.metadata.isUndone }
    guard let overlay = VersionOverlay(inForce) else {
      presence = versions.isEmpty ? .awaited : .undone
      let first = versions.first { $0.metadata.mode.hasRow }?.record ?? Record()
      record = Self.withoutWhatTheReaderDid(first)
      forgottenTags = first.tags + first.importTags
      return
    }
    presence = overlay.presence
    ranks = overlay.ranks
    guard presence != .forgotten else {
      record = Self.withoutWhatTheReaderDid(overlay.record)
      forgottenTags = overlay.record.tags + overlay.record.importTags
      return
    }
    record = overlay.record
    importTagStamps = overlay.importTagStamps
    earlierFinishes = overlay.readingLog.earlierFinishes
    changes = overlay.changes
    if inForce.contains(where: \.metadata.isLate) {
      // An old file that turns up late tells of the past. It is no change of mind, and overrules no edit.
      changes = VersionOverlay(inForce.filter { !$0.metadata.isLate })?.changes ?? [:]
    }
  }

  /// For a record that has just been seen for the first time.
  package init(id: Int, key: RecordKey, kind: SourceKind, first record: consuming Record, at stamp: Stamp) {
    self.id = id
    self.key = key
    self.kind = kind
    self.record = record
    presence = .listed
    for tag in self.record.importTags { importTagStamps[tag] = stamp }
  }

  package convenience init(_ facts: RecordFacts) { self.init(id: facts.id, key: facts.key, versions: facts.versions) }

  /// The same state, with the names that Open Library's keys in its record stand for.
  package init(_ state: RecordState, resolved record: Record) {
    id = state.id
    key = state.key
    presence = state.presence
    kind = state.kind
    self.record = record
    changes = state.changes
    ranks = state.ranks
    importTagStamps = state.importTagStamps
    earlierFinishes = state.earlierFinishes
    forgottenTags = state.forgottenTags
  }

  private static func withoutWhatTheReaderDid(_ whole: Record) -> Record {
    var record = whole
    record.isPrivate = whole.saysPrivate
    for field in personal { record[field] = nil }
    return record
  }

  /// What the reader did with the book, rather than what the book is.
  private static let personal: [Field] =
    [.importTags, .review, .otherReviews, .otherNotes, .abandonedReadings, .extras]
    + Field.ofBook().filter { [.latest, .earliest, .readings, .readCount, .tags, .lists].contains($0.row.book?.rule) }
}
