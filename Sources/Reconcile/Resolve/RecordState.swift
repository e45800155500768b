import Books

/// A record's versions laid over one another: what its source says now, and when it changed its mind.
package final class RecordState {
  package struct Moment {
    package let stamp: Stamp
    package let asOf: PartialDate?
  }

  package let id: Int
  package let key: RecordKey
  /// Of a record that is no longer live, this keeps only what names the book.
  package var record: Record = Record()
  /// False once its imports are undone or it is pruned.
  package private(set) var isLive: Bool = false
  package private(set) var isPruned: Bool = false
  /// Nil while no version has arrived.
  package let firstSeen: Stamp?
  /// The last time that each field went from one stated value to another.
  package private(set) var changes: [Field: Moment] = [:]
  package private(set) var importTagStamps: [String: Stamp] = [:]
  /// Fields that once had a value. An older file may not bring these back.
  private var everFilled: FieldSet = []
  private var hasVersion: Bool = false

  package init(id: Int, key: RecordKey, versions: [RecordVersion]) {
    self.id = id
    self.key = key
    firstSeen = versions.first?.stamp
    for version in versions where !version.isUndone { apply(version) }
    guard !isLive else { return }
    if !hasVersion { record = versions.last { $0.mode != .withdrawn }?.record ?? record }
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
    guard hasVersion else {
      hasVersion = true
      record = version.record
      return []
    }
    var changed: FieldSet = []
    for field in Field.allCases where !record.hasSame(field, as: version.record) && update(field, from: version) {
      changed.add(field)
    }
    if version.mode == .full { record.stated.formUnion(version.record.stated) }
    return changed
  }

  private func update(_ field: Field, from version: RecordVersion) -> Bool {
    let new = version.record
    switch field {
    case .readings: return replace(&record.readings) { Readings.merged($0, new.readings) }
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
