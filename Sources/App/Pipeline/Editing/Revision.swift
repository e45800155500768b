import Books

/// What the reader asks to change in one book.
package struct Revision: Sendable {
  package var edits: [Edit] = []
  /// An image file to copy into the catalog.
  package var coverPath: String?
  /// Fields to hand back to the sources.
  package var releases: [Field] = []
  package var tags: [String] = []
  package var untags: [String] = []
  package var clearsTags: Bool = false
  /// An empty value clears one.
  package var extras: [Record.Extra] = []
  package var clearsExtras: Bool = false
  /// Dates for a new reading, for the one under way, or for the one to correct.
  package var dates: Reading = Reading()
  /// Readings count from 1, oldest first.
  package var readingToCorrect: Int?
  package var readingsToRemove: [Int] = []
  package var clearsReadings: Bool = false

  package init() {}

  /// All but the cover.
  func changes(to book: Book) throws -> [Change] {
    try releases.map(Change.release) + edits.map(Change.set) + tagChanges(to: book) + readingChanges(to: book)
      + extraChanges(to: book)
  }

  private func extraChanges(to book: Book) -> [Change] {
    (clearsExtras ? book.extras : []).map { Change.setExtra(name: $0.name, value: nil) }
      + extras.map { .setExtra(name: $0.name, value: $0.value.isEmpty ? nil : $0.value) }
  }

  private func tagChanges(to book: Book) -> [Change] {
    (clearsTags ? book.tags : untags).map(Change.untag) + tags.map(Change.tag)
  }

  private func readingChanges(to book: Book) throws -> [Change] {
    func reading(_ number: Int) throws -> Reading {
      if book.readings.indices.contains(number - 1) { return book.readings[number - 1] }
      let list = book.readings.enumerated().map { "\n  \($0.offset + 1). \($0.element)" }.joined()
      let known = list.isEmpty ? "it has none yet" : "its readings are:" + list
      throw StageError("\(book.historyName) has no reading \(number); \(known)")
    }
    let removed = clearsReadings ? book.readings : try Set(readingsToRemove).sorted().map(reading)
    var changes = removed.map(Change.dropReading)
    guard dates != Reading() else { return changes }

    let kept = book.readings.filter { !removed.contains($0) }
    let underWay = kept.last { $0.finished == nil && Reading(started: $0.started, finished: dates.finished).isInOrder }
    let old = try readingToCorrect.map(reading) ?? (dates.started == nil ? underWay : nil)
    let new = Reading(started: dates.started ?? old?.started, finished: dates.finished ?? old?.finished)
    guard new.isInOrder else { throw StageError("a reading cannot finish before it starts: \(new)") }
    guard new != old else { return changes }
    changes += (old.map { [.dropReading(dates: $0)] } ?? []) + [.addReading(dates: new)]
    if let status = status(after: new, among: kept, in: book) {
      changes.append(.set(to: Edit(.status, .status(status))))
    }
    return changes
  }

  /// The newest reading says where the book stands, unless the reader says so outright.
  private func status(after reading: Reading, among others: [Reading], in book: Book) -> Status? {
    guard readingToCorrect == nil, !(edits.map(\.field) + releases).contains(.status),
      let date = reading.finished ?? reading.started,
      others.allSatisfy({ Reading(started: $0.finished ?? $0.started, finished: date).isInOrder })
    else { return nil }
    let status: Status = reading.finished == nil ? .reading : .read
    return status == book.status ? nil : status
  }
}

extension Reading {
  fileprivate var isInOrder: Bool {
    guard let started, let finished else { return true }
    return started <= finished || started.isCompatible(with: finished)
  }
}
