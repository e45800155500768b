/// Why an import stopped with nothing changed.
package enum ImportRefusal: Error, CustomStringConvertible {
  case strict(rejected: Int, first: String)
  case pruneAfterRejects(rejected: Int, first: String)
  case pruneByExportForOthers(file: String)
  case pruneToNothing(source: String)
  case pruneUnreadSheet(String, reason: String)
  case tooLarge(file: String)
  case rejectsOverInput(path: String)
  case sortedWithoutKeys(file: String, place: String)
  case nothingReadable(reasons: [String])

  private static let mostReasonsShown: Int = 20

  package var description: String {
    switch self {
    case .strict(let count, let first):
      "\(first)\nNothing was imported, because of --strict (rows rejected: \(count))"
    case .pruneAfterRejects(let count, let first):
      "\(first)\nNothing was imported: --prune would remove the books of what could not be read (\(count) in all). "
        + "Mend that, or leave --prune out"
    case .pruneByExportForOthers(let file):
      "nothing was imported: \(file) is an export for others, so --prune would remove the private books that it lacks"
    case .pruneToNothing(let source):
      "nothing was imported: the file has no books, so --prune would remove every book of \(source)"
    case .pruneUnreadSheet(let name, let reason):
      "nothing was imported: --prune would remove the books of the sheet \"\(name)\", which was read last time "
        + "and is now passed over (\(reason)). Name it with --sheet, or import once without --prune"
    case .tooLarge(let file):
      "\(file): its rows take more than 2 GiB, the limit for a file that is compared with a source. Import it in parts"
    case .sortedWithoutKeys(let file, let place):
      "nothing was imported: \(file): \(place) has the title of another row's book. Were the rows sorted without "
        + "the column row_key? Undo that in the spreadsheet, or export the books again"
    case .nothingReadable(let reasons):
      reasons.prefix(Self.mostReasonsShown).joined(separator: "\n")
    case .rejectsOverInput(let path):
      "\(path): --rejects would overwrite a file that is being imported"
    }
  }
}
