import Books
import Catalog
import Platform
import Reconcile

/// Reads the records that dedupe compares, with the values by which they are matched.
///
/// Records of deleted books are among them, and so are withdrawn ones that are linked or edited, which would otherwise
/// turn into books of their own. A record is seen as its source has it, which is what other sources match. There are
/// two exceptions: edits apply to a book that was added or named by hand, and a lookup lends its title and authors to a
/// record that has none. So a row with only an ISBN is matched under the title that `enrich` found for it.
struct DedupeRecordReader {
  /// What one thread made of some records.
  private struct Part<Value: Sendable> {
    var values: [Value] = []
    /// The records that need more from the database.
    var unfinished: [Int] = []
  }

  /// Records are read in batches, and each batch is decoded in parts on several threads.
  private static let batchSize: Int = 2048
  private static let partSize: Int = 128

  private let catalog: Catalog

  init(_ catalog: Catalog) {
    self.catalog = catalog
  }

  /// Returns what `make` gives for each record's state and the record as dedupe sees it, in no set order.
  func readAll<Value: Sendable>(_ make: @Sendable (RecordState, Record) -> Value) throws -> [Value] {
    let reader = FactReader(catalog)
    let changed = try catalog.recordsWithChanges()
    let links = try reader.links()

    var values: [Value] = []
    var unfinished: [Int] = []
    func decodeInParts(_ batch: [StoredRecord]) throws {
      let results = batch.batches(of: Self.partSize).concurrentMap { records in
        Result { try Self.decode(records, changed: changed, links: links, make) }
      }
      for result in results {
        let part = try result.get()
        values += part.values
        unfinished += part.unfinished
      }
    }

    var batch: [StoredRecord] = []
    try reader.forEachStored { record in
      batch.append(record)
      guard batch.count == Self.batchSize else { return }
      try decodeInParts(batch)
      batch = []
    }
    try decodeInParts(batch)

    let references = ReferenceResolver(catalog)
    for id in unfinished {
      let facts = try reader.facts(of: id)
      let state = try references.resolve(facts).state
      var record = state.record
      if Self.editsApply(to: record, key: facts.key) {
        try applyEdits(of: id, to: &record)
      }
      Self.fillInNames(of: &record, fromLookupsIn: facts.changes)
      values.append(make(state, record))
    }
    return values
  }

  /// Does the work that needs no database. `changed` are the records that some change names.
  private static func decode<Value: Sendable>(
    _ records: ArraySlice<StoredRecord>, changed: Set<Int>, links: [Int: Link],
    _ make: (RecordState, Record) -> Value
  ) throws -> Part<Value> {
    var part = Part<Value>()
    for stored in records where !stored.versions.isEmpty {
      let state = try RecordState(stored)
      let isConsidered = state.isListed || changed.contains(stored.id) || links[stored.id] != nil
      guard isConsidered else { continue }

      let needsChanges = editsApply(to: state.record, key: stored.key) && changed.contains(stored.id)
      if needsChanges || ReferenceResolver.isNeeded(by: state.record) {
        part.unfinished.append(stored.id)
      } else {
        part.values.append(make(state, state.record))
      }
    }
    return part
  }

  /// Whether the record lacks a title or an author, or was added by hand.
  private static func editsApply(to record: Record, key: RecordKey) -> Bool {
    record.title == nil || record.contributors.isEmpty || key.source == SourceKind.manual.name
  }

  /// Applies the edits that were made to this record alone, and not to a merged book.
  private func applyEdits(of id: Int, to record: inout Record) throws {
    for recorded in try catalog.changes(namingOnly: id) {
      if case .set(let edit) = recorded.change {
        edit.apply(to: &record)
      }
    }
  }

  /// Gives a record that has no title or no authors those of its newest lookup that has them.
  private static func fillInNames(of record: inout Record, fromLookupsIn changes: [RecordedChange]) {
    for recorded in changes.reversed() {
      guard case .lookup(let found) = recorded.change else { continue }
      if found.cancelsEarlierLookups { break }

      if record.title == nil {
        record.title = found.title
      }
      if record.contributors.allSatisfy(\.name.isEmpty), !found.contributors.isEmpty {
        record.contributors = found.contributors
      }
    }
  }
}
