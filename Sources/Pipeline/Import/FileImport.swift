import Books
import Catalog
import Importers
import Platform
import Reconcile

/// Imports one file: one thread parses, one prepares rows, and this one writes them.
final class FileImport {
  private let run: ImportRun
  private let files: [ImportFile]
  private let name: ImportedFile.Name
  private let preparer: RowPreparer
  private var repeats: RepeatedRows?
  private var details: ImportedFile.Details = ImportedFile.Details()
  private var summary: FileSummary
  private var header: String?
  private var isSheet: Bool = false
  private var rowsSeen: Int = 0
  private var share: Double?
  private var droppedIndexes: [String]?
  /// The EPUBs of a folder that could not be read. The others are imported all the same.
  private(set) var unreadable: [(file: ImportFile, error: any Error)] = []
  /// A workbook's sheets that hold the list of another source.
  private(set) var otherSheets: [String] = []

  /// Whether anything of the file has reached the catalog.
  var hasBegun: Bool { preparer.source != nil }
  /// Whether some cover lay outside the folder that the file was found in.
  var hasRefusedCovers: Bool { preparer.coverProblems.contains { $0.cause == .outside } }

  /// The files are the pages of one list, or EPUBs; nearly always there is one.
  init(_ first: ImportFile, followedBy pages: [ImportFile], in run: ImportRun, part: Int) throws {
    self.run = run
    files = [first] + pages
    name = ImportedFile.Name(entry: run.entry.stamp, part: part)
    preparer = try RowPreparer(run, file: first, part: part)
    let isShelf = first.isEbook && !pages.isEmpty
    summary = FileSummary(name: isShelf ? files.count.counting("EPUB") : first.input.name)
    details.asOf = run.job.asOf
    details.path = first.path.map(Catalog.hash(ofPath:))
  }

  func perform() throws -> FileSummary {
    try convey(from: { send in try convey(from: parse, to: { try send(preparer.prepare($0)) }) }, to: write)
    try run.catalog.restoreIndexes(droppedIndexes ?? [])
    droppedIndexes = []
    guard let repeats else { return summary }
    if let row = preparer.lastRow {
      let isCut = try row.isCut(source: summary.source, held: repeats.delta.held, in: run, newFrom: preparer.firstNewID)
      try isCut ? handle(.rejected(row.ending.rejection)) : write(preparer.prepare([.record(row.record)]))
    }
    try settle(repeats, new: preparer.firstNewID..<(try run.catalog.lastRecordID() + 1))
    try markPrivateTags()
    summary.warnings += CoverIntake.warnings(about: preparer.coverProblems)
    return summary
  }

  /// A catalog that is moved by a whole export keeps its private tags, so that later imports heed them.
  private func markPrivateTags() throws {
    guard !preparer.privateTags.isEmpty else { return }
    let rules = try run.catalog.tagRules()
    for tag in preparer.privateTags.sorted() where !rules.isPrivate(tag) {
      try run.entry.add(.markTag(name: tag, isPrivate: true))
    }
  }

  /// Places the file among its source's others, judges the rows that waited for that, and stores it.
  private func settle(_ repeats: RepeatedRows, new: Range<Int>) throws {
    let (source, before) = (summary.source, try run.reader.history(of: summary.source))
    if run.job.prune, preparer.isForOthers { throw ImportRefusal.pruneByExportForOthers(file: summary.name) }
    if run.job.prune,
      let unread = summary.sheets.first(where: { sheet in
        sheet.passedOver != nil && sheet.passedOver != "empty"
          && before.files.last { !$0.isUndone }?.details.sheetNames?.contains(sheet.name) == true
      })
    {
      throw ImportRefusal.pruneUnreadSheet(unread.name, reason: unread.passedOver ?? "")
    }
    details.dates = Array(preparer.newestDates.prefix(ImportedFile.mostLostRows(of: preparer.size.rows) + 1))
    details.futureDates = preparer.futureDates.isEmpty ? nil : preparer.futureDates
    details.sheet = isSheet ? preparer.size : nil
    func history(rows: Int, base: ImportedFile.Name?) -> SourceHistory {
      (details.rows, details.base) = (rows, base)
      var history = before
      history.append(ImportedFile(name: name, time: run.entry.time, details: details))
      run.reader.use(history, for: source)
      return history
    }
    let newer = history(rows: 0, base: nil).file(newerThan: name)
    try repeats.settle(file: details, into: &summary)
    let held = repeats.delta.held.filter { !new.contains($0) }
    let rows = held.count + new.count
    if rows > 0, let path = files[0].storedPath {
      summary.input = (path, summary.format.hasPrefix("shelfie-") ? .ownExport : .list)
    }
    _ = history(rows: rows, base: try repeats.delta.finish())
    run.add(details, part: name.part, of: source, holding: held, and: new)

    summary.age = details.asOf ?? details.dates.first
    guard let newer else { return noteCurrent(after: before.files.last { !$0.isUndone && $0.age != nil }, in: before) }
    // What an old file's rows differ in was changed by a later file, not read in another way.
    summary.keptAsRead = 0
    // Its rows still count against files that are older yet, so it is kept unless the source has had it before.
    if !before.files.contains(where: { !$0.isUndone && $0.details.dates == details.dates && $0.details.rows == rows }) {
      run.hasNews = true
    }
    // The books of new records were derived as if the file were current.
    run.impact.records.formUnion(held.union(new))
    if before.files.contains(where: { $0.details.prunes == true }) { try countPruned(among: new) }
    if summary.hasLateRows || (!before.isPaged && !held.isEmpty) { summary.supersededBy = newer }
  }

  /// The next file is held against this one's dates, so they are worth an entry even if no book changed.
  private func noteCurrent(after last: ImportedFile?, in history: SourceHistory) {
    guard !history.isPaged, let last = history.current?.age == nil ? last : history.current,
      let (before, now) = last.details.dates.first.flatMap({ old in details.dates.first.map { (old, $0) } })
    else { return }
    if before != now || (details.asOf != nil && details.asOf != last.details.asOf && !isAsOfToday) {
      run.hasNews = true
    }
    if now < before, details.asOf == nil, !now.isCompatible(with: before) { summary.wentBackFrom = before }
  }

  private var isAsOfToday: Bool { ImportedFile(name: name, time: run.entry.time, details: details).isCalledCurrent }

  /// A newer file that pruned has said that the source no longer has these.
  private func countPruned(among new: Range<Int>) throws {
    let pruned = try new.count { try !RecordState(run.reader.stored($0)).isLive }
    guard pruned > 0 else { return }
    let counted = min(pruned, summary.counts.added)
    summary.counts.added -= counted
    summary.counts.unchanged += counted
    summary.overruled += counted
    summary.changes.removeAll { $0.kind == .added }
    summary.hasLateRows = true
  }

  private func parse(send: ([ImportEvent]) throws -> Void) throws {
    var events: [ImportEvent] = []
    var coverBytes = 0
    for file in files {
      var options = run.job.options
      options.sheets = file.sheets ?? options.sheets
      do {
        try Importer.read(file.input, options: options) { event in
          events.append(event)
          if case .cover(let bytes) = event { return coverBytes += bytes.count }
          guard events.count >= 512 || coverBytes > 2 << 20 else { return }
          try send(events)
          (events, coverBytes) = ([], 0)
          events.reserveCapacity(512)
        }
      } catch  where file.isEbook && file.isFromFolder && (error is ImportError || error is FileError) {
        unreadable.append((file, error))
      }
    }
    try send(events)
  }

  private func write(_ batch: PreparedBatch) throws {
    // Sorting once at the end beats inserting at random, when the file outweighs the catalog.
    if droppedIndexes == nil, summary.counts.added > max(5000, preparer.firstNewID) {
      droppedIndexes = try run.catalog.dropIndexes()
    }
    try batch.events.forEach(handle)
    try run.entry.insert(batch.records)
    try run.derived.insert(batch.derived)
    run.impact.records.formUnion(batch.underived)
    for (record, book) in batch.returning { try run.entry.add(.merge, toRecords: [record, book]) }
    for (record, body) in batch.repeated { try repeats?.add(body, for: record) }
    for (match, row) in batch.exported { try apply(match, row) }

    summary.changes += batch.added
    summary.counts.added += batch.records.count - batch.returning.count
    summary.counts.unchanged += batch.returning.count
    summary.counts.deleted += batch.returning.count
    run.hasNews = run.hasNews || batch.records.count > 0 || summary.references > 0
    rowsSeen += batch.records.count + batch.repeated.count + batch.exported.count
    run.job.onProgress(rowsSeen, share)
  }

  private func apply(_ match: OwnExport.Match, _ row: ImportedChange) throws {
    guard case .book(let id, let typed, let hasLeftValues) = match else {
      summary.counts.deleted += 1
      return summary.counts.unchanged += 1
    }
    if hasLeftValues { summary.leftAsExported += 1 }
    let changes = typed + run.job.tags.map(Change.tag)
    guard !changes.isEmpty else { return summary.counts.unchanged += 1 }
    for change in changes { try run.entry.add(change, toBook: id) }
    summary.counts.updated += 1
    if summary.changes.count < FileSummary.listLimit { summary.changes.append(row) }
    run.hasNews = true
  }

  private func handle(_ event: ImportEvent) throws {
    switch event {
    case .detected(let detection): try begin(detection)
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
    case .note(let text): summary.notes.append(text)
    case .headings(let headings): details.headings = headings.union(details.headings ?? []).sorted()
    case .progress(let value): share = value
    case .sheets(let sheets, let others):
      summary.sheets = sheets.filter { files[0].sheets == nil || $0.passedOver == nil }
      summary.unknownColumns.appendMissing(sheets.flatMap(\.unknownColumns))
      otherSheets = others
      details.sheetNames = sheets.filter { $0.passedOver == nil }.map(\.name)
    case .record, .unendedRow, .cover, .sheetBegins: break
    }
  }

  private func begin(_ detection: Detection) throws {
    (summary.format, summary.unknownColumns, header) = (detection.format, detection.unknownColumns, detection.header)
    guard repeats == nil, let source = preparer.source?.name else { return }
    summary.source = source
    isSheet = detection.source == nil
    details.saved = files[0].storedPath.flatMap { Files.isRegular($0) ? Files.status($0)?.st_mtim.tv_sec : nil }
    let delta = try FileDelta(name, source: source, path: details.path, in: run)
    repeats = RepeatedRows(run, source: source, delta: delta, firstNewID: preparer.firstNewID)
  }
}
