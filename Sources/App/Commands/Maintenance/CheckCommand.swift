import Arguments
import Books
import JSON
import Pipeline

enum CheckCommand: Command {
  static let usage: Usage = Usage(
    "check", "Verify the database, the derived tables and the cover files",
    details: """
      It changes nothing: it rebuilds a copy in $TMPDIR and compares. Each fault comes with its repair, and the exit \
      status is then 1.
      """,
    examples: ["shelfie check"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let faults = try CheckStage(library).run(temporaryFolder: context.temporaryFolder())
    context.printJSON([
      "ok": faults.isEmpty,
      "faults": faults.map { JSONObject(["area": $0.area.rawValue, "problem": $0.problem, "repair": $0.repair]) },
    ])
    guard !faults.isEmpty else {
      return context.print("\(library.path): the database, the derived tables and the covers are \("sound", .green)")
    }
    let lines = faults.prefix(50).map { "- \($0.problem)\n  Repair: \($0.repair)" }
    throw CommandError.failed(
      (["\(library.path) has \(faults.count.counting("fault")):"] + lines).joined(separator: "\n"))
  }
}
