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
    // A cut can change the row's key, but it keeps the start of its title.
    return try (known.map { $0 < firstNewID ? [$0] : [] } ?? missing).contains { id in
      let state = try RecordState(run.reader.stored(id))
      guard state.isLive, state.record.title?.hasPrefix(record.title ?? "") ?? (id == known) else { return false }
      return Field.values.contains { ending.fields.has($0) && isShortened($0, from: state.record) }
    }
  }

  private func isShortened(_ field: Field, from stored: Record) -> Bool {
    guard let whole = stored[field]?.text, !record.hasSame(field, as: stored) else { return false }
    guard let start = record[field]?.text else { return true }
    guard [.readings, .date].contains(field.row.kind) else { return whole.hasPrefix(Self.withoutBrokenEnd(start)) }
    // "2024-05-2" and "21 March 20" are dates too.
    let numbers = ending.lastCell.split { !$0.isNumber }
    let looksWhole = ending.lastCell.utf8.count >= 10 && numbers.contains { $0.count == 4 }
    return !looksWhole && !whole.contains(start + ";") && !whole.hasSuffix(start)
  }

  /// The first bytes of a letter that was cut in two are read as Latin ones, or as unreadable.
  private static func withoutBrokenEnd(_ text: String) -> String {
    let end = text.unicodeScalars.suffix(3).firstIndex { (0xC2...0xF4).contains($0.value) || $0 == "\u{FFFD}" }
    return end.map { String(text.unicodeScalars[..<$0]) } ?? text
  }
}
