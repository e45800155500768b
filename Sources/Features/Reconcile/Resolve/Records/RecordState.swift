import Books

/// What a record's source says at present, and when it last changed each field.
///
/// A record has a version for each file that changed it, and `VersionOverlay` combines those. If an export in January
/// rates a book 4 and one in March rates it 3, `record` has 3 stars, and `changes[.rating]` is the import of March.
/// `Claims` needs that time to decide between the source and an edit that the reader made in February.
package final class RecordState {
  /// Whether the source still has the record.
  package enum Presence: Sendable {
    /// Only a fact that names the record has arrived by sync, and none of its rows.
    case awaited
    /// Its source has it.
    case listed
    /// Its source has dropped it. It is kept whole, and comes back with its row.
    case left
    /// Its source has dropped it, and it keeps only what describes the book.
    case forgotten
    /// Every import of it is undone. It keeps only what describes the book.
    case undone
  }

  /// Two places in the order of the source's files, where a newer file has a higher rank.
  struct FileRanks {
    /// The rank of the first file that had the record.
    var firstSeen: Int
    /// The rank of the last file that changed the record.
    var lastChanged: Int

    init(both rank: Int) {
      firstSeen = rank
      lastChanged = rank
    }
  }

  package let id: Int
  package let key: RecordKey
  package let presence: Presence
  /// The kind of the last file that had the record.
  package let kind: SourceKind
  package let record: Record
  /// The last time that each field went from one stated value to another.
  package private(set) var changes: [Field: VersionMetadata] = [:]
  private(set) var fileRanks: FileRanks = FileRanks(both: 0)
  /// When each of the record's `importTags` was first given.
  private(set) var importTagStamps: [String: Stamp] = [:]
  /// The readings that were finished before the book was begun again. Giving up the reread leaves them finished.
  private(set) var earlierFinishes: [Reading] = []
  /// The tags that a forgotten or undone record had.
  private var forgottenTags: [String] = []

  package var isListed: Bool { presence == .listed }

  /// The tags of the record's last row, whether or not they still count.
  var lastTags: [String] { forgottenTags + record.tags + record.importTags }

  /// The readings that the source says were given up.
  var givenUpReadings: [Reading] { record.givenUpReadings.filter { !earlierFinishes.contains($0) } }

  /// `versions` are in the order in which they apply.
  package init(id: Int, key: RecordKey, versions: [RecordVersion]) {
    self.id = id
    self.key = key
    if let lastRow = versions.lastIndex(where: { $0.metadata.mode.hasRow }) {
      kind = versions[lastRow].metadata.traits.kind
    } else {
      kind = .sheet
    }

    // Most records have one plain version, which an overlay would copy several times.
    if versions.count == 1, versions[0].metadata.mode == .full, !versions[0].metadata.isUndone {
      presence = .listed
      record = versions[0].record
      fileRanks = FileRanks(both: versions[0].metadata.rank)
      for tag in record.importTags {
        importTagStamps[tag] = versions[0].metadata.stamp
      }
      return
    }

    let inForce = versions.filter { !$0.metadata.isUndone }
    guard let overlay = VersionOverlay(inForce) else {
      presence = versions.isEmpty ? .awaited : .undone
      let firstRow = versions.first { $0.metadata.mode.hasRow }?.record ?? Record()
      record = Self.withoutPersonalFields(firstRow)
      forgottenTags = firstRow.tags + firstRow.importTags
      return
    }

    presence = overlay.presence
    fileRanks = overlay.fileRanks
    if presence == .forgotten {
      record = Self.withoutPersonalFields(overlay.record)
      forgottenTags = overlay.record.tags + overlay.record.importTags
      return
    }

    record = overlay.record
    importTagStamps = overlay.importTagStamps
    earlierFinishes = overlay.readingTracker.earlierFinishes
    changes = overlay.changes
    if inForce.contains(where: \.metadata.isLate) {
      // An old file that is imported late describes the past. It is no change of mind, and overrules no edit.
      let importedInOrder = inForce.filter { !$0.metadata.isLate }
      changes = VersionOverlay(importedInOrder)?.changes ?? [:]
    }
  }

  /// The state of a record that is being imported for the first time.
  package init(id: Int, key: RecordKey, kind: SourceKind, first record: consuming Record, at stamp: Stamp) {
    self.id = id
    self.key = key
    self.kind = kind
    self.record = record
    presence = .listed
    for tag in self.record.importTags {
      importTagStamps[tag] = stamp
    }
  }

  package convenience init(_ facts: RecordFacts) {
    self.init(id: facts.id, key: facts.key, versions: facts.versions)
  }

  /// A copy of `state` with another record, in which Open Library's keys have been resolved to names.
  package init(_ state: RecordState, resolved record: Record) {
    id = state.id
    key = state.key
    presence = state.presence
    kind = state.kind
    self.record = record
    changes = state.changes
    fileRanks = state.fileRanks
    importTagStamps = state.importTagStamps
    earlierFinishes = state.earlierFinishes
    forgottenTags = state.forgottenTags
  }

  // MARK: Personal fields

  /// Keeps only what describes the book. A private record stays private.
  private static func withoutPersonalFields(_ whole: Record) -> Record {
    var record = whole
    record.isPrivate = whole.isMarkedPrivate
    for field in personalFields {
      record[field] = nil
    }
    return record
  }

  /// The fields that hold what the reader did with the book, rather than what the book is.
  private static let personalFields: [Field] = {
    let personalRules: [FieldRow.Rule] = [
      .latest, .earliest, .readings, .readCount, .tags, .lists, .highlights, .minutesRead, .readingDays,
    ]
    let byRule = Field.ofBook().filter { field in
      guard let rule = field.row.book?.rule else { return false }
      return personalRules.contains(rule)
    }
    return [.importTags, .review, .otherReviews, .otherNotes, .abandonedReadings, .extras] + byRule
  }()
}
