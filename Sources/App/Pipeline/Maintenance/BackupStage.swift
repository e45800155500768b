import Catalog
import Platform

/// What a backup holds.
package struct BackupReport {
  package let books: Int
  package let covers: Int
  /// Covers in use that are missing or damaged, and so not in the backup.
  package let lostCovers: Int
  /// Covers in use that are missing or damaged, and were taken from the backup that this one replaced.
  package let rescuedCovers: Int
  package let bytes: Int
}

/// Makes a checked copy of the catalog and its covers.
package final class BackupStage: Stage {
  /// Writes the catalog and its covers into one file, which is itself a catalog. It replaces only an earlier backup.
  ///
  /// The copy has to pass `check` first, which needs room in `temporaryFolder`.
  package func run(to path: String, temporaryFolder: String) throws -> BackupReport {
    let destination = try Path.target(of: path)
    try library.refuseToOverwriteCatalog(at: path)
    guard Catalog.mayReplace(destination) else {
      throw StageError("\(path) is there already and is not an earlier backup; name another file")
    }

    do {
      guard try !catalog.isUnrelatedAndMuchSmaller(thanBackupAt: destination) else {
        throw StageError("\(path) is the backup of another, larger catalog; check --catalog, or name another file")
      }
      let counts = try catalog.backUp(to: destination) { copy in
        let faults = try CheckStage.faults(ofCopy: copy, in: temporaryFolder, covers: nil)
        if let fault = faults.first { throw refusal(for: fault) }
      }
      let size = Files.status(destination)?.st_size ?? 0
      return BackupReport(
        books: counts.books, covers: counts.covers, lostCovers: counts.lost, rescuedCovers: counts.rescued,
        bytes: Int(size))
    } catch {
      guard let damage = CatalogError.damage(in: error) else { throw error }
      throw refusal(for: Fault(damage: damage))
    }
  }

  private func refusal(for fault: Fault) -> StageError {
    let outcome = "\(library.path) was not backed up, and any earlier backup is untouched"
    return StageError("\(outcome): \(fault.problem)\nRepair: \(fault.repair)")
  }
}
