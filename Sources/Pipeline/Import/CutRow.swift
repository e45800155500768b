import Books
import Catalog
import Importers
import Reconcile

/// The last row of a file that ends without a line break. Many programs save files so, but so does a full disk or a
/// broken download, and only what the catalog knows of the book can tell which.
struct CutRow {
  let record: Record
  let ending: UnendedRow

  /// Whether the row is the start of one that the source has. `held` are the records that the other rows named.
  func isCut(source: String, held: Set<Int>, in run: ImportRun, newFrom firstNewID: Int) throws -> Bool {
    var missing: [Int] = []
    try run.catalog.forEachRecord(ofSource: source) { id, _ in
      if id < firstNewID, !held.contains(id) { missing.append(id) }
    }
    let known = try run.catalog.recordID(of: RecordKey(source: source, id: KeyRecipe.id(of: record)))
    let last = try run.reader.history(of: source).current
    // A file that always ends so, and has all its rows, may just have had the end of its last cell taken off.
    let isUsual = last?.details.isUnended == true && !ending.lacksCells && held.count + 1 >= last?.details.rows ?? 0
    // A cut can change the row's key, but it keeps the start of its title.
    return try (known.map { $0 < firstNewID ? [$0] : [] } ?? missing).contains { id in
      let state = try RecordState(run.reader.stored(id))
      guard state.isLive, state.record.title?.hasPrefix(record.title ?? "") ?? (id == known) else { return false }
      return Field.values.contains { ending.fields.has($0) && isShortened($0, from: state.record, inWord: isUsual) }
    }
  }

  private func isShortened(_ field: Field, from stored: Record, inWord: Bool) -> Bool {
    guard let whole = stored[field]?.text, !record.hasSame(field, as: stored) else { return false }
    guard let start = record[field]?.text else { return !inWord }
    if [.readings, .date].contains(field.row.kind) {
      // "2024-05-2" is a date too.
      return ending.lastCell.utf8.count < 10 && !inWord && !whole.contains(start + ";") && !whole.hasSuffix(start)
    }
    guard whole.hasPrefix(start) else { return false }
    return !inWord || (start.last?.isLetter == true && whole.dropFirst(start.count).first?.isLetter == true)
  }
}
