import Books
import Catalog
import Platform
import Reconcile

extension DedupeStage {
  /// What `make` gives for each record that dedupe must consider, in no set order.
  ///
  /// Records of deleted books are among them, and so are withdrawn ones that are linked or edited, which would
  /// otherwise turn into books of their own. A lookup lends its title and authors to a record that has none.
  /// A book that was added or named by hand counts as corrected; any other as its source has it, which is what other
  /// sources match.
  func currentRecords<Value: Sendable>(_ make: @Sendable (RecordState, Record) -> Value) throws -> [Value] {
    let reader = FactReader(catalog)
    let (changed, links) = (try catalog.recordsWithChanges(), try reader.links())
    var values: [Value] = []
    var unfinished: [Int] = []
    try convey(
      from: { (send: ([StoredRecord]) throws -> Void) in
        var batch: [StoredRecord] = []
        try reader.forEachStored { record in
          batch.append(record)
          guard batch.count == 2048 else { return }
          try send(batch)
          batch = []
        }
        try send(batch)
      },
      to: { batch in
        let parts = batch.batches(of: 128).concurrentMap { part in
          Result { try Self.read(part, changed: changed, links: links, make) }
        }
        for part in parts {
          values += try part.get().values
          unfinished += try part.get().unfinished
        }
      })
    let references = ReferenceResolver(catalog)
    for id in unfinished {
      let facts = try reader.facts(of: id)
      let state = try references.state(of: facts).state
      var record = state.record
      if Self.heedsEdits(facts.key, record) {
        for case .set(let edit) in try catalog.changes(namingOnly: id).map(\.change) { edit.apply(to: &record) }
      }
      values.append(make(state, Self.named(record, by: facts.changes)))
    }
    return values
  }

  /// The unfinished records are those that need more from the database.
  private static func read<Value>(
    _ records: ArraySlice<StoredRecord>, changed: Set<Int>, links: [Int: Link],
    _ make: (RecordState, Record) -> Value
  ) throws -> (values: [Value], unfinished: [Int]) {
    var (values, unfinished): ([Value], [Int]) = ([], [])
    for stored in records where !stored.versions.isEmpty {
      let state = try RecordState(stored)
      guard state.isListed || changed.contains(stored.id) || links[stored.id] != nil else { continue }
      let isChanged = heedsEdits(stored.key, state.record) && changed.contains(stored.id)
      if isChanged || ReferenceResolver.isNeeded(by: state.record) {
        unfinished.append(stored.id)
      } else {
        values.append(make(state, state.record))
      }
    }
    return (values, unfinished)
  }

  private static func heedsEdits(_ key: RecordKey, _ record: Record) -> Bool {
    record.title == nil || record.contributors.isEmpty || key.source == SourceRank.manualSource
  }

  private static func named(_ record: Record, by changes: [RecordedChange]) -> Record {
    var record = record
    for recorded in changes.reversed() {
      guard case .lookup(let found) = recorded.change else { continue }
      if found == Lookup() { break }
      record.title = record.title ?? found.title
      if record.contributors.allSatisfy(\.name.isEmpty), !found.contributors.isEmpty {
        record.contributors = found.contributors
      }
    }
    return record
  }
}
