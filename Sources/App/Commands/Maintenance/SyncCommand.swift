import Arguments
import Books
import Pipeline

/// `shelfie sync` exchanges changes with other devices through a shared folder.
enum SyncCommand: Command {
  static let folder = Operand.required(.folder(), "A folder that the devices share")

  static let usage: Usage = Usage(
    "sync", "Keep catalogs on several machines the same through a shared folder",
    details: """
      Run it on each machine, with a folder in Dropbox, iCloud Drive or Syncthing, or on a USB stick. Keep the catalog \
      itself outside that folder. Changes to different fields of a book both survive; for one field the later wins, \
      and `shelfie history` keeps the other. A file that has half arrived is skipped, with exit status 3, and taken \
      the next time.
      """,
    parameters: [folder],
    examples: ["shelfie sync ~/Dropbox/shelfie"])

  static func run(_ context: Context) throws {
    let folder = context[folder]
    let library = try context.library(creating: true)
    let report = try SyncStage(library).run(with: folder)

    if report.madeFolder { context.note("Made the new folder \(folder); give the same one on each machine") }
    if report.received + report.sent + report.coversReceived + report.coversSent == 0 {
      context.print("Nothing new, here or in \(folder)")
    } else {
      let received = amount(changes: report.received, covers: report.coversReceived)
      let sent = amount(changes: report.sent, covers: report.coversSent)
      context.print("Received \(received); sent \(sent)")
    }
    if let dedupe = report.dedupe, dedupe.duplicates + dedupe.deleted > 0 {
      context.print(Text(dedupe.sentence(isDryRun: false)))
      context.hint("`shelfie undo` takes that back.")
    }

    for device in report.devicesAhead.sorted() {
      context.warn("changes from \(device) are dated in the future: its clock, or this machine's, is wrong")
    }
    for problem in report.warnings + report.problems {
      context.warn(Text(problem))
    }
    context.isPartial = !report.problems.isEmpty

    let merged = report.dedupe?.duplicates ?? 0
    context.printJSON([
      "received": report.received,
      "sent": report.sent,
      "covers_received": report.coversReceived,
      "covers_sent": report.coversSent,
      "problems": report.problems,
      "merged": merged,
      "warnings": report.warnings,
    ])
  }

  /// Such as "3 changes and 1 cover".
  private static func amount(changes: Int, covers: Int) -> String {
    guard covers > 0 else { return changes.counting("change") }
    return "\(changes.counting("change")) and \(covers.counting("cover"))"
  }
}
