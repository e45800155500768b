import Books
import Catalog
import Platform
import Reconcile

/// A record that its source had, and that a file lacks.
struct MissingRecord {
  let id: Int
  let title: String
  /// As it is shown.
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
    /// How many of the file's rows it stands for, and how many of them only repeat the first.
    var count: Int32 = 1
    var repeats: Int32 = 0
    /// The reader has deleted its book.
    var isDeleted: Bool = false
  }

  let input: ImportFile
  let format: String
  let file: ImportedFile
  /// With this file in its history.
  let source: Source
  let namesake: String?
  let placement: Placement
  let remarks: ReadingRemarks
  let ownRows: [OwnExport.Row]
  let references: Int
  let missing: [MissingRecord]
  /// How many records the source had before.
  let recordsBefore: Int
  let underivedRecords: [Int]
  private(set) var rows: [Row] = []
  /// The titles of the first few rows that are news, by record.
  private(set) var titles: [Int: String] = [:]
  /// The first few.
  let retitlings: [Retitling]
  private let hasEdits: Bool
  /// Even those of an old file are kept, as books that have left.
  private let hasNewRecords: Bool

  init(of alignment: Alignment, placement: Placement, stored: StoredFile, in context: ImportContext) throws {
    let snapshot = alignment.snapshot
    let before = alignment.source
    let place = Catalog.SourceFile(
      source: before.name, pathHash: snapshot.file.pathHash, path: snapshot.file.storedPath)
    input = snapshot.file
    format = snapshot.detection.format
    file = stored.file
    source = Source(
      name: before.name, shownName: before.shownName, history: before.history.adding(stored.file),
      places: [place] + before.places)
    namesake = alignment.namesake
    self.placement = placement
    remarks = snapshot.remarks
    ownRows = snapshot.ownRows
    hasEdits = snapshot.ownRows.contains { $0.isEdit(withTags: context.job.tags) }
    hasNewRecords = alignment.rows.contains { $0.match.known == nil }
    references = stored.references + (snapshot.headStart?.references ?? 0)
    underivedRecords = snapshot.headStart?.underivedRecords ?? []
    recordsBefore = alignment.listedCount
    missing = alignment.missing.map { index, profile in
      MissingRecord(id: alignment.known[index].id, title: profile.name.title ?? "Untitled", source: before.shownName)
    }
    retitlings = Self.retitlings(in: alignment, stored: stored)
    addRows(storedAhead: snapshot.headStart)
    try addRows(of: alignment, stored: stored, in: context)
    try findTitles(in: context.catalog)
  }

  /// Whether the file is worth keeping, apart from the records that have left through it.
  var isNews: Bool {
    if hasEdits || hasNewRecords || references > 0 || rows.contains(where: \.outcome.isNews) { return true }
    guard let previous = placement.previous else { return false }
    if placement.hasNewOptions { return true }
    // An old file's rows still count against files that are older yet.
    if file.details.age.isOld { return !earlierFiles.contains(where: isLikeThisFile) }
    // The next file is held against this one's date.
    if file.details.age.reason == .givenDate, file.details.asOf != previous.details.asOf { return true }
    guard let date = file.newestDate(at: file.time), let dateBefore = previous.newestDate(at: file.time) else {
      return false
    }
    return file.details.kind.coverage == .wholeList && date != dateBefore
  }

  /// Whether the last file at this path looks to have been this very one.
  var isRepeat: Bool { earlierFiles.last { $0.details.path == file.details.path }.map(isLikeThisFile) ?? false }

  private var earlierFiles: ArraySlice<ImportedFile> { source.history.filesInForce.dropLast() }

  private func isLikeThisFile(_ other: ImportedFile) -> Bool {
    other.details.dates == file.details.dates && other.details.rows == file.details.rows
  }

  private static func retitlings(in alignment: Alignment, stored: StoredFile) -> [Retitling] {
    var found: [Retitling] = []
    for (row, id) in zip(alignment.rows, stored.records) where found.count < FileSummary.listLimit {
      guard stored.continuedRecords.contains(id), case .changed(_, let change) = row.match else { continue }
      guard change.old.title != change.new.title else { continue }
      found.append(Retitling(old: change.old.name.title ?? "Untitled", new: change.new.name.title ?? "Untitled"))
    }
    return found
  }

  private mutating func addRows(storedAhead headStart: HeadStart.Result?) {
    guard let headStart else { return }
    rows.reserveCapacity(headStart.addedRecords.count)
    for record in headStart.addedRecords {
      let isDeleted = headStart.deletedRecords.contains(record)
      rows.append(Row(outcome: isDeleted ? .stillDeleted : .added, record: record, isDeleted: isDeleted))
    }
  }

  private mutating func addRows(of alignment: Alignment, stored: StoredFile, in context: ImportContext) throws {
    let before = FactReader(context.catalog, histories: [source.name: alignment.source.history])
    let after = FactReader(context.catalog, histories: [source.name: source.history])
    let isOld = file.details.age.isOld
    let traits = file.traits
    let deletedAhead = alignment.snapshot.headStart?.deletedRecords ?? []

    func compare(_ row: Snapshot.Row, record id: Int) throws -> RowOutcome {
      let (key, versions) = try after.versions(of: id)
      let earlier = versions.filter { $0.place.file != file.name }
      return try RowOutcome(
        of: RecordCoding.decode(row.body), before: RecordState(before.unfold(earlier, of: id, key: key)),
        after: RecordState(after.unfold(versions, of: id, key: key)), isOld: isOld,
        isContinued: stored.continuedRecords.contains(id))
    }

    var found: [Row] = []
    for (row, id) in zip(alignment.rows, stored.records) {
      let isNewlyDeleted = stored.deletedRecords.contains(id) || deletedAhead.contains(id)
      let outcome: RowOutcome
      switch row.match {
      case .unchanged(let index) where !isOld && alignment.known[index].traits == traits: outcome = .unchanged
      case .new where isNewlyDeleted: outcome = .stillDeleted
      case .new where !isOld: outcome = .added
      case .new, .changed, .unchanged: outcome = try compare(row.group.row, record: id)
      }
      found.append(
        Row(
          outcome: outcome, record: id, count: Int32(row.group.count), repeats: Int32(row.group.repeats),
          isDeleted: isNewlyDeleted || context.deletedBooks.records.contains(id)))
    }
    rows += found
  }

  private mutating func findTitles(in catalog: Catalog) throws {
    let reader = FactReader(catalog, histories: [source.name: source.history])
    let added = rows.lazy.filter { $0.outcome == .added }.prefix(FileSummary.listLimit)
    let changed = rows.lazy.filter { !$0.outcome.changedFields.isEmpty }.prefix(FileSummary.listLimit)
    for row in Array(added) + changed { titles[row.record] = try RecordState(reader.stored(row.record)).record.label }
  }
}

extension OwnExport.Row {
  func isEdit(withTags tags: [String]) -> Bool {
    guard case .book(_, let typed, _) = match else { return false }
    return !typed.isEmpty || !tags.isEmpty
  }
}
