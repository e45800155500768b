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
      case .withdraw(let removed, let kept): ("withdraw", show(withdrawn: removed, keptNotes: kept))
      case .export(let exports, let pruning, let dropped): ("export", show(exports, pruning, dropped))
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
    if written + report.removed.count > 0 { hasChangedAnything = true }
    context.showProblems(of: report)
    let path = Path.join(folder, "collages")
    let counts = report.entries.count.counting("collage") + (written > 0 && unchanged > 0 ? ", \(written) changed" : "")
    if !report.entries.isEmpty { context.print("\(written > 0 ? "Wrote" : "Unchanged") \(path, .bold) (\(counts))") }
    context.showRemovals(of: report, by: .tag)
    _ = show(withdrawn: report.withdrawn)
    return [
      "path": path, "collages": report.entries.count, "written": written, "unchanged": unchanged,
      "removed": report.removed + report.withdrawn, "blocked": report.blocked,
    ]
  }

  private func show(_ report: YearReport?) -> JSONObject? {
    guard let report else {
      context.print("No cards yet, since no book that is published was finished this year.")
      return nil
    }
    let (path, written) = (Path.join(folder, "year"), report.entries.count(where: \.isChanged))
    if written + report.removed.count > 0 { hasChangedAnything = true }
    context.showProblems(report.warnings, blocked: report.blocked)
    context.print("\(written > 0 ? "Wrote" : "Unchanged") \(path, .bold) (\(report.entries.count.counting("card")))")
    return [
      "path": path, "cards": report.entries.count, "written": written, "removed": report.removed,
      "blocked": report.blocked,
    ]
  }

  private func show(withdrawn paths: [String], keptNotes: [String] = []) -> JSONObject {
    context.show(notesWithoutBooks: keptNotes, inRun: true)
    if let first = paths.first {
      hasChangedAnything = true
      let more = paths.count > 1 ? " and \((paths.count - 1).counting("more file"))" : ""
      context.print("Removed \(first)\(more), which may have shown books that the filters leave out")
    }
    return ["removed": paths]
  }

  private func show(_ exports: [FinishedExport], _ pruning: DatedPath.Pruning, _ dropped: DroppedBooks) -> JSONObject {
    for export in exports { context.show(export.report, of: export.request, at: export.path) }
    context.show(pruning)
    if exports.first?.report.books == 0 { context.warn("no book matches the filters, so the results are empty") }
    if dropped.isOverHalf {
      let share = "\(dropped.count.grouped) of the \(dropped.published.counting("book")) published before"
      context.warn(
        "this run dropped \(share), so \(folder) lacks them. If you did not mean that, check the filters, --catalog and `shelfie history`"
      )
    }
    return [
      "books": exports.first?.report.books, "exports": exports.map { $0.report.json(of: $0.request, at: $0.path) },
      "removed": pruning.removed, "dropped": dropped.count,
    ]
  }
}
