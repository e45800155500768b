import Books

/// Follows the readings of one record from row to row, and tells a corrected date from a further reading.
///
/// Goodreads exports only the last date read. If that goes from 2020 to 2024 and the read count from 1 to 2, the book
/// was read twice. If the count stays 1, the date was corrected. A sheet with no count says just what its row says.
struct ReadingLog {
  /// The readings of the last row that had a column for them.
  private var listed: [Reading]
  /// Those of the last row that had any.
  private var lastDated: [Reading]
  /// Those that a later row took back.
  private var withdrawn: [Reading] = []
  /// Those that were finished before the book was begun again.
  private(set) var earlierFinishes: [Reading] = []

  init(first row: Record) {
    listed = row.readings
    lastDated = row.readings
  }

  /// All the record's readings once a row has come. `known` is the record until then, from a file with these `traits`.
  mutating func readings(after version: RecordVersion, known: Record, from traits: FileTraits) -> [Reading] {
    let row = version.record
    noteReread(from: known, to: row)
    guard row.speaks(of: .readings) else { return known.readings }
    let keepsEarlierDates = version.metadata.traits.keepsEarlierDates
    let change = RowChange(
      known: known, listed: keepsEarlierDates ? lastDated : listed, traitsBefore: traits, version: version)
    var readings = known.readings
    for reading in takenBack(by: change) {
      Readings.remove(reading, from: &readings)
      withdrawn.append(reading)
    }
    readings = Readings.merged(readings, Readings.closing(readings, with: row.readings))
    listed = row.readings
    if !listed.isEmpty { lastDated = listed }
    if !keepsEarlierDates { readings = change.limitedByCount(readings) }
    earlierFinishes.removeAll { !readings.contains($0) }
    return readings
  }

  /// For a row that only fills gaps.
  func readings(adding given: [Reading], to known: [Reading]) -> [Reading] {
    Readings.merged(known, Readings.closing(known, with: given.filter { !withdrawn.contains($0) }))
  }

  private mutating func noteReread(from known: Record, to row: Record) {
    let isBegunAgain = known.status == .read && row.status == .reading
    let wasBeingReread = known.status == .reading && known.readCount ?? 0 >= 2
    // Between two exports, a reread may have been both begun and given up.
    let hasCountRisen =
      known.status == .read && row.status == .abandoned && row.readCount ?? 0 > known.readCount ?? .max
    guard isBegunAgain || wasBeingReread || hasCountRisen else { return }
    let stops = known.stops
    earlierFinishes.appendMissing(known.readings.filter { $0.finished != nil && !stops.contains($0) })
  }

  private func takenBack(by change: RowChange) -> [Reading] {
    guard !change.gone.isEmpty else { return [] }
    if change.keepsEarlierDates { return change.plainCorrections }
    var taken: [Reading] = []
    var finishes: [Reading] = []
    for reading in change.gone {
      if change.come.prefix(Readings.mostCompared).contains(where: { Readings.isSame(reading, $0) }) {
        // It is the same reading with a date more or less.
        if !change.hasLostColumns { taken.append(reading) }
      } else if reading.finished == nil {
        if !change.finishes(reading) { taken.append(reading) }
      } else {
        finishes.append(reading)
      }
    }
    return taken + finishesTakenBack(among: finishes, by: change)
  }

  /// `gone` are finished readings that the row no longer has.
  private func finishesTakenBack(among gone: [Reading], by change: RowChange) -> [Reading] {
    if change.hasLostColumns, change.newFinishes.isEmpty { return [] }
    if let count = change.finishedCount {
      // Each new date that the count does not vouch for stands in place of an old one.
      let rise = max(0, count - change.finishedCountBefore)
      return Array(gone.suffix(max(0, change.newFinishes.count - rise)))
    }
    let unvouched = gone.filter { !isFollowedByReread($0, in: change) }
    // A service with no count may export only the last date, so there a date that goes must plainly be wrong.
    guard change.kind != .sheet, !change.come.isEmpty else { return unvouched }
    return unvouched.filter(change.plainCorrections.contains)
  }

  private func isFollowedByReread(_ reading: Reading, in change: RowChange) -> Bool {
    guard let end = reading.finished else { return false }
    let hasLaterDate = change.come.contains { $0.started ?? $0.finished ?? end > end }
    let wasBegunAgain = change.known.status == .reading && earlierFinishes.contains(reading)
    let isUnfinishedNow = change.newFinishes.isEmpty && change.known.status == .read
    return hasLaterDate && (wasBegunAgain || isUnfinishedNow)
  }
}

/// How the readings and the read count of a row differ from those of the row before it.
private struct RowChange {
  let known: Record
  /// The readings that the row no longer lists, and those that it lists for the first time.
  let gone: [Reading]
  let come: [Reading]
  /// Those of `come` that were read to the end, and that the record did not know.
  let newFinishes: [Reading]
  /// The file lacks a column that the one before it had, so a date that is gone may only be out of sight.
  let hasLostColumns: Bool
  private let listed: [Reading]
  private let version: RecordVersion

  init(known: Record, listed: [Reading], traitsBefore: FileTraits, version: RecordVersion) {
    let row = version.record
    self.known = known
    self.listed = listed
    self.version = version
    let now = Set(row.readings)
    let before = Set(listed)
    gone = listed.filter { !now.contains($0) }
    come = row.readings.filter { !before.contains($0) }
    let stops = Set(row.stops)
    let knownEnds = Set(known.readings.map(\.finished))
    newFinishes = come.filter { $0.finished != nil && !stops.contains($0) && !knownEnds.contains($0.finished) }
    let headings = version.metadata.traits.headings
    hasLostColumns = traitsBefore.headings != headings && !Set(traitsBefore.headings ?? []).isSubset(of: headings ?? [])
  }

  var kind: SourceKind { version.metadata.traits.kind }
  var keepsEarlierDates: Bool { version.metadata.traits.keepsEarlierDates }

  var plainCorrections: [Reading] {
    guard !version.record.readings.isEmpty else { return [] }
    return ReadingCorrection(from: known, listing: listed, to: version).corrected
  }

  /// How often the row says that the book was finished. Nil if it does not count.
  var finishedCount: Int? {
    let row = version.record
    // A service writes 0, but a reader may just not have filled the cell in.
    guard row.readCount != nil || (row.stated.has(.readCount) && kind != .sheet) else { return nil }
    return finishedCount(row.readCount ?? 0, status: row.status, listed: finishesListed)
  }

  var finishedCountBefore: Int {
    let finishes = known.readings.count { $0.finished != nil } - known.stops.count
    guard let count = known.readCount else { return finishes }
    return finishedCount(count, status: known.status, listed: min(finishes, listed.count { $0.finished != nil }))
  }

  /// Whether the row gives the end of a reading of which only the start was known.
  func finishes(_ open: Reading) -> Bool {
    Readings.closing([open], with: version.record.readings) != version.record.readings
  }

  /// Earlier readings, which the row does not list, stay as far as its count allows. The latest go first.
  func limitedByCount(_ readings: [Reading]) -> [Reading] {
    guard let count = finishedCount, readings.count > version.record.readings.count else { return readings }
    let ends = version.record.readings.compactMap(\.finished).suffix(Readings.mostCompared)
    let stops = known.stops
    let earlier = readings.filter { reading in
      guard let end = reading.finished else { return false }
      return !ends.contains(where: end.isCompatible) && !stops.contains(reading)
    }
    let excess = Set(earlier.dropFirst(max(0, count - finishesListed)))
    return readings.filter { !excess.contains($0) }
  }

  private var finishesListed: Int {
    version.record.readings.count { $0.finished != nil } - version.record.stops.count
  }

  private func finishedCount(_ count: Int, status: Status?, listed: Int) -> Int {
    let underWay = kind.countsReadingUnderWay && status == .reading ? 1 : 0
    return max(max(count, 0) - underWay, listed)
  }
}
