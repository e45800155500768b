import Books
import Catalog

/// Gathers what was found and records it in a few large journal entries.
///
/// What is not yet recorded is safe all the same: the answers and covers behind it are remembered already.
final class LookupRecorder {
  private static let mostUnsaved: Int = 5000
  private static let longestInterval: Duration = .seconds(900)

  var report: EnrichReport = EnrichReport()
  private let library: Library
  private var unsaved: [(book: Int, found: Lookup)] = []
  private var interval: Duration = .seconds(120)
  private var lastSaved: ContinuousClock.Instant = .now

  init(_ library: Library) { self.library = library }

  func add(_ book: IncompleteBook) {
    report.add(book)
    // An empty lookup cancels those before it.
    unsaved += ((book.dropsEarlier ? [Lookup()] : []) + book.gains).map { (book.book.id, $0) }
  }

  func saveIfDue() throws {
    guard unsaved.count >= Self.mostUnsaved || lastSaved.duration(to: .now) >= interval else { return }
    try save()
    interval = min(interval * 2, Self.longestInterval)
  }

  func save() throws {
    guard let first = unsaved.first else { return }
    let catalog = library.catalog
    try library.record(.lookup) { entry in
      let title = try first.found.title ?? library.books([first.book]).first?.displayTitle
      let count = Set(unsaved.map(\.book)).count
      entry.summary = "Looked up " + (count == 1 ? title ?? "a book" : "\(count) books")
      // A book may have been merged into another while its lookup was under way.
      for (book, found) in unsaved { try entry.add(.lookup(found: found), toBook: catalog.book(ofRecord: book)) }
    }
    unsaved = []
    lastSaved = .now
  }
}
