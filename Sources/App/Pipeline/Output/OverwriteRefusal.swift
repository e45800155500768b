/// Why a file stays as it is, although an output would have replaced or removed it.
package enum OverwriteRefusal: Error, Sendable, CustomStringConvertible {
  /// It is a part of this catalog.
  case catalog(path: String)
  /// It is a part of some SQLite database.
  case database(path: String)
  /// The catalog imports from it.
  case input(path: String)
  /// Shelfie did not make it.
  case foreign(path: String)
  case link(path: String)
  /// Shelfie made it, and the reader has changed it since.
  case changed(path: String)
  /// It is an export in which the reader has changed cells that the catalog does not have yet.
  case notImported(path: String)
  /// The reader has changed it, and it holds what the folder's audience may no longer see.
  case stillShowing(path: String)

  package var path: String {
    switch self {
    case .catalog(let path), .database(let path), .input(let path), .foreign(let path), .link(let path),
      .changed(let path), .notImported(let path), .stillShowing(let path):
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
    case .notImported:
      "\(path) has changes that the catalog lacks, and was left untouched; import it first, or delete it"
    case .stillShowing:
      "\(path) holds something that is now private, left out or deleted. It stays because you changed it; move or delete it"
    }
  }
}
