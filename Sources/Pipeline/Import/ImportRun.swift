import Books
import Catalog
import Platform
import Reconcile

/// One import, of any number of files, as one journal entry.
final class ImportRun {
  /// Which records of a source the files held.
  private struct Sighting {
    let source: String
    var newRecords: [Range<Int>] = []
    var known: Set<Int> = []
    var isStale: Bool = false
  }

  let job: ImportJob
  let catalog: Catalog
  let entry: EntryWriter
  let derivation: Derivation
  let derived: DerivedWriter
  let deleted: DeletedBookIndex
  let covers: CoverIntake
  let rejects: AtomicFile?
  /// It is tomorrow already in some time zones.
  let tomorrow: PartialDate? = .tomorrow
  var impact: Impact = Impact()
  private var sightings: [Int: Sighting] = [:]
  private var confirmed: [Int: Int] = [:]

  init(_ job: ImportJob, in catalog: Catalog) throws {
    self.job = job
    self.catalog = catalog
    entry = try EntryWriter(.import, in: catalog)
    derivation = try Derivation(catalog)
    derived = try DerivedWriter(catalog)
    try derived.loadAllNames()
    deleted = try DeletedBookIndex(catalog)
    covers = CoverIntake(store: catalog.covers, isDryRun: job.isDryRun)
    rejects = try job.rejects.map { try AtomicFile(path: $0) }
  }

  /// The age of the newest file that the source has had.
  func age(of source: String) throws -> PartialDate? {
    (derivation.catalogChanges + (try catalog.changes(ofEntry: entry.number))).compactMap { recorded in
      if case .sourceAge(source, let date) = recorded.change { date } else { nil }
    }.max()
  }

  func confirm(_ record: Int, version: Stamp) {
    if version != entry.stamp { confirmed[record] = version.clock }
  }

  func noteSighting(of source: (name: String, id: Int), newRecords: Range<Int>, known: Set<Int>, isStale: Bool) {
    guard job.prune else { return }
    var sighting = sightings[source.id] ?? Sighting(source: source.name, isStale: isStale)
    sighting.newRecords.append(newRecords)
    sighting.known.formUnion(known)
    sighting.isStale = sighting.isStale && isStale
    sightings[source.id] = sighting
  }

  /// Once every file is in: the checks on the whole, pruning, the derived tables, then covers.
  func finish(_ summary: inout ImportSummary, coverFolder: CoverFolder?) throws {
    if summary.counts.rejected > 0 { try rejects?.commit() }
    if let first = summary.firstProblem {
      let count = summary.counts.rejected + summary.skipped.count
      if job.isStrict { throw ImportRefusal.strict(rejected: count, first: first) }
      if job.prune { throw ImportRefusal.pruneAfterRejects(rejected: count, first: first) }
    }
    var pruned: [Int] = []
    for (source, sighting) in sightings.sorted(by: { $0.key < $1.key }) {
      pruned += try prune(source, sighting, into: &summary)
    }
    try derived.settle()
    if !entry.isEmpty {
      impact.records.formUnion(try catalog.impact(of: entry).records)
      try Deriver(catalog).refresh(impact)
    }
    summary.sparedCount = try pruned.count { try isSpared($0) }
    if let coverFolder {
      var attached = Impact()
      attached.records = Set(
        try coverFolder.attach(in: catalog, entry: entry, intake: covers, warnings: &summary.warnings))
      summary.coversAttached = attached.records.count
      try Deriver(catalog).refresh(attached)
    }
    guard !entry.isEmpty else { return }
    try entry.confirm(confirmed)
    entry.summary = Self.line(for: summary)
    try entry.finish()
    summary.entry = job.isDryRun ? nil : entry.number
  }

  private func prune(_ source: Int, _ sighting: Sighting, into summary: inout ImportSummary) throws -> [Int] {
    guard !sighting.isStale else {
      summary.warnings.append("nothing of \(sighting.source) was pruned, since the file is older than its last")
      return []
    }
    var missing: [Int] = []
    try catalog.forEachRecord(ofSource: source) { id, _ in
      if !sighting.known.contains(id), !sighting.newRecords.contains(where: { $0.contains(id) }) { missing.append(id) }
    }
    let (reader, nothing) = (FactReader(catalog), RecordCoding.encode(Record()))
    return try missing.filter { id in
      let state = RecordState(try reader.facts(of: id))
      guard state.isLive else { return false }
      if sighting.known.isEmpty, sighting.newRecords.allSatisfy(\.isEmpty) {
        throw ImportRefusal.pruneToNothing(source: sighting.source)
      }
      try entry.addVersion(nothing, of: id, part: summary.files.count, mode: .withdrawn)
      summary.prunedCount += 1
      if summary.pruned.count < FileSummary.listLimit { summary.pruned.append(ImportedChange(.pruned, state.record)) }
      return true
    }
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
