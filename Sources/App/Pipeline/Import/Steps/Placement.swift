import Books
import Catalog
import Importers
import Reconcile

/// The fourth step: the place of a file in its source. That is its age, the lists that it continues, and whether the
/// books that it lacks have left.
///
/// For example, tonight's export with 899 of its list's 900 books is current and whole, so the one book leaves. If it
/// had only 300, it would be current but fall short, and no book would leave.
struct Placement {
  /// Why the books that a file lacks stay, although such a file is usually the whole list.
  enum Shortfall {
    case lacksOverHalf(missing: Int, of: Int)
    case rejectedRows
    case unreadSheet(SheetReport)
  }

  /// The file as its source's history will hold it.
  private(set) var file: ImportedFile
  /// The newest earlier file that shares rows with it.
  let previous: ImportedFile?
  /// The file is read with other options than its source remembered.
  let hasNewOptions: Bool
  /// The lists that the file continues.
  let lists: Set<Int>
  private(set) var shortfall: Shortfall?

  init(of alignment: Alignment, as name: ImportedFile.Name, in context: ImportContext) throws {
    let snapshot = alignment.snapshot
    let overlap = alignment.overlap
    previous = alignment.source.history.newest(inLists: overlap.related)

    let options = Self.optionsToRemember(for: alignment, job: context.job)
    hasNewOptions = options != alignment.source.options(for: snapshot.file)

    var rules = Self.ageRules(for: alignment, in: context)
    rules.hasNewOptions = hasNewOptions
    var details = Self.describe(snapshot, age: rules.age)
    details.options = options
    details.asOf = rules.asOf
    if snapshot.detection.clearsMissingKeys {
      details.headings = Self.headings(withoutHeader: snapshot, after: previous)
    }
    file = ImportedFile(name: name, time: context.entry.time, details: details)

    // A newer excerpt must not make the books of an older, whole file leave.
    let isOldWithMostlyNewRows = details.age.isOld && !overlap.isMostlyKnown
    lists = isOldWithMostlyNewRows ? [] : overlap.continued

    noteContinuedLists(of: alignment)
    if !details.age.isOld, context.job.missingBooks != .prune {
      noteIfPartial(overlap)
    }
    file.details.clears = Self.fieldsMappedAway(in: alignment, options: options)

    switch context.job.missingBooks {
    case .keep: break
    case .prune: try markAsPruning(alignment)
    case .follow: decideIfWhole(alignment)
    }
  }

  // MARK: Details and options

  private static func describe(_ snapshot: Snapshot, age: FileAge) -> ImportedFile.Details {
    var details = ImportedFile.Details(kind: snapshot.kind, age: age)
    details.dates = snapshot.survey.dates
    if snapshot.kind.isPublicCatalog {
      // Search results that drop out were never the reader's, so only what identifies their books is kept.
      details.forgets = true
    }
    details.fileName = snapshot.file.name
    details.path = snapshot.file.pathHash
    details.saved = snapshot.file.saved
    details.headings = snapshot.headings
    details.sheetNames = snapshot.sheetNames
    return details
  }

  /// A key that the last entry has lost stays among the headings, so that its extra is cleared.
  private static func headings(withoutHeader snapshot: Snapshot, after previous: ImportedFile?) -> [String] {
    Set(snapshot.headings ?? []).union(previous?.details.headings ?? []).sorted()
  }

  /// The options that apply to this file, completed by those that its source remembered.
  private static func optionsToRemember(for alignment: Alignment, job: ImportJob) -> SourceOptions? {
    let snapshot = alignment.snapshot
    let used = snapshot.options.narrowed(toHeadings: snapshot.headings ?? [], isWorkbook: snapshot.sheetNames != nil)
    let earlier = job.forgetsOptions ? nil : alignment.source.options(for: snapshot.file)
    return used.completed(by: earlier).remembered
  }

  /// When the reader maps the columns anew, a field that has lost its column is emptied: its cells are elsewhere now.
  private static func fieldsMappedAway(in alignment: Alignment, options: SourceOptions?) -> [Field]? {
    let snapshot = alignment.snapshot
    let earlierMap = alignment.source.options(for: snapshot.file)?.map
    let earlierKind = alignment.source.history.newest?.details.kind
    let isServiceNow = earlierKind == .sheet && snapshot.kind.mayContinueSheet
    guard options?.map != earlierMap || isServiceNow else { return nil }

    let headings = Set(snapshot.headings ?? [])
    var lost: FieldSet = []
    for row in alignment.rows {
      guard case .changed(let index, let change) = row.match else { continue }
      let earlierHeadings = alignment.known[index].traits.headings ?? []
      var fields = Self.fields(fedIn: change.old)
      if !isServiceNow, !headings.isSuperset(of: earlierHeadings) {
        // A column is gone as well, and a field may have been that one's. The review goes anyway, since it is
        // published.
        fields = fields.intersection(FieldSet(.review))
      }
      fields.subtract(Self.fields(fedIn: change.new))
      lost.formUnion(fields)
    }

    guard !lost.isEmpty else { return nil }
    return Field.allCases.filter(lost.has)
  }

  /// A reading may come from the name of a group, and a status from a reading, without having a column.
  private static func fields(fedIn row: RowProfile) -> FieldSet {
    var fields = row.stated
    if !row.finishes.isEmpty {
      fields.add(.readings)
    }
    if fields.has(.readings) {
      fields.add(.status)
    }
    return fields
  }

  // MARK: Age

  /// Gathers what `AgeRules` needs to know about the file and the earlier files that share rows with it.
  private static func ageRules(for alignment: Alignment, in context: ImportContext) -> AgeRules {
    let snapshot = alignment.snapshot
    let history = alignment.source.history
    let relatedLists = alignment.overlap.related

    var rules = AgeRules(now: context.entry.time)
    rules.earlierFiles = history.files(inLists: relatedLists)
    rules.previous = history.newest(inLists: relatedLists)
    rules.newestOfSource = history.newest
    rules.lastPruning = history.filesInForce.last { $0.details.prunes == true }
    rules.newestDate = snapshot.survey.newestPastDate
    rules.saved = snapshot.file.saved
    rules.path = snapshot.file.pathHash
    rules.isRenamed = alignment.source.hasLostFile(atPathHash: rules.previous?.details.path)
    rules.isReadAgain = snapshot.file.isUnchanged
    rules.prunes = context.job.missingBooks == .prune
    rules.rows = max(alignment.listedCount, snapshot.rowCount)
    rules.setback = setback(of: alignment, in: relatedLists, now: rules.now)

    // `--as-of` gives one date for all the files of an import, so among themselves they go by their own dates.
    let followsFileOfSameImport = rules.previous?.name.entry == context.entry.stamp
    if !followsFileOfSameImport {
      rules.asOf = context.job.asOf
    }

    // A list that was just downloaded is current, however long ago its last book was shelved. So is a page that prunes.
    let isPruningPage = snapshot.kind.coverage != .wholeList && context.job.missingBooks == .prune
    if snapshot.file.download != nil || isPruningPage {
      rules.asOf = context.job.asOf ?? .today
    }
    return rules
  }

  /// Measures how far the rows that differ go back in time. Nil for a file without dates.
  private static func setback(of alignment: Alignment, in lists: Set<Int>, now: Int) -> Setback? {
    guard let newest = alignment.snapshot.survey.newestPastDate else { return nil }

    var setback = Setback(newest: newest, now: now)
    for missing in alignment.missing where alignment.known[missing.index].lists.contains(where: lists.contains) {
      setback.addMissingRow(missing.profile)
    }
    for row in alignment.rows {
      switch row.match {
      case .unchanged:
        break
      case .new:
        setback.addNewRow()
      case .changed(let index, let change):
        let known = alignment.known[index]
        let digest = row.group.row.digest
        // A row that was only renumbered is neither older nor newer.
        let isOnlyRenumbered = digest == known.digest && known.isListed
        if isOnlyRenumbered { continue }
        setback.addChangedRow(from: change.old, to: change.new, isAsItOnceWas: known.digests.contains(digest))
      }
    }
    return setback
  }

  // MARK: Lists

  /// Names the newest file of each list that the file continues. A file that starts a list keeps a sample of its rows.
  private mutating func noteContinuedLists(of alignment: Alignment) {
    let history = alignment.source.history
    let newestFiles = lists.compactMap { history.newest(inLists: [$0])?.name }.sorted(by: >)
    if !newestFiles.isEmpty {
      file.details.continues = newestFiles
    } else if alignment.snapshot.mayBeWhole {
      file.details.sample = alignment.snapshot.survey.sample.hashes
    }
  }

  private mutating func noteIfPartial(_ overlap: ListOverlap) {
    if overlap.lacksOverHalf {
      file.details.wholeRows = overlap.wholeRows
    }
    if isExcerpt(overlap) {
      file.details.keepsEarlierDates = true
    }
  }

  /// Whether the file is only a part of the reader's log, such as the rows of the last month.
  private func isExcerpt(_ overlap: ListOverlap) -> Bool {
    guard let previous = previous?.details else { return false }
    if overlap.continued.isEmpty { return true }
    guard overlap.lacksOverHalf else { return false }
    if previous.keepsEarlierDates == true { return true }

    // With --keep-missing a list may outgrow its file over the years, so the file is measured against the last one.
    guard let previousRows = previous.rows else { return true }
    let sharedRows = overlap.listed - overlap.missing
    return 2 * sharedRows < previousRows
  }

  // MARK: Books that the file lacks

  /// With `--prune` they all leave, unless the file is old. Throws if books would leave that the reader still has.
  private mutating func markAsPruning(_ alignment: Alignment) throws {
    let snapshot = alignment.snapshot
    if snapshot.survey.isForOthers {
      throw ImportRefusal.pruneByExportForOthers(file: snapshot.file.input.name)
    }
    let lastFile = alignment.source.history.filesInForce.suffix(1)
    if let sheet = Self.unreadSheet(of: snapshot, thatWasReadIn: lastFile) {
      throw ImportRefusal.pruneUnreadSheet(sheet.name, reason: sheet.skipReason ?? "")
    }

    guard !file.details.age.isOld else { return }
    file.details.prunes = true
    if snapshot.mayBeWhole {
      file.details.isWhole = true
    }
  }

  /// By default they leave only if the file is plainly the whole list. Otherwise `shortfall` may say why it is not.
  private mutating func decideIfWhole(_ alignment: Alignment) {
    let snapshot = alignment.snapshot
    let overlap = alignment.overlap
    let lacksBooks = overlap.missing > 0

    // A file that is only read again says nothing new about what has left.
    let isRepeat = snapshot.file.isUnchanged && lacksBooks && file.details.age.reason != .calledCurrent
    guard snapshot.mayBeWhole, !file.details.age.isOld, !isRepeat else { return }
    // Nor do some notes say anything about the others of their folder.
    if snapshot.isOfNotes, let path = snapshot.file.storedPath, alignment.source.hasNotes(around: path) { return }

    if snapshot.remarks.rejectedCount > 0 {
      shortfall = lacksBooks ? .rejectedRows : nil
      return
    }
    if lacksBooks, let sheet = Self.unreadSheet(of: snapshot, thatWasReadIn: Self.filesSinceLastPruning(alignment)) {
      shortfall = .unreadSheet(sheet)
      return
    }
    if overlap.lacksOverHalf {
      shortfall = .lacksOverHalf(missing: overlap.missing, of: overlap.listed)
      return
    }
    file.details.isWhole = true

    // A file may share so little with the last one at its path that it starts a list. The books of the old list stay.
    let replacesUnlikeFile = overlap.continued.isEmpty && previous?.details.path == file.details.path
    if replacesUnlikeFile, !alignment.missing.isEmpty {
      shortfall = .lacksOverHalf(missing: alignment.missing.count, of: alignment.listedCount)
    }
  }

  /// The earlier files that share rows with this one, from the last that pruned on.
  private static func filesSinceLastPruning(_ alignment: Alignment) -> ArraySlice<ImportedFile> {
    let earlier = alignment.source.history.files(inLists: alignment.overlap.related)
    let lastPruning = earlier.lastIndex { $0.details.prunes == true }
    return earlier.suffix(from: lastPruning ?? 0)
  }

  /// A sheet that one of `files` read, and that is passed over this time. It is still there, so its books have not
  /// left.
  private static func unreadSheet(of snapshot: Snapshot, thatWasReadIn files: ArraySlice<ImportedFile>) -> SheetReport?
  {
    let readBefore = Set(files.flatMap { $0.details.sheetNames ?? [] })
    return snapshot.remarks.sheets.first { sheet in
      guard sheet.skipReason != nil, !sheet.isEmpty else { return false }
      return readBefore.contains(sheet.name)
    }
  }
}
