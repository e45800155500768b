import Books
import Catalog
import Reconcile

/// Undoes journal entries. An undo is an entry of its own, so undoing it in turn redoes the first.
package final class History: Stage {
  /// What an undo did.
  package struct Outcome {
    /// The entry that was undone, as it was before.
    package let undone: JournalEntry
    /// The number of the undo's own entry.
    package let number: Int
    /// The books that the undone entry brought, and that stay because the reader has edited them since.
    package let kept: [Book]
  }

  /// Undoes an entry, by default this device's last that is neither undone nor an undo.
  @discardableResult
  package func undo(_ number: Int? = nil) throws -> Outcome {
    try catalog.write(.bulk) {
      let target = if let number { try entryInForce(number) } else { try lastEntryOfThisDevice() }
      let entry = try EntryWriter(.undo, in: catalog)
      entry.summary = "Undid: \(target.summary)"
      try entry.add(.undo(entry: target.stamp))

      // The deriver reads the rules in force, so the undo has to take effect first.
      let affectedEntries = try catalog.applyUndos()
      let impact = try catalog.impact(ofEntries: affectedEntries)
      try Deriver(catalog).refresh(impact)

      // A dedupe that ran since has honoured the split, so it has to run again without it.
      if target.kind == .split, try hasDedupeRun(since: target) {
        try DedupeStage(library).run()
      }

      let broughtRecords = try catalog.records(givenVersionsBy: [target.number])
      let kept = try editedBooksWithNoSource(among: broughtRecords)
      return Outcome(undone: target, number: entry.number, kept: kept)
    }
  }

  private func lastEntryOfThisDevice() throws -> JournalEntry {
    let undoable = try library.history().filter { !$0.isUndone && $0.kind != .undo }
    let thisDevice = SyncFolder.deviceName(for: library.path)
    if let last = undoable.last(where: { $0.device == nil || $0.device == thisDevice }) { return last }

    if undoable.isEmpty { throw StageError("there is nothing to undo") }
    throw StageError(
      "this device has no step to undo. To take back another device's, give its number from `shelfie history`")
  }

  /// Throws if the entry is undone already.
  private func entryInForce(_ number: Int) throws -> JournalEntry {
    let entry = try library.entry(number)
    guard entry.isUndone else { return entry }

    var message = "entry \(number) is already undone"
    if let undo = try catalog.catalogChanges().last(where: { $0.change == .undo(entry: entry.stamp) }) {
      message += ". `shelfie undo \(undo.entry)` brings it back"
    }
    throw StageError(message)
  }

  private func hasDedupeRun(since earlier: JournalEntry) throws -> Bool {
    try library.history().contains { $0.kind == .dedupe && $0.stamp > earlier.stamp && !$0.isUndone }
  }

  private func editedBooksWithNoSource(among records: Set<Int>) throws -> [Book] {
    let reader = FactReader(catalog)
    let editedRecords = try records.intersection(catalog.recordsWithChanges())
    let editedBooks = Set(try editedRecords.map(catalog.book(ofRecord:)))

    var ids: [Int] = []
    for book in editedBooks.sorted() {
      let isInSomeSource = try catalog.records(ofBook: book).contains { record in
        RecordState(try reader.facts(of: record)).isListed
      }
      if !isInSomeSource {
        ids.append(book)
      }
    }
    return try library.books(ids)
  }
}
