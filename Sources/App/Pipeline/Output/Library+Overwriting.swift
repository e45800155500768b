import Catalog
import Exporters
import Platform

/// The guards for a path that the reader named with `--out`. `OutputFolder` guards the names that shelfie chooses.
///
/// The reader chose the path, so a file there is usually replaced. The guards catch the mistakes that would lose data,
/// such as `--out books.db-wal`, or `--out goodreads.csv` when that is the file which the catalog imports.
extension Library {
  /// What the name of a database is followed by in the names of all its files, itself included.
  private static let databaseFileSuffixes: [String] = ["", "-wal", "-shm", "-journal", ".lock", ".run.lock"]

  /// Throws for a part of this catalog, which no output and no backup may replace.
  func refuseToOverwriteCatalog(at path: String) throws(OverwriteRefusal) {
    let isCatalogFile = Self.databaseFileSuffixes.contains { Path.areSame(path, self.path + $0) }
    if isCatalogFile { throw .catalog(path: path) }

    // Asking about a name below the path covers the store's own folder too, and a link that leads to it.
    let pathBelow = Path.join(path, "file")
    if Path.isInside(pathBelow, folder: catalog.covers.folder) { throw .catalog(path: path) }
  }

  /// Throws for a part of this catalog or of any other database, which no output may replace.
  func refuseToOverwriteData(at path: String) throws(OverwriteRefusal) {
    // The catalog is ruled out by name first, since closing a file that SQLite has open would drop its locks.
    try refuseToOverwriteCatalog(at: path)

    let target = Path.absolute(path)
    for suffix in Self.databaseFileSuffixes where target.hasSuffix(suffix) {
      let database = String(target.dropLast(suffix.count))
      if Files.isDatabase(database) { throw .database(path: path) }
    }
  }

  /// Throws for a part of a database, for an input, for an export with changes that are still to be imported, and for a
  /// link to anything but an earlier output with this mark.
  func refuseToOverwriteFile(at path: String, with mark: FileMark) throws {
    try refuseToOverwriteData(at: path)
    guard Files.hasContent(path) else { return }
    switch try OpenSheet.state(ofFile: path, in: catalog) {
    case .notImported: throw OverwriteRefusal.notImported(path: path)
    case .noSheet where try isInput(path): throw OverwriteRefusal.input(path: path)
    case .noSheet, .imported: break
    }

    // A path such as `/dev/stdout` is a link to wherever the shell has sent the program's output.
    let isStream = path.hasPrefix("/dev/") || path.hasPrefix("/proc/")
    guard Files.isLink(path), !isStream else { return }
    let leadsToOutput = mark.isOn(Path.absolute(path))
    if !leadsToOutput { throw OverwriteRefusal.link(path: path) }
  }

  /// Whether the file is one that the catalog has imported from.
  func isInput(_ path: String) throws -> Bool {
    guard let input = try catalog.inputs()[Catalog.hash(ofPath: path)] else { return false }

    switch input {
    case .ownExport:
      // The reader may have gone on to keep this export as their sheet, so its mark proves nothing.
      return true
    case .list:
      // If the path holds an export, the reader has since moved the list away and exported under its name.
      let formats: [ExportFormat] = [.json, .jsonl, .csv]
      let holdsExport = formats.contains { FileMark.export($0).isOn(Path.absolute(path)) }
      return !holdsExport
    }
  }
}

extension Files {
  private static let databaseSignature: String = "SQLite format 3\0"

  /// Whether the path is an ordinary file that is not empty, so that replacing it would lose something.
  static func hasContent(_ path: String) -> Bool { isRegular(path) && status(path)?.st_size != 0 }

  /// Whether two paths lead to the same file, through links or not.
  static func areOneFile(_ one: String, _ other: String) -> Bool {
    guard let one = status(one), let other = status(other) else { return false }
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino
  }

  fileprivate static func isDatabase(_ path: String) -> Bool {
    guard let ends = readEnds(of: path, count: databaseSignature.utf8.count) else { return false }
    return ends.start.elementsEqual(databaseSignature.utf8)
  }
}
