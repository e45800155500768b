import Books
import Catalog
import Platform
import Reconcile

/// One import, of any number of files, as one journal entry.
final class ImportRun {
  /// A source's files in this import, and which records they held.
  private struct SourceFiles {
    var details: [Int: ImportedFile.Details] = [:]
    var newRecords: [Range<Int>] = []
    var known: Set<Int> = []
  }

  let job: ImportJob
  let catalog: Catalog
  let entry: EntryWriter
  /// It knows of each file as soon as that has been read.
  let reader: FactReader
  let derivation: Derivation
  let derived: DerivedWriter
  let deleted: DeletedBookIndex
  let covers: CoverIntake
  let rejects: AtomicFile?
  /// It is tomorrow already in some time zones.
  let tomorrow: PartialDate? = .tomorrow
  var impact: Impact = Impact()
  /// Whether the import changes anything. One that does not is not kept.
  var hasNews: Bool = false
  var hadRecords: Bool { firstNewID > 1 }
  private let firstNewID: Int
  /// Where a file that was found in a folder may take covers from, besides that folder.
  var coverFolders: [String] { [catalog.covers.folder, job.covers].compactMap { $0 } }
  private var sources: [String: SourceFiles] = [:]

  init(_ job: ImportJob, in library: Library) throws {
    self.job = job
    catalog = library.catalog
    entry = try EntryWriter(.import, in: catalog)
    reader = FactReader(catalog)
    firstNewID = try catalog.lastRecordID() + 1
    derivation = try Derivation(catalog)
    derived = try DerivedWriter(catalog)
    try derived.loadAllNames()
    deleted = try DeletedBookIndex(catalog)
    covers = CoverIntake(store: catalog.covers, isDryRun: job.isDryRun, cache: library.coverCache)
    rejects = try job.rejects.map { try AtomicFile(path: $0) }
  }

  func add(_ details: ImportedFile.Details, part: Int, of source: String, holding known: Set<Int>, and new: Range<Int>)
  {
    sources[source, default: SourceFiles()].details[part] = details
    guard job.prune else { return }
    sources[source]?.details[part]?.prunes = true
    sources[source]?.newRecords.append(new)
    sources[source]?.known.formUnion(known)
  }

  /// Once every file is in: the checks on the whole, pruning, the derived tables, then covers.
  func finish(_ summary: inout ImportSummary, coverFolder: CoverFolder?) throws {
    if summary.counts.rejected > 0 { try saveRejects(noting: &summary) }
    if let first = summary.firstProblem {
      let count = summary.counts.rejected + summary.skipped.count
      if job.isStrict { throw ImportRefusal.strict(rejected: count, first: first) }
      if job.prune { throw ImportRefusal.pruneAfterRejects(rejected: count, first: first) }
    }
    var pruned: [Int] = []
    for source in sources.keys.sorted() where job.prune { pruned += try prune(source, into: &summary) }
    try derived.settle()
    // Covers may yet make the entry worth keeping, and are matched against the books as the files leave them.
    if hasNews || (coverFolder != nil && !entry.isEmpty) {
      for (source, files) in sources {
        for (part, details) in files.details { try entry.add(details, source: source, part: part) }
      }
      impact.records.formUnion(try catalog.impact(of: entry).records.union(pruned))
      try Deriver(catalog).refresh(impact, added: firstNewID..<(catalog.lastRecordID() + 1))
    }
    summary.sparedCount = try pruned.count { try isSpared($0) }
    if let coverFolder {
      var attached = Impact()
      attached.records = Set(
        try coverFolder.attach(in: catalog, entry: entry, intake: covers, summary: &summary))
      summary.coversAttached = attached.records.count
      hasNews = hasNews || !attached.records.isEmpty
      try Deriver(catalog).refresh(attached)
    }
    guard hasNews else { return }
    entry.summary = Self.line(for: summary)
    try entry.finish()
    summary.entry = job.isDryRun ? nil : entry.number
  }

  /// The reader may have mended an earlier file of rejected rows and imported it, which makes it theirs.
  private func saveRejects(noting summary: inout ImportSummary) throws {
    guard let rejects else { return }
    if rejects.wouldChange, Files.hasContent(rejects.path),
      try catalog.inputs()[Catalog.hash(ofPath: rejects.path)] != nil
    {
      return summary.warnings.append(OverwriteRefusal.input(path: rejects.path).description)
    }
    try rejects.commit()
  }

  /// Returns the records that are withdrawn because the source's files lack them.
  private func prune(_ source: String, into summary: inout ImportSummary) throws -> [Int] {
    let history = try reader.history(of: source)
    let own = history.files.filter { $0.name.entry == entry.stamp }
    guard let files = sources[source],
      history.isPaged || own.contains(where: { history.file(newerThan: $0.name) == nil })
    else {
      summary.warnings.append("nothing of \(source) was pruned, since the file is older than its last")
      return []
    }
    var (pruned, held) = ([Int](), 0)
    try catalog.forEachRecord(ofSource: source) { id, _ in
      guard !files.known.contains(id), !files.newRecords.contains(where: { $0.contains(id) }) else { return held += 1 }
      let state = try RecordState(reader.stored(id))
      guard state.isLive else { return }
      pruned.append(id)
      if summary.pruned.count < FileSummary.listLimit { summary.pruned.append(ImportedChange(.pruned, state.record)) }
    }
    guard !pruned.isEmpty else { return [] }
    guard held > 0 else { throw ImportRefusal.pruneToNothing(source: source) }
    hasNews = true
    summary.prunedCount += pruned.count
    if pruned.count > files.known.count {
      let share = "\(pruned.count.grouped) of the \((pruned.count + files.known.count).grouped) records of \(source)"
      summary.warnings.append(
        job.isDryRun
          ? "--prune would withdraw \(share). Is the file whole?"
          : "--prune withdrew \(share). If the file was not whole, `shelfie undo \(entry.number)` brings them back")
    }
    return pruned
  }

  private func isSpared(_ record: Int) throws -> Bool {
    let (book, key) = (try catalog.book(ofRecord: record), try catalog.key(ofRecord: record))
    return try catalog.hasBook(book) && BookReader(catalog).books([book]).contains { $0.sources.contains(key) }
  }

  private static func line(for summary: ImportSummary) -> String {
    let names = summary.files.prefix(3).map { Path.name(of: $0.name) }.joined(separator: ", ")
    let others = summary.files.count > 3 ? " and \(summary.files.count - 3) more" : ""
    let figures = [
      (summary.counts.added, "added"), (summary.counts.updated, "updated"), (summary.prunedCount, "pruned"),
      (summary.coversAttached, "given a cover"),
      (summary.files.reduce(0) { $0 + $1.references }, "names and redirects"),
    ].filter { $0.0 > 0 }.map { "\($0) \($1)" }
    return "Imported \(names.isEmpty ? "covers" : names)\(others)" + (figures.isEmpty ? "" : ": ")
      + figures.joined(separator: ", ")
  }
}
