import Books

/// A record's versions laid over one another: what its source says now, and when it changed its mind.
package final class RecordState {
  package let id: Int
  package let key: RecordKey
  /// Of a record that is no longer live, this keeps only what names the book.
  package var record: Record
  /// False once its imports are undone or it is pruned.
  package private(set) var isLive: Bool = false
  /// False while only a fact that names the record has arrived by sync.
  package let hasArrived: Bool
  /// The ranks, among the source's files, of the first that had the record and the last that changed it.
  private(set) var ranks: (first: Int, last: Int) = (0, 0)
  /// The last time that each field went from one stated value to another.
  package private(set) var changes: [Field: Sighting] = [:]
  private(set) var importTagStamps: [String: Stamp] = [:]
  /// The readings of the last file, and those that a later one corrected.
  private var givenReadings: [Reading] = []
  private var correctedReadings: [Reading] = []
  /// Fields that once had a value. A version that only fills gaps may not bring these back.
  private var everFilled: FieldSet = FieldSet(rawValue: 0)
  private(set) var isPruned: Bool = false
  /// The tags that it had while it was live.
  private(set) var formerTags: [String] = []
  private var hasVersion: Bool = false
  /// The years that format 1 stored as readings of their own beside a date.
  private(set) var doubledYears: [Reading] = []
  /// Whether the last full version is of format 1.
  private var isFormat1: Bool = false

  /// `versions` are in the order in which they apply.
  package init(id: Int, key: RecordKey, versions: [RecordVersion]) {
    self.id = id
    self.key = key
    hasArrived = !versions.isEmpty
    // Most records have one plain version, and the general way copies it several times.
    if versions.count == 1, case let sighting = versions[0].sighting, sighting.mode == .full, !sighting.isUndone,
      !sighting.isFormat1
    {
      record = versions[0].record
      (isLive, hasVersion, ranks) = (true, true, (sighting.rank, sighting.rank))
      for tag in record.importTags { importTagStamps[tag] = sighting.stamp }
      return
    }
    record = Record()
    for var version in versions where !version.sighting.isUndone {
      if version.sighting.isFormat1 {
        let mended = version.record.mendedFromFormat1
        doubledYears.appendMissing(
          version.record.readings.filter { $0.finished?.month == nil && !mended.readings.contains($0) })
        version.record = mended
      }
      apply(version)
      if version.sighting.mode == .full { isFormat1 = version.sighting.isFormat1 }
    }
    if !isLive {
      if !hasVersion { record = versions.first { $0.sighting.mode != .withdrawn }?.record ?? record }
      record.isPrivate = record.saysPrivate
      formerTags = record.tags + record.importTags
      for field in Self.personal { record[field] = nil }
      changes = [:]
    } else if versions.contains(where: \.sighting.isLate) {
      // An old file that turns up late tells of the past. It is no change of mind, and overrules no edit.
      changes = RecordState(id: id, key: key, versions: versions.filter { !$0.sighting.isLate }).changes
    }
  }

  /// For a record that has just been seen for the first time.
  package init(id: Int, key: RecordKey, first record: consuming Record, at stamp: Stamp) {
    self.id = id
    self.key = key
    self.record = record
    (hasArrived, isLive, hasVersion) = (true, true, true)
    for tag in self.record.importTags { importTagStamps[tag] = stamp }
  }

  package convenience init(_ facts: RecordFacts) { self.init(id: facts.id, key: facts.key, versions: facts.versions) }

  private func apply(_ version: RecordVersion) {
    let (sighting, new) = (version.sighting, version.record)
    guard sighting.mode != .withdrawn else { return (isLive, isPruned) = (false, true) }
    for tag in new.importTags where importTagStamps[tag] == nil { importTagStamps[tag] = sighting.stamp }
    var hasChanged = !isLive
    if sighting.mode == .full || !isPruned { (isLive, isPruned) = (true, false) }
    if hasVersion, new.isAnotherBook(than: record) {
      guard sighting.mode == .full else { return }
      (hasVersion, changes, everFilled, correctedReadings) = (false, [:], [], [])
    }
    guard hasVersion else {
      (hasVersion, record, givenReadings, ranks) = (true, new, new.readings, (sighting.rank, sighting.rank))
      return
    }
    let repeated = repeatedCells(in: new)
    let (old, stops) = (isFormat1 && !sighting.isFormat1 ? record : nil, record.stops)
    if old != nil, sighting.mode == .full { record = record.withoutMisreadings(shownBy: new) }
    if sighting.mode == .full, !new.readings.isEmpty, repeated[.readings]?.isGuess != true {
      dropReadings(correctedBy: version)
    }
    for field in Field.allCases where !record.hasSame(field, as: new) && repeated[field]?.isGuess != true {
      let isMove = field == .review && new.hasAmongNotes(record.review)
      let isNews = repeated[field] == nil && !isMove && old.map { new.readsAnew(field, from: $0) } != true
      hasChanged = update(field, from: version, isNews: isNews) || hasChanged
    }
    guard sighting.mode == .full else { return }
    record.stated.formUnion(new.stated)
    if !stops.isEmpty || !new.abandonedReadings.isEmpty { keep(stops: stops, after: new) }
    if hasChanged { ranks.last = sighting.rank }
  }

  /// The cells that stand as they stood. One keeps its value whatever the rest of its column now suggests, unless the
  /// reader says how to read it, and even then it is no change of mind.
  private func repeatedCells(in new: Record) -> [Field: Record.WrittenCell] {
    guard !record.writtenCells.isEmpty || !new.writtenCells.isEmpty else { return [:] }
    let before = record.cellsAsWritten
    return new.cellsAsWritten.filter { before[$0.key]?.text == $0.value.text }
  }

  private func dropReadings(correctedBy version: RecordVersion) {
    let corrected = ReadingCorrection(from: record, listing: givenReadings, to: version).corrected
    givenReadings = version.record.readings
    for reading in corrected { Readings.remove(reading, from: &record.readings) }
    correctedReadings += corrected
  }

  /// A reading stays given up when the book is begun again, unless the source now calls that very reading finished.
  private func keep(stops: [Reading], after new: Record) {
    let finished = new.status == .read ? new.readings.compactMap(\.finished).max() : nil
    let dates = Set(record.readings.map(\.finished))
    let earlier = new.stated.has(.abandonedReadings) ? [] : stops
    record.abandonedReadings = []
    var all = earlier.filter { $0.finished != finished && dates.contains($0.finished) }
    all.appendMissing(new.abandonedReadings.isEmpty ? record.stops : new.abandonedReadings)
    if all != record.stops { record.abandonedReadings = all }
  }

  /// Tells whether the field changed.
  private func update(_ field: Field, from version: RecordVersion, isNews: Bool) -> Bool {
    let (new, isFull) = (version.record, version.sighting.mode == .full)
    if new.withholds(field) { return false }
    switch field {
    case .isForOthers: return false
    case .readings:
      let given = isFull ? new.readings : new.readings.filter { !correctedReadings.contains($0) }
      return replace(&record.readings) { Readings.merged($0, Readings.closing($0, with: given)) }
    case .importTags:
      return replace(&record.importTags) { known in known + new.importTags.filter { !known.contains($0) } }
    case .extras where isFull: return replace(&record.extras) { Self.extras($0, then: version) }
    case .abandonedReadings where isFull: return false
    case .writtenCells:
      record.writtenCells = record.writtenCells.filter { !new.speaks(of: $0.field) } + new.writtenCells
      return false
    default: break
    }
    let wasFilled = !record.isEmpty(field)
    if isFull {
      guard new.speaks(of: field) else { return false }
      if wasFilled { everFilled.add(field) }
      if isNews, wasFilled || record.stated.has(field) { changes[field] = version.sighting }
    } else {
      guard !wasFilled, !everFilled.has(field) else { return false }
    }
    record[field] = new[field]
    return true
  }

  private func replace<Value: Equatable>(_ value: inout Value, with make: (Value) -> Value) -> Bool {
    let old = value
    value = make(old)
    return value != old
  }

  /// A column that the new file lacks keeps its value.
  private static func extras(_ known: [Record.Extra], then version: RecordVersion) -> [Record.Extra] {
    let new = version.record
    let names = Set((new.extras.map(\.name) + (version.sighting.headings ?? [])).map(\.caseFolded))
    let merged = known.filter { !new.stated.has(.extras) && !names.contains($0.name.caseFolded) } + new.extras
    return Set(merged) == Set(known) ? known : merged
  }

  /// What the reader did with the book, rather than what the book is.
  private static let personal: [Field] =
    [.importTags, .review, .otherReviews, .otherNotes, .abandonedReadings, .extras]
    + Field.ofBook().filter { [.latest, .earliest, .readings, .readCount, .tags, .lists].contains($0.row.book?.rule) }
}

extension Record {
  /// Whether it has a value for the field, or a column that is empty.
  fileprivate func speaks(of field: Field) -> Bool { stated.has(field) || !isEmpty(field) }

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
