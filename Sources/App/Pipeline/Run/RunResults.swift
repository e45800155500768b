import Books
import Collage
import Exporters
import Platform

/// Writes the results of a run. All of them are for others, and all show the same books.
///
/// The folder is meant for uploading, so the run also answers for what it does not write. Say yesterday's run made a
/// site, and today's makes none and has `--not-tag diary`. The site stays, but its pages that show those books go.
struct RunResults {
  /// The job that only tidies a folder. It writes no file, so no manifest has this name.
  private static let tidyingJob: String = "run"

  private let library: Library
  private let job: RunJob
  private let folder: RunFolder
  /// The job's filter, fixed to the books that it chose once, whatever a limit or a random order would choose next
  /// time.
  private let filter: Filter
  /// The same without `--read-in`, which would otherwise hide all the books on the cards of earlier years.
  private let filterOfEarlierYears: Filter
  private let audience: Audience
  /// The files that the run has imported.
  private let inputs: [String]

  init(library: Library, job: RunJob, inputs: [String]) throws {
    self.library = library
    self.job = job
    self.inputs = inputs
    folder = RunFolder(job.out.current)

    let seesNotes = job.exports.contains(where: \.includesNotes)
    let seesHighlights = job.exports.contains(where: \.includesHighlights)
    let view = try library.viewForOthers(job.collages.filter, seesNotes: seesNotes, seesHighlights: seesHighlights)
    audience = view.audience

    func fixedToItsBooks(_ filter: Filter) throws -> Filter {
      var fixed = filter
      fixed.among = job.isSelective ? try view.bookIDs(matching: filter) : nil
      fixed.limit = nil
      return fixed
    }
    filter = try fixedToItsBooks(job.collages.filter)

    if filter.readIn == nil {
      filterOfEarlierYears = filter
    } else {
      var undated = job.collages.filter
      undated.readIn = nil
      filterOfEarlierYears = try fixedToItsBooks(undated)
    }
  }

  // MARK: Pictures

  func writeCollages() throws -> CollageReport {
    var request = job.collages
    request.filter = filter
    let path = folder.path(of: .collages)
    return try CollageStage(library).run(request, at: path, scope: scope(of: .collages)) { done, total in
      job.progress(.collages, done, total)
    }
  }

  /// A pick that names no one book is reported, and the cards are made without it.
  func writeCards(_ request: YearRequest) throws -> YearReport {
    var request = request
    request.filter = filter

    var pickProblem: String?
    do {
      request.choices.pick = try job.pick.map(library.book(named:))?.id
    } catch let error as BookChoiceError {
      pickProblem = "--pick: \(error)"
    }

    var report = try YearStage(library).run(
      request, earlierFilter: filterOfEarlierYears, intoFolder: folder.path(of: .year), scope: scope(of: .year))
    report.pickProblem = pickProblem ?? report.pickProblem
    return report
  }

  // MARK: Subfolders that the run does not write

  var hasUnwrittenParts: Bool { !unwrittenParts.isEmpty || !folder.otherOutputFolders.isEmpty }

  /// Removes what shows a hidden book from the subfolders that an earlier run or another command wrote. The rest stays.
  func tidyUnwrittenParts() throws -> FileChanges {
    var total = FileChanges()
    func addToTotal(_ changes: FileChanges) {
      total.withdrawn += changes.withdrawn
      total.repainted += changes.repainted
      total.blocked += changes.blocked
    }

    for part in unwrittenParts {
      addToTotal(try tidy(part))
    }
    for path in folder.otherOutputFolders {
      let changes = try library.fill(path, by: folderJob(named: Self.tidyingJob, for: nil)) { _ in .keepAll }
      addToTotal(changes)
    }
    return total
  }

  /// The parts that exist although this run was not asked for them.
  private var unwrittenParts: [RunFolder.Part] {
    let formats = job.exports.map(\.format)
    var parts: [RunFolder.Part] = []
    if job.year == nil { parts.append(.year) }
    if !formats.contains(.html) { parts.append(.site) }
    if !formats.contains(.obsidian) { parts.append(.notes) }
    return parts.filter { Files.isFolder(folder.path(of: $0)) }
  }

  private func tidy(_ part: RunFolder.Part) throws -> FileChanges {
    let path = folder.path(of: part)
    let changes = try library.fill(path, by: folderJob(named: Self.tidyingJob, for: part)) { output in
      switch part {
      case .site: try UnlistedFiles(in: output).adoptSite()
      case .notes: try UnlistedFiles(in: output).adoptNotesOfRun()
      // Pictures are adopted whenever a folder is opened.
      case .collages, .year: break
      }
      return .keepAll
    }
    Files.removeEmptyFolders(from: path, upTo: folder.path)
    return changes
  }

  // MARK: Exports

  /// Writes the exports, counts the books that they have dropped since the last run, and removes old dated folders.
  ///
  /// The site's cards get the `yearChoices` that the run's own cards have.
  func writeExports(yearChoices: [Period: YearChoices]) throws -> RunExports {
    // Today's folder comes first, and then the others from the newest.
    let folders = try job.out.all().map(RunFolder.init)
    let publishedBefore = folders.lazy.compactMap(\.publishedBooks).first

    var exports = RunExports()
    // All formats show the same snapshot.
    try library.reading {
      if try library.count() <= RecentBooks.mostBooks {
        library.recentBooks = RecentBooks(for: audience)
      }
      defer { library.recentBooks = nil }

      try writeSingleFiles(into: &exports)
      for var request in requests where request.writesFolder {
        request.yearChoices = yearChoices
        try writeFolder(request, into: &exports)
      }
    }
    exports.finished.sort { requestedPosition(of: $0) < requestedPosition(of: $1) }

    let hasWrittenFile = exports.finished.contains { $0.report.files.written > 0 }
    if hasWrittenFile, let publishedNow = folder.publishedBooks, let publishedBefore {
      exports.dropped = publishedBefore.booksDropped(in: publishedNow)
    }

    let previousFolder = folders.dropFirst().first
    previousFolder?.removeLeftovers()
    if let keep = job.keep {
      exports.pruning = try prune(keeping: keep)
    }
    return exports
  }

  /// The job's exports, for others and of the run's books.
  private var requests: [ExportRequest] {
    job.exports.map { request in
      var request = request
      request.filter = filter
      request.isPublic = true
      return request
    }
  }

  private func requestedPosition(of export: FinishedExport) -> Int {
    job.exports.firstIndex { $0.format == export.request.format } ?? 0
  }

  /// Writes the exports of one file each. They lie in the folder itself, and share one job.
  private func writeSingleFiles(into exports: inout RunExports) throws {
    let fileRequests = requests.filter { !$0.writesFolder }
    guard let jobName = fileRequests.first?.job else { return }

    var finished: [FinishedExport] = []
    exports.tidied = try library.fill(folder.path, by: folderJob(named: jobName, for: nil)) { output in
      try UnlistedFiles(in: output).adoptExportsOfRun()
      for request in fileRequests {
        var report = try ExportStage(library).write(request, into: output)
        report.files = output.takeChanges()
        finished.append(FinishedExport(request: request, path: folder.path(of: request), report: report))
      }
      return .keepAll
    }
    exports.finished += finished
  }

  /// A subfolder that may not be written is reported, and does not stop the other exports.
  private func writeFolder(_ request: ExportRequest, into exports: inout RunExports) throws {
    let path = folder.path(of: request)
    do {
      let report = try ExportStage(library).run(request, intoFolder: path, scope: scope(of: nil)) { [job] done, total in
        job.progress(.gallery, done, total)
      }
      exports.finished.append(FinishedExport(request: request, path: path, report: report))
    } catch let refusal as OverwriteRefusal {
      exports.tidied.blocked.append(refusal)
    }
  }

  // MARK: Earlier days

  private func prune(keeping count: Int) throws -> DatedPath.Pruning {
    try job.out.prune(keeping: count, inputs: inputs, isOurs: holdsResults, remove: removeResults)
  }

  private func holdsResults(_ datedPath: String) throws -> Bool {
    // The folder itself is looked at first, since every run writes exports there.
    try oldFolders(at: datedPath).reversed().contains { try $0.hasFilesOfJob() }
  }

  private func removeResults(_ datedPath: String) throws {
    for old in oldFolders(at: datedPath) {
      try old.removeFilesOfJob()
      Files.removeEmptyFolders(from: old.path, upTo: datedPath)
    }
  }

  /// The parts of an earlier day's folder, and last the folder itself.
  private func oldFolders(at datedPath: String) -> [OldFolder] {
    let parts = RunFolder.Part.allCases.map { part in
      let path = RunFolder(datedPath).path(of: part)
      return OldFolder(library: library, path: path, job: folderJob(named: Self.tidyingJob, for: part))
    }
    let top = OldFolder(library: library, path: datedPath, job: folderJob(named: Self.tidyingJob, for: nil))
    return parts + [top]
  }

  // MARK: Jobs

  /// `part` is nil for the folder itself.
  private func scope(of part: RunFolder.Part?) -> RunScope {
    var published = Filter()
    published.among = part == .year ? filterOfEarlierYears.among : filter.among
    return RunScope(published: published, audience: audience, inputs: inputs)
  }

  private func folderJob(named name: String, for part: RunFolder.Part?) -> FolderJob {
    FolderJob(
      name: name, audience: audience, excludedTags: filter.excludedTags, run: scope(of: part), isSite: part == .site)
  }
}
