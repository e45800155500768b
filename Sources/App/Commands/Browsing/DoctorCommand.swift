import Arguments
import Books
import JSON
import Pipeline

/// `shelfie doctor` says what needs mending in the books, and how.
enum DoctorCommand: Command {
  static let usage: Usage = Usage(
    "doctor", "Say what needs mending in your books, and how",
    details: """
      It lists each kind of problem with its count, an example or two, and the command that mends it. What would change
      your year comes first. It changes nothing, and exits 0 whatever it finds.

      Each kind is a filter too: `--problem KIND` works with `list`, `export` and `enrich`.
      """,
    groups: [Filters.group],
    examples: ["shelfie doctor", "shelfie doctor --status read", "shelfie list --problem undated"],
    synonyms: ["lint", "audit", "problems"])

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let library = try context.library()
    try context.explainFilter(isForOthers: false, in: library)
    let diagnoses = try DoctorStage(library).diagnoses(matching: context.filter)
    context.printJSON(["problems": diagnoses.map(json)])

    guard !diagnoses.isEmpty else {
      context.print(try allClear(in: library, context))
      return
    }

    for diagnosis in diagnoses {
      show(diagnosis, in: context)
    }
    if diagnoses.contains(where: \.isMendedInSheet) {
      context.print()
      context.print("\(sheetAdvice.withInitialCapital).")
      context.hint("For one sheet of several kinds, repeat --problem and leave out --fields.")
    }
  }

  private static func allClear(in library: Library, _ context: Context) throws -> Text {
    guard context.filter.problems.isEmpty else { return "No book has that problem." }
    let count = try library.count(matching: context.filter)
    return count == 0 ? context.noBooksAdvice : "Nothing needs mending in \(count.counting("book"))."
  }

  private static var sheetAdvice: String {
    "change the cells of \(DoctorStage.sheet) in a spreadsheet, and then run `shelfie import \(DoctorStage.sheet)`"
  }

  private static func show(_ diagnosis: Diagnosis, in context: Context) {
    let count = diagnosis.books.count.counting("book")
    let examples = diagnosis.examples.joined(separator: "; ")
    let finding: Text = "\(diagnosis.problem.rawValue, .bold): \(count) \(diagnosis.summary). \(examples, .dim)"
    context.print(finding.truncated(to: context.output.terminal.width ?? .max))
    context.print("  \(diagnosis.command, .cyan)")
  }

  private static func json(of diagnosis: Diagnosis) -> JSONObject {
    var advice = "Run `\(diagnosis.command)`"
    if diagnosis.isMendedInSheet {
      advice += ", " + sheetAdvice
    }
    return [
      "kind": diagnosis.problem.rawValue,
      "books": diagnosis.books,
      "advice": advice,
      "command": diagnosis.command,
      "examples": diagnosis.examples,
    ]
  }
}
