import Books
import JSON
import Pipeline
import Platform

/// Tells what each stage of a run did as it ends, and gathers the same for `--json`.
final class RunDisplay {
  private let context: Context
  private let folder: String
  private var stages: [JSONObject] = []
  private var seconds: Double = 0
  private var hasChangedAnything: Bool = false
  private var current: (label: String, bar: ProgressBar)?

  init(_ context: Context, folder: String) {
    self.context = context
    self.folder = folder
  }

  /// The bar with this label, which takes the place of any other.
  func bar(_ label: String, counting items: String) -> ProgressBar {
    if let current, current.label == label { return current.bar }
    let bar = context.progress(label, counting: .items(items))
    current = (label, bar)
    return bar
  }

  func show(_ work: RunJob.Work, done: Int, total: Int) {
    if work == .collages, done == 0 { context.warnOfManyPictures(total) }
    let bar = work == .collages ? bar("Painting", counting: "collages") : bar("Exporting", counting: "pages")
    bar.update(done, of: total)
  }

  func show(_ outcome: StageOutcome, seconds: Double) {
    current = nil
    let (name, counts): (String, JSONObject?) =
      switch outcome {
      case .import(let summary): ("import", summary.map(show))
      case .dedupe(let summary): ("dedupe", show(summary))
      case .enrich(let report): ("enrich", show(report))
      case .genres(let summary): ("genres", show(summary))
      case .collage(let report): ("collage", show(report))
      case .year(let report): ("year", show(report))
      case .withdraw(let files): ("withdraw", show(withdrawn: files))
      case .export(let exports): ("export", show(exports))
      }
    stages.append(["stage": name, "ran": counts != nil, "seconds": Self.rounded(seconds)] + (counts ?? [:]))
    self.seconds += seconds
    context.output.flush()
  }

  func finish(error: String? = nil) {
    context.printJSON(["out": folder, "seconds": Self.rounded(seconds), "error": error, "stages": stages])
  }

  /// Exit status 1 promises that nothing changed, so a failure after a change makes the run a partial one.
  func fail(with error: any Error) throws {
    current = nil
    guard hasChangedAnything else { throw error }
    context.tell("\("shelfie:", .red) \(lines: String(describing: error))")
    context.tell("The stages before this one are done. Run again to finish.")
    context.isPartial = true
    finish(error: String(describing: error))
  }

  private static func rounded(_ seconds: Double) -> Double { (seconds * 1000).rounded() / 1000 }

  private func show(_ summary: ImportSummary) -> JSONObject {
    if summary.entry != nil { hasChangedAnything = true }
    if summary.files.isEmpty { context.print("No new files to import.") }
    let report = ImportReport(summary: summary)
    report.showText(in: context)
    return report.json
  }

  private func show(_ summary: DedupeSummary) -> JSONObject {
    if summary.duplicates + summary.divided + summary.deleted + summary.spellingsUnited > 0 {
      hasChangedAnything = true
    }
    context.print(Text(summary.sentence(isDryRun: false)))
    if !summary.doubts.isEmpty {
      context.print("\(summary.doubts.count.counting("doubtful pair")) to look at with `shelfie dedupe --review`.")
    }
    return [
      "books": summary.booksAfter, "merged": summary.duplicates, "divided": summary.divided,
      "doubtful": summary.doubts.count, "deleted": summary.deleted,
    ]
  }

  private func show(_ report: EnrichReport?) -> JSONObject? {
    if let report, report.found + report.dropped > 0 { hasChangedAnything = true }
    context.print(Text((report?.summary ?? "Offline, so nothing was looked up") + "."))
    return report?.json
  }

  private func show(_ summary: GenresSummary) -> JSONObject {
    context.print(Text(summary.sentence))
    return ["books": summary.books, "with_genres": summary.booksWithGenres, "guessed": summary.guessed]
  }

  private func show(_ report: CollageReport) -> JSONObject {
    let (written, unchanged) = (report.changedCount, report.entries.count - report.changedCount)
    if report.files.isAnyChange { hasChangedAnything = true }
    context.show(report.warnings)
    let path = Path.join(folder, "collages")
    let counts = report.entries.count.counting("collage") + (written > 0 && unchanged > 0 ? ", \(written) changed" : "")
    if !report.entries.isEmpty { context.print("\(written > 0 ? "Wrote" : "Unchanged") \(path, .bold) (\(counts))") }
    context.showRemovals(of: report, by: .tag)
    return [
      "path": path, "collages": report.entries.count, "written": written, "unchanged": unchanged,
      "removed": report.files.allRemoved, "blocked": report.files.blocked.map(\.path),
    ]
  }

  private func show(_ report: YearReport) -> JSONObject? {
    let path = Path.join(folder, "year")
    let written = report.entries.count(where: \.isChanged)
    if report.files.isAnyChange { hasChangedAnything = true }
    context.show(report.warnings)
    if report.failure == nil {
      context.print("\(written > 0 ? "Wrote" : "Unchanged") \(path, .bold) (\(report.entries.count.counting("card")))")
    } else {
      context.print("No cards yet, since no book that is published was finished this year.")
    }
    for path in report.files.removed { context.print("Removed \(path), which is no longer true") }
    context.show(tidying: report.files)
    guard report.failure == nil || report.files.isAnyChange else { return nil }
    return [
      "path": path, "cards": report.entries.count, "written": written, "removed": report.files.allRemoved,
      "blocked": report.files.blocked.map(\.path), "repainted": report.files.repainted,
    ]
  }

  private func show(withdrawn files: FileChanges) -> JSONObject {
    if files.isAnyChange { hasChangedAnything = true }
    context.show(tidying: files)
    return ["removed": files.allRemoved, "blocked": files.blocked.map(\.path), "repainted": files.repainted]
  }

  private func show(_ results: RunExports) -> JSONObject {
    let exports = results.finished
    let dropped = results.dropped
    for export in exports { context.show(export.report, of: export.request, at: export.path) }
    context.show(tidying: results.tidied)
    context.show(results.pruning)
    if exports.first?.report.books == 0 {
      context.warn("every book is private or left out by the filters, so the results are empty")
    }
    if dropped.isOverHalf {
      let share = "\(dropped.count.grouped) of the \(dropped.published.counting("book")) published before"
      context.warn(
        "this run dropped \(share), so \(folder) lacks them. If you did not mean that, check the filters, --catalog and `shelfie history`"
      )
    }
    return [
      "books": exports.first?.report.books, "exports": exports.map { $0.report.json(of: $0.request, at: $0.path) },
      "removed": results.tidied.allRemoved + results.pruning.removed, "dropped": dropped.count,
      "blocked": results.tidied.blocked.map(\.path),
    ]
  }
}
