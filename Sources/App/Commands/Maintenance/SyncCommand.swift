import Arguments
import Books
import Pipeline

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
    parameters: [folder], examples: ["shelfie sync ~/Dropbox/shelfie"])

  static func run(_ context: Context) throws {
    let report = try SyncStage(context.library(creating: true)).run(with: context[folder])
    func amount(_ entries: Int, _ covers: Int) -> String {
      entries.counting("change") + (covers > 0 ? " and \(covers.counting("cover"))" : "")
    }
    if report.madeFolder { context.note("Made the new folder \(context[folder]); give the same one on each machine") }
    if report.received + report.sent + report.coversReceived + report.coversSent == 0 {
      context.print("Nothing new, here or in \(context[folder])")
    } else {
      context.print(
        "Received \(amount(report.received, report.coversReceived)); sent \(amount(report.sent, report.coversSent))")
    }
    let (merged, hidden) = (report.dedupe?.duplicates ?? 0, report.dedupe?.deleted ?? 0)
    if let dedupe = report.dedupe, merged + hidden > 0 {
      context.print(Text(dedupe.sentence(isDryRun: false)))
      context.hint("`shelfie undo` takes that back.")
    }
    for device in report.devicesAhead.sorted() {
      context.warn("changes from \(device) are dated in the future: its clock, or this machine's, is wrong")
    }
    for problem in report.warnings + report.problems { context.warn(Text(problem)) }
    context.isPartial = !report.problems.isEmpty
    context.printJSON([
      "received": report.received, "sent": report.sent, "covers_received": report.coversReceived,
      "covers_sent": report.coversSent, "problems": report.problems, "merged": merged, "warnings": report.warnings,
    ])
  }
}
