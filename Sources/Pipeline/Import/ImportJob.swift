import Books
import Importers
import Platform

/// What to import, and how.
package struct ImportJob {
  package var files: [ImportFile]
  package var options: ReadOptions = ReadOptions()
  /// Replaces the name that each file's source would get.
  package var source: String?
  package var tags: [String] = []
  /// A folder of images named by ISBN or Goodreads id.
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

  /// Each path is a file, a folder of files, or "-" for standard input.
  package init(paths: [String]) throws { files = try paths.flatMap(ImportFile.at) }
}

package struct ImportFile {
  package let input: ImportInput
  /// Nil for standard input and downloads.
  var path: String?
  /// The folder that was named in its place. Nobody asked for such a file by name, so one that cannot be read is
  /// skipped, with a warning, and it may not bring in pictures from elsewhere.
  var folder: String?
  var isFromFolder: Bool { folder != nil }
  /// The path of a download's URL.
  var downloadedAs: String?

  /// The source of a file that comes from no known service.
  var stem: String {
    guard let path = path ?? downloadedAs else { return "stdin" }
    let stem = Path.stem(of: Path.fileExtension(of: path) == "gz" ? Path.stem(of: path) : path).composed
    return stem == "manual" ? "manual-file" : stem
  }

  fileprivate static func at(_ path: String) throws -> [ImportFile] {
    guard path != "-" else { return [ImportFile(input: ImportInput(path: path))] }
    // The query of what was meant as a feed's URL may hold a key.
    let shown = path.contains("://") ? String(path.prefix { $0 != "?" }) : path
    guard Files.exists(path) else { throw FileError("read", shown) }
    guard Files.isFolder(path) else { return [ImportFile(input: ImportInput(path: path), path: path)] }
    var visited: Set<String> = []
    // Of two exports with one age, the one saved later has the last word.
    return try paths(under: path, visited: &visited).map { (Files.status($0)?.st_mtim.tv_sec ?? 0, $0) }.sorted(by: <)
      .map { ImportFile(input: ImportInput(path: $1), path: $1, folder: path) }
  }

  private static func paths(under folder: String, visited: inout Set<String>) throws -> [String] {
    guard let status = Files.status(folder), visited.insert("\(status.st_dev) \(status.st_ino)").inserted else {
      return []
    }
    return try Files.names(in: folder).filter { !$0.hasPrefix(".") }.flatMap { name in
      let path = Path.join(folder, name)
      if Files.isFolder(path) { return try paths(under: path, visited: &visited) }
      // One whose name cannot be read stays in, so that it is reported.
      return (Files.isRegular(path) || Path.hasLostBytes(name)) && !neverLists.contains(Path.fileExtension(of: name))
        ? [path] : []
    }
  }

  /// Images, books themselves, notes, catalogs and unfinished downloads.
  private static let neverLists: Set<String> = [
    "jpg", "jpeg", "png", "gif", "webp", "pdf", "epub", "mobi", "azw3", "opf", "md", "db", "db-wal", "db-shm", "lock",
    "bak", "new", "tmp", "part", "crdownload",
  ]
}

package enum ImportRefusal: Error, CustomStringConvertible {
  case strict(rejected: Int, first: String)
  case pruneAfterRejects(rejected: Int, first: String)
  case pruneToNothing(source: String)
  case rejectsOverInput(path: String)
  case nothingReadable(reasons: [String])

  package var description: String {
    switch self {
    case .strict(let count, let first):
      "\(first)\nNothing was imported, because of --strict (rows rejected: \(count))"
    case .pruneAfterRejects(let count, let first):
      "\(first)\nNothing was imported: --prune would remove the books of what could not be read (\(count) in all). "
        + "Mend that, or leave --prune out"
    case .pruneToNothing(let source):
      "nothing was imported: the file has no books, so --prune would remove every book of \(source)"
    case .nothingReadable(let reasons): reasons.prefix(20).joined(separator: "\n")
    case .rejectsOverInput(let path): "\(path): --rejects would overwrite a file that is being imported"
    }
  }
}
