import Arguments
import Books
import Exporters
import Pipeline
import Platform

/// `shelfie export` writes books to standard output, a file or a folder.
enum ExportCommand: Command {
  static let format = Option.optional(
    "format", ValueType<ExportFormat>.choice("FORMAT"), "The format, unless the extension of --out tells")
  /// The `out` at the top of a settings file may be a folder for uploading, which is no place for a whole copy.
  static let out = Option.optional(
    "out", .file("PATH"), "A file, or a folder for html, obsidian and --by; {date} in it becomes today's date"
  ).reaching(.presets)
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

      A CSV file is the way to edit many books: change its cells in a spreadsheet, and import it. Its last column,
      row_key, makes that work, and is added to --fields in a file unless that is --public or has position.

      html, markdown and any export with --list, --by or --public are for others. They hold no private book, and no
      notes or extras unless you ask with --notes or name them in --fields. Any other export holds everything.

      Without --out the export goes to standard output, by default as JSON. A file appears whole or not at all, and is
      left untouched if it would not change. With --by, --limit counts for each file; in a gallery, for the whole site.
      """,
    parameters: [format, out, ExportFields.option, by, changedSince, isPublic, ExportOptions.keep]
      + ExportOptions.publishing,
    groups: [Filters.group],
    examples: [
      "shelfie export --out books.csv --fields title,authors,rating --status read",
      "shelfie export --list club --fields position,title,Host --format json",
      "shelfie export --format html --out site --title 'My shelves'",
      "shelfie export --format markdown --by tag --out lists",
      "shelfie export --out 'history/books-{date}.json' --keep 7",
    ])

  /// Where on disk an export goes.
  private struct Target {
    /// A path, in which `{date}` is not yet replaced.
    let pattern: String
    /// In a folder, shelfie chooses the names of the files.
    let isFolder: Bool
  }

  static func run(_ context: Context) throws {
    dropSettingsOfOtherExports(in: context)
    let pattern = outputPattern(in: context)
    let request = try request(from: context, pattern: pattern)
    if let pattern {
      try write(request, to: target(of: request, given: pattern), in: context)
    } else {
      try printExport(request, in: context)
    }
  }

  /// Settings that describe one export are not for another. With `format: obsidian`, `out: vault` and `notes: true` in
  /// the file, a typed `--format html` neither writes into the vault nor publishes the notes.
  private static func dropSettingsOfOtherExports(in context: Context) {
    let ofSettings = context.invocation.setting(for: format) ?? format(ofPath: context.invocation.setting(for: out))
    let ofTypedOut = context.hasTyped(out) ? format(ofPath: context[out]) : nil
    let typed = context.hasTyped(format) ? context[format] : ofTypedOut
    let isOtherFormat = ofSettings != nil && typed != nil && typed != ofSettings

    if isOtherFormat {
      context.dropSetting(for: out)
      context.dropSetting(for: ExportFields.option)
    }
    if isOtherFormat || context.hasTyped(isPublic) {
      for option in ExportOptions.revealing {
        context.dropSetting(for: option)
      }
    }
  }

  private static func format(ofPath path: String?) -> ExportFormat? {
    guard let path else { return nil }
    return ExportFormat(fileExtension: Path.fileExtension(of: path))
  }

  /// The value of `--out`, or nil for standard output.
  private static func outputPattern(in context: Context) -> String? {
    guard let pattern = context[out], !Context.meansStandardOutput(pattern) else { return nil }
    return pattern
  }

  private static func write(_ request: ExportRequest, to target: Target, in context: Context) throws {
    let dated = try context.datedPath(target.pattern)
    let library = try context.library()
    try ExportFields.checkExtras(of: request, in: library)
    try context.checkFilter(by: request.grouping, isForOthers: request.isForOthers, in: library)

    let bar = context.progress("Exporting", counting: .items("files"))
    defer { bar.finish() }
    let stage = ExportStage(library)
    let report: ExportReport
    if target.isFolder {
      report = try stage.run(request, intoFolder: dated.current) { bar.update($0, of: $1) }
    } else {
      report = try stage.run(request, toFile: dated.current)
    }
    let isNothingDone = report.files.unchanged == 0 && !report.files.hasChanges
    if isNothingDone, let refusal = report.files.blocked.first { throw refusal }

    var pruning = DatedPath.Pruning()
    if let keep = context[ExportOptions.keep] {
      pruning = try stage.prune(dated, of: request, isFolder: target.isFolder, keeping: keep)
    }
    bar.finish()

    var path = dated.current
    if target.isFolder, !request.writesFolder { path = Path.join(path, request.usualName) }
    context.show(report, of: request, at: path)
    context.show(pruning)
    context.printJSON(report.json(of: request, at: path, pruned: pruning.removed))
  }

  private static func printExport(_ request: ExportRequest, in context: Context) throws {
    if request.writesFolder {
      let cause =
        switch request.format {
        case .html: "a gallery"
        case .obsidian: "obsidian"
        default: "--by"
        }
      throw CommandError.usage("\(cause) makes many files; add --out DIR")
    }
    try context.ruleOut(ExportOptions.keep, because: ExportOptions.keepNeedsDate)
    if context.wantsJSON, request.format != .json {
      throw CommandError.usage("--json and --format \(request.format.rawValue) both want standard output; add --out")
    }

    let library = try context.library()
    try ExportFields.checkExtras(of: request, in: library)
    try context.checkFilter(isForOthers: request.isForOthers, in: library)
    let isTerminal = context.output.terminal.isTerminal
    let report = try ExportStage(library).run(request) { bytes in
      try context.output.write(isTerminal ? bytes.withoutControlCodes : bytes)
    }
    context.showProblems(of: report)
  }

  private static func request(from context: Context, pattern: String?) throws -> ExportRequest {
    var request = try context.exportRequest(format: format(from: context, pattern: pattern))
    try context.checkPublishingOptions(for: [request.format], at: pattern)
    if request.format == .obsidian {
      try context.ruleOut(by, because: "notes are one file a book, so --by does not apply")
    }

    request.filter = context.filter
    request.filter.changedSince = context[changedSince]
    request.grouping = context[by]
    request.isPublic = context[isPublic]
    try ExportFields.choose(for: &request, goesToFile: pattern != nil, in: context)
    return request
  }

  private static func format(from context: Context, pattern: String?) throws -> ExportFormat {
    let ofExtension = format(ofPath: pattern)
    if let ofExtension, context.hasTyped(out), !context.hasTyped(format) { return ofExtension }
    if let format = context[format] ?? ofExtension { return format }
    if context[ExportFields.option] != nil { return context.wantsJSON && pattern == nil ? .json : .csv }
    guard let pattern, context[by] == nil else { return .json }

    let formats = ExportFormat.allCases.map(\.rawValue).listed(with: "or")
    throw CommandError.usage("the name \(pattern) does not tell the format; add --format \(formats)")
  }

  private static func target(of request: ExportRequest, given pattern: String) throws -> Target {
    let namesFolder = pattern.hasSuffix("/") || Files.isFolder(DatedPath(pattern).current)
    guard request.writesFolder else { return Target(pattern: pattern, isFolder: namesFolder) }

    if request.format == .html {
      // For a gallery, `site/index.html` means the folder `site`.
      let namesIndexPage = Path.name(of: pattern) == Gallery.indexPath
      return Target(pattern: namesIndexPage ? Path.folder(of: pattern) : pattern, isFolder: true)
    }

    let namesFile = !namesFolder && Path.fileExtension(of: pattern) == request.format.fileExtension
    guard namesFile else { return Target(pattern: pattern, isFolder: true) }
    if request.grouping == nil { throw CommandError.usage("notes are many files, so --out must be a folder") }
    throw CommandError.usage("--by makes many files, so --out must be a folder; name their kind with --format")
  }
}
