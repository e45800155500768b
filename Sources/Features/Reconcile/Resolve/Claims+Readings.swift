import Books

/// A book's readings, from all of its sources and the reader's own changes.
extension Claims {
  var readings: [Reading] {
    if states.count == 1, changes.isEmpty { return Readings.merged([], states[0].record.readings) }
    var readings = Readings.merged(states.map(\.record.readings))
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

  /// Those of the book's readings that were given up: all that any source says were. It rests on the book's status.
  func abandonedReadings(of book: Book) -> [Reading] {
    guard book.status == .abandoned || states.contains(where: \.record.hasStops) else { return [] }
    let ended = book.readings.filter { $0.finished != nil }
    guard let last = ended.last else { return [] }
    func stopped(in states: [RecordState]) -> [Reading] {
      let stops = states.flatMap(\.stops).prefix(Readings.mostCompared)
      return stops.compactMap { stop in
        ended.first { $0.finished == stop.finished } ?? ended.first { NearReadings.areNear($0, stop) }
      }
    }
    var abandoned = Set(stopped(in: states))
    let isLastReadingMeant = book.readings.last == last && (abandoned.isEmpty || isEdited(.status))
    if book.status == .abandoned, isLastReadingMeant, !wasFinishedBeforeReread(last) { abandoned.insert(last) }
    // The reader's own word that it was finished after all.
    if book.status == .read, edited.status == .read,
      !stopped(in: states.filter { $0.record.status == .read }).contains(last)
    {
      abandoned.remove(last)
    }
    return ended.filter(abandoned.contains)
  }

  /// Whether the book was begun again after this reading, so that it is the reread which was given up.
  private func wasFinishedBeforeReread(_ reading: Reading) -> Bool {
    for state in states {
      var finishes = state.earlierFinishes
      let record = state.record
      // An export of shelfie's own names each reading that was given up.
      if record.status == .reading || (record.status == .abandoned && record.stated.has(.abandonedReadings)) {
        finishes += record.readings
      }
      if finishes.contains(where: { $0.finished == reading.finished }) { return true }
    }
    guard let begun = changes.last(where: { $0.change == .set(to: Edit(.status, .status(.reading))) }) else {
      return false
    }
    let isAddedSince = changes.contains { recorded in
      guard recorded > begun, case .addReading(let dates) = recorded.change else { return false }
      return dates.finished == reading.finished
    }
    let dayBegun = begun.stamp.clock / 86_400_000_000
    return !isAddedSince && reading.finished?.dayNumber ?? .max < dayBegun
  }

  /// Who tells of which readings, best first.
  private func witnesses(_ byHand: [Reading]) -> [[Reading]] { [byHand] + states.map(\.record.readings) }
}

extension Record {
  fileprivate var hasStops: Bool { status == .abandoned || !abandonedReadings.isEmpty }

  /// The readings that it says were given up. An abandoned book was finished no more often than its read count says.
  var stops: [Reading] {
    guard status == .abandoned, abandonedReadings.isEmpty, !stated.has(.abandonedReadings) else {
      return abandonedReadings
    }
    let ended = Readings.merged([], readings)
    let finished = stated.has(.readCount) ? min(readCount ?? 0, ended.count - 1) : ended.count - 1
    return ended.dropFirst(max(finished, 0)).filter { $0.finished != nil }
  }
}
