import Books
import Catalog
import Glibc
import Platform

/// Exchanges journal entries and covers with other devices through a `SyncFolder`.
///
/// Nothing about the folder is remembered, so a new, emptied or damaged folder is simply filled again.
package final class SyncStage: Stage {
  /// The received entries that prune one source.
  private struct Pruning {
    /// How many books the source had before this sync.
    let booksBefore: Int
    /// The last such entry, and the device that made it.
    let entry: Int
    let device: String
  }

  /// A device's clock counts as ahead if an entry is dated more than this many seconds, one day, in the future.
  private static let clockTolerance: Int = 86_400

  /// Takes every entry that the folder has and the catalog lacks, dedupes the new books, then gives the folder what it
  /// lacks.
  package func run(with path: String) throws -> SyncReport {
    let folder = try SyncFolder(path, catalog: catalog)
    let files = try folder.files()
    let stampsInFolder = Set(files.filter(\.isIntact).compactMap(\.stamp))
    let stampsInCatalog = Set(try library.history().map(\.stamp))
    let wanted = files.filter { !$0.isNamed(forAnyOf: stampsInCatalog) }

    // A damaged file is no problem if the folder has an intact copy of it.
    var report = SyncReport(madeFolder: folder.isNew)
    for file in wanted where !file.isIntact && !file.isNamed(forAnyOf: stampsInFolder) {
      report.problems.append("\(file.path): skipped: \(SyncFileError.damaged). It is taken once it has arrived whole")
    }

    let receivable = wanted.filter(\.isIntact)
    let unsent = try entries(notAmong: stampsInFolder).map(\.number)
    // This device's own new imports are deduped too, so that the merges are sent along with them.
    if try !receivable.isEmpty || hasImports(among: unsent) {
      try catalog.write(.bulk) {
        let received = try receive(receivable, into: &report)
        report.dedupe = try mergeBooks(importedBy: received + unsent)
        // Covers are taken before the commit, so that an interruption leaves no book without its cover.
        try receiveCovers(from: folder, into: &report)
      }
    } else {
      try receiveCovers(from: folder, into: &report)
    }
    report.problems += try gapProblems(besides: Set(files.compactMap(\.stamp?.clock)))

    do {
      try send(to: folder, except: stampsInFolder, into: &report)
    } catch let error as FileError where report.received + report.sent > 0 {
      // Some entries were exchanged, so the sync is partial and has not failed.
      report.problems.append("\(error). What is left goes with the next sync")
    }
    return report
  }

  private func entries(notAmong stamps: Set<Stamp>) throws -> [JournalEntry] {
    try library.history().filter { !stamps.contains($0.stamp) }
  }

  private func hasImports(among entries: [Int]) throws -> Bool {
    try !catalog.sources(withFilesIn: entries).isEmpty
  }

  // MARK: Receiving

  /// Adds the files' entries to the catalog, and returns the numbers of those that were new.
  private func receive(_ files: [SyncFolder.File], into report: inout SyncReport) throws -> [Int] {
    let receiver = FactReceiver(catalog)
    var prunings: [String: Pruning] = [:]
    for file in files {
      guard let content = try? SyncFile(Files.read(file.path, limit: SyncFile.sizeLimit)) else {
        report.problems.append("\(file.path): skipped: \(SyncFileError.damaged)")
        continue
      }
      guard let entry = try receiver.receive(content, folder: file.device) else { continue }

      let device = content.device ?? file.device
      if content.time > time(nil) + Self.clockTolerance {
        report.devicesAhead.insert(device)
      }
      for source in content.prunedSources {
        let booksBefore = try prunings[source]?.booksBefore ?? catalog.countBooks(ofSource: source)
        prunings[source] = Pruning(booksBefore: booksBefore, entry: entry, device: device)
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
    report.warnings += try warnings(about: prunings)
    return receiver.entries
  }

  /// One warning for each source that has lost over half of its books to another device's `--prune`.
  private func warnings(about prunings: [String: Pruning]) throws -> [String] {
    var warnings: [String] = []
    for (source, pruning) in prunings.sorted(by: { $0.key < $1.key }) {
      let lost = try pruning.booksBefore - catalog.countBooks(ofSource: source)
      guard 2 * lost > pruning.booksBefore else { continue }
      warnings.append(
        "a --prune on \(pruning.device) withdrew \(lost.grouped) of the \(pruning.booksBefore.counting("book")) of "
          + "\(source). `shelfie undo \(pruning.entry)` takes back its last")
    }
    return warnings
  }

  /// Dedupes the books that the entries imported. Books that the reader has taken apart by undoing a dedupe stay apart.
  private func mergeBooks(importedBy entries: [Int]) throws -> DedupeSummary? {
    guard try hasImports(among: entries) else { return nil }

    let imported = try catalog.records(givenVersionsBy: entries)
    let newcomers = try imported.subtracting(catalog.recordsOfUndoneDedupes())
    guard !newcomers.isEmpty else { return nil }
    return try DedupeStage(library).run(newcomers: newcomers)
  }

  /// One line for each device whose history has gaps.
  ///
  /// An entry whose clock is among `clocksInFolder` has a file there, which has been reported as damaged.
  private func gapProblems(besides clocksInFolder: Set<Int>) throws -> [String] {
    let gaps = try catalog.entriesAfterGaps().filter { !clocksInFolder.contains($0.missingClock) }
    let gapsByDevice = Dictionary(grouping: gaps, by: \.device)

    var problems: [String] = []
    for (device, gaps) in gapsByDevice.sorted(by: { $0.key < $1.key }) {
      var problem = "there is a gap in the history of \(device): "
      problem += "what it did before entry \(gaps[0].number) is missing from the folder"
      let laterGaps = gaps.count - 1
      if laterGaps > 0 {
        problem += ", and \(laterGaps.counting("more step"))"
      }
      problems.append(problem + ". A sync on any device that has it sends it again")
    }
    return problems
  }

  /// Copies the covers that books use, and those that the folder offers and any fact names.
  private func receiveCovers(from folder: SyncFolder, into report: inout SyncReport) throws {
    let stores = folder.covers
    let used = Set(try catalog.coversInUse())
    let inFolder = Set(stores.flatMap { (try? $0.names()) ?? [] })
    let offered = inFolder.subtracting(try catalog.covers.names())
    let wanted = used.union(try catalog.coversNamedByFacts(among: offered))

    var missing: [String] = []
    for name in wanted.sorted() where !catalog.covers.has(name) {
      guard let image = Self.intactCover(named: name, in: stores) else {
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

  private static func intactCover(named name: String, in stores: [CoverStore]) -> [UInt8]? {
    for store in stores {
      if let bytes = store.intactBytes(of: name) { return bytes }
    }
    return nil
  }

  // MARK: Sending

  /// Covers go first, so that they tend to be there when the facts that name them arrive.
  private func send(to folder: SyncFolder, except stampsInFolder: Set<Stamp>, into report: inout SyncReport) throws {
    let stores = folder.covers
    let unsentCovers = try catalog.covers.names().filter { Self.intactCover(named: $0, in: stores) == nil }

    // All that is sent is read from one snapshot of the catalog.
    var unsent: [JournalEntry] = []
    var filesByEntry: [Int: [UInt8]] = [:]
    let covers = try library.reading {
      unsent = try entries(notAmong: stampsInFolder)
      if !unsent.isEmpty {
        filesByEntry = try FactSender.files(of: unsent, in: catalog, device: SyncFolder.deviceName(for: library.path))
      }
      return try catalog.coversNamedByFacts(among: Set(unsentCovers))
    }

    for name in covers.sorted() {
      guard let image = catalog.covers.intactBytes(of: name) else { continue }
      try folder.ownCovers.store(image, fileExtension: Path.fileExtension(of: name))
      report.coversSent += 1
    }
    for entry in unsent {
      try folder.publish(filesByEntry[entry.number] ?? [], of: entry.stamp)
      report.sent += 1
    }
    folder.removeLeftovers()
  }
}
