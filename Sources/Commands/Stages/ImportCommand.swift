import Arguments
import Books
import Importers
import Pipeline

enum ImportCommand: Command {
  static let files = Operand.zeroOrMore(
    .file(), "A file, a folder or zip of files, a Calibre library, a URL, or - for standard input")
  static let source = Option.optional(
    "source", .name("NAME"), "Whose list this is; by default the detected service, or the file's name")
  static let format = Option.optional(
    "format", .word("NAME", of: Importer.formatNames), "Read it as this format rather than detecting one")
  static let tags = Option.repeated("tag", .name("TAG"), "Give every imported book this tag")
  static let covers = Option.optional(
    "covers", .folder(), "Attach the covers in DIR: images named by title, ISBN or id, EPUBs, or a Calibre library")
  static let ebooks = Option.flag("ebooks", "Take the EPUBs in a folder too")
  static let asOf = Option.optional(
    "as-of", .date("DATE|now", orToday: "now"), "The file's age; by default the newest date in it")
  static let dryRun = Option.flag("dry-run", "Show what would change, and change nothing")
  static let prune = Option.flag("prune", "Remove this source's books that the file no longer has")
  static let strict = Option.flag("strict", "Import nothing if any row is rejected")
  static let rejects = Option.optional("rejects", .file(), "Save a copy of the rejected rows in FILE")

  static let usage: Usage = Usage(
    "import", "Add books from exports, spreadsheets, Calibre, EPUBs, XML and JSON",
    details: """
      The format is detected from the content. All files go in as one step, which `shelfie undo` takes back. \
      Importing a source again brings its changes; a file older than the source's last only adds books and fills gaps. \
      A bad row is reported and the rest imported, with exit status 3.

      The URL of a Goodreads shelf's RSS feed, or of an Open Library reading log, is read through all its pages. \
      A feed's key is never printed or stored.
      """,
    parameters: [files, source, format, tags] + ReadingOptions.all + [
      ebooks, covers, asOf, dryRun, prune, strict, rejects,
    ],
    examples: [
      "shelfie import goodreads_library_export.csv",
      "shelfie import books.csv --map Writer=author --covers scans --dry-run",
      "shelfie import reading.xlsx --sheet 2025",
      "shelfie import ~/'Calibre Library'",
      "shelfie import --covers scans",
      "shelfie import https://openlibrary.org/people/ann/books/want-to-read",
    ])

  static func run(_ context: Context) throws {
    let urls = context[files].filter(FeedDownload.isURL)
    guard urls.isEmpty || urls == context[files] else { throw CommandError.usage("import files and URLs separately") }
    guard !context[files].isEmpty || context[covers] != nil else {
      throw CommandError.usage("name a FILE to import, or give --covers DIR")
    }
    var job = try ImportJob(paths: urls.isEmpty ? context[files] : [], withEbooks: context[ebooks])
    if let first = context[files].first, job.files.isEmpty, urls.isEmpty {
      let advice = job.ebooksPassedOver > 0 ? "; --ebooks takes its \(job.ebooksPassedOver.counting("EPUB"))" : ""
      throw CommandError.failed("\(first): the folder has no lists of books\(advice)")
    }
    try configure(&job, from: context)
    if !urls.isEmpty { try download(urls, into: &job, context) }
    let bar = context.progress("Importing", counting: .items("rows"))
    job.onProgress = bar.showImport
    let summary = try ImportStage(context.library(creating: !context[files].isEmpty)).run(job)
    bar.finish()
    ImportReport(summary: summary, isDryRun: job.isDryRun).show(in: context)
  }

  private static func download(_ urls: [String], into job: inout ImportJob, _ context: Context) throws {
    let download = try FeedDownload(urls, over: context.requireNetwork(for: "importing a URL"))
    let bar = context.progress("Downloading", counting: .items("books"))
    defer { bar.finish() }
    try download.fill(&job) { bar.update($0, of: nil) }
  }

  private static func configure(_ job: inout ImportJob, from context: Context) throws {
    job.options = try context.readOptions(format: context[format])
    job.source = context[source]?.composed
    job.tags = context[tags].map(\.composed)
    job.covers = context[covers]
    job.asOf = context[asOf]
    job.isDryRun = context[dryRun]
    job.prune = context[prune]
    job.isStrict = context[strict]
    job.rejects = context[rejects]
  }
}

extension ProgressBar {
  func showImport(rows: Int, share: Double?) {
    update(rows, of: share.flatMap { Int(exactly: (Double(rows) / $0).rounded()) })
  }
}
