import Books

/// Lays a record's rows over one another, oldest first.
///
/// A source says what its newest row says: a changed cell replaces the value, and an emptied cell clears it. But a
/// column that a file lacks keeps its value. So after a row with a rating and a review, and then a row from a file with
/// no column of reviews, the record has the second rating and the first review.
struct VersionOverlay {
  private(set) var record: Record
  private(set) var presence: RecordState.Presence = .listed
  private(set) var changes: [Field: VersionMetadata] = [:]
  private(set) var ranks: (first: Int, last: Int)
  private(set) var importTagStamps: [String: Stamp] = [:]
  private(set) var readingLog: ReadingLog
  /// Fields that once had a value. A row that only fills gaps may not bring these back.
  private var everFilled: FieldSet = []
  /// Those of the last file that had a whole row.
  private var traits: FileTraits

  /// Nil if none of the versions has a row.
  init?(_ versions: [RecordVersion]) {
    guard let start = versions.firstIndex(where: { $0.metadata.mode.hasRow }) else { return nil }
    self.init(first: versions[start])
    for version in versions[(start + 1)...] { apply(version) }
  }

  private init(first version: RecordVersion) {
    record = version.record
    ranks = (version.metadata.rank, version.metadata.rank)
    readingLog = ReadingLog(first: version.record)
    traits = version.metadata.traits
    noteImportTags(of: version)
  }

  private mutating func apply(_ version: RecordVersion) {
    switch version.metadata.mode {
    case .full:
      if version.record.name.isAnotherBook(than: record.name) {
        self = VersionOverlay(first: version)
      } else {
        take(version)
      }
    case .gapsOnly:
      if !version.record.name.isAnotherBook(than: record.name) { fillGaps(from: version) }
    case .withdrawn:
      presence = version.metadata.traits.forgets ? .forgotten : .left
    case .absent:
      break
    }
  }

  private mutating func take(_ version: RecordVersion) {
    let row = version.record
    let before = record
    let stopsBefore = stops
    let unchangedCells = unchangedCells(in: row)
    let isReadBetter = traits.isRoughlyRead && !version.metadata.traits.isRoughlyRead
    if isReadBetter { record = record.withoutMisreadings(shownBy: row) }
    for field in Field.allCases where version.metadata.traits.clears.has(field) && !row.speaks(of: field) {
      record[field] = nil
      changes[field] = nil
    }
    if unchangedCells[.readings]?.isGuess != true {
      record.readings = readingLog.readings(after: version, known: record, from: traits)
    }
    for field in Field.allCases where !record.hasSame(field, as: row) && unchangedCells[field]?.isGuess != true {
      let isMovedToNotes = field == .review && row.hasAmongNotes(before.review)
      let isReadAnew = isReadBetter && row.readsAnew(field, from: before)
      update(field, from: version, isChangeOfMind: unchangedCells[field] == nil && !isMovedToNotes && !isReadAnew)
    }
    record.stated.formUnion(row.stated)
    if !stopsBefore.isEmpty || !row.abandonedReadings.isEmpty { keep(stopsBefore, after: row) }
    if presence != .listed || Field.values.contains(where: { !record.hasSame($0, as: before) }) {
      ranks.last = version.metadata.rank
    }
    presence = .listed
    traits = version.metadata.traits
    noteImportTags(of: version)
  }

  private mutating func update(_ field: Field, from version: RecordVersion, isChangeOfMind: Bool) {
    let row = version.record
    guard !row.withholds(field) else { return }
    switch field {
    case .isForOthers, .readings, .abandonedReadings:
      break
    case .importTags:
      record.importTags.appendMissing(row.importTags)
    case .extras:
      record.extras = extras(after: version)
    case .writtenCells:
      record.writtenCells = record.writtenCells.filter { !row.speaks(of: $0.field) } + row.writtenCells
    default:
      guard row.speaks(of: field) else { return }
      let wasFilled = !record.isEmpty(field)
      if wasFilled { everFilled.add(field) }
      if isChangeOfMind, wasFilled || record.stated.has(field) { changes[field] = version.metadata }
      record[field] = row[field]
    }
  }

  private mutating func fillGaps(from version: RecordVersion) {
    let row = version.record
    record.readings = readingLog.readings(adding: row.readings, to: record.readings)
    record.importTags.appendMissing(row.importTags)
    for field in Field.allCases where record.isEmpty(field) && !everFilled.has(field) && field != .readings {
      record[field] = row[field]
    }
    noteImportTags(of: version)
  }

  private mutating func noteImportTags(of version: RecordVersion) {
    for tag in version.record.importTags where importTagStamps[tag] == nil {
      importTagStamps[tag] = version.metadata.stamp
    }
  }

  /// The cells whose text is the same as in the previous import.
  ///
  /// Such a cell keeps its value, whatever the rest of its column now suggests. If the reader says how to read it, it
  /// is read again, but even that is no change of mind.
  private func unchangedCells(in row: Record) -> [Field: Record.WrittenCell] {
    guard !record.writtenCells.isEmpty || !row.writtenCells.isEmpty else { return [:] }
    let before = record.cellsAsWritten
    return row.cellsAsWritten.filter { before[$0.key]?.text == $0.value.text }
  }

  private var stops: [Reading] { record.stops.filter { !readingLog.earlierFinishes.contains($0) } }

  /// A reading stays given up when the book is begun again, unless the source now calls that very reading finished.
  private mutating func keep(_ earlierStops: [Reading], after row: Record) {
    record.abandonedReadings = []
    var all: [Reading] = []
    if !row.stated.has(.abandonedReadings) {
      let dates = Set(record.readings.map(\.finished))
      let finished = row.status == .read ? row.readings.compactMap(\.finished).max() : nil
      all = earlierStops.filter { $0.finished != finished && dates.contains($0.finished) }
    }
    all.appendMissing(row.abandonedReadings.isEmpty ? stops : row.abandonedReadings)
    if all != stops { record.abandonedReadings = all }
  }

  /// A column that the new file lacks keeps its value.
  private func extras(after version: RecordVersion) -> [Record.Extra] {
    let row = version.record
    var merged = row.extras
    if !row.stated.has(.extras) {
      let columns = Set((row.extras.map(\.name) + (version.metadata.traits.headings ?? [])).map(\.caseFolded))
      merged = record.extras.filter { !columns.contains($0.name.caseFolded) } + row.extras
    }
    return Set(merged) == Set(record.extras) ? record.extras : merged
  }
}

extension Record {
  /// Whether it has a value for the field, or a column that is empty.
  func speaks(of field: Field) -> Bool { stated.has(field) || !isEmpty(field) }

  /// Whether a text that was the review now comes as the notes. The reader has not changed their mind by that.
  fileprivate func hasAmongNotes(_ review: String?) -> Bool {
    guard let review, let notes else { return false }
    return notes.contains(review)
  }

  /// A rating with no written cell is a plain number that was read as out of five.
  fileprivate var cellsAsWritten: [Field: WrittenCell] {
    var cells: [Field: WrittenCell] = [:]
    cells[.rating] = rating.map { WrittenCell(.rating, text: String($0.stars), isGuess: true) }
    for cell in writtenCells { cells[cell.field] = cell }
    return cells
  }
}
