import Books
import Catalog
import Importers
import Reconcile

/// The fourth step: where a file stands in its source. That is its age, the lists that it goes on from, and whether
/// the books that it lacks have left.
struct Placement {
  /// Why the books that a file lacks stay, although such a file is usually the whole list.
  enum Shortfall {
    case lacksOverHalf(missing: Int, of: Int)
    case rejectedRows
    case unreadSheet(SheetReport)
  }

  private(set) var file: ImportedFile
  /// The newest earlier file that shares rows with it.
  let previous: ImportedFile?
  /// It is read with other options than its source remembered.
  let hasNewOptions: Bool
  /// The lists that it goes on from.
  private(set) var lists: Set<Int>
  private(set) var shortfall: Shortfall?

  init(of alignment: Alignment, as name: ImportedFile.Name, in context: ImportContext) throws {
    let snapshot = alignment.snapshot
    let history = alignment.source.history
    let overlap = alignment.overlap
    previous = history.newest(inLists: overlap.related)
    let options = Self.options(of: alignment, job: context.job)
    hasNewOptions = options != alignment.source.options(for: snapshot.file)
    var rules = Self.ageRules(for: alignment, sharingRowsWith: overlap.related, in: context)
    rules.hasNewOptions = hasNewOptions
    var details = Self.describe(snapshot, age: rules.age)
    details.options = options
    details.asOf = rules.asOf
    file = ImportedFile(name: name, time: context.entry.time, details: details)

    // A newer excerpt must not make the books of an older, whole file leave.
    lists = details.age.isOld && !overlap.isMostlyKnown ? [] : overlap.continued
    let heads = lists.compactMap { history.newest(inLists: [$0])?.name }.sorted(by: >)
    if !heads.isEmpty { file.details.continues = heads }
    if heads.isEmpty, snapshot.mayBeWhole { file.details.sample = snapshot.survey.sample.hashes }

    if !details.age.isOld, context.job.missingBooks != .prune {
      if overlap.lacksOverHalf { file.details.wholeRows = overlap.wholeRows }
      if isExcerpt(overlap) { file.details.keepsEarlierDates = true }
    }
    file.details.clears = Self.fieldsMappedAway(in: alignment, options: details.options)
    try decideWhatLeaves(alignment, overlap: overlap, job: context.job)
  }

  /// Whether it is only a part of the reader's log, such as the rows of the last month.
  private func isExcerpt(_ overlap: ListOverlap) -> Bool {
    guard let previous = previous?.details else { return false }
    if overlap.continued.isEmpty { return true }
    guard overlap.lacksOverHalf else { return false }
    // With --keep-missing a list may outgrow its file over the years, which makes the file no excerpt.
    return previous.keepsEarlierDates == true || 2 * (overlap.listed - overlap.missing) < previous.rows ?? .max
  }

  private static func describe(_ snapshot: Snapshot, age: FileAge) -> ImportedFile.Details {
    var details = ImportedFile.Details(kind: snapshot.kind, age: age)
    details.dates = snapshot.survey.dates
    if snapshot.kind.isPublicCatalog { details.forgets = true }
    details.fileName = snapshot.file.name
    details.path = snapshot.file.pathHash
    details.saved = snapshot.file.saved
    details.headings = snapshot.headings
    details.sheetNames = snapshot.sheetNames
    return details
  }

  /// What the source is to remember from now on.
  private static func options(of alignment: Alignment, job: ImportJob) -> SourceOptions? {
    let snapshot = alignment.snapshot
    let used = snapshot.options.narrowed(toHeadings: snapshot.headings ?? [], isWorkbook: snapshot.sheetNames != nil)
    return used.completed(by: job.forgetsOptions ? nil : alignment.source.options(for: snapshot.file)).remembered
  }

  private static func ageRules(for alignment: Alignment, sharingRowsWith lists: Set<Int>, in context: ImportContext)
    -> AgeRules
  {
    let snapshot = alignment.snapshot
    let history = alignment.source.history
    var rules = AgeRules(now: context.entry.time)
    rules.earlierFiles = history.files(inLists: lists)
    rules.previous = history.newest(inLists: lists)
    rules.newestOfSource = history.newest
    rules.lastPruning = history.filesInForce.last { $0.details.prunes == true }
    rules.newestDate = snapshot.survey.newestPastDate
    rules.saved = snapshot.file.saved
    rules.path = snapshot.file.pathHash
    rules.isRenamed = alignment.source.hasLostFile(atPathHash: rules.previous?.details.path)
    rules.isReadAgain = snapshot.file.isUnchanged
    rules.prunes = context.job.missingBooks == .prune
    rules.rows = max(alignment.listedCount, snapshot.rowCount)
    rules.setback = setback(of: alignment, in: lists, now: rules.now)
    // One date was given for all the files of an import, so among themselves they go by their own.
    if rules.previous?.name.entry != context.entry.stamp { rules.asOf = context.job.asOf }
    // A list that was just downloaded is current, however long ago its last book was shelved. So is a page that prunes.
    let isPruningPage = snapshot.kind.coverage != .wholeList && context.job.missingBooks == .prune
    if snapshot.file.download != nil || isPruningPage { rules.asOf = context.job.asOf ?? .today }
    return rules
  }

  private static func setback(of alignment: Alignment, in lists: Set<Int>, now: Int) -> Setback? {
    guard let newest = alignment.snapshot.survey.newestPastDate else { return nil }
    var setback = Setback(newest: newest, now: now)
    for (index, profile) in alignment.missing where alignment.known[index].lists.contains(where: lists.contains) {
      setback.addMissingRow(profile)
    }
    for row in alignment.rows {
      switch row.match {
      case .unchanged: break
      case .new: setback.addNewRow()
      case .changed(let index, let change):
        let known = alignment.known[index]
        let digest = row.group.row.digest
        // A row that was only renumbered goes neither way.
        guard digest != known.digest || !known.isListed else { continue }
        setback.addChangedRow(
          from: change.old, to: change.new, isAsItOnceWas: known.digests.contains(digest))
      }
    }
    return setback
  }

  /// When the reader maps the columns anew, a field that has lost its column is emptied: its cells are elsewhere now.
  private static func fieldsMappedAway(in alignment: Alignment, options: SourceOptions?) -> [Field]? {
    let snapshot = alignment.snapshot
    guard options?.map != alignment.source.options(for: snapshot.file)?.map else { return nil }
    let headings = Set(snapshot.headings ?? [])
    var lost: FieldSet = []
    for case .changed(let index, let change) in alignment.rows.map(\.match) {
      // If a column is gone as well, the field may have been that one's. The review goes anyway, since it is published.
      let hasAllColumns = headings.isSuperset(of: alignment.known[index].traits.headings ?? [])
      lost.formUnion(hasAllColumns ? change.old.stated : change.old.stated.intersection(FieldSet(.review)))
    }
    lost.subtract(snapshot.survey.stated)
    return lost.isEmpty ? nil : Field.allCases.filter(lost.has)
  }

  private mutating func decideWhatLeaves(_ alignment: Alignment, overlap: ListOverlap, job: ImportJob) throws {
    let snapshot = alignment.snapshot
    let earlier = alignment.source.history.files(inLists: overlap.related)
    switch job.missingBooks {
    case .keep:
      break
    case .prune:
      if snapshot.survey.isForOthers { throw ImportRefusal.pruneByExportForOthers(file: snapshot.file.input.name) }
      if let sheet = Self.unreadSheet(of: snapshot, thatWasReadIn: alignment.source.history.filesInForce.suffix(1)) {
        throw ImportRefusal.pruneUnreadSheet(sheet.name, reason: sheet.passedOver ?? "")
      }
      guard !file.details.age.isOld else { return }
      file.details.prunes = true
      if snapshot.mayBeWhole { file.details.isWhole = true }
    case .follow:
      // A file that is only read again says nothing new of what has left.
      let isRepeat = snapshot.file.isUnchanged && overlap.missing > 0 && file.details.age.reason != .calledCurrent
      guard snapshot.mayBeWhole, !file.details.age.isOld, !isRepeat else { return }
      let sincePruning = earlier.suffix(from: earlier.lastIndex { $0.details.prunes == true } ?? 0)
      if snapshot.remarks.rejectedCount > 0 {
        if overlap.missing > 0 { shortfall = .rejectedRows }
      } else if overlap.missing > 0, let sheet = Self.unreadSheet(of: snapshot, thatWasReadIn: sincePruning) {
        shortfall = .unreadSheet(sheet)
      } else if overlap.lacksOverHalf {
        shortfall = .lacksOverHalf(missing: overlap.missing, of: overlap.listed)
      } else {
        file.details.isWhole = true
        // It has so little of the file whose place it takes that it starts a list, and that one's books stay.
        if overlap.continued.isEmpty, previous?.details.path == file.details.path, !alignment.missing.isEmpty {
          shortfall = .lacksOverHalf(missing: alignment.missing.count, of: alignment.listedCount)
        }
      }
    }
  }

  /// Such a sheet is still there, so its books have not left.
  private static func unreadSheet(of snapshot: Snapshot, thatWasReadIn files: ArraySlice<ImportedFile>) -> SheetReport?
  {
    let passedOver = snapshot.remarks.sheets.filter { $0.passedOver != nil && $0.passedOver != "empty" }
    return passedOver.first { sheet in files.contains { $0.details.sheetNames?.contains(sheet.name) == true } }
  }
}
