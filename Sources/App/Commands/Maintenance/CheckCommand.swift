import Arguments
import Books
import JSON
import Pipeline

/// `shelfie check` looks for faults in the catalog, and fails if it finds any.
enum CheckCommand: Command {
  static let usage: Usage = Usage(
    "check", "Verify the storage: the database, the derived tables and the cover files",
    details: """
      It looks only at storage; `shelfie doctor` looks at what the books say.

      It changes nothing: it rebuilds a copy in $TMPDIR and compares. Each fault comes with its repair, and the exit \
      status is then 1.
      """,
    examples: ["shelfie check"])

  private static let mostFaultsShown: Int = 50

  static func run(_ context: Context) throws {
    let library = try context.library()
    let faults = try CheckStage(library).run(temporaryFolder: context.temporaryFolder())
    context.printJSON([
      "ok": faults.isEmpty,
      "faults": faults.map { JSONObject(["area": $0.area.rawValue, "problem": $0.problem, "repair": $0.repair]) },
    ])
    guard !faults.isEmpty else {
      context.print("\(library.path): the database, the derived tables and the covers are \("sound", .green)")
      return
    }

    var message = "\(library.path) has \(faults.count.counting("fault")):"
    for fault in faults.prefix(mostFaultsShown) {
      message += "\n- \(fault.problem)\n  Repair: \(fault.repair)"
    }
    if faults.count > mostFaultsShown {
      message += "\nand \(faults.count - mostFaultsShown) more, which --json lists"
    }
    throw CommandError.failed(message)
  }
}
