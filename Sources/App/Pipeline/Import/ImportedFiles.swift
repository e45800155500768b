/// What became of all the files of an import.
struct ImportedFiles {
  /// A file in a folder that could not be read.
  struct Skipped {
    let file: ImportFile
    let reason: String
    /// An earlier run has reported the same content at this path.
    let wasReported: Bool
  }

  /// A file of an inbox whose content has been imported under another name.
  struct Moved {
    let file: ImportFile
    /// Nil if the file is a copy, and the original is still there.
    let oldPath: String?
  }

  var outcomes: [FileOutcome] = []
  var skipped: [Skipped] = []
  var moved: [Moved] = []
}
