import Books
import Catalog
import Platform
import Reconcile

/// A record that its source had, and that a file lacks.
struct MissingRecord {
  let id: Int
  let title: String
  /// The name of the source, as it is shown.
  let source: String
}

/// A book that a file brings under a new key and another title.
package struct Retitling {
  package let old: String
  package let new: String
}

/// The last step for one file: what became of each of its rows. The report is computed from this.
struct FileOutcome {
  /// One book of the file.
  struct Row {
    let outcome: RowOutcome
    let record: Int
    /// How many of the file's rows it stands for.
    var count: Int32 = 1
    /// How many of them only repeat the first.
    var repeats: Int32 = 0
    /// The reader has deleted its book.
    var isDeleted: Bool = false
  }

  let input: ImportFile
  let format: String
  let file: ImportedFile
  /// The source, with this file in its history.
  let source: Source
  /// See `SourceChoice.sourceWithUsualName`.
  let sourceWithUsualName: String?
  let placement: Placement
  let remarks: ReadingRemarks
  let edits: SheetEdits
  /// How many authors' names and redirects were new.
  let references: Int
  let missing: [MissingRecord]
  /// How many records the source had before.
  let recordsBefore: Int
  /// The records that a head start stored without deriving their books.
  let underivedRecords: [Int]
  private(set) var rows: [Row] = []
  /// The titles of the first few rows that were added or changed, by record.
  private(set) var titles: [Int: String] = [:]
  /// The first few books that came under a new key and another title.
  let retitlings: [Retitling]
  /// New records are kept even if the file is old, as books that have left.
  private let hasNewRecords: Bool

  init(of alignment: Alignment, placement: Placement, stored: StoredFile, in context: ImportContext) throws {
    let snapshot = alignment.snapshot
    input = snapshot.file
    format = snapshot.detection.format
    remarks = snapshot.remarks
    edits = stored.edits
    self.placement = placement
    file = stored.file

    let before = alignment.source
    let place = Catalog.SourceFile(
      source: before.name, pathHash: snapshot.file.pathHash, path: snapshot.file.storedPath)
    source = Source(
      name: before.name, shownName: before.shownName, history: before.history.adding(stored.file),
      places: [place] + before.places)
    sourceWithUsualName = alignment.sourceWithUsualName
    recordsBefore = alignment.listedCount

    let referencesStoredAhead = snapshot.headStart?.references ?? 0
    references = stored.references + referencesStoredAhead
    underivedRecords = snapshot.headStart?.underivedRecords ?? []
    hasNewRecords = alignment.hasNewRows
    missing = alignment.missing.map { record in
      MissingRecord(id: alignment.known[record.index].id, title: record.profile.shownTitle, source: before.shownName)
    }
    retitlings = Self.retitlings(in: alignment, stored: stored)

    if let headStart = snapshot.headStart {
      addRows(storedAhead: headStart)
    }
    let alignedRows = try judgeRows(of: alignment, stored: stored, in: context)
    rows += alignedRows
    try findTitles(in: context.catalog)
  }

  /// Whether no known service wrote the file.
  var isHomemade: Bool { file.details.kind == .sheet }

  /// Whether the file has to stay in its source's history, apart from any records that have left through it.
  var isWorthKeeping: Bool {
    if !edits.books.isEmpty || hasNewRecords || references > 0 { return true }
    if rows.contains(where: \.outcome.isChange) { return true }

    // The file changes no book, but may still change how other files are judged.
    guard let previous = placement.previous else { return false }
    if placement.hasNewOptions { return true }

    // An old file's rows still count against files that are older yet.
    if file.details.age.isOld { return !earlierFiles.contains(where: isLikeThisFile) }

    // The next file is compared with this one's date, whether it was given or found in the rows.
    if file.details.age.reason == .givenDate, file.details.asOf != previous.details.asOf { return true }
    guard let date = file.newestDate(at: file.time), let dateBefore = previous.newestDate(at: file.time) else {
      return false
    }
    return file.details.kind.coverage == .wholeList && date != dateBefore
  }

  /// Whether the last file at this path looks to have been this very one.
  var isRepeat: Bool {
    guard let lastAtPath = earlierFiles.last(where: { $0.details.path == file.details.path }) else { return false }
    return isLikeThisFile(lastAtPath)
  }

  private var earlierFiles: ArraySlice<ImportedFile> { source.history.filesInForce.dropLast() }

  private func isLikeThisFile(_ other: ImportedFile) -> Bool {
    other.details.dates == file.details.dates && other.details.rows == file.details.rows
  }

  private static func retitlings(in alignment: Alignment, stored: StoredFile) -> [Retitling] {
    var found: [Retitling] = []
    for (row, id) in zip(alignment.rows, stored.records) {
      guard found.count < FileSummary.listLimit else { break }
      guard stored.continuedRecords.contains(id), case .changed(_, let change) = row.match else { continue }
      guard change.old.title != change.new.title else { continue }
      found.append(Retitling(old: change.old.shownTitle, new: change.new.shownTitle))
    }
    return found
  }

  private mutating func addRows(storedAhead headStart: HeadStart.Result) {
    rows.reserveCapacity(headStart.addedRecords.count)
    for record in headStart.addedRecords {
      let isDeleted = headStart.deletedRecords.contains(record)
      let outcome: RowOutcome = isDeleted ? .stillDeleted : .added
      rows.append(Row(outcome: outcome, record: record, isDeleted: isDeleted))
    }
  }

  /// Finds the outcome of each aligned row. The common cases need no look at the database.
  private func judgeRows(of alignment: Alignment, stored: StoredFile, in context: ImportContext) throws -> [Row] {
    let readerBefore = FactReader(context.catalog, histories: [source.name: alignment.source.history])
    let readerAfter = FactReader(context.catalog, histories: [source.name: source.history])
    let isOld = file.details.age.isOld
    let traits = file.traits
    let deletedAhead = alignment.snapshot.headStart?.deletedRecords ?? []

    /// Compares the record's state without this file and with it.
    func compare(_ row: Snapshot.Row, record id: Int) throws -> RowOutcome {
      let (key, versions) = try readerAfter.versions(of: id)
      let earlierVersions = versions.filter { $0.place.file != file.name }
      let record = try RecordCoding.decode(row.body)
      let before = try RecordState(readerBefore.storedRecord(earlierVersions, of: id, key: key))
      let after = try RecordState(readerAfter.storedRecord(versions, of: id, key: key))
      return RowOutcome(
        of: record, before: before, after: after, isOld: isOld, isContinued: stored.continuedRecords.contains(id))
    }

    // The same bytes may still change a record if the file has other traits than the last, such as other headings.
    var judged: [Row] = []
    for (row, id) in zip(alignment.rows, stored.records) {
      let isCopyOfDeleted = stored.deletedRecords.contains(id) || deletedAhead.contains(id)
      let outcome: RowOutcome =
        switch row.match {
        case .unchanged(let index) where !isOld && alignment.known[index].traits == traits: .unchanged
        case .new where isCopyOfDeleted: .stillDeleted
        case .new where !isOld: .added
        case .new, .changed, .unchanged: try compare(row.group.row, record: id)
        }
      let isDeleted = isCopyOfDeleted || context.deletedBooks.records.contains(id)
      judged.append(
        Row(
          outcome: outcome, record: id, count: Int32(row.group.count), repeats: Int32(row.group.repeats),
          isDeleted: isDeleted))
    }
    return judged
  }

  private mutating func findTitles(in catalog: Catalog) throws {
    let reader = FactReader(catalog, histories: [source.name: source.history])
    let added = rows.lazy.filter { $0.outcome == .added }.prefix(FileSummary.listLimit)
    let changed = rows.lazy.filter { !$0.outcome.changedFields.isEmpty }.prefix(FileSummary.listLimit)
    for row in Array(added) + changed {
      let state = try RecordState(reader.stored(row.record))
      titles[row.record] = state.record.label
    }
  }
}

extension RowProfile {
  fileprivate var shownTitle: String { name.title ?? "Untitled" }
}
