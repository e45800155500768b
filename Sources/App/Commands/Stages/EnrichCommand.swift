import Arguments
import Pipeline

/// `shelfie enrich` fills the gaps in books from online services or from Open Library's dumps.
enum EnrichCommand: Command {
  static let dump = Option.repeated("dump", .file(), "Read this Open Library dump instead of using the network")
  static let moreDumps = Operand.zeroOrMore(.file(), "More dumps, after --dump")
  static let from = Option.optional(
    "from", ValueType<[Network.Service]>.choices("SERVICE"),
    "Ask these, with commas between them, in this order; by default openlibrary alone")
  static let refresh = Option.flag("refresh", "Ask again, rather than use remembered answers and misses")

  static let usage: Usage = Usage(
    "enrich", "Fill in missing covers, synopses and subjects from Open Library",
    details: """
      Also fills in authors' names and the titles of books known only by an id, and downloads the covers that \
      imported files point to. A record is used only if its title and author agree with the book, and nothing \
      that you or an imported file gave is replaced. Once you correct a title, author or ISBN, the book is looked up \
      again, and what was found for another book is dropped.

      Sends ISBNs and other ids, or failing those a title and a last name. Answers are remembered, so an \
      interrupted job resumes and a second run sends nothing. With your email address in SHELFIE_CONTACT, Open \
      Library allows three requests a second instead of one.

      Each service in --from is asked only for what those before it lacked. Google needs SHELFIE_GOOGLE_KEY for \
      synopses, and its terms forbid lasting copies.
      """,
    parameters: [from, dump, moreDumps, refresh],
    groups: [Filters.group],
    exclusive: [[from, dump]],
    examples: [
      "shelfie enrich",
      "shelfie enrich --from openlibrary,inventaire",
      "shelfie enrich --tag book-club --refresh",
      "shelfie enrich --dump ol_dump_editions_latest.txt.gz ol_dump_works_latest.txt.gz",
    ])

  static func run(_ context: Context) throws {
    if context[dump].isEmpty, let stray = context[moreDumps].first {
      throw CommandError.usage("unexpected '\(stray)': put --dump before a dump, or choose books with --search")
    }
    let dumps = context[dump] + context[moreDumps]

    let library = try context.library()
    var job = EnrichJob(books: try library.bookIDs(matching: context.filter))
    job.refresh = context[refresh]
    let report = try context.enrich(job) { job in
      guard dumps.isEmpty else { return try DumpStage(library).run(job, dumps: dumps) }
      let network = try context.requireNetwork(for: "enrich without --dump", services: context[from])
      return try EnrichStage(library).run(job, over: network)
    }

    if job.books.isEmpty {
      context.print("No books match.")
    } else {
      context.print(report)
    }
    context.printJSON(report.json)
  }
}
