import Books
import Importers

/// What an import does to one book.
package struct ImportedChange {
  package enum Kind: String { case added, updated }

  package let kind: Kind
  package let title: String
  /// The names of the fields that change.
  package var fields: [String] = []
  /// Only for a row of the catalog's own export.
  package var cells: [CellEdit] = []
}

/// The report on one file, computed from its outcome.
package struct FileSummary {
  /// How many changes of a kind, and how many rejections, are listed. The counts cover them all.
  package static let listLimit: Int = 50

  package let name: String
  package let format: String
  package let source: String
  /// For a new source, the existing source whose name it would have had, and which the file does not continue.
  package let sourceWithUsualName: String?
  /// The options that the file was read with, and that the command did not give.
  package let rememberedOptions: [String]

  package let date: PartialDate?
  package let age: FileAge
  /// The date of the newest earlier file that shares rows with this one.
  package let previousDate: PartialDate?
  /// Whether the file is old, and shares books with a newer file that is more than another page of its list.
  package let isStale: Bool
  /// The file has been imported from this path before, and was reported then.
  package let isRepeat: Bool

  package private(set) var counts: ImportCounts = ImportCounts()
  // The next five numbers count rows that are also among `counts`.
  /// Rows that were combined with another row of this file for the same book.
  package private(set) var combined: Int = 0
  /// Rows that have a new key, and are a book that the source had.
  package private(set) var continued: Int = 0
  /// Rows whose values were not taken, since a newer file says otherwise.
  package private(set) var overruled: Int = 0
  /// Rows with an unchanged cell that keeps its value, although its column is read differently this time.
  package private(set) var keptAsRead: Int = 0
  /// Rows of the catalog's own export, whose changed cells are edits.
  package let keyedRows: Int
  /// Rows of its own export that have no key and differ from their books, which stay as they are.
  package let withIgnoredValues: Int
  package let refusedCells: [RefusedCell]
  package private(set) var changes: [ImportedChange] = []
  package let retitlings: [Retitling]

  /// How many authors' names and redirects were new.
  package let references: Int
  package let columns: [ColumnReport]
  /// The file is the reader's own, and is the first of its list to have these columns or to be read with these options.
  package let hasNewColumns: Bool
  /// Some column seems to hold what the books lack. `warnings` say which.
  package let hasDoubts: Bool
  /// Empty unless the file is a workbook.
  package let sheets: [SheetReport]
  /// How the file was read, where that may not be obvious.
  package let notes: [String]
  package private(set) var warnings: [String]
  package let rejections: [Rejection]

  init(_ outcome: FileOutcome, job: ImportJob) {
    name = Self.name(of: outcome.input)
    format = outcome.format
    source = outcome.source.shownName
    sourceWithUsualName = outcome.sourceWithUsualName

    let givenOptions = job.options.remembered?.typed ?? []
    let usedOptions = outcome.file.details.options?.typed ?? []
    rememberedOptions = usedOptions.filter { !givenOptions.contains($0) }

    date = outcome.file.date
    age = outcome.file.details.age
    previousDate = outcome.placement.previous?.date
    let hasOverruledRows = outcome.rows.contains { $0.outcome == .overruled }
    let isWholeList = outcome.file.details.kind.coverage == .wholeList
    isStale = age.isOld && (hasOverruledRows || isWholeList)
    isRepeat = outcome.isRepeat

    retitlings = outcome.retitlings
    references = outcome.references
    keyedRows = outcome.edits.keyedRowCount
    withIgnoredValues = outcome.edits.ignoredCount
    refusedCells = outcome.edits.refused
    let hasOnlyOwnRows = outcome.rows.isEmpty && outcome.edits.rowCount > 0
    columns = hasOnlyOwnRows ? [] : outcome.remarks.columns
    let hasNewHeadings = outcome.placement.previous?.details.headings != outcome.file.details.headings
    hasNewColumns = outcome.isHomemade && (hasNewHeadings || outcome.placement.hasNewOptions)
    hasDoubts = !outcome.remarks.doubts.isEmpty
    sheets = outcome.remarks.sheets
    notes = outcome.remarks.notes
    rejections = outcome.remarks.rejections
    warnings = outcome.remarks.warnings + CoverIntake.warnings(about: outcome.remarks.coverProblems)
    warnings += outcome.remarks.doubts
    if let shortfall = outcome.placement.shortfall {
      warnings.append(Self.warning(of: shortfall, source: source))
    }

    counts.rejected = outcome.remarks.rejectedCount
    for row in outcome.rows {
      count(row, title: outcome.titles[row.record])
    }
    count(outcome.edits, listingAll: job.isDryRun)
  }

  /// Several EPUBs are imported as one list, which is named by their number.
  private static func name(of file: ImportFile) -> String {
    guard file.isEbook, !file.laterPages.isEmpty else { return file.input.name }
    let ebookCount = 1 + file.laterPages.count
    return ebookCount.counting("EPUB")
  }

  /// Counts the rows of one book. `title` is given for the first few changes, which are listed.
  private mutating func count(_ row: FileOutcome.Row, title: String?) {
    let rowCount = Int(row.count)
    let laterRows = rowCount - 1
    combined += laterRows
    if row.isDeleted {
      counts.deleted += rowCount
    }
    switch row.outcome {
    case .continued: continued += 1
    case .overruled: overruled += 1
    case .keptAsRead: keptAsRead += 1
    case .added, .changed, .unchanged, .stillDeleted: break
    }

    let fields = row.outcome.changedFields
    if row.outcome == .added {
      // The first row adds the book, and each later one updates it or repeats the first.
      let repeats = Int(row.repeats)
      counts.added += 1
      counts.updated += laterRows - repeats
      counts.unchanged += repeats
      if let title {
        changes.append(ImportedChange(kind: .added, title: title))
      }
    } else if !fields.isEmpty {
      counts.updated += rowCount
      if let title {
        let names = Field.values.filter(fields.has).map(\.row.name)
        changes.append(ImportedChange(kind: .updated, title: title, fields: names))
      }
    } else {
      counts.unchanged += rowCount
    }
  }

  /// Counts the rows of the catalog's own export.
  private mutating func count(_ edits: SheetEdits, listingAll: Bool) {
    counts.updated += edits.books.count
    counts.unchanged += edits.rowCount - edits.books.count
    counts.deleted += edits.deletedCount

    for book in edits.books.prefix(listingAll ? .max : Self.listLimit) {
      let fields = book.cells.isEmpty ? [Field.tags.row.name] : book.cells.map(\.column)
      changes.append(ImportedChange(kind: .updated, title: book.title, fields: fields, cells: book.cells))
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
      "the sheet \"\(sheet.name)\" was read before and is now passed over (\(sheet.skipReason ?? "")), so the books "
        + "of \(source) that are missing have not left. --sheet takes it, and --prune lets them go"
    }
  }
}
