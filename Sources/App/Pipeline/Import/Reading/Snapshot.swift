import Books
import Catalog
import Importers

/// One file as it was read: its rows, encoded as the catalog stores them, and what else the later steps need of it.
struct Snapshot {
  struct Row {
    /// From the row's id, its ISBN, or its title and author. Several rows may have one key.
    var key: String
    var body: [UInt8]
    var digest: Int
    /// The key is made from its title and author, so no other book can come by it.
    var isKeyedByTitle: Bool
    /// It has a date on which the book was finished.
    var isFinished: Bool
    /// The record that a head start has made of it.
    var storedAs: Int?

    init(_ record: borrowing Record, key: String) {
      self.key = key
      // A copy has no spare room, which adds up over a large file.
      body = RecordCoding.encode(record).withUnsafeBufferPointer { Array($0) }
      digest = RecordCoding.digest(of: body)
      isKeyedByTitle = record.ownID == nil && record.edition.isbn == nil
      isFinished = record.readings.contains { $0.finished != nil }
    }
  }

  let file: ImportFile
  let options: ReadOptions
  let detection: Detection
  /// In the file's order, without those that `headStart` has dealt with.
  var rows: [Row] = []
  var headStart: HeadStart.Result?
  /// Rows of this catalog's own export, which are edits and get no record.
  var ownRows: [OwnExport.Row] = []
  /// Authors' names and redirects.
  var references: [Reference] = []
  /// The last of `rows`, if the file ends without a line break.
  var cutRow: CutRow?
  var survey: RowSurvey = RowSurvey()
  var headings: [String]?
  var remarks: ReadingRemarks = ReadingRemarks()

  var kind: SourceKind { detection.kind }
  var rowCount: Int { rows.count + (headStart?.addedRecords.count ?? 0) }
  var sheetNames: [String]? {
    remarks.sheets.isEmpty ? nil : remarks.sheets.filter { $0.passedOver == nil }.map(\.name)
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

  /// With the last row rejected as cut off.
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
  var kind: SourceKind { source.map(SourceKind.init(name:)) ?? .sheet }
}
