import Books
import Catalog
import Reconcile

/// Which records of a source have each title, in the catalog or in the file being imported.
///
/// It tells a renumbered sheet from a corrected title: there, the titles have moved to other ids.
struct SourceTitles {
  private var records: [String: Set<Int>] = [:]

  init(source: String, waiting: WaitingRows, in run: ImportRun) throws {
    try run.catalog.forEachRecord(ofSource: source) { id, _ in
      add(try RecordState(run.reader.stored(id)).record, as: id)
    }
    try waiting.forEach { id, record in add(record, as: id) }
  }

  func isUnderAnotherID(_ record: Record, than id: Int) -> Bool {
    record.title.flatMap { records[$0.folded] }?.contains { $0 != id } ?? false
  }

  private mutating func add(_ record: Record, as id: Int) {
    if let title = record.title { records[title.folded, default: []].insert(id) }
  }
}
