import Books
import Catalog
import Reconcile

extension Library {
  /// Two devices may give one key to different books, as when each imports its own `books.csv`, and the later wins it.
  /// The earlier book moves to the key that importing its file again would give it. Returns a warning if any did.
  func rescueDisplacedBooks(after entries: [Int]) throws -> [String] {
    let reader = FactReader(catalog)
    var rescued: [(key: RecordKey, title: String)] = []
    let contested = try catalog.records(givenVersionsBy: entries).intersection(catalog.recordsWithSeveralVersions())
    try record(.import) { entry in
      for state in try contested.sorted().map({ RecordState(try reader.facts(of: $0)) }) {
        for record in state.displaced where record.isAnotherBook(than: state.record) {
          let key = KeyRecipe.key(sharing: state.key, for: record)
          guard try catalog.recordID(of: key) == nil else { continue }
          try entry.add(record, as: key)
          rescued.append((state.key, record.title ?? ""))
        }
      }
      entry.summary = "Kept the books whose ids another device gave to different ones: \(rescued.count)"
    }
    guard let first = rescued.first else { return [] }
    return [
      """
      ids that two devices gave to different books: \(rescued.count), such as \(first.key) (\(first.title)). \
      All the books are kept, but edits made by hand stay with the id, so look them over. Import different lists under \
      different --source names
      """
    ]
  }
}
