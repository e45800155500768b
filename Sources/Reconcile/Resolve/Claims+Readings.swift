import Books

/// A book's readings, from all of its sources and the reader's own changes.
extension Claims {
  var readings: [Reading] {
    if states.count == 1, changes.isEmpty { return Readings.merged([], states[0].record.readings) }
    var readings = Readings.merged(states.map(\.record.readings))
    // A reader who removed one of a doubled pair by hand has mended it already, and must keep the other.
    if changes.contains(where: { if case .removeReading = $0.change { true } else { false } }) {
      readings.appendMissing(states.filter(\.isLive).flatMap(\.doubledYears))
    }
    var byHand: [Reading] = []
    for recorded in changes {
      switch recorded.change {
      case .addReading(let dates):
        readings = Readings.merged(readings, [dates])
        byHand.append(dates)
      case .removeReading(let dates): Readings.remove(dates, from: &readings)
      case .dropReading(let dates):
        let groups = NearReadings(readings, witnesses: witnesses(byHand)).groups
        let dropped = groups.first { $0.reading == dates } ?? groups.first { Readings.isSame($0.reading, dates) }
        for part in dropped?.parts ?? [dates] { Readings.remove(part, from: &readings) }
      default: break
      }
    }
    guard readings.count > 1 else { return readings }
    return Readings.merged([], NearReadings(readings, witnesses: witnesses(byHand)).groups.map(\.reading))
  }

  /// Those of the book's readings that were given up. It rests on the book's status.
  func abandonedReadings(of book: Book) -> [Reading] {
    guard book.status == .abandoned || states.contains(where: \.record.hasStops) else { return [] }
    let ended = book.readings.filter { $0.finished != nil }
    func stopped(in states: [RecordState]) -> [Reading] {
      let stops = states.flatMap(\.record.stops).prefix(Readings.mostCompared)
      return stops.compactMap { stop in
        ended.first { $0.finished == stop.finished } ?? ended.first { NearReadings.areNear($0, stop) }
      }
    }
    var abandoned = Set(stopped(in: states))
    guard let last = ended.last else { return [] }
    if book.status == .abandoned, book.readings.last == last, abandoned.isEmpty || isEdited(.status) {
      abandoned.insert(last)
    }
    // The book was finished after all, unless the very source that calls it read says that this reading was not.
    if book.status == .read, !stopped(in: states.filter { $0.record.status == .read }).contains(last) {
      abandoned.remove(last)
    }
    return ended.filter(abandoned.contains)
  }

  /// Who tells of which readings, best first.
  private func witnesses(_ byHand: [Reading]) -> [[Reading]] { [byHand] + states.map(\.record.readings) }
}

extension Record {
  fileprivate var hasStops: Bool { status == .abandoned || !abandonedReadings.isEmpty }

  /// The readings that it says were given up. An abandoned book was finished no more often than its read count says.
  var stops: [Reading] {
    guard status == .abandoned, abandonedReadings.isEmpty else { return abandonedReadings }
    let ended = Readings.merged([], readings)
    let finished = stated.has(.readCount) ? min(readCount ?? 0, ended.count - 1) : ended.count - 1
    return ended.dropFirst(max(finished, 0)).filter { $0.finished != nil }
  }
}
