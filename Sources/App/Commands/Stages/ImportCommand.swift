import Arguments
import Books
import Importers
import Pipeline

/// `shelfie import` brings files, folders and feeds into the catalog.
enum ImportCommand: Command {
  static let files = Operand.zeroOrMore(
    .file(), "A file, a folder or zip of files, a Calibre library, a URL, or - for standard input")
  static let format = Option.optional(
    "format", .word("NAME", of: Importer.formatNames), "Read it as this format rather than detecting one"
  ).reaching(.section)
  static let tags = Option.repeated("tag", .name("TAG"), "Give every imported book this tag").reaching(.section)
  static let covers = Option.optional(
    "covers", .folder(), "Attach the covers in DIR: images named by title, ISBN or id, EPUBs, or a Calibre library")
  static let ebooks = Option.flag("ebooks", "Take the EPUBs in a folder too")
  static let markdown = Option.flag("markdown", "Take a folder's Markdown notes on books, as in a vault or a blog")
  static let asOf = Option.optional(
    "as-of", .date("DATE|now", orToday: "now"), "The file's age; by default the newest date in it")
  static let readIn = Option.optional("read-in", .year, "The year of a log whose dates lack one").reaching(.section)
  static let dryRun = Option.flag("dry-run", "Show what would change, and change nothing").reaching(.section)
  static let strict = Option.flag("strict", "Import nothing if any row is rejected")
  static let rejects = Option.optional("rejects", .file(), "Save a copy of the rejected rows in FILE")

  static let usage: Usage = Usage(
    "import", "Add books from exports, spreadsheets, Calibre, EPUBs, XML, JSON, YAML and notes",
    details: """
      The format is detected from the content. All files go in as one step, which `shelfie undo` takes back. \
      A newer file of a source brings its changes, and the books that it lacks leave; an older file changes nothing. \
      A source remembers how its files are read. \
      A bad row is reported and the rest imported, with exit status 3.

      The URL of a Goodreads shelf's RSS feed, or of an Open Library reading log, is read through all its pages. \
      A feed's key is never printed or stored.
      """,
    parameters: [files, FollowingOptions.source, format, tags] + ReadingOptions.all + [
      readIn, ebooks, markdown, covers, asOf, dryRun, FollowingOptions.keepMissing, FollowingOptions.prune, strict,
      rejects,
    ],
    exclusive: FollowingOptions.exclusive,
    examples: [
      "shelfie import goodreads_library_export.csv",
      "shelfie import books.csv --map Writer=author --covers scans --dry-run",
      "shelfie import reading.xlsx --sheet 2025",
      "shelfie import ~/'Calibre Library'",
      "shelfie import ~/Vault --markdown",
      "shelfie import --covers scans",
      "shelfie import https://openlibrary.org/people/ann/books/want-to-read",
    ])

  static func run(_ context: Context) throws {
    guard !context[files].isEmpty || context[covers] != nil else {
      throw CommandError.usage("name a FILE to import, or give --covers DIR")
    }

    var job = try context.importJob(of: context[files], format: context[format])
    job.tags = context[tags].map(\.composed)
    job.options.readIn = context[readIn]?.year
    job.isDryRun = context[dryRun]
    job.isStrict = context[strict]
    job.rejects = context[rejects]

    try context.download(urlsAmong: context[files], into: &job)
    if let first = context[files].first, job.files.isEmpty {
      let reasons = ["\(first): the folder has no lists of books"] + job.passedOver.advice
      throw CommandError.failed(reasons.joined(separator: "; "))
    }

    let bar = context.progress("Importing", counting: .items("rows"))
    job.onProgress = bar.update(_:share:)
    let library = try context.library(creating: !context[files].isEmpty)
    let summary = try ImportStage(library).run(job)
    bar.finish()
    ImportReport(summary: summary, isDryRun: job.isDryRun).show(in: context)
  }
}
