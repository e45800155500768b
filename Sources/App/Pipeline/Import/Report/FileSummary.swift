import Books
import Importers

/// Every row that was read counts as exactly one of added, updated, unchanged and rejected.
package struct ImportCounts {
  package var added: Int = 0
  package var updated: Int = 0
  package var unchanged: Int = 0
  package var rejected: Int = 0
  /// Rows, counted above too, whose book the reader deleted and which stay out.
  package var deleted: Int = 0

  package var read: Int { added + updated + unchanged + rejected }

  static func + (left: ImportCounts, right: ImportCounts) -> ImportCounts {
    ImportCounts(
      added: left.added + right.added, updated: left.updated + right.updated,
      unchanged: left.unchanged + right.unchanged, rejected: left.rejected + right.rejected,
      deleted: left.deleted + right.deleted)
  }
}

/// What an import does to one book.
package struct ImportedChange {
  package enum Kind: String { case added, updated }

  package let kind: Kind
  package let title: String
  package var fields: [Field] = []
}

/// The report on one file, computed from its outcome.
package struct FileSummary {
  /// How many changes of a kind, and how many rejections, are listed. The counts cover them all.
  package static let listLimit: Int = 50

  package let name: String
  package let format: String
  package let source: String
  /// For a new source, the one whose name it would have had, and which the file does not continue.
  package let namesake: String?
  /// The options that it was read with, and that the command did not give.
  package let rememberedOptions: [String]

  package let date: PartialDate?
  package let age: FileAge
  /// That of the file before it.
  package let previousDate: PartialDate?
  /// Whether it is old, and shares books with a newer file that is more than another page of its list.
  package let isStale: Bool
  /// It has been imported from this path before, and the reader has been told of it then.
  package let isRepeat: Bool

  package private(set) var counts: ImportCounts = ImportCounts()
  // These rows are among the counts.
  /// Those that were taken into another row of this file for the same book.
  package private(set) var combined: Int = 0
  /// Those that have a new key, and are a book that the source had.
  package private(set) var continued: Int = 0
  /// Those whose values were not taken, since a newer file says otherwise.
  package private(set) var overruled: Int = 0
  /// Those with an unchanged cell that keeps its value, although its column now reads otherwise.
  package private(set) var keptAsRead: Int = 0
  /// Those of the catalog's own export with values that differ from their book's, and were not taken.
  package private(set) var leftAsExported: Int = 0
  package private(set) var changes: [ImportedChange] = []
  package let retitlings: [Retitling]

  /// Authors' names and redirects that were new.
  package let references: Int
  package let unknownColumns: [String]
  /// Empty unless it is a workbook.
  package let sheets: [SheetReport]
  /// How the file was read, where that may not be plain.
  package let notes: [String]
  package private(set) var warnings: [String]
  package let rejections: [Rejection]

  init(_ outcome: FileOutcome, job: ImportJob) {
    let input = outcome.input
    let isShelf = input.isEbook && !input.laterPages.isEmpty
    name = isShelf ? (1 + input.laterPages.count).counting("EPUB") : input.input.name
    format = outcome.format
    source = outcome.source.shownName
    namesake = outcome.namesake
    let given = job.options.remembered?.typed ?? []
    rememberedOptions = (outcome.file.details.options?.typed ?? []).filter { !given.contains($0) }
    date = outcome.file.date
    age = outcome.file.details.age
    previousDate = outcome.placement.previous?.date
    let isOverruled = outcome.rows.contains { $0.outcome == .overruled }
    isStale = age.isOld && (isOverruled || outcome.file.details.kind.coverage == .wholeList)
    isRepeat = outcome.isRepeat
    retitlings = outcome.retitlings
    references = outcome.references
    unknownColumns = outcome.remarks.unknownColumns
    sheets = outcome.remarks.sheets
    notes = outcome.remarks.notes
    rejections = outcome.remarks.rejections
    warnings = outcome.remarks.warnings + CoverIntake.warnings(about: outcome.remarks.coverProblems)
    if let shortfall = outcome.placement.shortfall { warnings.append(Self.warning(of: shortfall, source: source)) }

    counts.rejected = outcome.remarks.rejectedCount
    for row in outcome.rows { count(row, title: outcome.titles[row.record]) }
    for row in outcome.ownRows { count(row, tags: job.tags) }
  }

  private mutating func count(_ row: FileOutcome.Row, title: String?) {
    let rows = Int(row.count)
    let fields = row.outcome.changedFields
    combined += rows - 1
    if row.isDeleted { counts.deleted += rows }
    switch row.outcome {
    case .continued: continued += 1
    case .overruled: overruled += 1
    case .keptAsRead: keptAsRead += 1
    case .added, .changed, .unchanged, .stillDeleted: break
    }
    if row.outcome == .added {
      counts.added += 1
      counts.updated += rows - 1 - Int(row.repeats)
      counts.unchanged += Int(row.repeats)
      if let title { changes.append(ImportedChange(kind: .added, title: title)) }
    } else if !fields.isEmpty {
      counts.updated += rows
      if let title {
        changes.append(ImportedChange(kind: .updated, title: title, fields: Field.values.filter(fields.has)))
      }
    } else {
      counts.unchanged += rows
    }
  }

  private mutating func count(_ row: OwnExport.Row, tags: [String]) {
    switch row.match {
    case .book(_, _, hasLeftValues: true): leftAsExported += 1
    case .deleted: counts.deleted += 1
    case .book, .record: break
    }
    if row.isEdit(withTags: tags) {
      counts.updated += 1
      if changes.count < Self.listLimit { changes.append(ImportedChange(kind: .updated, title: row.title)) }
    } else {
      counts.unchanged += 1
    }
  }

  private static func warning(of shortfall: Placement.Shortfall, source: String) -> String {
    switch shortfall {
    case .lacksOverHalf(let missing, let all):
      "it lacks \(missing.grouped) of the \(all.counting("book")) of \(source), so it may be cut short, and none of "
        + "them left. If it is the whole list, --prune lets them go"
    case .rejectedRows:
      "since a row was rejected, the books of \(source) that it lacks have not left"
    case .unreadSheet(let sheet):
      "the sheet \"\(sheet.name)\" was read before and is now passed over (\(sheet.passedOver ?? "")), so the books "
        + "of \(source) that are missing have not left. --sheet takes it, and --prune lets them go"
    }
  }
}
