import Books

/// Lays a record's rows over one another, oldest first.
///
/// The newest row counts: a changed cell replaces the value, and an emptied cell clears it. But a column that a file
/// lacks keeps its value. So after a row with a rating and a review, and then a row from a file with no column of
/// reviews, the record has the second rating and the first review.
///
/// The overlay also notes each "change of mind": a value that differs because the reader changed it in the source,
/// and not because a column was added or a cell is read differently. Only such a change can overrule an edit.
struct VersionOverlay {
  private(set) var record: Record
  private(set) var presence: RecordState.Presence = .listed
  /// The last change of mind about each field.
  private(set) var changes: [Field: VersionMetadata] = [:]
  private(set) var fileRanks: RecordState.FileRanks
  /// When each of the record's `importTags` was first given.
  private(set) var importTagStamps: [String: Stamp] = [:]
  private(set) var readingTracker: ReadingTracker
  /// The fields that once had a value. A row that only fills gaps may not bring these back.
  private var everFilled: FieldSet = []
  /// The traits of the last file that had a full row.
  private var lastTraits: FileTraits

  /// Nil if none of the versions has a row.
  init?(_ versions: [RecordVersion]) {
    guard let start = versions.firstIndex(where: { $0.metadata.mode.hasRow }) else { return nil }
    self.init(first: versions[start])
    for version in versions[(start + 1)...] {
      apply(version)
    }
  }

  private init(first version: RecordVersion) {
    record = version.record
    fileRanks = RecordState.FileRanks(both: version.metadata.rank)
    readingTracker = ReadingTracker(first: version.record)
    lastTraits = version.metadata.traits
    noteImportTags(of: version)
  }

  private mutating func apply(_ version: RecordVersion) {
    switch version.metadata.mode {
    case .full:
      if isAnotherBook(version) {
        self = VersionOverlay(first: version)
      } else if version.metadata.traits.kind.isDevice {
        applyRowOfDevice(version)
      } else {
        applyFullRow(version)
      }
    case .gapsOnly:
      if !isAnotherBook(version) {
        fillGaps(from: version)
      }
    case .withdrawn:
      presence = version.metadata.traits.forgets ? .forgotten : .left
    case .absent:
      break
    }
  }

  /// Whether the record's key has been given to a different book, which inherits nothing from the earlier rows.
  private func isAnotherBook(_ version: RecordVersion) -> Bool {
    version.record.name.isAnotherBook(than: record.name)
  }

  // MARK: A full row

  private mutating func applyRowOfDevice(_ version: RecordVersion) {
    var version = version
    version.record.remember(record, from: version.metadata.traits.kind)
    applyFullRow(version)
    record.readings = version.record.readings
    record.ticked = version.record.ticked
  }

  /// Lays a row over the record: drops the values that were wrong, takes in the row's own, and notes its file.
  private mutating func applyFullRow(_ version: RecordVersion) {
    let row = version.record
    let before = record
    let givenUpBefore = givenUpReadings
    let unchangedCells = UnchangedCells(from: record, to: row)

    if isParsedBetter(version) {
      record = record.withoutMisparsedNumbers(shownBy: row)
    }
    clearRemappedFields(for: version)

    // The readings come first, since the tracker compares the row with the record's old status and read count.
    if !unchangedCells.keepsValue(of: .readings) {
      record.readings = readingTracker.readings(after: version, known: record, traitsBefore: lastTraits)
    }
    for field in Field.allCases {
      if record.hasSame(field, as: row) || unchangedCells.keepsValue(of: field) { continue }
      let isChangeOfMind = isChangeOfMind(about: field, in: version, before: before, unchangedCells: unchangedCells)
      update(field, from: version, isChangeOfMind: isChangeOfMind)
    }
    record.stated.formUnion(row.stated)

    // These come last, since they follow from the new status and readings.
    if !givenUpBefore.isEmpty || !row.abandonedReadings.isEmpty {
      updateAbandonedReadings(after: row, givenUpBefore: givenUpBefore)
    }

    noteFile(of: version, recordBefore: before)
  }

  /// Whether an earlier shelfie, whose importers understood less, parsed the previous row but not this one.
  private func isParsedBetter(_ version: RecordVersion) -> Bool {
    lastTraits.isRoughlyRead && !version.metadata.traits.isRoughlyRead
  }

  /// Whether the row has another value for a field because the reader changed it. `before` is the old record.
  private func isChangeOfMind(
    about field: Field, in version: RecordVersion, before: Record, unchangedCells: UnchangedCells
  ) -> Bool {
    // The cell still says "4", and only its column is now read as out of ten.
    if unchangedCells.contains(field) { return false }
    // The review's text has only moved to the notes.
    if field == .review, version.record.hasAmongNotes(before.review) { return false }
    // The review was stored with its HTML tags, and now arrives without them.
    if isParsedBetter(version), version.record.differsOnlyByParsing(field, from: before) { return false }
    return true
  }

  /// Notes that the file has the record, and whether it changed the record. Call it once the row has been taken in.
  private mutating func noteFile(of version: RecordVersion, recordBefore before: Record) {
    let hasComeBack = presence != .listed
    if hasComeBack || Field.values.contains(where: { !record.hasSame($0, as: before) }) {
      fileRanks.lastChanged = version.metadata.rank
    }
    presence = .listed
    lastTraits = version.metadata.traits
    noteImportTags(of: version)
  }

  /// Clears each field whose column this file reads into another field.
  private mutating func clearRemappedFields(for version: RecordVersion) {
    for field in Field.allCases where version.metadata.traits.clears.has(field) {
      if version.record.hasColumnOrValue(for: field) { continue }
      record[field] = nil
      changes[field] = nil
    }
  }

  /// Takes in a field in which the row differs from the record.
  private mutating func update(_ field: Field, from version: RecordVersion, isChangeOfMind: Bool) {
    let row = version.record
    guard !row.withholds(field) else { return }

    switch field {
    case .isForOthers, .readings, .abandonedReadings:
      // `isForOthers` describes the row and not the book. `applyFullRow` has its own steps for the readings.
      break
    case .importTags:
      record.importTags.appendMissing(row.importTags)
    case .extras:
      record.extras = extras(after: version)
    case .writtenCells:
      let cellsOfMissingColumns = record.writtenCells.filter { !row.hasColumnOrValue(for: $0.field) }
      record.writtenCells = cellsOfMissingColumns + row.writtenCells
    default:
      guard row.hasColumnOrValue(for: field) else { return }
      if !record.isEmpty(field) {
        everFilled.add(field)
      }
      // A value in a column that is new to the source may have been there all along.
      if isChangeOfMind, record.hasColumnOrValue(for: field) {
        changes[field] = version.metadata
      }
      record[field] = row[field]
    }
  }

  /// The row's extras, and the record's from any column that the new file lacks.
  private func extras(after version: RecordVersion) -> [Record.Extra] {
    let row = version.record
    var merged = row.extras
    if !row.stated.has(.extras) {
      let headings = version.metadata.traits.headings ?? []
      let columns = Set((row.extras.map(\.name) + headings).map(\.caseFolded))
      let ofMissingColumns = record.extras.filter { !columns.contains($0.name.caseFolded) }
      merged = ofMissingColumns + row.extras
    }

    // Another order alone is no change.
    if Set(merged) == Set(record.extras) { return record.extras }
    return merged
  }

  // MARK: Readings that were given up

  private var givenUpReadings: [Reading] {
    record.givenUpReadings.filter { !readingTracker.earlierFinishes.contains($0) }
  }

  /// A reading stays given up when the book is begun again, unless the row calls that very reading finished.
  private mutating func updateAbandonedReadings(after row: Record, givenUpBefore: [Reading]) {
    record.abandonedReadings = []
    let impliedByStatus = givenUpReadings

    var allGivenUp: [Reading] = []
    if !row.stated.has(.abandonedReadings) {
      let ends = Set(record.readings.map(\.finished))
      var endCalledFinished: PartialDate?
      if row.status == .read {
        endCalledFinished = row.readings.compactMap(\.finished).max()
      }
      allGivenUp = givenUpBefore.filter { $0.finished != endCalledFinished && ends.contains($0.finished) }
    }

    if row.abandonedReadings.isEmpty {
      allGivenUp.appendMissing(impliedByStatus)
    } else {
      allGivenUp.appendMissing(row.abandonedReadings)
    }

    // They are named only if the status does not imply just those.
    if allGivenUp != impliedByStatus {
      record.abandonedReadings = allGivenUp
    }
  }

  // MARK: Other rows

  /// Takes from a row only its readings, its import tags and the fields that have never had a value.
  private mutating func fillGaps(from version: RecordVersion) {
    let row = version.record
    if version.metadata.traits.kind.isDevice {
      record.remember(row, from: version.metadata.traits.kind)
    } else {
      record.readings = readingTracker.readings(adding: row.readings, to: record.readings)
    }
    record.importTags.appendMissing(row.importTags)
    for field in Field.allCases where field != .readings {
      if record.isEmpty(field), !everFilled.has(field) {
        record[field] = row[field]
      }
    }
    noteImportTags(of: version)
  }

  private mutating func noteImportTags(of version: RecordVersion) {
    for tag in version.record.importTags where importTagStamps[tag] == nil {
      importTagStamps[tag] = version.metadata.stamp
    }
  }
}

extension Record {
  /// Whether the notes contain a text that was the review.
  fileprivate func hasAmongNotes(_ review: String?) -> Bool {
    guard let review, let notes else { return false }
    return notes.contains(review)
  }
}
