import Catalog

/// What every step of one import works with. Only the thread that began the import uses it.
struct ImportContext {
  let job: ImportJob
  let library: Library
  let catalog: Catalog
  /// The one journal entry that all the import's files go into.
  let entry: EntryWriter
  let deletedBooks: DeletedBookIndex
  let covers: CoverIntake
  /// Records from this number on are new with the import.
  let firstNewRecord: Int

  /// Make it inside a write.
  init(_ job: ImportJob, in library: Library) throws {
    self.job = job
    self.library = library
    catalog = library.catalog
    entry = try EntryWriter(.import, in: catalog)
    deletedBooks = try DeletedBookIndex(catalog)
    covers = CoverIntake(store: catalog.covers, isDryRun: job.isDryRun, cache: library.coverCache)
    firstNewRecord = try catalog.lastRecordID() + 1
  }

  /// Whether a file may be an export of this catalog's books. With `--source`, the reader says that it is a list.
  var looksForOwnRows: Bool { firstNewRecord > 1 && job.source == nil }
}
