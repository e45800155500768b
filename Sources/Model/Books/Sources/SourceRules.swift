/// What the reader has said about their sources: new names, and which ones to believe first.
///
/// A record's key holds the name that its source had at first, and citation keys follow from it. So a rename changes
/// only what is shown: after `source rename books mine`, the record `books:7` is shown as `mine:7`.
package struct SourceRules: Sendable {
  /// From a stored name to the name that the reader gave.
  private var shownNames: [String: String] = [:]
  /// By their stored names, the most preferred first.
  package private(set) var preferred: [String] = []

  /// `catalogChanges` are those that name no record, oldest first.
  package init(_ catalogChanges: [RecordedChange]) {
    for recorded in catalogChanges {
      switch recorded.change {
      case .renameSource(let stored, let name):
        shownNames[stored] = name
      case .preferSource(let stored?):
        preferred.removeAll { $0 == stored }
        preferred.insert(stored, at: 0)
      case .preferSource(nil):
        preferred = []
      default:
        break
      }
    }
  }

  package func shownName(of stored: String) -> String { shownNames[stored] ?? stored }

  /// A name that no rename gave is returned as it is, so a source is also found by the name that it had at first.
  package func storedName(of shown: String) -> String {
    let renamed = shownNames.filter { $0.value == shown }
    return renamed.keys.min() ?? shown
  }

  package func shown(_ key: RecordKey) -> RecordKey { RecordKey(source: shownName(of: key.source), id: key.id) }
  package func stored(_ key: RecordKey) -> RecordKey { RecordKey(source: storedName(of: key.source), id: key.id) }

  /// Lower is better. Nil for a source that is not preferred.
  package func preference(for stored: String) -> Int? { preferred.firstIndex(of: stored) }
}
