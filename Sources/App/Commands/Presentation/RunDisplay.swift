import Books
import Collage
import JSON
import Pipeline
import Platform

/// Reports what each stage of a run did as it ends, and gathers the same for `--json`.
final class RunDisplay {
  private let context: Context
  private let folder: String
  private let collages: CollageRequest
  private let bars: ProgressBarSequence
  private var stages: [JSONObject] = []
  private var totalSeconds: Double = 0
  private var hasChangedAnything: Bool = false
  private var doubtCount: Int = 0

  init(_ context: Context, folder: String, collages: CollageRequest) {
    self.collages = collages
    self.context = context
    self.folder = folder
    bars = ProgressBarSequence(context)
  }

  func showImportProgress(rows: Int, share: Double?) {
    bars.bar("Importing", counting: .items("rows")).update(rows, share: share)
  }

  func showProgress(of work: RunJob.Work, done: Int, total: Int) {
    switch work {
    case .collages:
      if done == 0 { context.warnOfManyPictures(total) }
      bars.bar("Painting", counting: .items("collages")).update(done, of: total)
    case .gallery:
      bars.bar("Exporting", counting: .items("pages")).update(done, of: total)
    }
  }

  func showOutcome(_ outcome: StageOutcome, seconds: Double) {
    bars.finish()
    let counts = show(outcome)
    let stage: JSONObject = ["stage": outcome.stageName, "ran": counts != nil, "seconds": Self.rounded(seconds)]
    stages.append(stage + (counts ?? [:]))
    totalSeconds += seconds
    context.output.flush()
  }

  /// The last line of a run, if `doctor` has something to show.
  func pointToDoctor(in library: Library) throws {
    guard context.showsText else { return }

    let example: String
    if let first = try DoctorStage(library).firstDiagnosis() {
      example = "\(first.books.count.counting("book")) \(first.summary)"
    } else if doubtCount > 0 {
      example = doubtCount.counting("doubtful pair")
    } else {
      return
    }
    context.print("`shelfie doctor` shows what needs mending, such as \(example).")
  }

  /// Prints the JSON of the whole run.
  func finish(error: String? = nil) {
    context.printJSON(["out": folder, "seconds": Self.rounded(totalSeconds), "error": error, "stages": stages])
  }

  /// Exit status 1 promises that nothing changed, so a failure after a change makes the run a partial one.
  func fail(with error: any Error) throws {
    bars.finish()
    guard hasChangedAnything else { throw error }
    context.printError(error)
    context.printMessage("The stages before this one are done. Run again to finish.")
    context.isPartial = true
    finish(error: String(describing: error))
  }

  /// To milliseconds.
  private static func rounded(_ seconds: Double) -> Double { (seconds * 1000).rounded() / 1000 }

  // MARK: Stages

  /// Prints a stage's result, and returns its members for the JSON, or nil if the stage did not run.
  private func show(_ outcome: StageOutcome) -> JSONObject? {
    switch outcome {
    case .import(let summary): showImport(summary)
    case .dedupe(let summary): showDedupe(summary)
    case .enrich(let report): showEnrichment(report)
    case .genres(let summary): showGenres(summary)
    case .collage(let report): showCollages(report)
    case .year(let report): showYear(report)
    case .withdraw(let files): showWithdrawal(files)
    case .export(let exports): showExports(exports)
    }
  }

  private func showImport(_ summary: ImportSummary?) -> JSONObject? {
    guard let summary else { return nil }
    if summary.entry != nil { hasChangedAnything = true }
    if summary.files.isEmpty { context.print("No new files to import.") }
    let report = ImportReport(summary: summary)
    report.showText(in: context)
    return report.json
  }

  private func showDedupe(_ summary: DedupeSummary) -> JSONObject {
    let changes = summary.duplicates + summary.divided + summary.deleted + summary.spellingsUnited
    if changes > 0 { hasChangedAnything = true }
    context.print(Text(summary.sentence(isDryRun: false)))
    context.printDoubtCount(of: summary)
    doubtCount = summary.doubts.count
    return [
      "books": summary.booksAfter,
      "merged": summary.duplicates,
      "divided": summary.divided,
      "doubtful": summary.doubts.count,
      "deleted": summary.deleted,
    ]
  }

  private func showEnrichment(_ report: EnrichReport?) -> JSONObject? {
    guard let report else {
      context.print("Offline, so nothing was looked up.")
      return nil
    }
    if report.found + report.dropped > 0 { hasChangedAnything = true }
    context.print(Text(report.summary + "."))
    return report.json
  }

  private func showGenres(_ summary: GenresSummary) -> JSONObject {
    context.print(Text(summary.sentence))
    return ["books": summary.books, "with_genres": summary.booksWithGenres, "guessed": summary.guessed]
  }

  private func showCollages(_ report: CollageReport) -> JSONObject {
    let path = Path.join(folder, "collages")
    let written = report.changedCount
    let unchanged = report.entries.count - written
    if report.files.hasChanges { hasChangedAnything = true }

    context.show(report.warnings)
    if !report.entries.isEmpty {
      var contents = report.entries.count.counting("collage")
      if written > 0, unchanged > 0 { contents += ", \(written) changed" }
      context.printWritten(path, isChanged: written > 0, contents: contents)
    }
    context.showRemovals(of: report, by: collages.grouping ?? .tag)
    if let seed = collages.options.seed {
      context.print("Seed \(seed); repeat it with --seed \(seed)")
    }
    return [
      "path": path,
      "collages": report.entries.count,
      "written": written,
      "unchanged": unchanged,
      "removed": report.files.allRemoved,
      "blocked": report.files.blocked.map(\.path),
      "seed": collages.options.seed,
    ]
  }

  private func showYear(_ report: YearReport) -> JSONObject? {
    let path = Path.join(folder, "year")
    let written = report.entries.count(where: \.isChanged)
    if report.files.hasChanges { hasChangedAnything = true }

    context.show(report.warnings)
    if report.failure == nil {
      context.printWritten(path, isChanged: written > 0, contents: report.entries.count.counting("card"))
    } else {
      context.print("No cards yet, since no book that is published was finished this year.")
    }
    context.showRemovals(of: report)
    if let problem = report.pickProblem {
      context.warn("\(lines: problem)")
      context.isPartial = true
    }

    guard report.failure == nil || report.files.hasChanges else { return nil }
    return [
      "path": path,
      "cards": report.entries.count,
      "written": written,
      "removed": report.files.allRemoved,
      "blocked": report.files.blocked.map(\.path),
      "repainted": report.files.repainted,
    ]
  }

  private func showWithdrawal(_ files: FileChanges) -> JSONObject {
    if files.hasChanges { hasChangedAnything = true }
    context.showCleanup(of: files)
    return ["removed": files.allRemoved, "blocked": files.blocked.map(\.path), "repainted": files.repainted]
  }

  private func showExports(_ results: RunExports) -> JSONObject {
    let exports = results.finished
    for export in exports {
      context.show(export.report, of: export.request, at: export.path)
    }
    context.showCleanup(of: results.tidied)
    context.show(results.pruning)

    let books = exports.first?.report.books
    if books == 0 {
      context.warn("every book is private or left out by the filters, so the results are empty")
    }
    let dropped = results.dropped
    if dropped.isOverHalf {
      let share = "\(dropped.count.grouped) of the \(dropped.published.counting("book")) published before"
      let advice = "If you did not mean that, check the filters, --catalog and `shelfie history`"
      context.warn("this run dropped \(share), so \(folder) lacks them. \(advice)")
    }
    return [
      "books": books,
      "exports": exports.map { $0.report.json(of: $0.request, at: $0.path) },
      "removed": results.tidied.allRemoved + results.pruning.removed,
      "dropped": dropped.count,
      "blocked": results.tidied.blocked.map(\.path),
    ]
  }
}

extension StageOutcome {
  /// The stage's name in the JSON.
  fileprivate var stageName: String {
    switch self {
    case .import: "import"
    case .dedupe: "dedupe"
    case .enrich: "enrich"
    case .genres: "genres"
    case .collage: "collage"
    case .year: "year"
    case .withdraw: "withdraw"
    case .export: "export"
    }
  }
}
