import Books

/// What a record says about how often its book was finished or given up.
extension Record {
  /// A cheap test that is false only if `givenUpReadings` is empty.
  var mayHaveGivenUpReadings: Bool { status == .abandoned || !abandonedReadings.isEmpty }

  /// The readings that were given up: those named in `abandonedReadings`, or else those that the status implies.
  ///
  /// The status "abandoned" implies that the last reading was given up. It implies more if the read count is lower:
  /// with three dates and a count of 1, only the first reading was finished.
  var givenUpReadings: [Reading] {
    guard status == .abandoned, abandonedReadings.isEmpty, !stated.has(.abandonedReadings) else {
      return abandonedReadings
    }

    let oldestFirst = Readings.sorted(readings)
    var finishedCount = oldestFirst.count - 1
    if stated.has(.readCount) {
      finishedCount = min(finishedCount, readCount ?? 0)
    }
    return oldestFirst.dropFirst(max(finishedCount, 0)).filter { $0.finished != nil }
  }

  /// The number of readings with an end, less the number that were given up.
  var datedFinishCount: Int {
    let endedCount = readings.count { $0.finished != nil }
    return endedCount - givenUpReadings.count
  }

  /// False if the earlier record has no read count to compare with.
  func hasHigherReadCount(than earlier: Record) -> Bool {
    guard let earlierCount = earlier.readCount else { return false }
    let count = readCount ?? 0
    return count > earlierCount
  }
}
