import Arguments
import Books
import Exporters
import Pipeline
import Platform

/// `shelfie run` runs every stage in order, from import to export.
enum RunCommand: Command {
  static let files = Operand.zeroOrMore(.file(), "A file to import, an inbox folder, a URL, or - for standard input")
  static let out = Option.required("out", .folder(), "Where the results go; {date} in it becomes today's date")
  static let covers = ImportCommand.covers
  static let formats = Option.repeated("format", ValueType<[ExportFormat]>.choices("FORMAT"), "Write this format too")
  static let year = Option.flag("year", "Add this year's cards, in DIR/year; those of finished years stay")
  static let goal = Option.optional("goal", .integer(in: 1...100_000), "With --year, how many books you mean to read")
  static let pick = Option.optional("pick", .name("BOOK"), "With --year, your book of the year")
  static let by = Option.optional(
    "by", ValueType<Grouping>.choice("GROUP"), "What there is one collage of (default: tag)")

  private static let importParameters: [any Declared] =
    [FollowingOptions.source, ImportCommand.ebooks, ImportCommand.markdown, covers] + ReadingOptions.all
    + [ImportCommand.asOf, FollowingOptions.keepMissing, FollowingOptions.prune, EnrichCommand.from]
  private static let outputParameters: [any Declared] =
    [by, CollageCommand.reroll, CollageCommand.seed, formats, year, goal, pick, ExportOptions.keep]
    + ExportOptions.publishing

  static let usage: Usage = Usage(
    "run", "Import, dedupe, enrich, derive genres, then write collages and exports",
    details: """
      Writes DIR/collages with a picture for each tag or group of --by, DIR/books.json and DIR/books.csv. --format adds
      books.jsonl, goodreads.csv, books.md, books.bib, books.csl.json, the gallery in site or notes for Obsidian in notes.
      With the files and --out in your settings (see `shelfie config`), a bare `shelfie run` is the whole job.

      All of DIR is safe to upload: it holds no private book, and no notes or extras. For a whole copy, use `export` or
      `backup`. Filters choose what is published, never what is imported, and a book that is left out leaves the results
      of earlier runs too. An input, a link or a file that you have changed is never replaced; the run names it, writes
      the rest and exits 3.

      With no files it refreshes the results. Of a folder it imports the files that it has not seen before. Only what
      changed is written, so with --quiet it suits cron. A second run waits for the first. With no books it changes
      nothing and exits 1; if it drops over half of them, it warns.
      """,
    parameters: [files, out] + importParameters + outputParameters,
    groups: [LookOptions.group, Filters.group],
    common: [
      out, formats, year, ExportOptions.title, ExportOptions.baseURL, LookOptions.theme, Filters.notStatus,
      Filters.notTag, GlobalOptions.quiet,
    ],
    exclusive: LookOptions.exclusive + FollowingOptions.exclusive + [[CollageCommand.reroll, CollageCommand.seed]],
    examples: [
      "shelfie run goodreads_library_export.csv --out shelf",
      "shelfie run inbox --out shelf --format html --year --not-status to-read --quiet",
      "shelfie run --out 'history/{date}' --keep 7",
    ])

  static func run(_ context: Context) throws {
    var job = try job(from: context)
    let library = try context.library(creating: !context[files].isEmpty)

    let display = RunDisplay(context, folder: job.out.current, collages: job.collages)
    job.import?.onProgress = display.showImportProgress
    job.progress = display.showProgress
    if let network = try context.network(services: context[EnrichCommand.from]) {
      job.enrich = { lookups in
        try context.enrich(lookups) { job in try EnrichStage(library).run(job, over: network) }
      }
    }

    do {
      try RunStage(library).run(job, finished: display.showOutcome)
      try context.explainFilter(isForOthers: true, in: library)
      notePrivateFiles(in: job.out.current, catalog: library.path, context)
      try display.pointToDoctor(in: library)
      display.finish()
    } catch {
      try display.fail(with: error)
    }
  }

  /// The results are safe to upload, but the reader's lists and catalog are not.
  private static func notePrivateFiles(in folder: String, catalog: String, _ context: Context) {
    let privatePaths = context[files].filter(Files.exists) + [catalog]
    // A name is added so that an inbox which is the output folder itself counts as inside it.
    let firstInside = privatePaths.first { Path.isInside(Path.join($0, "file"), folder: folder) }
    guard let firstInside else { return }
    context.note("\(firstInside) lies in \(folder) and holds what is private. Leave it out if you upload the folder")
  }

  private static func job(from context: Context) throws -> RunJob {
    let wanted = [.json, .csv] + context[formats].joined()
    try context.checkPublishingOptions(for: wanted, at: context[out])

    var job = RunJob(out: try context.datedPath(context[out]))
    job.keep = context[ExportOptions.keep]
    job.collages = try LookOptions.request(in: context)
    job.collages.grouping = context[by] ?? .tag
    job.collages.options.selection = CollageCommand.selection(from: context)
    job.year = try yearRequest(from: context)
    job.pick = context[pick]
    job.exports = try ExportFormat.allCases.filter(wanted.contains).map(context.exportRequest)

    if !context[files].isEmpty || context[covers] != nil {
      var importJob = try context.importJob(of: context[files])
      try context.download(urlsAmong: context[files], into: &importJob)
      job.import = importJob
    }
    return job
  }

  private static func yearRequest(from context: Context) throws -> YearRequest? {
    guard context[year] else {
      try context.ruleOut(goal, because: "--goal needs --year")
      try context.ruleOut(pick, because: "--pick needs --year")
      return nil
    }

    var request = YearRequest(year: try YearCommand.year(monthsAgo: 0))
    // Both no `--theme` and `--theme covers` give nil.
    request.theme = context[LookOptions.theme] ?? nil
    request.handle = context[LookOptions.handle]
    request.choices.goal = context[goal]
    return request
  }
}
