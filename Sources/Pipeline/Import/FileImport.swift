import Books
import Catalog
import Importers
import Platform

/// Imports one file: one thread parses, one prepares rows, and this one writes them.
final class FileImport {
  private let run: ImportRun
  private let files: [ImportFile]
  private let preparer: RowPreparer
  private let repeats: RepeatedRows
  private var summary: FileSummary
  private var header: String?
  private var rowsSeen: Int = 0
  private var share: Double?
  private var droppedIndexes: [String]?
  private let part: Int

  /// Whether anything of the file has reached the catalog.
  var hasBegun: Bool { preparer.source != nil }

  /// `files` are the pages of one list; nearly always there is one.
  init(_ first: ImportFile, followedBy pages: [ImportFile], in run: ImportRun, part: Int) throws {
    self.run = run
    self.part = part
    files = [first] + pages
    preparer = try RowPreparer(run, file: first, part: part)
    repeats = RepeatedRows(run, part: part, firstNewID: preparer.firstNewID)
    summary = FileSummary(name: first.input.name)
  }

  func perform() throws -> FileSummary {
    try convey(from: { send in try convey(from: parse, to: { try send(preparer.prepare($0)) }) }, to: write)
    try run.catalog.restoreIndexes(droppedIndexes ?? [])
    guard let source = preparer.source else { return summary }
    summary.source = source.name
    summary.age = run.job.asOf ?? preparer.newestDate
    try repeats.settle(into: &summary)
    if let age = summary.age, !run.entry.isEmpty {
      try run.entry.date(part: part, asOf: age)
      if try run.age(of: source.name).map({ age > $0 }) ?? true {
        try run.entry.add(.sourceAge(source: source.name, date: age))
      }
    }
    run.noteSighting(
      of: source, newRecords: preparer.firstNewID..<(try run.catalog.lastRecordID() + 1), known: repeats.seen,
      isStale: repeats.isStale)
    summary.warnings += Self.warnings(about: preparer.coverProblems)
    return summary
  }

  private func parse(send: ([ImportEvent]) throws -> Void) throws {
    var events: [ImportEvent] = []
    for file in files {
      try Importer.read(file.input, options: run.job.options) { event in
        events.append(event)
        guard events.count == 512 else { return }
        try send(events)
        events = []
        events.reserveCapacity(512)
      }
    }
    try send(events)
  }

  private func write(_ batch: PreparedBatch) throws {
    // Sorting once at the end beats inserting at random, when the file outweighs the catalog.
    if droppedIndexes == nil, summary.counts.added > max(5000, preparer.firstNewID) {
      droppedIndexes = try run.catalog.dropIndexes()
    }
    try run.entry.insert(batch.records)
    try run.derived.insert(batch.derived)
    run.impact.records.formUnion(batch.underived)
    for (record, deleted) in batch.returning { try run.entry.add(.merge, toRecords: [record, deleted]) }
    for (record, body) in batch.repeated { try repeats.add(body, for: record) }
    summary.changes += batch.added
    summary.counts.added += batch.records.count - batch.returning.count
    summary.counts.unchanged += batch.returning.count
    summary.counts.deleted += batch.returning.count
    try batch.events.forEach(handle)
    rowsSeen += batch.records.count + batch.repeated.count
    run.job.onProgress(rowsSeen, share)
  }

  private func handle(_ event: ImportEvent) throws {
    switch event {
    case .detected(let detection):
      (summary.format, summary.unknownColumns, header) = (detection.format, detection.unknownColumns, detection.header)
    case .reference(let reference): summary.references += try run.entry.add(reference) ? 1 : 0
    case .rejected(let rejection):
      summary.counts.rejected += 1
      if summary.rejections.count < FileSummary.listLimit {
        summary.rejections.append((rejection.place, rejection.reason))
      }
      for line in [header.take(), rejection.text] {
        if let line { try run.rejects?.write(Array(line.utf8) + (line.utf8.last == 10 ? [] : [10])) }
      }
    case .warning(let text): summary.warnings.append(text)
    case .progress(let value): share = value
    case .record: break
    }
  }

  /// Paths from another machine are all missing, which deserves one line, not one each.
  private static func warnings(about problems: [CoverIntake.Unusable]) -> [String] {
    let missing = problems.filter(\.isMissing)
    var lines = problems.filter { !$0.isMissing }.prefix(20).map { "\($0); the book gets a generated cover" }
    if let first = missing.first {
      lines.append(missing.count == 1 ? "cover \(first)" : "\(missing.count) cover files are missing, such as \(first)")
    }
    return lines
  }
}
