import Catalog
import Exporters
import Platform

/// Why a file stays as it is, although an output wanted its place or wanted it gone.
package enum OverwriteRefusal: Error, Sendable, CustomStringConvertible {
  case catalog(path: String)
  case database(path: String)
  case input(path: String)
  case foreign(path: String)
  case link(path: String)
  case changed(path: String)
  /// The reader has changed it, and it holds what the folder's audience may no longer see.
  case stillShowing(path: String)

  package var path: String {
    switch self {
    case .catalog(let path), .database(let path), .input(let path), .foreign(let path), .link(let path),
      .changed(let path), .stillShowing(let path):
      path
    }
  }

  package var description: String {
    switch self {
    case .catalog: "\(path) belongs to the catalog itself; name another file"
    case .database: "\(path) belongs to a SQLite database, and was left untouched; name another file"
    case .input: "\(path) is an input of the catalog, and was left untouched; move it, or write somewhere else"
    case .foreign: "\(path) was not made by shelfie, and was left untouched; move it, or name another folder with --out"
    case .link: "\(path) is a link, and what it leads to was left untouched; remove the link, or write somewhere else"
    case .changed:
      "\(path) has changed since shelfie wrote it, and was left untouched; move or delete it to get a new one"
    case .stillShowing:
      "\(path) holds something that is now private, left out or deleted. It stays because you changed it; move or delete it"
    }
  }
}

/// The guards for a path that the reader named with `--out`. `OutputFolder` guards the names that shelfie chooses.
extension Library {
  private static let companionSuffixes: [String] = ["", "-wal", "-shm", "-journal", ".lock", ".run.lock"]

  /// No output and no backup replaces a part of this catalog.
  func refuseToOverwriteCatalog(at path: String) throws(OverwriteRefusal) {
    if Self.companionSuffixes.contains(where: { Path.areSame(path, self.path + $0) })
      || Path.isInside(Path.join(path, "file"), folder: catalog.covers.folder)
    {
      throw .catalog(path: path)
    }
  }

  /// No output replaces a part of this catalog or of any other database, even one that the user has named.
  func refuseToOverwriteData(at path: String) throws(OverwriteRefusal) {
    // By name first: closing a file that SQLite has open would drop its locks.
    try refuseToOverwriteCatalog(at: path)
    let target = Path.absolute(path)
    let databases = Self.companionSuffixes.filter(target.hasSuffix).map { String(target.dropLast($0.count)) }
    if databases.contains(where: Files.isDatabase) { throw .database(path: path) }
  }
}

extension Library {
  /// A file that the reader named is replaced, unless it is data, an input, or a link to something else than an output.
  func refuseToOverwriteFile(at path: String, with mark: FileMark) throws {
    try refuseToOverwriteData(at: path)
    guard Files.hasContent(path) else { return }
    if try isInput(path) { throw OverwriteRefusal.input(path: path) }
    // These are links to wherever the shell has sent the program's output.
    let isStream = ["/dev/", "/proc/"].contains(where: path.hasPrefix)
    if Files.isLink(path), !isStream, !mark.isOn(Path.absolute(path)) { throw OverwriteRefusal.link(path: path) }
  }

  func isInput(_ path: String) throws -> Bool {
    switch try catalog.inputs()[Catalog.hash(ofPath: path)] {
    case nil: false
    case .ownExport: true
    // The reader has since taken the list away, and exported under its name.
    case .list: ![ExportFormat.json, .jsonl, .csv].contains { FileMark.export($0).isOn(Path.absolute(path)) }
    }
  }
}

extension Files {
  /// Whether replacing the path would lose something.
  static func hasContent(_ path: String) -> Bool { isRegular(path) && status(path)?.st_size != 0 }

  /// Whatever links lead to them.
  static func areOneFile(_ one: String, _ other: String) -> Bool {
    guard let one = status(one), let other = status(other) else { return false }
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino
  }

  fileprivate static func isDatabase(_ path: String) -> Bool {
    readEnds(of: path, count: 16)?.start.elementsEqual("SQLite format 3\0".utf8) == true
  }
}
