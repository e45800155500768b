import Books
import Catalog
import Reconcile

/// The source of a file.
struct SourceChoice {
  let source: Source
  /// The reader named the source, or the file lies where the source's files have lain.
  var isInPlace: Bool = true
  /// It took aligning the file to choose, and the result need not be worked out twice.
  var alignment: Alignment?
  /// For a new source, the one whose name it would have had, and which the file does not continue.
  var namesake: String?
}

/// The second step: `--source`, or else the source of the file's kind that shares most of its rows.
struct SourceChooser {
  private let context: ImportContext
  private let sources: SourceDirectory

  init(_ context: ImportContext, sources: SourceDirectory) {
    self.context = context
    self.sources = sources
  }

  func choose(for snapshot: Snapshot) throws -> SourceChoice {
    if let named = try sources.namedSource() { return SourceChoice(source: named) }
    if snapshot.kind.coverage == .someBooks {
      return SourceChoice(source: try sources.source(storedAs: snapshot.kind.name))
    }
    if let name = snapshot.headStart?.source { return try newSource(named: name, for: snapshot) }

    var best: (choice: SourceChoice, agreeing: Int)?
    for source in try sources.candidates(for: snapshot.file, kind: snapshot.kind) {
      let place = place(of: snapshot, beside: source)
      var choice = SourceChoice(source: source, isInPlace: place == .samePath)
      let alignment = try Aligner(context).align(snapshot, with: choice)
      choice.alignment = alignment
      let fit = fit(of: alignment, at: place)
      guard continues(fit, source: source, with: snapshot) else { continue }
      if place == .samePath, fit.matched > 0 { return choice }
      if fit.agreeing > best?.agreeing ?? -1 { best = (choice, fit.agreeing) }
    }
    if let best { return best.choice }
    return try newSource(named: sources.freeName(for: snapshot.file, kind: snapshot.kind), for: snapshot)
  }

  private func continues(_ fit: SourceFit, source: Source, with snapshot: Snapshot) -> Bool {
    let hasUsualName = source.name == sources.usualName(for: snapshot.file, kind: snapshot.kind)
    // The next page of a list, or another shelf, shares no row with it.
    if !snapshot.mayBeWhole, snapshot.kind != .sheet {
      return !fit.isOtherAccount && (fit.matched > 0 || hasUsualName || fit.place == .samePath)
    }
    // With these options the reader has said that the sheet is another than last time.
    let isToldOfChange = context.job.missingBooks == .prune || !context.job.options.sheets.isEmpty
    if snapshot.kind == .sheet, fit.place == .samePath, isToldOfChange { return true }
    return fit.continuesSource
  }

  private func newSource(named name: String, for snapshot: Snapshot) throws -> SourceChoice {
    var choice = SourceChoice(source: try sources.source(storedAs: name))
    let usual = sources.usualName(for: snapshot.file, kind: snapshot.kind)
    if name != usual { choice.namesake = try sources.source(storedAs: usual).shownName }
    return choice
  }

  private func place(of snapshot: Snapshot, beside source: Source) -> SourceFit.Place {
    let file = snapshot.file
    if source.hasHadFile(atPathHash: file.pathHash) {
      return snapshot.kind == .sheet && source.livesInOtherSheet(than: file) ? .elsewhere : .samePath
    }
    let last = source.history.filesInForce.last?.details
    let hasUsualName = source.name == sources.usualName(for: file, kind: snapshot.kind)
    if hasUsualName, last?.path == nil { return .samePath }
    if source.hasLostFile(atPathHash: source.places.first?.pathHash) { return .renamed }
    let place = SourceFit.Place(of: file.name, beside: last?.fileName ?? "")
    let hasSameName = place == .sameName || (place == .elsewhere && hasUsualName)
    guard hasSameName else { return place }
    // With no place on this device, the last file is on another.
    return source.places.isEmpty ? .renamed : .sameName
  }

  private func fit(of alignment: Alignment, at place: SourceFit.Place) -> SourceFit {
    var fit = SourceFit(kind: alignment.snapshot.kind, place: place)
    let listed = alignment.listedCount
    fit.fileRows = alignment.rows.count
    fit.sourceRows = listed > 0 ? listed : alignment.known.count
    fit.fileHeadings = Set((alignment.snapshot.headings ?? []).map(\.caseFolded))
    let lastHeadings = alignment.source.history.files.last { $0.details.headings != nil }?.details.headings
    fit.sourceHeadings = Set((lastHeadings ?? []).map(\.caseFolded))
    let newest = alignment.source.history.newest
    fit.sourceDate = newest?.date
    fit.looksOlder = newest.map { looksOlder(alignment.snapshot, than: $0) } ?? false
    for row in alignment.rows {
      switch row.match {
      case .unchanged: fit.addUnchangedRow(isFinished: row.group.row.isFinished)
      case .changed(_, let change): fit.addChangedRow(from: change.old, to: change.new)
      case .new: break
      }
    }
    for profile in newlyMissingRows(of: alignment) { fit.addMissingRow(profile) }
    return fit
  }

  private func looksOlder(_ snapshot: Snapshot, than last: ImportedFile) -> Bool {
    if let date = snapshot.survey.newestPastDate, let lastDate = last.date, date != lastDate { return date < lastDate }
    guard let saved = snapshot.file.saved, let lastSaved = last.details.saved else { return false }
    return saved < lastSaved
  }

  /// A book that stayed although the last file lacked it, as with `--keep-missing`, says nothing about this file.
  private func newlyMissingRows(of alignment: Alignment) -> [RowProfile] {
    let history = alignment.source.history
    guard let last = history.newest, last.details.rows != nil else { return alignment.missing.map(\.profile) }
    let lineage = history.lineage(of: last.name)
    return alignment.missing.filter { alignment.known[$0.index].digest(in: lineage) != nil }.map(\.profile)
  }
}
