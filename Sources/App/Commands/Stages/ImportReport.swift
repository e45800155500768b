import Books
import Importers
import JSON
import Pipeline
import Platform

/// Tells what an import did, or would do.
struct ImportReport {
  let summary: ImportSummary
  var isDryRun: Bool = false

  func show(in context: Context) {
    showText(in: context)
    context.printJSON(json)
  }

  /// The counts, then the problems. It also sets the exit status.
  func showText(in context: Context) {
    for file in summary.files { show(file, in: context) }
    if summary.files.count > 1 { context.print("In all: \(Self.figures(summary.counts))") }
    showDepartures(in: context)
    CoverReport(files: summary.coverFiles, attached: summary.coversAttached).show(in: context)
    if summary.ebooksPassedOver > 0 {
      context.print("\(summary.ebooksPassedOver.counting("EPUB")) passed over; --ebooks takes them")
    }
    for reason in summary.skipped { context.warn("skipped \(reason)") }
    for warning in summary.warnings { context.warn(Text(warning)) }
    if isDryRun { context.print("This was a dry run: nothing was changed.") }
    if summary.isPartial { context.isPartial = true }
  }

  var json: JSONObject {
    Self.json(summary.counts) + [
      "pruned": summary.departures.count, "covers": summary.coversAttached, "dry_run": isDryRun, "entry": summary.entry,
      "skipped": summary.skipped, "warnings": summary.warnings,
      "pruned_titles": summary.departures.prefix(FileSummary.listLimit).map(\.title),
      "files": summary.files.map(Self.json),
      "cover_files": CoverReport(files: summary.coverFiles, attached: summary.coversAttached).json,
    ]
  }

  private func showDepartures(in context: Context) {
    for (source, books) in Dictionary(grouping: summary.departures, by: \.source).sorted(by: { $0.key < $1.key }) {
      context.print("\(books.count.counting("book")) \(isDryRun ? "would leave" : "left") \(source):")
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

  private func showAge(of file: FileSummary, in context: Context) {
    if file.isStale {
      let dates = [file.date, file.previousDate].map { date in
        guard let date, file.date != file.previousDate else { return "" }
        return " (\(date))"
      }
      let comparison = "\(file.name) is older\(dates[0]) than the last import of \(file.source)\(dates[1])"
      let finding = "\(comparison): \(file.age.reason.explanation)"
      let advice = "`--as-of now` takes it as current"
      if file.overruled > 0, !file.isRepeat {
        context.warn("\(finding). So it did not change \(file.overruled.counting("row")). \(advice)")
      } else {
        context.note("\(finding). \(advice)")
      }
    }
    guard file.age.reason == .slip || file.age.reason == .editedAgain else { return }
    guard let before = file.previousDate, let date = file.date else { return }
    let news = "the newest date in \(file.name) went back from \(before) to \(date), which was taken as your edit"
    if let entry = summary.entry, file.counts.updated > 1 {
      context.warn(
        "\(news). If it is an old copy, `shelfie undo \(entry)` takes back its \(file.counts.updated.grouped) changes")
    } else {
      context.note(Text(news))
    }
  }

  private func show(_ file: FileSummary, in context: Context) {
    context.print("\(file.name, .bold) \("(\(file.source))", .dim): \(Self.figures(file.counts))")
    if isDryRun {
      file.changes.forEach { context.print(Self.line(for: $0)) }
      let unlisted = file.counts.added + file.counts.updated - file.changes.count
      if unlisted > 0 { context.print("  and \(unlisted.grouped) more") }
    }
    if let namesake = file.namesake {
      context.print("  This is another list than \(namesake), so it is a source of its own")
      let undo = summary.entry.map { "run `shelfie undo \($0)`, and " } ?? ""
      context.hint("If it is the same list, \(undo)import it with `--source \(namesake.asShellWord)`.")
    }
    if !file.rememberedOptions.isEmpty {
      context.print("  Read with \(file.rememberedOptions.joined(separator: " ")), as before")
    }
    show(file.sheets, in: context)
    if file.continued > 0 {
      context.print("  \(file.continued.counting("book")) recognized under a new id, ISBN, title or author")
      for titles in file.retitlings { context.print("    \(titles.old) is now \(titles.new)") }
    }
    if file.references > 0 { context.print("  Authors' names and redirects learned: \(file.references.grouped)") }
    if file.combined > 0 {
      context.print("  \(file.combined.counting("row")) combined with an earlier row for the same book")
    }
    if file.counts.deleted > 0 {
      context.print("  \(file.counts.deleted.counting("book")) that you deleted stayed deleted")
    }
    if !file.unknownColumns.isEmpty {
      let names = file.unknownColumns.joined(separator: ", ")
      context.print("  Your own columns, kept as extras: \(names). --map COLUMN=FIELD reads one as a field")
    }
    for note in file.notes { context.print("  \(note)") }
    showAge(of: file, in: context)
    if file.leftAsExported > 0 {
      context.warn(
        """
        \(file.name) is this catalog's own export. Where \(file.leftAsExported.counting("row")) held empty cells or \
        earlier values, or differed from your edits, the books stay as they are. `shelfie edit` changes a book
        """)
    }
    if file.keptAsRead > 0 {
      context.warn(
        """
        \(file.name): in \(file.keptAsRead.counting("row")), a rating, date or name that has not changed keeps its value, \
        although the rest of its column now reads otherwise. --map, --date-order or --name-order reads the whole column anew
        """)
    }
    for warning in file.warnings { context.warn("\(file.name): \(warning)") }
    for row in file.rejections { context.warn("\(file.name): \(row.place): rejected: \(row.reason)") }
    if file.counts.rejected > file.rejections.count {
      let more = file.counts.rejected - file.rejections.count
      context.warn("\(file.name): \(more.grouped) more rejected; --rejects FILE saves them all")
    }
  }

  private func show(_ sheets: [SheetReport], in context: Context) {
    let taken = sheets.filter { $0.passedOver == nil }.map { "\($0.name) (\($0.rows.grouped))" }
    if !taken.isEmpty { context.print("  Sheets taken: \(taken.joined(separator: ", "))") }
    let figures = sheets.filter { $0.figures > 0 }.map { "\($0.name) (\($0.figures.grouped))" }
    if !figures.isEmpty {
      context.print("  Rows of totals and statistics left out: \(figures.joined(separator: ", "))")
    }
    var reasons = sheets.compactMap(\.passedOver)
    while let reason = reasons.first {
      reasons.removeAll { $0 == reason }
      let names = sheets.filter { $0.passedOver == reason }.map(\.name).joined(separator: ", ")
      context.print("  Passed over (\(reason)): \(names)")
    }
    guard sheets.contains(where: { ![nil, "empty", SheetReport.notChosen].contains($0.passedOver) }) else { return }
    let hasBare = sheets.contains { $0.passedOver == SheetReport.noHeading }
    context.print(
      "  --sheet NAME takes one all the same\(hasBare ? "; for one with no headings, add --map A=title --map B=author" : "")"
    )
  }

  private static func figures(_ counts: ImportCounts) -> String {
    let parts = [
      (counts.added, "added"), (counts.updated, "updated"), (counts.unchanged, "unchanged"),
      (counts.rejected, "rejected"),
    ]
    return (["\(counts.read.grouped) read"] + parts.filter { $0.0 > 0 }.map { "\($0.grouped) \($1)" })
      .joined(separator: ", ")
  }

  private static func line(for change: ImportedChange) -> Text {
    switch change.kind {
    case .added: "  \("+", .green) \(change.title)"
    case .updated: "  \("~", .yellow) \(change.title): \(change.fields.map(\.row.name).joined(separator: ", "))"
    }
  }

  private static func json(_ counts: ImportCounts) -> JSONObject {
    [
      "read": counts.read, "added": counts.added, "updated": counts.updated, "unchanged": counts.unchanged,
      "rejected": counts.rejected, "deleted": counts.deleted,
    ]
  }

  private static func json(_ file: FileSummary) -> JSONObject {
    let head: JSONObject = ["path": file.name, "format": file.format, "source": file.source]
    let tail: JSONObject = [
      "as_of": file.date?.description, "stale": file.isStale, "combined": file.combined,
      "unknown_columns": file.unknownColumns,
      "warnings": file.warnings,
      "rejections": file.rejections.map { JSONObject(["place": $0.place, "reason": $0.reason]) },
      "changes": file.changes.map {
        JSONObject(["change": $0.kind.rawValue, "title": $0.title, "fields": $0.fields.map(\.row.name)])
      },
      "notes": file.notes,
      "sheets": file.sheets.map {
        JSONObject([
          "name": $0.name, "taken": $0.passedOver == nil, "rows": $0.rows, "rows_of_totals": $0.figures,
          "reason": $0.passedOver,
        ])
      },
      "continued": file.continued, "age_reason": file.age.reason.explanation,
    ]
    return head + json(file.counts) + tail
  }
}
