import Arguments
import Books
import Exporters
import Pipeline
import Platform

enum ExportCommand: Command {
  static let format = Option.optional(
    "format", ValueType<ExportFormat>.choice("FORMAT"), "The format, unless the extension of --out tells")
  static let out = Option.optional(
    "out", .file("PATH"), "A file, or a folder for html, obsidian and --by; {date} in it becomes today's date")
  static let fields = Option.optional("fields", .name("NAMES"), "The columns of a CSV, with commas between them")
  static let by = Option.optional("by", ValueType<Grouping>.choice("GROUPING"), "One file, or gallery page, for each")
  static let isPublic = Option.flag("public", "Make it an export for others, with nothing private in it")
  static let changedSince = Option.optional("changed-since", .date, "Only books added or changed on or after this day")

  static let usage: Usage = Usage(
    "export", "Write books as JSON, CSV, a Goodreads file, Markdown, a site, notes or citations",
    details: """
      json, jsonl and csv import back to the same books. goodreads is the CSV that Goodreads, StoryGraph and BookWyrm
      import; it says what it had to leave out. markdown is a reading list for a blog. html is a gallery in a folder,
      which works straight from the disk. obsidian is a folder of notes that keeps what you write in them. bibtex and
      csl-json are for Zotero and pandoc.

      html, markdown and any export with --list, --by or --public are for others. They hold no private book, and no
      notes or extras unless you ask with --notes or name them in --fields. Any other export holds everything.

      Without --out the export goes to standard output, by default as JSON. A file appears whole or not at all, and is
      left untouched if it would not change. With --by, --limit counts for each file; in a gallery, for the whole site.
      """,
    parameters: [format, out, fields, by, changedSince, isPublic, ExportOptions.keep] + ExportOptions.publishing,
    groups: [Filters.group],
    examples: [
      "shelfie export --out books.csv --fields title,authors,rating --status read",
      "shelfie export --format html --out site --title 'My shelves'",
      "shelfie export --format markdown --by tag --out lists",
      "shelfie export --out 'history/books-{date}.json' --keep 7",
    ])

  static func run(_ context: Context) throws {
    let pattern = context[out].flatMap { $0 == "-" || $0 == "/dev/stdout" ? nil : $0 }
    let request = try request(from: context, pattern: pattern)
    guard let pattern else { return try printExport(request, in: context) }
    let (target, isFolder) = try target(of: request, given: pattern)
    let dated = try context.datedPath(target)
    let library = try context.library()
    try context.checkChoice(by: request.grouping, isForOthers: request.isForOthers, in: library)
    let bar = context.progress("Exporting", counting: .items("files"))
    defer { bar.finish() }
    let stage = ExportStage(library)
    let report =
      try isFolder
      ? stage.run(request, intoFolder: dated.current) { bar.update($0, of: $1) }
      : stage.run(request, toFile: dated.current)
    if let refusal = report.files.blocked.first, report.files.unchanged == 0, !report.files.isAnyChange {
      throw refusal
    }
    let keep = context[ExportOptions.keep]
    let pruning =
      try keep.map { try stage.prune(dated, of: request, isFolder: isFolder, keeping: $0) } ?? DatedPath.Pruning()
    bar.finish()
    let path = isFolder && !request.writesFolder ? Path.join(dated.current, request.usualName) : dated.current
    context.show(report, of: request, at: path)
    context.show(pruning)
    context.printJSON(report.json(of: request, at: path, pruned: pruning.removed))
  }

  private static func printExport(_ request: ExportRequest, in context: Context) throws {
    if request.writesFolder {
      throw CommandError.usage(
        "\(request.format == .html ? "a gallery" : request.format == .obsidian ? "obsidian" : "--by") makes many files; add --out DIR"
      )
    }
    if context[ExportOptions.keep] != nil { throw ExportOptions.keepNeedsDate }
    if context.wantsJSON, request.format != .json {
      throw CommandError.usage("--json and --format \(request.format.rawValue) both want standard output; add --out")
    }
    let library = try context.library()
    try context.checkChoice(isForOthers: request.isForOthers, in: library)
    let report = try ExportStage(library).run(request) {
      try context.output.write(context.output.terminal.isTerminal ? $0.withoutControlCodes : $0)
    }
    context.showProblems(of: report)
  }

  private static func request(from context: Context, pattern: String?) throws -> ExportRequest {
    var request = try context.exportRequest(format: format(from: context, pattern: pattern))
    try context.checkPublishingOptions(for: [request.format], at: pattern)
    guard request.format != .obsidian || context[by] == nil else {
      throw CommandError.usage("notes are one file a book, so --by does not apply")
    }
    request.filter = context.filter
    request.filter.changedSince = context[changedSince]
    request.grouping = context[by]
    request.isPublic = context[isPublic]
    if let names = context[fields] {
      guard request.format == .csv else { throw CommandError.usage("--fields picks the columns of --format csv") }
      request.columns = try columns(named: names)
      if request.columns.contains(where: \.isPersonal) { request.includesNotes = true }
    }
    return request
  }

  private static func format(from context: Context, pattern: String?) throws -> ExportFormat {
    let named = pattern.flatMap { ExportFormat(fileExtension: Path.fileExtension(of: $0)) }
    if let format = context[format] ?? named ?? (context[fields] == nil ? nil : .csv) { return format }
    guard let pattern, context[by] == nil else { return .json }
    let formats = ExportFormat.allCases.map(\.rawValue).listed(with: "or")
    throw CommandError.usage("the name \(pattern) does not tell the format; add --format \(formats)")
  }

  private static func columns(named names: String) throws -> [CSVColumn] {
    let known = CSVColumn.all.map(\.heading)
    return try names.split(separator: ",", omittingEmptySubsequences: false).map { String($0).stripped }.map { name in
      if let column = CSVColumn(heading: name) { return column }
      let advice = known.closest(to: name).map { "Did you mean '\($0)'?" } ?? "They are \(known.listed(with: "and"))."
      throw CommandError.usage("--fields: there is no column '\(name)'. \(advice)")
    }
  }

  /// A file's name gives way to its folder for a gallery. In a folder, shelfie chooses the names.
  private static func target(of request: ExportRequest, given pattern: String) throws -> (path: String, isFolder: Bool)
  {
    let isFolder = pattern.hasSuffix("/") || Files.isFolder(DatedPath(pattern).current)
    guard request.writesFolder else { return (pattern, isFolder) }
    if request.format == .html {
      return (Path.name(of: pattern) == Gallery.indexPath ? Path.folder(of: pattern) : pattern, true)
    }
    guard isFolder || Path.fileExtension(of: pattern) != request.format.fileExtension else {
      throw CommandError.usage(
        request.grouping == nil
          ? "notes are many files, so --out must be a folder"
          : "--by makes many files, so --out must be a folder; name their kind with --format")
    }
    return (pattern, true)
  }
}
