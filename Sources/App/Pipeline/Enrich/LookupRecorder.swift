import Books
import Catalog

/// Gathers what was found and records it in a few large journal entries.
///
/// What is not yet recorded is safe all the same: the answers and covers behind it are remembered already.
final class LookupRecorder {
  /// A lookup that is not in the journal yet.
  private struct UnsavedLookup {
    let book: Int
    let found: Lookup
  }

  private static let mostUnsaved: Int = 5000
  private static let firstInterval: Duration = .seconds(120)
  private static let longestInterval: Duration = .seconds(900)

  var report: EnrichReport = EnrichReport()
  private let library: Library
  private var unsaved: [UnsavedLookup] = []
  /// The time after which the next save is due. It doubles with each save.
  private var interval: Duration = LookupRecorder.firstInterval
  private var lastSaved: ContinuousClock.Instant = .now

  init(_ library: Library) { self.library = library }

  func add(_ result: IncompleteBook) {
    report.add(result)

    let id = result.book.id
    if result.dropsEarlierLookups {
      // An empty lookup cancels those before it.
      unsaved.append(UnsavedLookup(book: id, found: Lookup()))
    }
    unsaved += result.gains.map { UnsavedLookup(book: id, found: $0) }
  }

  func saveIfDue() throws {
    guard unsaved.count >= Self.mostUnsaved || lastSaved.duration(to: .now) >= interval else { return }
    try save()
    interval = min(interval * 2, Self.longestInterval)
  }

  func save() throws {
    guard let first = unsaved.first else { return }

    try library.record(.lookup) { entry in
      let bookCount = Set(unsaved.map(\.book)).count
      if bookCount == 1 {
        entry.summary = "Looked up \(try title(for: first))"
      } else {
        entry.summary = "Looked up \(bookCount) books"
      }

      for lookup in unsaved {
        // A book may have been merged into another while its lookup was under way.
        let currentID = try library.catalog.book(ofRecord: lookup.book)
        try entry.add(.lookup(found: lookup.found), toBook: currentID)
      }
    }
    unsaved = []
    lastSaved = .now
  }

  private func title(for lookup: UnsavedLookup) throws -> String {
    if let title = lookup.found.title { return title }
    return try library.books([lookup.book]).first?.displayTitle ?? "a book"
  }
}
