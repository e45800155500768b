import Books

/// What the reader asks to change in one book, in the terms of the command line.
///
/// The changes that it stands for depend on the book. `--finished 2026-03-05` on a book that was started on 1 March
/// replaces that reading with a finished one, and marks the book as read.
package struct Revision: Sendable {
  package var edits: [Edit] = []
  /// An image file to copy into the catalog.
  package var coverPath: String?
  /// The fields whose edits are reset, so that they follow the sources again.
  package var resets: [Field] = []
  package var tags: [String] = []
  package var untags: [String] = []
  package var clearsTags: Bool = false
  /// An extra with an empty value is cleared.
  package var extras: [Record.Extra] = []
  package var clearsExtras: Bool = false
  /// Dates for a new reading, for the one under way, or for the one to correct.
  package var dates: Reading = Reading()
  /// Readings count from 1, oldest first.
  package var readingToCorrect: Int?
  package var readingsToRemove: [Int] = []
  package var clearsReadings: Bool = false

  package init() {}

  /// All the changes but that of the cover, which has to be stored first.
  func changes(to book: Book) throws -> [Change] {
    var changes = resets.map(Change.release)
    changes += edits.map(Change.set)
    changes += tagChanges(to: book)
    changes += try readingChanges(to: book)
    changes += extraChanges(to: book)
    return changes
  }

  private func tagChanges(to book: Book) -> [Change] {
    let removed = clearsTags ? book.tags : untags
    return removed.map(Change.untag) + tags.map(Change.tag)
  }

  private func extraChanges(to book: Book) -> [Change] {
    var changes: [Change] = []
    if clearsExtras {
      changes = book.extras.map { .setExtra(name: $0.name, value: nil) }
    }
    for extra in extras {
      let value = extra.value.isEmpty ? nil : extra.value
      changes.append(.setExtra(name: extra.name, value: value))
    }
    return changes
  }

  private func readingChanges(to book: Book) throws -> [Change] {
    let removed = try removedReadings(of: book)
    var changes = removed.map(Change.dropReading)
    guard dates != Reading() else { return changes }

    let kept = book.readings.filter { !removed.contains($0) }
    let old = try readingToReplace(of: book, kept: kept)
    let new = Reading(started: dates.started ?? old?.started, finished: dates.finished ?? old?.finished)
    guard new.isInOrder else { throw StageError("a reading cannot finish before it starts: \(new)") }
    guard new != old else { return changes }

    if let old {
      changes.append(.dropReading(dates: old))
    }
    changes.append(.addReading(dates: new))
    if let status = impliedStatus(of: new, among: kept), status != book.status {
      changes.append(.set(to: Edit(.status, .status(status))))
    }
    return changes
  }

  private func removedReadings(of book: Book) throws -> [Reading] {
    if clearsReadings { return book.readings }
    let numbers = Set(readingsToRemove).sorted()
    return try numbers.map(book.reading(numbered:))
  }

  /// The reading that `dates` amend, or nil if they make a new one.
  private func readingToReplace(of book: Book, kept: [Reading]) throws -> Reading? {
    if let readingToCorrect { return try book.reading(numbered: readingToCorrect) }
    guard dates.started == nil else { return nil }

    // A finish date alone ends the last unfinished reading that did not start after it.
    return kept.last { reading in
      reading.finished == nil && Reading(started: reading.started, finished: dates.finished).isInOrder
    }
  }

  /// The status that a reading gives the book. It gives none if it is a correction, if another reading is later, or if
  /// the reader also sets or resets the status.
  private func impliedStatus(of reading: Reading, among others: [Reading]) -> Status? {
    let namesStatus = edits.contains { $0.field == .status } || resets.contains(.status)
    guard readingToCorrect == nil, !namesStatus, let date = reading.lastDate else { return nil }

    let isLatest = others.allSatisfy { Reading(started: $0.lastDate, finished: date).isInOrder }
    guard isLatest else { return nil }
    return reading.finished == nil ? .reading : .read
  }
}

extension Book {
  /// Readings count from 1. The error for a wrong number lists them.
  fileprivate func reading(numbered number: Int) throws -> Reading {
    if readings.indices.contains(number - 1) { return readings[number - 1] }

    let lines = readings.enumerated().map { index, reading in "\n  \(index + 1). \(reading)" }
    let known = lines.isEmpty ? "it has none yet" : "its readings are:" + lines.joined()
    throw StageError("\(historyName) has no reading \(number); \(known)")
  }
}

extension Reading {
  fileprivate var lastDate: PartialDate? { finished ?? started }
}
