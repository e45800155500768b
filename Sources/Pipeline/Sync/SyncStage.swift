import Books
import Catalog
import Glibc
import Platform

package struct SyncReport {
  /// Journal entries.
  package var received: Int = 0
  package var sent: Int = 0
  package var coversReceived: Int = 0
  package var coversSent: Int = 0
  package var madeFolder: Bool = false
  /// What could not be done this time, or needs the reader.
  package var problems: [String] = []
  /// Devices whose entries are dated in the future.
  package var devicesAhead: Set<String> = []
}

extension Library {
  /// Takes every entry that the folder has and the catalog lacks, dedupes, then gives the folder what it lacks.
  ///
  /// Nothing about the folder is remembered, so a new, emptied or damaged folder is simply filled again.
  package func sync(with path: String) throws -> SyncReport {
    let folder = try SyncFolder(path, catalog: catalog)
    let files = try folder.files()
    let shared = Set(files.filter(\.isIntact).compactMap(\.stamp))
    let known = Set(try history().map(\.stamp))
    let wanted = files.filter { !($0.stamp.map(known.contains) ?? false) }
    var report = SyncReport(madeFolder: folder.isNew)
    for file in wanted where !file.isIntact && !(file.stamp.map(shared.contains) ?? false) {
      report.problems.append("\(file.path): skipped: \(SyncFileError.damaged). It is taken once it has arrived whole")
    }
    if wanted.contains(where: \.isIntact) || !known.isSubset(of: shared) {
      try catalog.write(.bulk) {
        try receive(wanted.filter(\.isIntact), into: &report)
        try dedupe(dryRun: false)
        // Before the commit, so that an interruption leaves no book without its cover.
        try receiveCovers(from: folder, into: &report)
      }
    } else {
      try receiveCovers(from: folder, into: &report)
    }
    do {
      try send(to: folder, except: shared, into: &report)
    } catch let error as FileError where report.received + report.sent > 0 {
      report.problems.append("\(error). What is left goes with the next sync")
    }
    return report
  }

  private func receive(_ files: [SyncFolder.Found], into report: inout SyncReport) throws {
    var numbers: [Int] = []
    for found in files {
      guard let file = try? SyncFile(Files.read(found.path, limit: SyncFile.sizeLimit)) else {
        report.problems.append("\(found.path): skipped: \(SyncFileError.damaged)")
        continue
      }
      guard let number = try catalog.receive(file, from: found.device) else { continue }
      numbers.append(number)
      if file.time > time(nil) + 86400 { report.devicesAhead.insert(found.device) }
    }
    guard !numbers.isEmpty else { return }
    report.received = numbers.count
    let flipped = try catalog.settleUndos()
    try Deriver(catalog).refresh(catalog.impact(ofEntries: numbers + flipped))
    report.problems += try rescueDisplacedBooks(after: numbers)
  }

  private func receiveCovers(from folder: SyncFolder, into report: inout SyncReport) throws {
    let stores = folder.covers
    var missing: [String] = []
    for name in try catalog.coversInUse() where !catalog.covers.has(name) {
      guard let image = stores.lazy.compactMap({ $0.intactBytes(of: name) }).first else {
        missing.append(name)
        continue
      }
      try catalog.covers.store(image, fileExtension: Path.fileExtension(of: name))
      report.coversReceived += 1
    }
    if let first = missing.first {
      report.problems.append(
        "covers that have not arrived whole yet: \(missing.count), such as \(first). A later sync takes them")
    }
  }

  /// Covers go first, so that they tend to be there when the facts that name them arrive.
  private func send(to folder: SyncFolder, except shared: Set<Stamp>, into report: inout SyncReport) throws {
    let (entries, files, covers) = try reading {
      let entries = try history().filter { !shared.contains($0.stamp) }
      return (entries, entries.isEmpty ? [:] : try catalog.syncFiles(of: entries), try catalog.coversInUse())
    }
    let stores = folder.covers
    for name in covers {
      guard !stores.contains(where: { $0.intactBytes(of: name) != nil }),
        let image = catalog.covers.intactBytes(of: name)
      else { continue }
      try folder.ownCovers.store(image, fileExtension: Path.fileExtension(of: name))
      report.coversSent += 1
    }
    for entry in entries {
      try folder.publish(files[entry.number] ?? [], of: entry.stamp)
      report.sent += 1
    }
    if report.sent > 0 { folder.removeLeftovers() }
  }
}
