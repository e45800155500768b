import Books
import Catalog
import Imaging

/// A catalog as the stages see it: facts go in through `record`, and books come out already resolved.
package final class Library {
  let catalog: Catalog
  /// Set while a job runs several stages on the same covers, so that each stage finds what the last one decoded.
  var coverCache: CoverCache?
  /// Set while a run writes its exports.
  var recentBooks: RecentBooks?

  /// With `creating`, a missing catalog reads as empty and is made by the first write that succeeds.
  ///
  /// A write waits up to `wait` seconds for another writer. Writers that wait for this one see `job` as its name.
  package init(
    path: String, creating: Bool = false, job: String = "", wait: Double = 60,
    onWait: @escaping (String) -> Void = { _ in }
  ) throws {
    let waitPolicy = WaitPolicy(job: job, seconds: wait, onWait: onWait)
    catalog = try Catalog(path: path, creating: creating, waitPolicy: waitPolicy) { catalog in
      try Deriver(catalog).rebuild()
    }
    catalog.booksWithProblem = ProblemCache().books(with:in:)
  }

  package var path: String { catalog.path }
  package var hasCommitted: Bool { catalog.hasCommitted }

  /// Every journal entry, oldest first.
  package func history() throws -> [JournalEntry] { try catalog.entries() }

  func entry(_ number: Int) throws -> JournalEntry {
    if let entry = try history().first(where: { $0.number == number }) { return entry }
    throw StageError("there is no entry \(number). `shelfie history` lists them")
  }

  /// Runs `body` on one snapshot of the catalog.
  package func reading<Value>(_ body: () throws -> Value) throws -> Value { try catalog.read(body) }

  /// Adds one journal entry and brings the derived tables up to date, wholly or not at all.
  ///
  /// Returns the entry's number, or nil if `body` added nothing. Reads inside `body` see the books as they were.
  @discardableResult
  package func record(
    _ kind: JournalEntry.Kind, dryRun: Bool = false, _ body: (EntryWriter) throws -> Void
  ) throws -> Int? {
    let isSmall = kind == .edit || kind == .lookup
    return try catalog.write(isSmall ? .small : .bulk, dryRun: dryRun) {
      let entry = try EntryWriter(kind, in: catalog)
      try body(entry)
      guard !entry.isEmpty else { return nil }

      try entry.finish()
      try Deriver(catalog).refresh(catalog.impact(of: entry))
      return entry.number
    }
  }

  /// Makes the derived tables again from the facts, and returns how many books there are.
  @discardableResult
  package func rebuild() throws -> Int {
    try catalog.write(.bulk) {
      _ = try catalog.applyUndos()
      try Deriver(catalog).rebuild()
      return try catalog.count(matching: Filter())
    }
  }
}
