import Books

/// A record's versions laid over one another: what its source says now, and when it changed its mind.
package final class RecordState {
  package struct Moment {
    package let stamp: Stamp
    package let asOf: PartialDate?
  }

  /// The age of a file, then the time of its import.
  typealias Recency = (age: Int32, clock: Int)

  package let id: Int
  package let key: RecordKey
  /// Of a record that is no longer live, this keeps only what names the book.
  package var record: Record = Record()
  /// False once its imports are undone or it is pruned.
  package private(set) var isLive: Bool = false
  package private(set) var isPruned: Bool = false
  /// Nil while no version has arrived.
  package let firstSeen: Stamp?
  /// Of the first and the last file that gave a version.
  private(set) var firstRecency: Recency = (0, 0)
  private(set) var lastRecency: Recency = (0, 0)
  /// The last time that each field went from one stated value to another.
  package private(set) var changes: [Field: Moment] = [:]
  package private(set) var importTagStamps: [String: Stamp] = [:]
  /// What the record said before another device gave its key to a different book.
  package private(set) var displaced: [Record] = []
  /// The readings of the last current file, and those that a later one corrected.
  private var givenReadings: [Reading] = []
  private var correctedReadings: [Reading] = []
  /// Fields that once had a value. An older file may not bring these back.
  private var everFilled: FieldSet = []
  private var hasVersion: Bool = false

  package init(id: Int, key: RecordKey, versions: [RecordVersion]) {
    self.id = id
    self.key = key
    firstSeen = versions.first?.stamp
    for version in versions where !version.isUndone { apply(version) }
    guard !isLive else { return }
    if !hasVersion { record = versions.first { $0.mode != .withdrawn }?.record ?? record }
    for field in Self.personal { record.copy(field, from: Record()) }
    changes = [:]
  }

  /// For a record that has just been seen for the first time.
  package init(id: Int, key: RecordKey, first record: Record, at stamp: Stamp) {
    self.id = id
    self.key = key
    self.record = record
    (firstSeen, isLive, hasVersion) = (stamp, true, true)
    for tag in record.importTags { importTagStamps[tag] = stamp }
  }

  package convenience init(_ facts: RecordFacts) { self.init(id: facts.id, key: facts.key, versions: facts.versions) }

  /// Lays one more version on top and returns the fields that it changed.
  @discardableResult
  package func apply(_ version: RecordVersion) -> FieldSet {
    if version.mode == .withdrawn {
      (isLive, isPruned) = (false, true)
      return []
    }
    for tag in version.record.importTags where importTagStamps[tag] == nil { importTagStamps[tag] = version.stamp }
    if version.mode == .full || !isPruned { (isLive, isPruned) = (true, false) }
    if hasVersion, version.record.isAnotherBook(than: record) {
      guard version.mode == .full else { return [] }
      displaced.append(record)
      (hasVersion, changes, everFilled, correctedReadings) = (false, [:], [], [])
    }
    if version.mode == .full { lastRecency = (version.asOf?.packed ?? 0, version.stamp.clock) }
    guard hasVersion else {
      hasVersion = true
      firstRecency = lastRecency
      record = version.record
      givenReadings = record.readings
      return []
    }
    var changed: FieldSet = []
    if version.mode == .full, !version.record.readings.isEmpty { dropReading(correctedBy: version) }
    for field in Field.allCases where !record.hasSame(field, as: version.record) && update(field, from: version) {
      changed.add(field)
    }
    if version.mode == .full { record.stated.formUnion(version.record.stated) }
    return changed
  }

  /// A date that takes another's place is a further reading, unless the source plainly mended a slip.
  private func dropReading(correctedBy version: RecordVersion) {
    let (before, now) = (givenReadings, version.record.readings)
    givenReadings = now
    guard before.count == 1, now.count == 1, let old = before[0].finished, let new = now[0].finished,
      !old.isCompatible(with: new), !record.readings.contains(now[0])
    else { return }
    let countsNoMore = record.readCount != nil && record.readCount == version.record.readCount
    let monthsLater = (new.year - old.year) * 12 + (new.month ?? 12) - (old.month ?? 1)
    let isSwapped = old.year == new.year && old.day == new.month && old.month == new.day
    guard isSwapped || old.year > version.stamp.latestYear || (countsNoMore && monthsLater <= 1) else { return }
    Readings.remove(before[0], from: &record.readings)
    correctedReadings.append(before[0])
  }

  private func update(_ field: Field, from version: RecordVersion) -> Bool {
    let new = version.record
    switch field {
    case .readings:
      let given = version.mode == .full ? new.readings : new.readings.filter { !correctedReadings.contains($0) }
      return replace(&record.readings) { Readings.merged($0, given) }
    case .importTags:
      return replace(&record.importTags) { known in known + new.importTags.filter { !known.contains($0) } }
    case .extras where version.mode == .full: return replace(&record.extras) { Self.extras($0, then: new) }
    default: break
    }
    let wasFilled = !record.isEmpty(field)
    if version.mode == .gapsOnly {
      guard !wasFilled, !everFilled.has(field) else { return false }
    } else {
      guard new.stated.has(field) || !new.isEmpty(field) else { return false }
      if wasFilled { everFilled.add(field) }
      if wasFilled || record.stated.has(field) { changes[field] = Moment(stamp: version.stamp, asOf: version.asOf) }
    }
    record.copy(field, from: new)
    return true
  }

  private func replace<Value: Equatable>(_ value: inout Value, with make: (Value) -> Value) -> Bool {
    let old = value
    value = make(old)
    return value != old
  }

  /// A column that the new file lacks keeps its value.
  private static func extras(_ known: [Record.Extra], then new: Record) -> [Record.Extra] {
    let names = Set(new.extras.map(\.name))
    let merged = known.filter { !names.contains($0.name) } + new.extras
    return Set(merged) == Set(known) ? known : merged
  }

  private static let personal: [Field] = [
    .status, .rating, .review, .notes, .favorite, .added, .acquired, .readCount, .readings, .tags, .lists, .importTags,
  ]
}

extension Stamp {
  /// The year in which it was made, or the next if that is days away.
  fileprivate var latestYear: Int { 1970 + (clock / 86_400_000_000 + 3) * 400 / 146_097 }
}
