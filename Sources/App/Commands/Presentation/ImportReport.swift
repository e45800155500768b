import Books
import Importers
import JSON
import Pipeline

/// Reports what an import did, or would do.
struct ImportReport {
  let summary: ImportSummary
  var isDryRun: Bool = false

  func show(in context: Context) {
    showText(in: context)
    context.printJSON(json)
  }

  /// The counts, then the problems. It also sets the exit status.
  func showText(in context: Context) {
    for file in summary.files {
      ImportFileReport(file: file, entry: summary.entry, isDryRun: isDryRun, context: context).show()
    }
    if summary.files.count > 1 { context.print("In all: \(summary.counts.text)") }
    showDepartures(in: context)
    covers.show(in: context)
    for line in summary.passedOver.lines {
      context.print("\(line)")
    }

    for reason in summary.skipped {
      context.warn("skipped \(reason)")
    }
    for warning in summary.warnings {
      context.warn(Text(warning))
    }
    if isDryRun { context.print("This was a dry run: nothing was changed.") }
    if summary.isPartial { context.isPartial = true }
  }

  var json: JSONObject {
    summary.counts.json + [
      "pruned": summary.departures.count,
      "covers": summary.coversAttached,
      "dry_run": isDryRun,
      "entry": summary.entry,
      "skipped": summary.skipped,
      "warnings": summary.warnings,
      "pruned_titles": summary.departures.prefix(FileSummary.listLimit).map(\.title),
      "files": summary.files.map(\.json),
      "cover_files": covers.json,
    ]
  }

  private var covers: CoverReport { CoverReport(files: summary.coverFiles, attached: summary.coversAttached) }

  /// Lists the books that are no longer in their source's file.
  private func showDepartures(in context: Context) {
    let verb = isDryRun ? "would leave" : "left"
    let booksBySource = Dictionary(grouping: summary.departures, by: \.source)
    for (source, books) in booksBySource.sorted(by: { $0.key < $1.key }) {
      context.print("\(books.count.counting("book")) \(verb) \(source):")
      for book in books.prefix(FileSummary.listLimit) {
        let remark = book.stays ? " (stays, since you edited it, or another row or source has it)" : ""
        context.print("  \("-", .red) \(book.title)\(remark, .dim)")
      }
      let unlisted = books.count - FileSummary.listLimit
      if unlisted > 0 { context.print("  and \(unlisted.grouped) more") }
    }
    if !isDryRun, summary.departures.contains(where: { !$0.stays }) {
      context.hint("`shelfie list --deleted` shows the books that left, and `shelfie restore` brings one back.")
    }
  }
}

extension ImportCounts {
  /// Such as "40 read, 38 added, 2 rejected".
  var text: String {
    var text = "\(read.grouped) read"
    if added > 0 { text += ", \(added.grouped) added" }
    if updated > 0 { text += ", \(updated.grouped) updated" }
    if unchanged > 0 { text += ", \(unchanged.grouped) unchanged" }
    if rejected > 0 { text += ", \(rejected.grouped) rejected" }
    return text
  }

  fileprivate var json: JSONObject {
    [
      "read": read,
      "added": added,
      "updated": updated,
      "unchanged": unchanged,
      "rejected": rejected,
      "deleted": deleted,
    ]
  }
}

extension ColumnReport {
  fileprivate var json: JSONObject { ["heading": heading, "field": field, "used": used, "filled": filled] }
}

extension FileSummary {
  fileprivate var json: JSONObject {
    let changeObjects = changes.map { change -> JSONObject in
      let cells = change.cells.map { JSONObject(["field": $0.column, "old": $0.old, "new": $0.new]) }
      return ["change": change.kind.rawValue, "title": change.title, "fields": change.fields, "cells": cells]
    }
    let refusedObjects = refusedCells.map { cell -> JSONObject in
      ["place": cell.place, "title": cell.title, "field": cell.column, "reason": cell.reason, "clash": cell.isClash]
    }
    let sheetObjects = sheets.map { sheet -> JSONObject in
      [
        "name": sheet.name,
        "taken": sheet.skipReason == nil,
        "rows": sheet.rows,
        "rows_of_totals": sheet.statisticsRows,
        "reason": sheet.skipReason,
      ]
    }
    let identity: JSONObject = ["path": name, "format": format, "source": source]
    let details: JSONObject = [
      "as_of": date?.description,
      "stale": isStale,
      "combined": combined,
      "unknown_columns": columns.filter(\.isUnknown).map(\.heading),
      "warnings": warnings,
      "rejections": rejections.map { JSONObject(["place": $0.place, "reason": $0.reason]) },
      "changes": changeObjects,
      "notes": notes,
      "sheets": sheetObjects,
      "continued": continued,
      "age_reason": age.reason.explanation,
      "columns": columns.map(\.json),
      "refused_cells": refusedObjects,
    ]
    return identity + counts.json + details
  }
}
