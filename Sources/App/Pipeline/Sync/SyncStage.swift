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
  /// What was done, and the reader may not have wanted.
  package var warnings: [String] = []
  /// How the books that arrived were merged with others.
  package var dedupe: DedupeSummary?
  /// Devices whose entries are dated in the future.
  package var devicesAhead: Set<String> = []
}

package final class SyncStage: Stage {
  /// Takes every entry that the folder has and the catalog lacks, dedupes the new books, then gives the folder what it lacks.
  ///
  /// Nothing about the folder is remembered, so a new, emptied or damaged folder is simply filled again.
  package func run(with path: String) throws -> SyncReport {
    let folder = try SyncFolder(path, catalog: catalog)
    let files = try folder.files()
    let shared = Set(files.filter(\.isIntact).compactMap(\.stamp))
    let known = Set(try library.history().map(\.stamp))
    let wanted = files.filter { !($0.stamp.map(known.contains) ?? false) }
    var report = SyncReport(madeFolder: folder.isNew)
    for file in wanted where !file.isIntact && !(file.stamp.map(shared.contains) ?? false) {
      report.problems.append("\(file.path): skipped: \(SyncFileError.damaged). It is taken once it has arrived whole")
    }
    let unsent = try library.history().filter { !shared.contains($0.stamp) }.map(\.number)
    if try wanted.contains(where: \.isIntact) || !catalog.sources(withFilesIn: unsent).isEmpty {
      try catalog.write(.bulk) {
        let received = try receive(wanted.filter(\.isIntact), into: &report)
        report.dedupe = try mergeBooks(importedBy: received + unsent)
        // Before the commit, so that an interruption leaves no book without its cover.
        try receiveCovers(from: folder, into: &report)
      }
    } else {
      try receiveCovers(from: folder, into: &report)
    }
    report.problems += try gaps(besides: Set(files.compactMap(\.stamp?.clock)))
    do {
      try send(to: folder, except: shared, into: &report)
    } catch let error as FileError where report.received + report.sent > 0 {
      report.problems.append("\(error). What is left goes with the next sync")
    }
    return report
  }

  /// Books that the reader has taken apart by undoing a dedupe are left so.
  private func mergeBooks(importedBy entries: [Int]) throws -> DedupeSummary? {
    guard try !catalog.sources(withFilesIn: entries).isEmpty else { return nil }
    let newcomers = try catalog.records(givenVersionsBy: entries).subtracting(catalog.recordsOfUndoneDedupes())
    return newcomers.isEmpty ? nil : try DedupeStage(library).run(newcomers: newcomers)
  }

  /// Returns the numbers of the entries that were new.
  private func receive(_ files: [SyncFolder.Found], into report: inout SyncReport) throws -> [Int] {
    let receiver = FactReceiver(catalog)
    var prunings: [String: (booksBefore: Int, entry: Int, device: String)] = [:]
    for found in files {
      guard let file = try? SyncFile(Files.read(found.path, limit: SyncFile.sizeLimit)) else {
        report.problems.append("\(found.path): skipped: \(SyncFileError.damaged)")
        continue
      }
      guard let entry = try receiver.receive(file, folder: found.device) else { continue }
      let device = file.device ?? found.device
      if file.time > time(nil) + 86400 { report.devicesAhead.insert(device) }
      for source in file.prunedSources {
        prunings[source] = (try prunings[source]?.booksBefore ?? catalog.countBooks(ofSource: source), entry, device)
      }
    }
    guard !receiver.entries.isEmpty else { return [] }
    report.received = receiver.entries.count
    // The deriver reads the rules in force, so undos have to take effect first.
    let impact = try receiver.finish()
    try Deriver(catalog).refresh(impact)
    if let first = receiver.conflicts.first {
      report.warnings.append(
        "two devices gave \(receiver.conflicts.count.counting("id")) to different books, such as \(first.key) "
          + "(\(first.book.title ?? "untitled")). All are kept, each with its edits. Give different lists different "
          + "--source names, or a --prune of one removes the other")
    }
    for (source, pruning) in prunings.sorted(by: { $0.key < $1.key }) {
      let lost = try pruning.booksBefore - catalog.countBooks(ofSource: source)
      guard 2 * lost > pruning.booksBefore else { continue }
      report.warnings.append(
        "a --prune on \(pruning.device) withdrew \(lost.grouped) of the \(pruning.booksBefore.counting("book")) of "
          + "\(source). `shelfie undo \(pruning.entry)` takes back its last")
    }
    return receiver.entries
  }

  /// A step whose file is in the folder, but damaged, has been reported as that.
  private func gaps(besides present: Set<Int>) throws -> [String] {
    let gaps = Dictionary(grouping: try catalog.entriesAfterGaps().filter { !present.contains($0.missingClock) }) {
      $0.device
    }
    return gaps.sorted { $0.key < $1.key }.map { device, gaps in
      "there is a gap in the history of \(device): what it did before entry \(gaps[0].number) is missing from the folder"
        + (gaps.count > 1 ? ", and \((gaps.count - 1).counting("more step"))" : "")
        + ". A sync on any device that has it sends it again"
    }
  }

  private func receiveCovers(from folder: SyncFolder, into report: inout SyncReport) throws {
    let (stores, used) = (folder.covers, Set(try catalog.coversInUse()))
    let offered = Set(stores.flatMap { (try? $0.names()) ?? [] }).subtracting(try catalog.covers.names())
    var missing: [String] = []
    for name in try used.union(catalog.coversNamedByFacts(among: offered)).sorted() where !catalog.covers.has(name) {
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
    let stores = folder.covers
    let unshared = try catalog.covers.names().filter { name in !stores.contains { $0.intactBytes(of: name) != nil } }
    let (entries, files, covers) = try library.reading {
      let entries = try library.history().filter { !shared.contains($0.stamp) }
      let files =
        entries.isEmpty
        ? [:] : try FactSender.files(of: entries, in: catalog, device: SyncFolder.deviceName(for: library.path))
      return (entries, files, try catalog.coversNamedByFacts(among: Set(unshared)))
    }
    for name in covers.sorted() {
      guard let image = catalog.covers.intactBytes(of: name) else { continue }
      try folder.ownCovers.store(image, fileExtension: Path.fileExtension(of: name))
      report.coversSent += 1
    }
    for entry in entries {
      try folder.publish(files[entry.number] ?? [], of: entry.stamp)
      report.sent += 1
    }
    folder.removeLeftovers()
  }
}
