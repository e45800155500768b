import Books
import Catalog
import Platform
import Reconcile

/// Reads the records that dedupe compares, with the values by which they are matched.
///
/// Records of deleted books are among them, and so are withdrawn ones that are linked or edited, which would otherwise
/// turn into books of their own.
///
/// A record is seen with the edits that were made to it alone. An edit of a merged book is left out, since it would make
/// its records look alike whatever they are. A lookup lends its title and authors to a record that has none, so a row
/// with only an ISBN is matched under the title that `enrich` found for it.
struct DedupeRecordReader {
  /// What one thread made of some records.
  private struct Part<Value: Sendable> {
    var values: [Value] = []
    /// The records that need more from the database.
    var unfinished: [Int] = []
  }

  /// What is read about all records beforehand.
  private struct Known: Sendable {
    /// The records that some change names.
    let changed: Set<Int>
    /// Oldest first.
    let edits: [Int: [Edit]]
    let links: [Int: Link]

    func editedRecord(of state: RecordState) -> Record {
      guard let edits = edits[state.id] else { return state.record }
      var record = state.record
      for edit in edits {
        edit.apply(to: &record)
      }
      return record
    }
  }

  /// Records are read in batches, and each batch is decoded in parts on several threads.
  private static let batchSize: Int = 2048
  private static let partSize: Int = 128

  private let catalog: Catalog
  private let known: Known

  init(_ catalog: Catalog, links: [Int: Link]) throws {
    self.catalog = catalog
    known = Known(changed: try catalog.recordsWithChanges(), edits: try Self.editsByRecord(in: catalog), links: links)
  }

  private static func editsByRecord(in catalog: Catalog) throws -> [Int: [Edit]] {
    var edits: [Int: [Edit]] = [:]
    for recorded in try catalog.editsOfSingleRecords() {
      guard let record = recorded.records.first else { continue }
      if case .set(let edit) = recorded.change {
        edits[record, default: []].append(edit)
      } else if case .release(let field) = recorded.change {
        edits[record]?.removeAll { $0.field == field }
      }
    }
    return edits
  }

  /// Returns what `make` gives for each record's state and the record as dedupe sees it, in no set order.
  func readAll<Value: Sendable>(_ make: @Sendable (RecordState, Record) -> Value) throws -> [Value] {
    let reader = FactReader(catalog)
    let known = known

    var values: [Value] = []
    var unfinished: [Int] = []
    func decodeInParts(_ batch: [StoredRecord]) throws {
      let results = batch.batches(of: Self.partSize).concurrentMap { records in
        Result { try Self.decode(records, knowing: known, make) }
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
      var record = known.editedRecord(of: state)
      Self.fillInNames(of: &record, fromLookupsIn: facts.changes)
      values.append(make(state, record))
    }
    return values
  }

  /// Does the work that needs no database.
  private static func decode<Value: Sendable>(
    _ records: ArraySlice<StoredRecord>, knowing known: Known, _ make: (RecordState, Record) -> Value
  ) throws -> Part<Value> {
    var part = Part<Value>()
    for stored in records where !stored.versions.isEmpty {
      let state = try RecordState(stored)
      let isConsidered = state.isListed || known.changed.contains(stored.id) || known.links[stored.id] != nil
      guard isConsidered else { continue }

      let lacksNames = state.record.title == nil || state.record.contributors.isEmpty
      let needsLookups = lacksNames && known.changed.contains(stored.id)
      if needsLookups || ReferenceResolver.isNeeded(by: state.record) {
        part.unfinished.append(stored.id)
      } else {
        part.values.append(make(state, known.editedRecord(of: state)))
      }
    }
    return part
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
