import Books
import Exporters
import JSON
import Pipeline
import Platform

/// What `export` and `run` say about an export.
extension Context {
  func show(_ report: ExportReport, of request: ExportRequest, at path: String) {
    printWrittenExport(report, of: request, at: path)
    if report.ungrouped > 0, let grouping = request.grouping {
      note("Left out \(report.ungrouped.counting("book")) with no \(grouping.rawValue).")
    }
    noteKeptNotes(of: report)
    showCleanup(of: report.files)
    showProblems(of: report)
  }

  func showProblems(of report: ExportReport) {
    show(report.warnings)
    if report.losses.rowsWithoutID > 0 {
      let rows = report.losses.rowsWithoutID.counting("row has", plural: "rows have")
      note("\(rows) no ISBN or Goodreads id, so a service may miss the book or take another of its title.")
    }
    guard !report.losses.all.isEmpty else { return }
    note("The Goodreads format cannot carry these; --format json keeps them all:")
    for (loss, books) in report.losses.all {
      note("  \(loss.rawValue): \(books.counting("book"))")
    }
  }

  func show(_ pruning: DatedPath.Pruning) {
    for path in pruning.removed {
      print("Removed \(path)")
    }
    for path in pruning.foreign {
      note("Left \(path) alone: its name fits, but it is not this kind of export.")
    }
  }

  /// Such as "Wrote site/index.html (40 books, 3 files written, 52 unchanged)".
  private func printWrittenExport(_ report: ExportReport, of request: ExportRequest, at path: String) {
    let files = report.files
    guard request.writesFolder || files.written + files.unchanged > 0 else { return }

    var contents = report.books.counting("book")
    if request.writesFolder {
      contents += ", \(files.written.counting("file")) written, \(files.unchanged.grouped) unchanged"
      if !files.allRemoved.isEmpty { contents += ", \(files.allRemoved.count.grouped) removed" }
    }
    let shownPath = request.format == .html ? Path.join(path, Gallery.indexPath) : path
    printWritten(shownPath, isChanged: files.written + files.removed.count > 0, contents: contents)
  }

  /// Blocked files are not named here, since they get a warning of their own.
  private func noteKeptNotes(of report: ExportReport) {
    let blocked = Set(report.files.blocked.map(\.path))
    for path in report.keptNotes where !blocked.contains(path) {
      note("You changed the text of \(path), so it stays as it is.")
    }
    for path in report.notesWithoutBooks where !blocked.contains(path) {
      note("\(path) stays because you wrote in it, although its book is gone or left out.")
    }
  }
}

extension ExportReport {
  func json(of request: ExportRequest, at path: String, pruned: [String] = []) -> JSONObject {
    [
      "format": request.format.rawValue,
      "path": path,
      "books": books,
      "written": files.written,
      "unchanged": files.unchanged,
      "removed": files.allRemoved + pruned,
      "kept_notes": keptNotes + notesWithoutBooks,
      "not_carried": losses.all.map { JSONObject(["what": $0.loss.rawValue, "books": $0.books]) },
      "blocked": files.blocked.map(\.path),
      "without_id": losses.rowsWithoutID,
    ]
  }
}
