import Books
import Collage
import Exporters
import Platform

/// Writes the results of a run. All of them are for others, and all show the same books.
struct RunResults {
  private let library: Library
  private let job: RunJob
  private let folder: RunFolder
  /// The job's filter, held to the books that it chose once, whatever a limit or a random order would choose next time.
  private let filter: Filter
  /// The same for the cards of earlier years, which a `--read-in` of this year does not put an end to.
  private let filterOfEarlierYears: Filter
  private let audience: Audience
  private let inputs: [String]

  init(library: Library, job: RunJob, inputs: [String]) throws {
    self.library = library
    self.job = job
    self.inputs = inputs
    folder = RunFolder(job.out.current)
    let view = try library.viewForOthers(job.collages.filter, seesNotes: job.exports.contains(where: \.includesNotes))
    audience = view.audience
    func settled(_ filter: Filter) throws -> Filter {
      var settled = filter
      settled.among = job.isSelective ? try view.bookIDs(matching: filter) : nil
      settled.limit = nil
      return settled
    }
    filter = try settled(job.collages.filter)
    var undated = job.collages.filter
    undated.readIn = nil
    filterOfEarlierYears = filter.readIn == nil ? filter : try settled(undated)
  }

  var isSelective: Bool { job.isSelective }
  var hasUnwrittenParts: Bool { !unwrittenParts.isEmpty || !folder.otherOutputFolders.isEmpty }

  func writeCollages() throws -> CollageReport {
    var request = job.collages
    request.filter = filter
    return try CollageStage(library).run(request, at: folder.path(of: .collages), scope: scope(of: .collages)) {
      job.progress(.collages, $0, $1)
    }
  }

  func writeCards(of year: Period) throws -> YearReport {
    var request = YearRequest(year: year)
    request.filter = filter
    request.theme = job.yearTheme
    return try YearStage(library).run(
      request, earlierFilter: filterOfEarlierYears, intoFolder: folder.path(of: .year), scope: scope(of: .year))
  }

  /// What an earlier run or another command wrote here is left as it is, unless it shows what this one hides.
  func tidyUnwrittenParts() throws -> FileChanges {
    var all = FileChanges()
    for part in unwrittenParts {
      let changes = try library.fill(folder.path(of: part), by: folderJob(named: "run", for: part)) { folder in
        if part == .site { try UnlistedFiles(in: folder).adoptSite() }
        if part == .notes { try UnlistedFiles(in: folder).adoptNotesOfRun() }
        return { _ in true }
      }
      all.withdrawn += changes.withdrawn
      all.repainted += changes.repainted
      all.blocked += changes.blocked
      Files.removeEmptyFolders(from: folder.path(of: part), upTo: folder.path)
    }
    for path in folder.otherOutputFolders {
      let changes = try library.fill(path, by: folderJob(named: "run", for: nil)) { _ in { _ in true } }
      all.withdrawn += changes.withdrawn
      all.repainted += changes.repainted
      all.blocked += changes.blocked
    }
    return all
  }

  func writeExports() throws -> RunExports {
    let days = try job.out.all().map(RunFolder.init)
    let publishedBefore = days.lazy.compactMap(\.publishedBooks).first
    var exports = RunExports()
    // All formats show the same snapshot.
    try library.reading {
      try writeFiles(into: &exports)
      for request in requests where request.writesFolder { try writeFolder(request, into: &exports) }
    }
    let order = job.exports.map(\.format)
    exports.finished.sort {
      order.firstIndex(of: $0.request.format) ?? 0 < order.firstIndex(of: $1.request.format) ?? 0
    }
    if exports.finished.contains(where: { $0.report.files.written > 0 }), let published = folder.publishedBooks {
      exports.dropped = publishedBefore?.loss(in: published) ?? DroppedBooks()
    }
    days.dropFirst().first?.removeLeftovers()
    if let keep = job.keep { exports.pruning = try prune(keeping: keep) }
    return exports
  }

  private var requests: [ExportRequest] {
    job.exports.map { request in
      var request = request
      request.filter = filter
      request.isPublic = true
      return request
    }
  }

  private var unwrittenParts: [RunFolder.Part] {
    var parts: [RunFolder.Part] = []
    if job.year == nil { parts.append(.year) }
    if !job.exports.contains(where: { $0.format == .html }) { parts.append(.site) }
    if !job.exports.contains(where: { $0.format == .obsidian }) { parts.append(.notes) }
    return parts.filter { Files.isFolder(folder.path(of: $0)) }
  }

  /// With no part, for the folder itself.
  private func scope(of part: RunFolder.Part?) -> RunScope {
    var published = Filter()
    published.among = (part == .year ? filterOfEarlierYears : filter).among
    return RunScope(published: published, seesNotes: audience.seesNotes, inputs: inputs)
  }

  private func folderJob(named name: String, for part: RunFolder.Part?) -> FolderJob {
    FolderJob(
      name: name, audience: audience, excludedTags: filter.excludedTags, run: scope(of: part), isSite: part == .site)
  }

  private func writeFiles(into exports: inout RunExports) throws {
    let files = requests.filter { !$0.writesFolder }
    guard let name = files.first?.job else { return }
    var finished: [FinishedExport] = []
    exports.tidied = try library.fill(folder.path, by: folderJob(named: name, for: nil)) { output in
      try UnlistedFiles(in: output).adoptExportsOfRun()
      for request in files {
        var report = try ExportStage(library).write(request, into: output)
        report.files = output.takeChanges()
        finished.append(FinishedExport(request: request, path: folder.path(of: request), report: report))
      }
      return { _ in true }
    }
    exports.finished += finished
  }

  private func writeFolder(_ request: ExportRequest, into exports: inout RunExports) throws {
    let path = folder.path(of: request)
    do {
      let report = try ExportStage(library).run(request, intoFolder: path, scope: scope(of: nil)) { [job] in
        job.progress(.gallery, $0, $1)
      }
      exports.finished.append(FinishedExport(request: request, path: path, report: report))
    } catch let refusal as OverwriteRefusal {
      exports.tidied.blocked.append(refusal)
    }
  }

  private func prune(keeping count: Int) throws -> DatedPath.Pruning {
    func folders(of day: String) -> [OldFolder] {
      let parts = RunFolder.Part.allCases.map { part in
        OldFolder(library: library, path: RunFolder(day).path(of: part), job: folderJob(named: "run", for: part))
      }
      return parts + [OldFolder(library: library, path: day, job: folderJob(named: "run", for: nil))]
    }
    return try job.out.prune(keeping: count, inputs: inputs) { day in
      try folders(of: day).reversed().contains { try !$0.files().isEmpty }
    } remove: { day in
      for old in folders(of: day) {
        try old.empty()
        Files.removeEmptyFolders(from: old.path, upTo: day)
      }
    }
  }
}
