import Catalog
import Platform

package struct BackupReport {
  package let books: Int
  package let covers: Int
  /// Covers in use that are missing or damaged, and so not in the backup.
  package let lostCovers: Int
  package let bytes: Int
}

package enum BackupError: Error, CustomStringConvertible {
  case isTheCatalog(path: String)
  case wouldOverwrite(path: String)

  package var description: String {
    switch self {
    case .isTheCatalog(let path): "\(path) is the catalog itself; name another file"
    case .wouldOverwrite(let path): "\(path) is there already and is not an earlier backup; name another file"
    }
  }
}

extension Library {
  /// Writes the catalog and its covers into one file, which is itself a catalog. It replaces only an earlier backup.
  package func backUp(to path: String) throws -> BackupReport {
    let destination = Path.absolute(path)
    guard !["", "-wal", "-shm", ".lock"].contains(where: { catalog.path + $0 == destination }) else {
      throw BackupError.isTheCatalog(path: path)
    }
    guard Catalog.mayReplace(destination) else { throw BackupError.wouldOverwrite(path: path) }
    AtomicFile.removeLeftovers(in: Path.folder(of: destination))
    let (books, covers, lost) = try catalog.backUp(to: destination)
    return BackupReport(
      books: books, covers: covers, lostCovers: lost, bytes: Int(Files.status(destination)?.st_size ?? 0))
  }
}
