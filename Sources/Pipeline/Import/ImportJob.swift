import Books
import Importers

/// What to import, and how.
package struct ImportJob {
  package var files: [ImportFile]
  package var options: ReadOptions = ReadOptions()
  /// Replaces the name that each file's source would get.
  package var source: String?
  package var tags: [String] = []
  package private(set) var ebooksPassedOver: Int = 0
  /// A folder of images or of EPUBs, or a Calibre library.
  package var covers: String?
  package var asOf: PartialDate?
  package var isDryRun: Bool = false
  package var prune: Bool = false
  package var isStrict: Bool = false
  /// Where to save rejected rows.
  package var rejects: String?
  /// The files are pages of one list, with one source and one age.
  package var isOneFile: Bool = false
  /// Files found in folders are imported once, as in an inbox.
  package var skipsKnownFiles: Bool = false
  /// Given the rows read from the current file, and how much of it that is.
  package var onProgress: (_ rows: Int, _ share: Double?) -> Void = { _, _ in }
  /// Sees the catalog with the import in it. If it throws, nothing is imported.
  var beforeCommit: (ImportSummary) throws -> Void = { _ in }

  package init(inputs: [ImportInput]) { files = inputs.map { ImportFile(input: $0) } }

  /// Each path is a file, a folder or a zip archive of files, or "-" for standard input. EPUBs in folders and archives
  /// are taken only `withEbooks`.
  package init(paths: [String], withEbooks: Bool = false) throws {
    let found = try paths.flatMap(ImportFile.at)
    files = found.filter { withEbooks || !$0.isEbook || !$0.isFromFolder }
    ebooksPassedOver = found.count - files.count
  }
}

package enum ImportRefusal: Error, CustomStringConvertible {
  case strict(rejected: Int, first: String)
  case pruneAfterRejects(rejected: Int, first: String)
  case pruneByExportForOthers(file: String)
  case pruneToNothing(source: String)
  case pruneUnreadSheet(String, reason: String)
  case rejectsOverInput(path: String)
  case nothingReadable(reasons: [String])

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
      "nothing was imported: --prune would remove the books of the sheet \"\(name)\", which was read last time and is now passed over (\(reason)). Name it with --sheet, or import once without --prune"
    case .nothingReadable(let reasons): reasons.prefix(20).joined(separator: "\n")
    case .rejectsOverInput(let path): "\(path): --rejects would overwrite a file that is being imported"
    }
  }
}
