import Books

/// How the readings and the read count of a row differ from those of the row before it.
///
/// If the date read goes from 2020 to 2024, then 2020 is `removed`, and 2024 is `added` and among the `newFinishes`.
/// `ReadingTracker` decides from this whether the record keeps the reading of 2020.
struct ReadingsChange {
  /// The record as all earlier rows have left it.
  let known: Record
  /// The readings of the previous row. `known` may have more.
  let listedBefore: [Reading]
  /// The new row and its file.
  let version: RecordVersion

  /// The readings that the previous row listed, and the new one does not.
  let removed: [Reading]
  /// The readings that the new row lists, and the previous one did not.
  let added: [Reading]
  /// Those of `added` that were read to the end, on a date that the record did not have.
  let newFinishes: [Reading]
  /// The file lacks a column that the one before it had, so a date that is gone may only have been left out.
  let hasLostColumns: Bool

  init(known: Record, listedBefore: [Reading], traitsBefore: FileTraits, version: RecordVersion) {
    self.known = known
    self.listedBefore = listedBefore
    self.version = version

    let row = version.record
    let inNewRow = Set(row.readings)
    let inPreviousRow = Set(listedBefore)
    removed = listedBefore.filter { !inNewRow.contains($0) }
    added = row.readings.filter { !inPreviousRow.contains($0) }

    let givenUp = Set(row.givenUpReadings)
    let knownEnds = Set(known.readings.map(\.finished))
    newFinishes = added.filter { reading in
      reading.finished != nil && !givenUp.contains(reading) && !knownEnds.contains(reading.finished)
    }

    let headingsBefore = traitsBefore.headings ?? []
    let headings = version.metadata.traits.headings ?? []
    hasLostColumns = headingsBefore != headings && !Set(headingsBefore).isSubset(of: headings)
  }

  var kind: SourceKind { version.metadata.traits.kind }
  /// Whether the file may hold only the latest part of a log, so that a date which it lacks is not thereby wrong.
  var keepsEarlierDates: Bool { version.metadata.traits.keepsEarlierDates }

  /// Whether the row still has a removed reading, only with a date more or less.
  func listsWithOtherDetail(_ reading: Reading) -> Bool {
    added.prefix(Readings.mostCompared).contains { Readings.isSame(reading, $0) }
  }

  /// Whether the row gives the end of a reading of which only the start was known.
  func givesEnd(of unfinished: Reading) -> Bool {
    let readings = version.record.readings
    return Readings.carryingStart(from: [unfinished], to: readings) != readings
  }

  // MARK: The read count

  /// How often the row says that the book was finished. Nil if the row has no read count.
  var finishedCount: Int? {
    let row = version.record
    // In a service's export an empty count means 0, but in a sheet the reader may just not have filled the cell in.
    let isEmptyCountZero = row.stated.has(.readCount) && kind != .sheet
    guard row.readCount != nil || isEmptyCountZero else { return nil }
    return finishedCount(readCount: row.readCount ?? 0, status: row.status, atLeast: row.datedFinishCount)
  }

  /// How often the book had been finished before this row.
  var finishedCountBefore: Int {
    let datedFinishes = known.datedFinishCount
    guard let readCount = known.readCount else { return datedFinishes }

    let endsInPreviousRow = listedBefore.count { $0.finished != nil }
    return finishedCount(readCount: readCount, status: known.status, atLeast: min(datedFinishes, endsInPreviousRow))
  }

  /// Keeps as many of the earlier finishes, which the row does not list, as its count allows. The oldest are kept.
  func limitedByReadCount(_ readings: [Reading]) -> [Reading] {
    let row = version.record
    guard let count = finishedCount, readings.count > row.readings.count else { return readings }

    let endsInRow = row.readings.compactMap(\.finished).suffix(Readings.mostCompared)
    let givenUp = known.givenUpReadings
    let unlistedFinishes = readings.filter { reading in
      guard let end = reading.finished else { return false }
      return !endsInRow.contains(where: end.isCompatible) && !givenUp.contains(reading)
    }

    let allowedCount = max(0, count - row.datedFinishCount)
    let excess = Set(unlistedFinishes.dropFirst(allowedCount))
    return readings.filter { !excess.contains($0) }
  }

  /// A read count without the reading that is under way, which Goodreads includes.
  private func finishedCount(readCount: Int, status: Status?, atLeast minimum: Int) -> Int {
    var count = max(readCount, 0)
    if kind.countsReadingUnderWay, status == .reading {
      count -= 1
    }
    return max(count, minimum)
  }
}
