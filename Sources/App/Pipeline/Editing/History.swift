import Books
import Catalog
import Reconcile

package final class History: Stage {
  /// Takes back an entry, by default this device's last that is neither undone nor an undo. Undoing an undo redoes.
  ///
  /// `kept` are the books that it brought and that stay for the reader's later edits.
  @discardableResult
  package func undo(_ number: Int? = nil) throws -> (undone: JournalEntry, number: Int, kept: [Book]) {
    try catalog.write(.bulk) {
      let target = try entryToUndo(number)
      let entry = try EntryWriter(.undo, in: catalog)
      entry.summary = "Undid: \(target.summary)"
      try entry.add(.undo(entry: target.stamp))
      // The deriver reads the rules in force, so the undo has to take effect first.
      let impact = try catalog.impact(ofEntries: catalog.applyUndos())
      try Deriver(catalog).refresh(impact)
      // A dedupe that ran since has honoured the split, and must think again.
      if target.kind == .split,
        try library.history().contains(where: { $0.kind == .dedupe && $0.stamp > target.stamp && !$0.isUndone })
      {
        try DedupeStage(library).run()
      }
      return (target, entry.number, try booksWithNoSource(among: catalog.records(givenVersionsBy: [target.number])))
    }
  }

  private func booksWithNoSource(among records: Set<Int>) throws -> [Book] {
    let reader = FactReader(catalog)
    let edited = try Set(records.intersection(catalog.recordsWithChanges()).map(catalog.book(ofRecord:)))
    return try library.books(
      edited.sorted().filter {
        try !catalog.records(ofBook: $0).contains { RecordState(try reader.facts(of: $0)).isListed }
      })
  }

  private func entryToUndo(_ number: Int?) throws -> JournalEntry {
    guard let number else {
      let steps = try library.history().filter { !$0.isUndone && $0.kind != .undo }
      let own = SyncFolder.deviceName(for: library.path)
      guard let last = steps.last(where: { $0.device ?? own == own }) else {
        if steps.isEmpty { throw StageError("there is nothing to undo") }
        throw StageError(
          "this device has no step to undo. To take back another device's, give its number from `shelfie history`")
      }
      return last
    }
    let entry = try library.entry(number)
    guard !entry.isUndone else {
      let undo = try catalog.catalogChanges().last { $0.change == .undo(entry: entry.stamp) }
      let advice = undo.map { ". `shelfie undo \($0.entry)` brings it back" } ?? ""
      throw StageError("entry \(number) is already undone" + advice)
    }
    return entry
  }
}
