import Books

/// A book's readings, from all of its sources and the reader's own changes.
///
/// If Goodreads says that a book was finished on 1 March and StoryGraph says 2 March, the book has one reading. If the
/// reader then adds one that ended in June, it has two.
extension Claims {
  /// Oldest first. `status` is the book's.
  mutating func readings(status: Status?) -> [Reading] {
    if isOneUnchangedRecord, origins == nil, states[0].record.ticked == nil {
      return Readings.sorted(states[0].record.readings)
    }

    let devices = states.filter { $0.kind.isDevice && (!$0.record.readings.isEmpty || $0.record.ticked != nil) }
    let given = Readings.merged(states.filter { !$0.kind.isDevice }.map(\.record.readings))
    guard !devices.isEmpty else { return applyingChanges(to: given) }

    let seen = InferredReadings.merged(devices.map(\.record.readings))
    let ticks = devices.compactMap(\.record.ticked)
    let ticked = InferredReadings.ofTicks(ticks, besides: given + allAddedByHand + seen, days: readingDays)
    let inferred = InferredReadings.merged([seen, ticked])
    var additions = InferredReadings.additions(inferred, to: given + allAddedByHand)
    if status != .reading {
      // The reader may only have looked something up in a book that they have read.
      additions.removeAll { $0.finished == nil }
    }

    let readings = applyingChanges(to: Readings.merged(given, additions))
    noteInferredFinishes(among: additions.filter(readings.contains), of: devices)
    return InferredReadings.lendingStarts(of: inferred, to: readings)
  }

  private var allAddedByHand: [Reading] {
    changes.compactMap { recorded in
      guard case .addReading(let dates) = recorded.change else { return nil }
      return dates
    }
  }

  private mutating func noteInferredFinishes(among readings: [Reading], of devices: [RecordState]) {
    let ends = readings.compactMap(\.finished)
    let device = devices.first { state in
      let finishes = state.record.readings.map(\.finished) + [state.record.ticked]
      return ends.contains { finishes.contains($0) }
    }
    guard let device else { return }
    noteOrigin(of: .readings, in: device, .inferred)
  }

  /// The readings after the reader's additions and removals, with those that are near one another as one.
  private func applyingChanges(to ofSources: [Reading]) -> [Reading] {
    var readings = ofSources
    var addedByHand: [Reading] = []
    for recorded in changes {
      switch recorded.change {
      case .addReading(let dates):
        readings = Readings.merged(readings, [dates])
        addedByHand.append(dates)
      case .removeReading(let dates):
        Readings.remove(dates, from: &readings)
      case .dropReading(let dates):
        drop(dates, from: &readings, addedByHand: addedByHand)
      default:
        break
      }
    }
    guard readings.count > 1 else { return readings }

    let groups = groupsOfNearReadings(in: readings, addedByHand: addedByHand)
    return Readings.sorted(groups.map(\.reading))
  }

  /// Removes a reading, however each source dates it.
  private func drop(_ dates: Reading, from readings: inout [Reading], addedByHand: [Reading]) {
    let groups = groupsOfNearReadings(in: readings, addedByHand: addedByHand)
    let exactGroup = groups.first { $0.reading == dates }
    let group = exactGroup ?? groups.first { Readings.isSame($0.reading, dates) }

    let dropped = group?.members ?? [dates]
    for reading in dropped {
      Readings.remove(reading, from: &readings)
    }
  }

  private func groupsOfNearReadings(in readings: [Reading], addedByHand: [Reading]) -> [NearReadings.Group] {
    let readingsBySource = [addedByHand] + states.map(\.record.readings)
    return NearReadings(readings, readingsBySource: readingsBySource).groups
  }

  // MARK: Readings that were given up

  /// The readings of the book that any source says were given up. Its status and readings must already be resolved.
  func abandonedReadings(of book: Book) -> [Reading] {
    guard book.status == .abandoned || states.contains(where: \.record.mayHaveGivenUpReadings) else { return [] }
    let ended = book.readings.filter { $0.finished != nil }
    guard let last = ended.last else { return [] }

    var abandoned = Set(Self.readings(among: ended, givenUpIn: states))

    if book.status == .abandoned {
      // The status is about the last reading, unless it came from a source that names the readings it means.
      let isStatusAboutLast = book.readings.last == last && (abandoned.isEmpty || isEdited(.status))
      if isStatusAboutLast, !wasFinishedBeforeReread(last) {
        abandoned.insert(last)
      }
    }

    if book.status == .read, editedValues.status == .read {
      // The reader says that the book was finished after all. That does not contradict a source which also calls the
      // book read, and still has its last reading as given up.
      let statesThatSayRead = states.filter { $0.record.status == .read }
      if !Self.readings(among: ended, givenUpIn: statesThatSayRead).contains(last) {
        abandoned.remove(last)
      }
    }
    return ended.filter(abandoned.contains)
  }

  /// For each reading that the records say was given up, the one of `ended` with the same end, or else a near one.
  private static func readings(among ended: [Reading], givenUpIn states: [RecordState]) -> [Reading] {
    let givenUp = states.flatMap(\.givenUpReadings).prefix(Readings.mostCompared)
    return givenUp.compactMap { reading in
      let withSameEnd = ended.first { $0.finished == reading.finished }
      return withSameEnd ?? ended.first { NearReadings.areNear($0, reading) }
    }
  }

  /// Whether the book was begun again after this reading, so that it is the reread which was given up.
  private func wasFinishedBeforeReread(_ reading: Reading) -> Bool {
    sourceShowsReread(after: reading) || readerBeganReread(after: reading)
  }

  private func sourceShowsReread(after reading: Reading) -> Bool {
    for state in states {
      let record = state.record
      var finishes = state.earlierFinishes

      // An export of shelfie's own names each reading that was given up, so its status adds none.
      let namesWhatWasGivenUp = record.status == .abandoned && record.stated.has(.abandonedReadings)
      if record.status == .reading || namesWhatWasGivenUp {
        finishes += record.readings
      }
      if finishes.contains(where: { $0.finished == reading.finished }) { return true }
    }
    return false
  }

  /// Whether the reader set the status to "reading" on a day after this reading ended, and did not add it since.
  private func readerBeganReread(after reading: Reading) -> Bool {
    let startOfReading = Change.set(to: Edit(.status, .status(.reading)))
    guard let begun = changes.last(where: { $0.change == startOfReading }), let end = reading.finished else {
      return false
    }

    let wasAddedSince = changes.contains { recorded in
      guard recorded > begun, case .addReading(let dates) = recorded.change else { return false }
      return dates.finished == end
    }
    return !wasAddedSince && end.dayNumber < Days.number(at: begun.stamp)
  }

  // MARK: The read count

  /// The reader's edit, else the highest count. Sources count the same readings, so their counts are not added up.
  ///
  /// The book's status, readings and abandoned readings must already be resolved.
  func readCount(of book: Book) -> Int {
    if isEdited(.readCount) { return editedValues.readCount ?? 0 }

    var count = book.readings.count(where: book.hasFinished)
    if book.status == .read {
      count = max(count, 1)
    }
    for state in states {
      guard let countInSource = state.record.readCount else { continue }
      count = max(count, countInSource)
    }
    return count
  }
}
