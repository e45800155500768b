import Books
import Importers
import Pipeline
import Platform

/// Reports on one file of an import: its counts, how it was read, and then its problems.
struct ImportFileReport {
  let file: FileSummary
  /// The number of the import's journal entry, if it made one.
  let entry: Int?
  let isDryRun: Bool
  let context: Context

  func show() {
    let source = "(\(file.source))"
    context.print("\(file.name, .bold) \(source, .dim): \(file.counts.text)")
    if isDryRun { showChanges() }
    showSource()
    showSheets()
    showRemarks()
    showColumns()

    if file.isStale { showStaleness() }
    showDateThatWentBack()
    warnOfKeptValues()
    warnOfProblems()
  }

  private func showChanges() {
    for change in file.changes {
      switch change.kind {
      case .added:
        context.print("  \("+", .green) \(change.title)")
      case .updated:
        let parts = change.cells.isEmpty ? change.fields : change.cells.map(Self.describe)
        context.print("  \("~", .yellow) \(change.title): \(parts.joined(separator: ", "))")
      }
    }
    let unlisted = file.counts.added + file.counts.updated - file.changes.count
    if unlisted > 0 { context.print("  and \(unlisted.grouped) more") }
  }

  /// Such as `rating "4" → "3"`.
  private static func describe(_ edit: CellEdit) -> String {
    func shown(_ text: String) -> String { text.isEmpty ? "(empty)" : "\"\(excerpt(of: text, length: 200))\"" }
    return "\(edit.column) \(shown(edit.old)) → \(shown(edit.new))"
  }

  private func showSource() {
    if let sourceWithUsualName = file.sourceWithUsualName {
      context.print("  This is another list than \(sourceWithUsualName), so it is a source of its own")
      var remedy = "import it with `--source \(sourceWithUsualName.asShellWord)`"
      if let entry { remedy = "run `shelfie undo \(entry)`, and \(remedy)" }
      context.hint("If it is the same list, \(remedy).")
    }
    if !file.rememberedOptions.isEmpty {
      context.print("  Read with \(file.rememberedOptions.joined(separator: " ")), as before")
    }
  }

  private func showRemarks() {
    if file.keyedRows > 0 {
      context.print("  This is an export of the catalog's books, so only the cells that you changed count")
    }
    if file.continued > 0 {
      context.print("  \(file.continued.counting("book")) recognized under a new id, ISBN, title or author")
      for titles in file.retitlings {
        context.print("    \(titles.old) is now \(titles.new)")
      }
    }
    if file.references > 0 {
      context.print("  Authors' names and redirects learned: \(file.references.grouped)")
    }
    if file.combined > 0 {
      context.print("  \(file.combined.counting("row")) combined with an earlier row for the same book")
    }
    if file.counts.deleted > 0 {
      context.print("  \(file.counts.deleted.counting("book")) that you deleted stayed deleted")
    }
  }

  // MARK: Columns

  /// What became of each column, or else only which of them were not understood.
  private func showColumns() {
    if isDryRun || file.hasNewColumns {
      showTableOfColumns()
    } else {
      showUnknownColumns()
    }
    for note in file.notes {
      context.print("  \(note)")
    }
  }

  private func showTableOfColumns() {
    guard !file.columns.isEmpty else { return }

    var table = Table([
      Table.Column(), Table.Column("Column", shrinksTo: 10), Table.Column("Read as"),
      Table.Column("Cells used", alignRight: true), Table.Column("Example", shrinksTo: 12, dropOrder: 1),
    ])
    for column in file.columns {
      let used = "\(column.used.grouped) of \(column.filled.grouped)"
      let style: Text.Style = column.hasField ? .plain : .dim
      let example = Self.excerpt(of: column.example ?? "", length: 40)
      table.add(["", Text(column.heading), Text(column.field, style), Text(used, style), Text(example)])
    }
    context.print(table)

    if file.columns.contains(where: { $0.field == ColumnReport.extra }) {
      context.hint("Extras are kept with their books. --map COLUMN=FIELD reads a column as a field.")
    }
  }

  /// The start of a cell, on one line.
  private static func excerpt(of cell: String, length: Int) -> String {
    let text = String(cell.prefix(4 * length)).tidied
    return text.count > length ? text.prefix(length - 1) + "…" : text
  }

  private func showUnknownColumns() {
    let names = file.columns.filter(\.isUnknown).map(\.heading).joined(separator: ", ")
    guard !names.isEmpty else { return }
    context.print("  Your own columns, kept as extras: \(names). --map COLUMN=FIELD reads one as a field")
  }

  // MARK: Sheets of a workbook

  private func showSheets() {
    let taken = file.sheets.filter { $0.skipReason == nil }
    if !taken.isEmpty {
      let list = taken.map { "\($0.name) (\($0.rows.grouped))" }
      context.print("  Sheets taken: \(list.joined(separator: ", "))")
    }
    let withTotals = file.sheets.filter { $0.statisticsRows > 0 }
    if !withTotals.isEmpty {
      let list = withTotals.map { "\($0.name) (\($0.statisticsRows.grouped))" }
      context.print("  Rows of totals and statistics left out: \(list.joined(separator: ", "))")
    }
    showSkippedSheets()
  }

  private func showSkippedSheets() {
    let reasons = file.sheets.compactMap(\.skipReason).withoutRepeats { $0 }
    for reason in reasons {
      let names = file.sheets.filter { $0.skipReason == reason }.map(\.name)
      context.print("  Passed over (\(reason)): \(names.joined(separator: ", "))")
    }

    if let advice = SheetReport.advice(on: file.sheets) {
      context.print("  \(advice.withInitialCapital)")
    }
  }

  // MARK: The file's age

  /// The file is older than its source's last import. That is a warning only the first time that rows are ignored.
  private func showStaleness() {
    let comparison =
      "\(file.name) is older\(dateRemark(file.date)) than the last import of "
      + "\(file.source)\(dateRemark(file.previousDate))"
    let finding = "\(comparison): \(file.age.reason.explanation)"
    let advice = "`--as-of now` takes it as current"
    if file.overruled > 0, !file.isRepeat {
      context.warn("\(finding). So it did not change \(file.overruled.counting("row")). \(advice)")
    } else {
      context.note("\(finding). \(advice)")
    }
  }

  /// Such as " (2026-03-01)". Empty if the date is unknown, or if both files have the same date.
  private func dateRemark(_ date: PartialDate?) -> String {
    guard let date, file.date != file.previousDate else { return "" }
    return " (\(date))"
  }

  /// The file was taken as current although its newest date is earlier than that of the last import.
  private func showDateThatWentBack() {
    guard file.age.reason == .slip || file.age.reason == .editedAgain else { return }
    guard let before = file.previousDate, let date = file.date else { return }
    let finding = "the newest date in \(file.name) went back from \(before) to \(date), which was taken as your edit"
    if let entry, file.counts.updated > 1 {
      let changes = file.counts.updated.grouped
      context.warn("\(finding). If it is an old copy, `shelfie undo \(entry)` takes back its \(changes) changes")
    } else {
      context.note(Text(finding))
    }
  }

  // MARK: Warnings

  /// Where the catalog kept its values although the file seems to say otherwise.
  private func warnOfKeptValues() {
    if file.withIgnoredValues > 0 {
      context.warn(
        """
        \(file.name) is this catalog's own export, but has no row_key to show what you changed. It differs in \
        \(file.withIgnoredValues.counting("row")), and the books stay as they are. To edit them, export a CSV file
        """)
    }
    if file.keptAsRead > 0 {
      context.warn(
        """
        \(file.name): in \(file.keptAsRead.counting("row")), a rating, date or name that has not changed keeps its \
        value, although the rest of its column now reads otherwise. --map, --date-order or --name-order reads the \
        whole column anew
        """)
    }
  }

  private func warnOfProblems() {
    for warning in file.warnings {
      context.warn("\(file.name): \(warning)")
    }
    for cell in file.refusedCells {
      context.warn("\(file.name): \(cell.description)")
    }
    for row in file.rejections {
      context.warn("\(file.name): \(row.place): rejected: \(row.reason)")
    }
    let unlisted = file.counts.rejected - file.rejections.count
    if unlisted > 0 {
      context.warn("\(file.name): \(unlisted.grouped) more rejected; --rejects FILE saves them all")
    }
  }
}
