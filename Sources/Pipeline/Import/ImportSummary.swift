import Books
import Catalog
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
  package enum Kind: String { case added, updated, pruned }

  package let kind: Kind
  package let title: String
  package var fields: [Field] = []

  init(_ kind: Kind, _ record: borrowing Record, fields: FieldSet = []) {
    self.kind = kind
    title = record.title ?? record.edition.isbn?.description ?? record.identifiers.first?.value ?? "Untitled"
    self.fields = Field.values.filter(fields.has)
  }
}

package struct FileSummary {
  /// How many changes of a kind, and how many rejections, are listed. The counts cover them all.
  package static let listLimit: Int = 50

  package var name: String
  package var format: String = ""
  package var source: String = ""
  package var counts: ImportCounts = ImportCounts()
  /// Rows, counted too, that were taken into another row of this file for the same book.
  package var combined: Int = 0
  /// Authors' names and redirects that were new.
  package var references: Int = 0
  package var age: PartialDate?
  /// A newer file of this source, which kept this one from changing what is there.
  package var supersededBy: ImportedFile?
  /// Rows whose other values were not taken for that reason.
  package var overruled: Int = 0
  var hasLateRows: Bool = false
  /// The file on disk, if records came from it.
  var input: (path: String, kind: Catalog.Input)?
  /// The newest date of the same sheet at its last import, if that was later than it is now.
  package var wentBackFrom: PartialDate?
  /// Rows with an unchanged cell that keeps its value, although its column now reads otherwise.
  package var keptAsRead: Int = 0
  /// Rows of the catalog's own export with values that differ from their book's, and were not taken.
  package var leftAsExported: Int = 0
  package var unknownColumns: [String] = []
  /// Empty unless it is a workbook.
  package var sheets: [SheetReport] = []
  /// How the file was read, where that may not be plain.
  package var notes: [String] = []
  package var warnings: [String] = []
  package var rejections: [(place: String, reason: String)] = []
  package var changes: [ImportedChange] = []
}

package struct ImportSummary {
  package var files: [FileSummary] = []
  /// Why files in a folder could not be read.
  package var skipped: [String] = []
  package var pruned: [ImportedChange] = []
  package var prunedCount: Int = 0
  /// Pruned records whose books stay for the reader's own edits.
  package var sparedCount: Int = 0
  package var coversAttached: Int = 0
  /// What became of each file in the folder of covers.
  package var coverFiles: [CoverFile] = []
  package var ebooksPassedOver: Int = 0
  package var warnings: [String] = []
  /// Nil if nothing changed.
  package var entry: Int?

  package var counts: ImportCounts { files.reduce(ImportCounts()) { $0 + $1.counts } }
  package var isPartial: Bool { counts.rejected > 0 || !skipped.isEmpty }

  /// The first thing that could not be read, with its file and place.
  var firstProblem: String? {
    files.lazy.compactMap { file in file.rejections.first.map { "\(file.name): \($0.place): \($0.reason)" } }.first
      ?? skipped.first
  }
}
