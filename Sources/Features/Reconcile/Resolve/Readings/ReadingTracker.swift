import Books

/// Follows the readings of one record from row to row, and distinguishes a corrected date from a further reading.
///
/// Goodreads exports only the last date read. If that goes from 2020 to 2024 and the read count from 1 to 2, the book
/// was read twice. If the count stays 1, the date was corrected. A sheet with no count has just the dates in its row.
struct ReadingTracker {
  /// The readings of the last row that had a column for them.
  private var lastListed: [Reading]
  /// The readings of the last row that had any.
  private var lastNonEmpty: [Reading]
  /// The readings that a later row showed to be wrong.
  private var retracted: [Reading] = []
  /// The readings that were finished before the book was begun again.
  private(set) var earlierFinishes: [Reading] = []

  init(first row: Record) {
    lastListed = row.readings
    lastNonEmpty = row.readings
  }

  /// Takes in the record's next row, and returns all of the record's readings after it.
  ///
  /// `known` is the record before this row, and `traitsBefore` are those of the file that had its previous row.
  mutating func readings(after version: RecordVersion, known: Record, traitsBefore: FileTraits) -> [Reading] {
    let row = version.record
    noteReread(from: known, to: row)
    guard row.hasColumnOrValue(for: .readings) else { return known.readings }

    let keepsEarlierDates = version.metadata.traits.keepsEarlierDates
    let listedBefore = keepsEarlierDates ? lastNonEmpty : lastListed
    let change = ReadingsChange(known: known, listedBefore: listedBefore, traitsBefore: traitsBefore, version: version)

    var readings = known.readings
    for reading in readingsRetracted(by: change) {
      Readings.remove(reading, from: &readings)
      retracted.append(reading)
    }
    readings = Readings.following(readings, with: row.readings)
    if !keepsEarlierDates {
      readings = change.limitedByReadCount(readings)
    }

    lastListed = row.readings
    if !row.readings.isEmpty {
      lastNonEmpty = row.readings
    }
    earlierFinishes.removeAll { !readings.contains($0) }
    return readings
  }

  /// The record's readings after a row that only fills gaps. Such a row cannot bring back a retracted reading.
  func readings(adding given: [Reading], to known: [Reading]) -> [Reading] {
    Readings.following(known, with: given.filter { !retracted.contains($0) })
  }

  /// If the book is being read again, remembers the readings that were finished before.
  private mutating func noteReread(from known: Record, to row: Record) {
    let countBefore = known.readCount ?? 0
    let isBegunAgain = known.status == .read && row.status == .reading
    let wasBeingReread = known.status == .reading && countBefore >= 2
    // Between two exports, a reread may have been both begun and given up.
    let isRereadGivenUp = known.status == .read && row.status == .abandoned && row.hasHigherReadCount(than: known)
    guard isBegunAgain || wasBeingReread || isRereadGivenUp else { return }

    let givenUp = known.givenUpReadings
    let finishes = known.readings.filter { $0.finished != nil && !givenUp.contains($0) }
    earlierFinishes.appendMissing(finishes)
  }

  /// Of the readings that the row no longer lists, those that the record should lose.
  private func readingsRetracted(by change: ReadingsChange) -> [Reading] {
    guard !change.removed.isEmpty else { return [] }
    if change.keepsEarlierDates { return ReadingCorrection.correctedReadings(in: change) }

    var retracted: [Reading] = []
    var removedFinishes: [Reading] = []
    for reading in change.removed {
      if change.listsWithOtherDetail(reading) {
        if !change.hasLostColumns {
          retracted.append(reading)
        }
      } else if reading.finished != nil {
        removedFinishes.append(reading)
      } else if !change.givesEnd(of: reading) {
        retracted.append(reading)
      }
    }
    return retracted + finishesRetracted(among: removedFinishes, by: change)
  }

  /// `removed` are readings with an end, which the row no longer lists in any form.
  private func finishesRetracted(among removed: [Reading], by change: ReadingsChange) -> [Reading] {
    if change.hasLostColumns, change.newFinishes.isEmpty { return [] }

    if let count = change.finishedCount {
      // Each new date that a rise of the count does not account for replaces an old date.
      let rise = max(0, count - change.finishedCountBefore)
      let replacedCount = max(0, change.newFinishes.count - rise)
      return Array(removed.suffix(replacedCount))
    }

    let unexplained = removed.filter { !isFollowedByReread($0, in: change) }
    if change.kind == .sheet || change.added.isEmpty { return unexplained }

    // A service with no count may export only the last date, so there a date has to be clearly wrong to be lost.
    let corrected = ReadingCorrection.correctedReadings(in: change)
    return unexplained.filter(corrected.contains)
  }

  /// Whether the row dropped a finished reading only because it has the dates of a reread in its place.
  private func isFollowedByReread(_ reading: Reading, in change: ReadingsChange) -> Bool {
    guard let end = reading.finished else { return false }

    let hasLaterReading = change.added.contains { added in
      guard let firstDate = added.started ?? added.finished else { return false }
      return firstDate > end
    }
    let wasBegunAgain = change.known.status == .reading && earlierFinishes.contains(reading)
    let isRereadUnfinished = change.known.status == .read && change.newFinishes.isEmpty
    return hasLaterReading && (wasBegunAgain || isRereadUnfinished)
  }
}
