import Books
import Catalog
import Reconcile

/// The source that was chosen for a file.
struct SourceChoice {
  let source: Source
  /// The reader named the source, or the file lies where the source's files have lain.
  var isInPlace: Bool = true
  /// The alignment that was made in order to choose, kept so that it need not be worked out twice.
  var alignment: Alignment?
  /// For a new source, the existing source whose name it would have had, and which the file does not continue.
  var sourceWithUsualName: String?
}

/// The second step: chooses `--source`, or else the source of the file's kind that shares most of its rows.
///
/// The file is aligned with each candidate, and `SourceFit` judges the result. So `export (1).csv` continues
/// `goodreads-csv` if it has that source's rows, while a friend's export starts `goodreads-csv-2`.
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
    if let vault = try sourceOfSurroundingNotes(of: snapshot) { return SourceChoice(source: vault) }
    if let name = snapshot.headStart?.source { return try newSource(named: name, for: snapshot) }
    if let continued = try continuedSource(of: snapshot) { return continued }

    let name = try sources.freeName(for: snapshot.file, kind: snapshot.kind)
    return try newSource(named: name, for: snapshot)
  }

  /// For a note or a folder of notes, the source whose folder they lie in, or whose notes lie in theirs.
  private func sourceOfSurroundingNotes(of snapshot: Snapshot) throws -> Source? {
    guard snapshot.isOfNotes, snapshot.headStart == nil, let path = snapshot.file.storedPath else { return nil }
    return try sources.candidates(for: snapshot.file, kind: snapshot.kind).first { source in
      source.hasNotes(around: path) || source.hasNotes(inside: path)
    }
  }

  /// Of the sources that the file could continue, one at the same path that shares rows, or else the best fit.
  private func continuedSource(of snapshot: Snapshot) throws -> SourceChoice? {
    var best: (choice: SourceChoice, agreeingRows: Int)?
    for source in try sources.candidates(for: snapshot.file, kind: snapshot.kind) {
      let place = place(of: snapshot, beside: source)
      var choice = SourceChoice(source: source, isInPlace: place == .samePath)
      let alignment = try Aligner(context).align(snapshot, with: choice)
      choice.alignment = alignment

      let fit = fit(of: alignment, at: place)
      guard mayContinue(source, with: snapshot, fit: fit) else { continue }
      if place == .samePath, fit.matched > 0 { return choice }
      if let best, best.agreeingRows >= fit.agreeing { continue }
      best = (choice: choice, agreeingRows: fit.agreeing)
    }
    return best?.choice
  }

  private func mayContinue(_ source: Source, with snapshot: Snapshot, fit: SourceFit) -> Bool {
    // The next page of a list, or another shelf, may share no row with its source.
    let isPartOfExport = !snapshot.mayBeWhole && snapshot.kind != .sheet
    if isPartOfExport {
      guard !fit.isOtherAccount else { return false }
      return fit.matched > 0 || hasUsualName(source, for: snapshot) || fit.place == .samePath
    }

    // With --prune or --sheet, the reader expects the sheet to differ from last time.
    let expectsChange = context.job.missingBooks == .prune || !context.job.options.sheets.isEmpty
    if snapshot.kind == .sheet, fit.place == .samePath, expectsChange { return true }

    return fit.continuesSource
  }

  private func newSource(named name: String, for snapshot: Snapshot) throws -> SourceChoice {
    var choice = SourceChoice(source: try sources.source(storedAs: name))
    let usual = sources.usualName(for: snapshot.file, kind: snapshot.kind)
    if name != usual {
      choice.sourceWithUsualName = try sources.source(storedAs: usual).shownName
    }
    return choice
  }

  private func hasUsualName(_ source: Source, for snapshot: Snapshot) -> Bool {
    source.name == sources.usualName(for: snapshot.file, kind: snapshot.kind)
  }

  /// Where the file lies, compared with the source's last file. The first rule that fits decides.
  private func place(of snapshot: Snapshot, beside source: Source) -> SourceFit.Place {
    let file = snapshot.file
    let lastFile = source.history.filesInForce.last?.details

    // The source has had a file at this very path. But if it has since gone on from `2025.csv` to `2026.csv` and both
    // are still there, `2025.csv` may be a list of its own.
    if source.hasHadFile(atPathHash: file.pathHash) {
      if snapshot.kind == .sheet, source.hasMovedToOtherSheet(from: file) { return .elsewhere }
      return .samePath
    }

    // No path was recorded for the last file, so the name has to do: `books.csv` goes with the source `books`.
    let hasUsualName = hasUsualName(source, for: snapshot)
    if hasUsualName, lastFile?.path == nil { return .samePath }

    // The file that this device last imported is gone, so this may be that file, moved or renamed.
    if source.hasLostFile(atPathHash: source.places.first?.pathHash) { return .renamed }

    // Only the names are left to compare.
    let placeByName = SourceFit.Place(of: file.name, beside: lastFile?.fileName ?? "")
    let hasSameName = placeByName == .sameName || (placeByName == .elsewhere && hasUsualName)
    guard hasSameName else { return placeByName }

    // If this device knows no path of the source, its last file is on another device, and this may be the same file.
    if source.places.isEmpty { return .renamed }
    return .sameName
  }

  /// Gathers what `SourceFit` needs to know about the file and the source.
  private func fit(of alignment: Alignment, at place: SourceFit.Place) -> SourceFit {
    let history = alignment.source.history
    var fit = SourceFit(kind: alignment.snapshot.kind, place: place)

    let listed = alignment.listedCount
    fit.fileRows = alignment.rows.count
    fit.sourceRows = listed > 0 ? listed : alignment.known.count

    let lastWithHeadings = history.files.last { $0.details.headings != nil }
    fit.fileHeadings = Self.folded(alignment.snapshot.headings)
    fit.sourceHeadings = Self.folded(lastWithHeadings?.details.headings)

    if let newest = history.newest {
      fit.sourceDate = newest.date
      fit.looksOlder = looksOlder(alignment.snapshot, than: newest)
    }

    for row in alignment.rows {
      switch row.match {
      case .unchanged: fit.addUnchangedRow(isFinished: row.group.row.isFinished)
      case .changed(_, let change): fit.addChangedRow(from: change.old, to: change.new)
      case .new: break
      }
    }
    for missing in newlyMissingRecords(of: alignment) {
      fit.addMissingRow(missing.profile)
    }
    return fit
  }

  private static func folded(_ headings: [String]?) -> Set<String> {
    guard let headings else { return [] }
    return Set(headings.map(\.caseFolded))
  }

  /// Compares the newest dates in the two files, or if those do not decide, when the files were saved.
  private func looksOlder(_ snapshot: Snapshot, than last: ImportedFile) -> Bool {
    if let date = snapshot.survey.newestPastDate, let lastDate = last.date, date != lastDate { return date < lastDate }
    guard let saved = snapshot.file.saved, let lastSaved = last.details.saved else { return false }
    return saved < lastSaved
  }

  /// The missing records that the source's last file still had. A book that stayed although that file lacked it, as
  /// with `--keep-missing`, says nothing about this file.
  private func newlyMissingRecords(of alignment: Alignment) -> [Alignment.Missing] {
    let history = alignment.source.history
    guard let last = history.newest, last.details.rows != nil else { return alignment.missing }
    let lineage = history.lineage(of: last.name)
    return alignment.missing.filter { alignment.known[$0.index].digest(in: lineage) != nil }
  }
}
