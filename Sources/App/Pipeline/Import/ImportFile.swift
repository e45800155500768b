import Catalog
import Importers
import Platform

/// One file of an import, and how it was found.
package struct ImportFile: Sendable {
  struct Download {
    /// Without its query, which may hold a key.
    let address: String
    let path: String
    /// It is one shelf, and its source has others.
    let isPart: Bool
  }

  package let input: ImportInput
  /// Nil for standard input and downloads. For a member of an archive, the archive's path and the member's name.
  var path: String?
  /// The folder or archive that was named in its place. Nobody asked for such a file by name, so one that cannot be
  /// read is skipped, with a warning, and it may not bring in pictures from elsewhere.
  var folder: String?
  var download: Download?
  /// The rest of a list that came in pages, or the other EPUBs of a shelf.
  var laterPages: [ImportFile] = []
  /// For a member of an archive.
  var packed: (archive: String, digest: String)?
  /// The sheets that are left to read, in a workbook that holds the lists of several sources.
  var sheets: [String]?

  /// Its digest, if it is in an inbox.
  var content: String?
  /// An inbox has had it before, and it is read again for the sake of new options or covers.
  var isUnchanged: Bool = false

  var isFromFolder: Bool { folder != nil }
  var isEbook: Bool { path.map(Path.fileExtension) == "epub" }
  /// The file on disk that holds it.
  var storedPath: String? { packed?.archive ?? path }

  /// Without its folder.
  var name: String { path.map(Path.name(of:)) ?? download?.address ?? input.name }
  var isStandardInput: Bool { path == nil && download == nil }
  /// A pipe can be read only once.
  var canBeReadAgain: Bool { storedPath.map(Files.isRegular) ?? input.isInMemory }

  /// What a source knows the file's place by.
  var pathHash: String {
    if let path { return Catalog.hash(ofPath: path) }
    return String(SHA256.hex(of: download?.address ?? "-").prefix(12))
  }

  /// In seconds since 1970.
  var saved: Int? {
    guard let storedPath, Files.isRegular(storedPath) else { return nil }
    return Files.status(storedPath)?.st_mtim.tv_sec
  }

  /// The name of a new source, for a file that comes from no known service.
  var stem: String {
    guard let path = path ?? download?.path else { return "stdin" }
    let stem = Path.stem(of: Path.fileExtension(of: path) == "gz" ? Path.stem(of: path) : path).composed
    return stem == "manual" ? "manual-file" : stem
  }

  /// What an inbox knows its content by. Nil if it cannot be read.
  var digest: String? {
    guard let path, packed == nil else { return packed?.digest }
    // A shelf of books is too large to read through every night.
    if isEbook, let status = Files.status(path) {
      return SHA256.hex(
        of: "\(Path.absolute(path))\n\(status.st_size) \(status.st_mtim.tv_sec) \(status.st_mtim.tv_nsec)")
    }
    // A database's latest changes may be in its log.
    let log = Path.name(of: path) == Self.calibreDatabase ? try? SHA256.hex(ofFile: path + "-wal") : nil
    return (try? SHA256.hex(ofFile: path)).map { own in log.map { SHA256.hex(of: own + $0) } ?? own }
  }

  static func at(_ path: String) throws -> [ImportFile] {
    guard path != "-" else { return [ImportFile(input: ImportInput(path: path))] }
    // The query of what was meant as a feed's URL may hold a key.
    let shown = path.contains("://") ? String(path.prefix { $0 != "?" }) : path
    guard Files.exists(path) else { throw FileError("read", shown) }
    if let library = calibreLibrary(in: path) { return [ImportFile(input: ImportInput(path: library), path: library)] }
    guard Files.isFolder(path) else {
      return try members(ofArchive: path) ?? [ImportFile(input: ImportInput(path: path), path: path)]
    }
    var visited: Set<String> = []
    // Of two exports with one age, the one saved later has the last word.
    return try paths(under: path, visited: &visited).map { (Files.status($0)?.st_mtim.tv_sec ?? 0, $0) }.sorted(by: <)
      .flatMap { _, found in
        // An archive that cannot be opened stays whole, so that it is reported like any other file.
        let members = Path.fileExtension(of: found) == "zip" ? try? members(ofArchive: found) : nil
        return members ?? [ImportFile(input: ImportInput(path: found), path: found, folder: path)]
      }
  }

  /// The path of its database, if the folder is a Calibre library.
  static func calibreLibrary(in folder: String) -> String? {
    let path = Path.join(folder, calibreDatabase)
    return Files.isRegular(path) ? path : nil
  }

  private static let calibreDatabase: String = "metadata.db"

  private static func members(ofArchive path: String) throws -> [ImportFile]? {
    try Importer.members(ofArchive: path) { name in
      name.split(separator: "/").allSatisfy { $0 == "." || !isHidden(String($0)) } && mayBeList(name)
    }?.map { ImportFile(input: $0, path: $0.name, folder: path, packed: (path, $1)) }
  }

  private static func paths(under folder: String, visited: inout Set<String>) throws -> [String] {
    guard let status = Files.status(folder), visited.insert("\(status.st_dev) \(status.st_ino)").inserted else {
      return []
    }
    if let library = calibreLibrary(in: folder) { return [library] }
    return try Files.names(in: folder).filter { !isHidden($0) }.flatMap { name in
      let path = Path.join(folder, name)
      if Files.isFolder(path) { return try paths(under: path, visited: &visited) }
      // One whose name cannot be read stays in, so that it is reported.
      return (Files.isRegular(path) || Path.hasLostBytes(name)) && mayBeList(name) ? [path] : []
    }
  }

  /// Excel marks an open workbook with "~$" before its name, and macOS adds a folder of its own to an archive.
  private static func isHidden(_ name: String) -> Bool {
    name.hasPrefix(".") || name.hasPrefix("~$") || name == "__MACOSX"
  }

  private static func mayBeList(_ name: String) -> Bool {
    let ending = Path.fileExtension(of: name)
    return !neverLists.contains(ending) && !CoverIntake.extensions.contains(ending)
  }

  /// Books that say little of themselves, notes, catalogs and unfinished downloads.
  private static let neverLists: Set<String> = [
    "pdf", "mobi", "azw3", "opf", "md", "db", "db-wal", "db-shm", "lock", "bak", "new", "tmp", "part", "crdownload",
  ]
}
