import Books
import Catalog
import Importers

/// One file as it was read: its rows, encoded as the catalog stores them, and what else the later steps need of it.
struct Snapshot {
  /// One row of the file.
  struct Row {
    /// The key is made from the row's id, its ISBN, or its title and author. Several rows may have one key.
    var key: String
    /// The encoded record.
    var body: [UInt8]
    var digest: Int
    /// The key is made from the row's title and author, so no other book can have it.
    var isKeyedByTitle: Bool
    /// The row has a date on which the book was finished.
    var isFinished: Bool
    /// The record that a head start has made of the row.
    var storedAs: Int?

    init(_ record: borrowing Record, key: String) {
      self.key = key
      // A copy has no unused capacity, which adds up over a large file.
      body = RecordCoding.encode(record).withUnsafeBufferPointer { Array($0) }
      digest = RecordCoding.digest(of: body)
      isKeyedByTitle = record.ownID == nil && record.edition.isbn == nil
      isFinished = record.readings.contains { $0.finished != nil }
    }
  }

  let file: ImportFile
  let options: ReadOptions
  let detection: Detection
  /// The rows in the file's order, without those that only `headStart` has to store.
  var rows: [Row] = []
  var headStart: HeadStart.Result?
  /// Rows of this catalog's own export, which are edits and get no record.
  var ownRows: [ReturnedRow] = []
  /// Authors' names and redirects.
  var references: [Reference] = []
  /// The last of `rows`, if the file ends without a line break.
  var cutRow: CutRow?
  var survey: RowSurvey = RowSurvey()
  var headings: [String]?
  var remarks: ReadingRemarks = ReadingRemarks()

  var kind: SourceKind { detection.kind }

  /// Whether it is of a folder of Markdown notes, or of one note.
  var isOfNotes: Bool { detection.format == "markdown" }

  /// The number of rows, with those that a head start has stored.
  var rowCount: Int {
    let storedAhead = headStart?.addedRecords.count ?? 0
    return rows.count + storedAhead
  }

  /// The sheets that were read. Nil unless the file is a workbook.
  var sheetNames: [String]? {
    guard !remarks.sheets.isEmpty else { return nil }
    return remarks.sheets.filter { $0.skipReason == nil }.map(\.name)
  }

  /// Whether a file like this holds all of its list, unless its rows show otherwise.
  var mayBeWhole: Bool {
    guard ownRows.isEmpty, !survey.isForOthers else { return false }
    switch kind.coverage {
    case .wholeList: return true
    case .page: return file.download?.isPart == false
    case .someBooks: return false
    }
  }

  /// A copy with the last row rejected as cut off.
  var withoutCutRow: Snapshot {
    guard let cutRow else { return self }
    var snapshot = self
    snapshot.rows.removeLast()
    snapshot.survey = cutRow.surveyBefore
    snapshot.remarks.add(cutRow.ending.rejection, keepingText: true)
    snapshot.cutRow = nil
    return snapshot
  }
}

extension Detection {
  /// A file that comes from no known service is a reader's own sheet.
  var kind: SourceKind {
    guard let source else { return .sheet }
    return SourceKind(name: source)
  }
}
