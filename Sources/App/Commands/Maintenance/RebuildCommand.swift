import Arguments
import Books
import Pipeline

/// `shelfie rebuild` derives all books again from the stored facts.
enum RebuildCommand: Command {
  static let usage: Usage = Usage(
    "rebuild", "Make the derived tables again from the imports and edits",
    details: "Nothing is lost and books keep their ids. It is needed only when `shelfie check` says so.",
    examples: ["shelfie rebuild"])

  static func run(_ context: Context) throws {
    let count = try context.library().rebuild()
    context.print("Rebuilt \(count.counting("book"))")
    context.printJSON(["books": count])
  }
}
