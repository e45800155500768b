import Books
import Catalog
import Collage
import Exporters
import Platform

package final class RunStage: Stage {
  /// The whole pipeline. Each stage is a step of its own, which stays done if a later one fails.
  ///
  /// Runs on one catalog take turns, but other writers can come between the stages, and during the lookups.
  package func run(_ job: RunJob, finished: (StageOutcome, _ seconds: Double) -> Void) throws {
    func stage(_ body: () throws -> StageOutcome) rethrows {
      let start = ContinuousClock.now
      let outcome = try body()
      finished(outcome, start.duration(to: .now) / .seconds(1))
    }
    let folder = RunFolder(job.out.current)
    let isNewCatalog = Files.status(library.path)?.st_size ?? 0 == 0
    func requireBooks(after summary: ImportSummary?) throws {
      guard try library.count(matching: Filter()) == 0 else { return }
      throw NoBooks(catalog: library.path, isNewCatalog: isNewCatalog, out: folder.path, imported: summary)
    }
    try folder.checkWritable()
    library.coverCache = CoverCache(isShared: true)
    defer { library.coverCache = nil }
    // Taking the lock would make the catalog's folder, perhaps where a disk is not mounted.
    if job.import?.files.isEmpty ?? true { try requireBooks(after: job.import.map { _ in ImportSummary() }) }
    try catalog.holdingRunLock {
      var newImport = try job.newImport(isFirst: Files.status(library.path)?.st_size ?? 0 == 0)
      newImport?.beforeCommit = requireBooks
      // Standard input may be redirected from a file.
      let inputs = newImport?.files.map { $0.storedPath ?? "/dev/stdin" } ?? []
      try refuseToOverwrite(inputs, with: job.exports, in: folder)
      try stage { .import(try newImport.map(ImportStage(library).run)) }
      try stage { .dedupe(try DedupeStage(library).run()) }
      try stage { .enrich(try job.enrich.map { try lookUpBooks(for: job, with: $0) }) }
      try stage { .genres(try GenresStage(library).run()) }
      // Dedupe hides the copies of deleted books, and another job may have deleted some.
      try requireBooks(after: nil)
      // All results show the same books, whatever a limit or a random order would choose next time.
      var job = job
      let chosen = job.isSelective ? try library.bookIDs(matching: job.collages.filter) : nil
      (job.collages.filter.among, job.collages.filter.limit) = (chosen, nil)
      for index in job.exports.indices { job.exports[index].filter = job.collages.filter }
      try stage { .collage(try makeCollages(for: job, in: folder)) }
      var cards: YearReport?
      if let year = job.year {
        try stage {
          cards = try makeCards(of: year, for: job, in: folder)
          return .year(cards)
        }
      }
      if job.isSelective {
        try stage { try withdrawResults(besides: job, cards: cards, in: folder) }
      }
      try stage {
        let folders = try job.out.all().map(RunFolder.init)
        let published = folders.lazy.compactMap(\.publishedBooks).first
        let exports = try export(for: job, into: folder)
        let isUnchanged = exports.allSatisfy { $0.report.files.written == 0 }
        let dropped = isUnchanged ? nil : folder.publishedBooks.flatMap { published?.loss(in: $0) }
        folders.dropFirst().first?.removeLeftovers()
        return .export(exports, try prune(for: job, sparing: inputs), dropped ?? DroppedBooks())
      }
    }
  }

  private func refuseToOverwrite(_ inputs: [String], with exports: [ExportRequest], in folder: RunFolder) throws {
    for request in exports {
      let path = folder.path(of: request)
      try library.refuseToOverwriteData(at: path)
      if request.format == .obsidian { continue }
      if request.writesFolder {
        try GalleryWriter.refuseToOverwriteForeignSite(in: OutputFolder(path, job: request.job))
      } else if Files.hasContent(path), inputs.contains(where: { Files.areOneFile($0, path) }) {
        throw OverwriteRefusal.input(path: path)
      } else {
        try request.refuseToOverwriteForeignFile(at: path)
      }
    }
  }

  /// Those that the collages show come first.
  private func lookUpBooks(for job: RunJob, with enrich: (EnrichJob) throws -> EnrichReport) throws -> EnrichReport {
    let shown = try CollageStage(library).booksShown(inCollages: job.collages)
    let isShown = Set(shown)
    let report = try enrich(
      EnrichJob(books: shown + library.bookIDs(matching: Filter()).filter { !isShown.contains($0) }))
    // A book that has just got its title or authors may turn out to be a duplicate.
    if report.hasNamedBooks { try DedupeStage(library).run() }
    return report
  }

  private func makeCollages(for job: RunJob, in folder: RunFolder) throws -> CollageReport {
    var report = try CollageStage(library).run(job.collages, at: folder.collages) {
      job.progress(.collages, $0, $1)
    }
    if job.isSelective {
      report.withdrawn = try RunFolder.removePictures(
        in: folder.collages, of: Grouping.allCases.map(\.rawValue), besides: report.entries.map(\.path))
    }
    if job.out.isDated { try folder.remember(report.entries.map { "collages/" + Path.name(of: $0.path) }) }
    return report
  }

  private func makeCards(of year: Period, for job: RunJob, in folder: RunFolder) throws -> YearReport? {
    var request = YearRequest(year: year)
    (request.filter, request.theme) = (job.collages.filter, job.yearTheme)
    do {
      let report = try YearStage(library).run(request, at: folder.year, format: nil)
      if job.out.isDated { try folder.remember(report.entries.map { "year/" + Path.name(of: $0.path) }) }
      return report
    } catch YearError.noBooks {
      return nil
    }
  }

  /// Removes the cards and the exports that an earlier run wrote and this one does not. Notes that the reader wrote in stay.
  private func withdrawResults(besides job: RunJob, cards: YearReport?, in folder: RunFolder) throws -> StageOutcome {
    var kept: [String] = []
    var removed = try RunFolder.removePictures(
      in: folder.year, of: [YearStage.owner], besides: cards?.entries.map(\.path) ?? [])
    for var request in ExportFormat.allCases.map(ExportRequest.init)
    where !job.exports.contains(where: { $0.format == request.format }) {
      let path = folder.path(of: request)
      if request.format == .obsidian, Files.isFolder(path) {
        request.filter.among = []
        let report = try ExportStage(library).run(request, at: path)
        (removed, kept) = (removed + report.files.removed, report.notesWithoutBooks)
      } else if request.format == .html, Files.isFolder(path) {
        removed += try folder.removeSite()
      } else if !request.writesFolder, OutputKind.export(request).isMarked(path) {
        try Files.remove(path)
        removed.append(path)
      }
    }
    return .withdraw(removed: removed, keptNotes: kept)
  }

  /// All formats show the same snapshot.
  private func export(for job: RunJob, into folder: RunFolder) throws -> [FinishedExport] {
    try library.reading {
      try job.exports.map { request in
        let path = folder.path(of: request)
        let report = try ExportStage(library).run(request, at: path) { job.progress(.gallery, $0, $1) }
        if job.out.isDated, !request.writesFolder { try folder.remember([request.usualName]) }
        return FinishedExport(request: request, path: path, report: report)
      }
    }
  }

  private func prune(for job: RunJob, sparing inputs: [String]) throws -> DatedPath.Pruning {
    guard let keep = job.keep else { return DatedPath.Pruning() }
    return try job.out.prune(keeping: keep, inputs: inputs) {
      try RunFolder($0).wasFilled
    } remove: {
      try RunFolder($0).empty()
    }
  }
}
