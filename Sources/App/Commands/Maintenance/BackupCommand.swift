import Arguments
import Books
import Pipeline

/// `shelfie backup` copies the catalog and its covers into one file.
enum BackupCommand: Command {
  static let file = Operand.required(.file(), "Where to write the backup; {date} stands for today")

  static let usage: Usage = Usage(
    "backup", "Copy the catalog and its covers into one file",
    details: """
      The copy is consistent even while other jobs write. It is itself a catalog: to look inside, give it to \
      --catalog; to restore it, remove the catalog with its -wal and -shm files, and copy the backup in its place.

      The copy is checked as by `shelfie check` before it replaces an earlier backup. If the catalog is damaged, \
      nothing is written and the exit status is 1.
      """,
    parameters: [file],
    examples: ["shelfie backup ~/backups/books.db", "shelfie backup 'books-{date}.db'"])

  static func run(_ context: Context) throws {
    let path = DatedPath(context[file]).current
    let report = try BackupStage(context.library()).run(to: path, temporaryFolder: context.temporaryFolder())

    let content = "\(report.books.counting("book")) and \(report.covers.counting("cover"))"
    context.print("Backed up \(content) to \(path, .bold) (\(report.bytes.asByteSize))")
    if report.lostCovers > 0 {
      context.warn("left out \(report.lostCovers.counting("missing or damaged cover")); `shelfie check` tells which")
      context.isPartial = true
    }
    if report.rescuedCovers > 0 {
      let covers = report.rescuedCovers.counting("missing or damaged cover")
      context.warn("took \(covers) from the earlier backup; `shelfie check` tells which")
      context.isPartial = true
    }
    context.printJSON([
      "path": path,
      "books": report.books,
      "covers": report.covers,
      "lost_covers": report.lostCovers,
      "bytes": report.bytes,
      "rescued_covers": report.rescuedCovers,
    ])
  }
}
