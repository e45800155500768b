import Platform

/// Why an output may not be written where it was asked for.
package enum OverwriteRefusal: Error, CustomStringConvertible {
  case catalog(path: String)
  case database(path: String)
  case input(path: String)
  case foreign(path: String)

  package var description: String {
    switch self {
    case .catalog(let path): "\(path) belongs to the catalog itself; name another file"
    case .database(let path): "\(path) belongs to a SQLite database, and was left untouched; name another file"
    case .input(let path): "\(path) is an input, and an output would replace it; name another folder with --out"
    case .foreign(let path):
      "\(path) was not made by shelfie, and was left untouched; move it, or name another folder with --out"
    }
  }
}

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

extension ExportRequest {
  /// Call it for a name that shelfie chose rather than the user, who may have a file of that name.
  package func refuseToOverwriteForeignFile(at path: String) throws(OverwriteRefusal) {
    if OutputKind.export(self).isForeign(path) { throw .foreign(path: path) }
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
