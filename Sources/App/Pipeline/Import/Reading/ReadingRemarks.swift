import Importers

/// What the report has to say about how a file was read.
struct ReadingRemarks {
  var warnings: [String] = []
  /// How the file was read, where that may not be obvious.
  var notes: [String] = []
  var columns: [ColumnReport] = []
  /// The columns that seem to hold what the books lack, each with the option that would read it.
  var doubts: [String] = []
  /// Empty unless the file is a workbook.
  var sheets: [SheetReport] = []
  /// The sheets of a workbook that are left for another pass, since they belong to other sources.
  var sheetsOfOtherSources: [String] = []
  var coverProblems: [CoverIntake.Unusable] = []
  var unreadableEbooks: [UnreadableEbook] = []

  private(set) var rejectedCount: Int = 0
  /// The first few rejections.
  private(set) var rejections: [Rejection] = []
  /// The rejected rows as the file has them, under their header.
  private(set) var rejectedLines: [String] = []
  /// The file's header line, until it has been put before a rejected row.
  var header: String?

  mutating func add(_ rejection: Rejection, keepingText: Bool) {
    rejectedCount += 1
    if rejections.count < FileSummary.listLimit {
      rejections.append(rejection)
    }

    guard keepingText else { return }
    if let header = header.take() {
      rejectedLines.append(header)
    }
    rejectedLines.append(rejection.text)
  }
}

/// An EPUB of a folder that could not be read. The others are imported all the same.
struct UnreadableEbook {
  let file: ImportFile
  let reason: String
}
